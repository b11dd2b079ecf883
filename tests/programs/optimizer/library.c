/* Calls to the C library that the optimizer replaces. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))
#define SIGN(x) (((x) > 0) - ((x) < 0))

OPAQUE static void compare(const char *word)
{
    printf("%d %d %d %d ", SIGN(strcmp(word, "")), SIGN(strcmp(word, "if")),
           SIGN(strcmp("if", word)), SIGN(strcmp(word, "while")));
    printf("%d %d %d\n", SIGN(strncmp(word, "ifs", 2)), SIGN(strncmp("\xe9t\xe9", word, 9)),
           strncmp(word, "x", 0));
}

#define SAME(size) (memcmp(left, right, size) == 0)

OPAQUE static void compare_bytes(const char *left, const char *right)
{
    printf("%d%d%d%d%d%d%d%d%d %d\n", SAME(0), SAME(1), SAME(3), SAME(4), SAME(7), SAME(8),
           SAME(11), SAME(16), SAME(17), SIGN(memcmp(left, right, 4)));
}

OPAQUE static void constant_strings(void)
{
    static const char padded[8] = "ab", unended[2] = {'a', 'b'};
    char copy[8];
    memmove(strcpy(copy, "moved"), copy + 1, 4);
    printf("%s %d %d %d ", copy, strcmp("a", "b") < 0, strcmp("\xe9", "b") > 0, strcmp("a", "a"));
    printf("%zu %zu %zu %d\n", strlen(padded), strlen(padded + 1), strlen(padded + 5),
           strncmp(unended, "abc", 2));
}

OPAQUE static size_t lengths(char *text)
{
    size_t total = strlen(text) + strlen(text);
    text[1] = 0;
    return total * 10 + strlen(text);
}

OPAQUE static char *cleared(size_t size, int is_marked)
{
    char *block = malloc(size);
    if (!block)
        return NULL;
    if (is_marked)
        block[0] = 1;
    memset(block, 0, size);
    return block;
}

/* Counts the words, the numbers and the escapes in a text. */
OPAQUE static int scan(const char *text)
{
    enum { BETWEEN, WORD, NUMBER, ESCAPE } state = BETWEEN;
    int counts = 0;
    for (; *text; text++) {
        switch (state) {
        case BETWEEN:
            state = *text == ' ' ? BETWEEN : *text >= '0' && *text <= '9' ? NUMBER : WORD;
            counts += state == WORD ? 100 : state == NUMBER ? 10 : 0;
            break;
        case WORD:
            if (*text == '\\')
                state = ESCAPE;
            else if (*text == ' ')
                state = BETWEEN;
            break;
        case NUMBER:
            if (*text == ' ')
                state = BETWEEN;
            break;
        case ESCAPE:
            counts++;
            state = WORD;
            break;
        }
    }
    return counts * 10 + state;
}

int main(void)
{
    static const char *const words[] = {"", "i", "if", "iff", "while", "whilst", "\xe9t\xe9", "z"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        compare(words[i]);

    for (int place = 0; place < 17; place++) {
        char bytes[] = "0123456789abcdefg";
        bytes[place] = '~';
        compare_bytes(bytes, "0123456789abcdefg");
    }
    constant_strings();

    char text[] = "four";
    printf("%zu\n", lengths(text));
    printf("line\n");
    printf("no newline, ");
    printf("100%%\n");
    printf("%c", text[0]);
    printf("\n");
    printf("%s\n", text);
    fprintf(stdout, "%s", text);
    fprintf(stdout, "%c", '-');
    fprintf(stdout, "stream\n");
    printf("%d\n", printf("counted\n"));

    for (int round = 0; round < 4; round++) {
        char *block = cleared(2000, round & 1);
        printf("%d%d ", block[0], block[1999]);
        memset(block, 7, 2000);
        free(block);
    }
    printf("%d %d\n", scan("one 22 th\\ ree  4x five\\"), scan("  12"));
}

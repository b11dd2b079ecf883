/* Rewrites at the edges of what allows them. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define APART __attribute__((noinline))

#define EQUAL(size)                                     \
    APART int equal##size(const char *a, const char *b) \
    {                                                   \
        return memcmp(a, b, size) == 0;                 \
    }
EQUAL(3);
EQUAL(5);
EQUAL(7);
EQUAL(9);
EQUAL(15);
EQUAL(16);

/* Both objects touch memory that cannot be read. */
static void compare_beside_holes(int (*equal)(const char *, const char *), int size)
{
    enum { PAGE = 65536 };
    char *area = mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(area + PAGE, PAGE, PROT_READ | PROT_WRITE);
    char *first = area + PAGE, *last = area + 2 * PAGE - size;
    int matches = equal(first, last);
    for (int index = 0; index < size; index++) {
        last[index] = 1;
        matches += equal(first, last) + equal(last, first);
        last[index] = 0;
    }
    printf("%d bytes: %d\n", size, matches);
}

struct Row {
    int cells[4], after;
};

APART int flat(int (*table)[4], unsigned i)
{
    table[1][1] = 1;
    ((int *)table)[i & 7] = 2;
    return table[1][1];
}
APART int bytes(struct Row *row, unsigned i)
{
    row->after = 1;
    ((char *)row)[i & 31] = 2;
    return row->after;
}
APART int below(int *p, signed char i)
{
    p[-1] = 1;
    p[i] = 2;
    return p[-1];
}
APART int wide(signed char *p, unsigned i)
{
    p[10] = 1;
    memcpy(p + (i & 3), &(long){-1}, 8);
    return p[10];
}

APART int halve(int x)
{
    return x % 4 == 0 ? x / 4 : x / 2;
}

APART int strings(char *to)
{
    strcpy(to, &"a word"[2]);
    return (strcmp("abc", "abd") < 0) + 2 * (strcmp("b", "") > 0) + 4 * !strcmp("x", "x");
}

APART void store_either(struct Row *row, int i, int x)
{
    if (x > 0) {
        row->cells[i] = x;
        row->cells[1] = 5;
    } else {
        row->cells[i] = 7;
        row->cells[1] = x;
    }
}

/* Each variable needs phis at labels that its stores reach only through other labels. */
APART int ladder(int step)
{
    int a = 1, b = 2, c = 3;
    for (int round = 0; round < 3; round++, step--) {
        if (step == 0)
            goto first;
        a += 10;
        if (step == 1)
            goto second;
        b *= a;
        if (step == 2)
            goto third;
        c -= b;
        if (step == 3)
            goto fourth;
        continue;
    first:
        b++;
    second:
        c ^= b;
    third:
        c += a;
    fourth:
        if (c & 4)
            break;
    }
    return a * 10000 + b * 100 + c;
}

int main(void)
{
    compare_beside_holes(equal3, 3);
    compare_beside_holes(equal5, 5);
    compare_beside_holes(equal7, 7);
    compare_beside_holes(equal9, 9);
    compare_beside_holes(equal15, 15);
    compare_beside_holes(equal16, 16);

    int table[4][4] = {0};
    struct Row row = {0};
    char text[16];
    printf("%d %d %d %d\n", flat(table, 5), bytes(&row, 16), below(table[2] + 1, -1),
           wide((signed char *)text, 3));
    printf("%d %d %d\n", halve(-8), halve(-7), halve(-6));
    printf("%d %s\n", strings(text), text);
    for (int x = -1; x <= 1; x += 2) {
        store_either(&row, x > 0, x);
        printf("%d %d\n", row.cells[0], row.cells[1]);
    }
    for (int step = -1; step < 7; step++)
        printf("%d\n", ladder(step));
}

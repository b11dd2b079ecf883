// Initializers that overwrite each other, hold addresses, or are large enough for a template.
#include <stdio.h>

struct record {
    const char *name;
    int *target;
    char text[6];
    unsigned a : 3, b : 9;
};
struct flexible {
    int count;
    short items[];
};
union word {
    const void *pointer;
    long number;
};

static int numbers[4] = {[2] = 30, [0 ... 1] = 10, [1] = 20};
static struct record records[] = {
    [1] = {"second", &numbers[2], "abcde", 7, 300},
    [0] = {.text = "xyzzy", .target = numbers + 1, .name = "first" + 1, .text = "q", .b = 5},
    [1].target = numbers,
};
static struct flexible flexible = {3, {4, 5, 6}};
static union word word = {.pointer = numbers, .number = 42};
static int *const literal = (int[]){8, 9};

static struct record renamed(struct record record, const struct record *seen)
{
    record.name = "renamed";
    record.a = seen->a + 1;
    return record;
}

static void show(struct record record)
{
    printf("%s %d %s/%d %u %u\n", record.name, record.target ? *record.target : -1, record.text,
           record.text[3], record.a, record.b);
}

int main(void)
{
    show(records[0]);
    show(records[1]);
    printf("%d %ld %d\n", flexible.items[2], word.number, literal[1]);
    for (int round = 0; round < 2; round++) {
        int primes[24] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61};
        struct record local = {.b = round + 1, .text = "ab", .name = "local", .a = 2, .a = 0};
        printf("%d %d ", primes[17], primes[23]);
        primes[17] = primes[23] = 1;
        show(local);
        local = renamed(local, &local);
        local = (struct record){local.name, .a = local.b, .b = local.a};
        show(local);
    }
}

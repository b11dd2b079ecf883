/* No call that C allows is stopped, and each function keeps one address. */
// flags: -fsanitize=cfi-icall inputs/other.c
// clang-format off
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { int x, y; } Pair;
enum colour { RED, GREEN };

int shared(int), same_as_shared(int), only_by_alias(int);
int (*address_of_shared(void))(int);
int (*point_reader(void))(const Pair *);
int missing(int) __attribute__((weak));

static int old_style(a, b) int a; double b; { return a + b; }
static int from_unsigned(unsigned x) { return x; }
static int last_of_three(int (*array)[3]) { return (*array)[2]; }
static int qualified(const int x, char *restrict text) { return x + !text; }
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int reversed(const void *a, const void *b) { return compare(b, a); }

static int (*const table[])(int) = {shared, missing, abs, only_by_alias};

#define THROUGH(Type, function) (*(__typeof__(Type) volatile *)&(__typeof__(Type)){function})

__attribute__((no_sanitize("cfi-icall"))) static long call_by_name(const char *name, long argument)
{
    return ((long (*)(long))dlsym(dlopen(NULL, RTLD_NOW), name))(argument);
}

int main(void)
{
    int numbers[] = {3, 1, 2};
    printf("%d %d\n", THROUGH(int (*)(), shared)(1), THROUGH(int (*)(int, double), old_style)(1, 2));
    printf("%d\n", THROUGH(int (*)(enum colour), from_unsigned)(GREEN));
    printf("%d\n", THROUGH(int (*)(int (*)[]), last_of_three)(&numbers));
    printf("%d %d\n", THROUGH(int (*)(int, char *), qualified)(4, NULL), point_reader()(&(Pair){3, 4}));
    THROUGH(int (*)(const char *, ...), printf)("%s\n", "variadic");

    for (volatile int i = 0; i < 4; i++)
        printf("%d ", table[i] ? table[i](-10) : 0);
    printf("%d %d %d\n", address_of_shared() == shared, THROUGH(int (*)(int), same_as_shared) == table[0], !missing);

    qsort(numbers, 3, sizeof *numbers, reversed);
    printf("%d %d %ld\n", numbers[0], THROUGH(__typeof__(&compare), compare)(numbers, numbers + 2), call_by_name("labs", -7));
}

/* A member that is set only under a test must not spill into its neighbours where it is unset. */
#include <stdio.h>

#define APART __attribute__((noipa))

typedef struct Sum {
    unsigned value : 31, is_late : 1;
} Sum;

APART Sum sum(int is_safe, int a, int b, int is_late)
{
    Sum result;
    a &= 0x7fffffff;
    b &= 0x7fffffff;
    if (is_safe)
        result.value = a + b;
    result.is_late = is_late;
    return result;
}

typedef struct Count {
    unsigned char zeros, tag;
} Count;

APART Count count(unsigned bits, unsigned char tag)
{
    Count result;
    if (bits)
        result.zeros = __builtin_ctz(bits);
    result.tag = tag;
    return result;
}

typedef struct Top {
    unsigned bits : 24, tag : 8;
} Top;

APART Top top(unsigned word, unsigned char skipped, unsigned tag)
{
    Top result;
    if (skipped < 24)
        result.bits = word >> (skipped + 8);
    result.tag = tag;
    return result;
}

int main(void)
{
    printf("%d %d\n", sum(0, 0x7fffffff, 5, 0).is_late, sum(1, 2, 3, 1).value);
    printf("%d %d\n", count(0, 0).tag, count(8, 1).zeros);
    printf("%d %d\n", top(-1, 24, 0).tag, top(-1, 20, 1).bits);
}

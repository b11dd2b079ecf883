// In gnu89, `inline` gives an external definition and `extern inline` does not.
// flags: -std=gnu89 inputs/gnu89-inline-other.c
#include <stdio.h>

inline int plain(void)
{
    return 1;
}

inline int announced(void);
extern inline int announced(void)
{
    return 2;
}

int elsewhere(void);
extern inline int elsewhere(void)
{
    return 3;
}

int sum_of_others(void);

int main(void)
{
    printf("%d %d\n", sum_of_others(), elsewhere());
    return 0;
}

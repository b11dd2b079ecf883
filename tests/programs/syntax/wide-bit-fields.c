/* A bit-field wider than int computes in its own width, as in gcc. */
#include <stdio.h>

struct {
    unsigned long narrow : 33, wide : 40, full : 64;
    long with_sign : 40;
} bits = {1UL << 32, 1UL << 39, 1UL << 63, -2};

#define SHOW(expression) printf("%s: %lx\n", #expression, (unsigned long)(expression))

int main(void)
{
    int minus_one = -1;
    SHOW(bits.narrow * 2);
    SHOW(bits.narrow * 2L);
    SHOW(bits.narrow + bits.wide + bits.wide);
    SHOW(bits.wide << 1 | bits.wide >> 39);
    SHOW((unsigned long)bits.wide << 1);
    SHOW(-bits.narrow - 1);
    SHOW(~bits.wide);
    SHOW(bits.narrow < minus_one);
    SHOW(minus_one ? minus_one : bits.narrow);
    SHOW(bits.with_sign + bits.wide);
    SHOW(bits.with_sign + bits.narrow);
    SHOW(bits.with_sign / 2u);
    SHOW(bits.full >> 1);
    SHOW(bits.wide * 0.5);
    SHOW(({ bits.narrow; }) * 2);
    SHOW(bits.wide /= minus_one);
    switch (bits.narrow - 1 - bits.narrow) {
    case 0x1ffffffff: puts("wrapped");
    }
}

// flags: -fvect-cost-model=unlimited -fno-split-gep -fno-load-pre -fno-unswitch
/* Subscripts that wrap around, or would if their guards did not hold. */
#include <stdio.h>

#define KERNEL __attribute__((noinline))

static int table[512];

KERNEL void guarded_first(int *restrict p, signed char x, int *restrict limits, int n)
{
    for (int i = 0; i < n; i++) {
        if (x < (limits[i] & 127)) {
            p[(signed char)(x + 1)] = i;
            limits[i] = 0;
        }
        p[(long)x + 1] += n;
    }
}

KERNEL void multiple_of_three(int *a, unsigned long n, unsigned long x)
{
    for (unsigned long i = 0; i < n; i++)
        a[3 * i + 3 * x + 3] = a[3 * i + 1] + 1;
}

KERNEL void far_above(unsigned char *a, unsigned long x)
{
    for (unsigned long i = 0; i < 64; i++)
        a[i + 4 * (x >> 1) + 101] = a[i] + 1;
}

KERNEL void long_rows(unsigned char *a, unsigned long x)
{
    for (unsigned long column = 0; column < 40; column++)
        for (unsigned long row = 0; row < 40; row++) {
            unsigned char *cell = &a[row * (4 * (x >> 1) + 101) + column];
            *cell = *cell * 3 + column;
        }
}

KERNEL void overwrites_stride(long *cells, const long *stride, int n)
{
    for (int i = 0; i < n; i++)
        cells[i * *stride] = 1;
}

int main(void)
{
    static volatile int greatest = 127;
    static volatile unsigned long third = 0xAAAAAAAAAAAAAAAB, half = (1ul << 63) - 50;
    static int *volatile cells = table;
    int limits[4] = {0};
    guarded_first(cells + 256, greatest, limits, greatest - 124);
    printf("%d %d\n", table[128], table[384]);
    multiple_of_three(cells, greatest - 87, third);
    printf("%d\n", table[121]);
    unsigned char *bytes = (unsigned char *)(cells + 400);
    far_above(bytes, half);
    printf("%d\n", bytes[64]);
    long_rows(bytes, half);
    printf("%d\n", bytes[40]);
    static long longs[3] = {1l << 59};
    static long *volatile to = longs;
    overwrites_stride(to, to, greatest - 124);
    printf("%ld\n", longs[2]);
}

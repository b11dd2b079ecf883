// flags: -fvect-cost-model=unlimited
/* An access that is made in one iteration only may have any stride. The span that it would cover
 * in all iterations then wraps around, and the overlap check must not rest on that. */
#include <stdio.h>

enum { COUNT = 64, SIZE = 80 };

__attribute__((noinline)) void load(int *a, const int *b, const int *restrict mask, long stride,
                                    int n)
{
    for (int i = 0; i < n; i++) {
        int sum = a[i] + 1;
        if (mask[i])
            sum += b[(i - 3) * stride];
        a[i] = sum;
    }
}

__attribute__((noinline)) void store(int *a, int *b, const int *restrict mask, long stride, int n)
{
    for (int i = 0; i < n; i++) {
        if (mask[i])
            b[i * stride] = 50;
        a[i]++;
    }
}

__attribute__((noinline)) void nest(int *a, const int *b, const int *restrict mask, long stride,
                                    int n)
{
    for (int i = 0; i < n; i++) {
        int sum = a[i];
        for (int k = 0; k < 40; k++)
            if (mask[k])
                sum += b[k * stride + i];
        a[i] = sum;
    }
}

int main(void)
{
    static const int only_first[SIZE] = {1}, only_fourth[SIZE] = {[3] = 1};
    unsigned long checksum = 0;
    for (int shift = 48; shift < 60; shift++) {
        for (long factor = 1; factor <= 3; factor += 2) {
            int a[SIZE] = {0};
            load(a + 1, a + 1, only_fourth, factor << shift, COUNT);
            store(a, a + 2, only_first, factor << shift, COUNT);
            nest(a + 1, a, only_first, factor << shift, COUNT);
            for (int i = 0; i < SIZE; i++)
                checksum = checksum * 31 + a[i];
        }
    }
    printf("%lx\n", checksum);
}

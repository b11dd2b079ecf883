/* Loads and stores that the processor masks itself, in one register and in several. */
// flags: -march=x86-64-v3 -fvect-cost-model=unlimited
// targets: x86_64
// processor: max
#include <stdio.h>

__attribute__((noinline)) static void relax(int n, int *restrict best, const int *via,
                                            const double *extra)
{
    for (int i = 0; i < n; i++)
        if (via[i] < best[i])
            best[i] = via[i] + (int)extra[i];
}

int main(void)
{
    int best[43], via[43];
    double extra[43];
    for (int i = 0; i < 43; i++) {
        best[i] = i * 7 % 19;
        via[i] = i % 11;
        extra[i] = i * 100;
    }
    relax(43, best, via, extra);
    for (int i = 0; i < 43; i++)
        printf("%d%c", best[i], i < 42 ? ' ' : '\n');
}

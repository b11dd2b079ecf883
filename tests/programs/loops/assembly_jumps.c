// flags: -fvect-cost-model=unlimited
/* An `asm goto` leaves, skips and repeats loops that would otherwise be unrolled, vectorized or
 * deleted. */
#include <stdio.h>

#ifdef __x86_64__
#define JUMP(label) __asm__ goto("jmp %l0" : : : : label)
#else
#define JUMP(label) __asm__ goto("b %l0" : : : : label)
#endif

enum { COUNT = 40 };

static int cells[COUNT];

__attribute__((noinline)) int add_until(int *a, int n, int last)
{
    int i;
    for (i = 0; i < n; i++) {
        if (a[i] == last)
            JUMP(out);
        a[i] += 100;
    }
out:
    return i;
}

__attribute__((noinline)) void skip_stores(int *a, int n)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < 3; j++) {
            JUMP(next);
            a[i] = 0;
        next:
            a[i] += j;
        }
    }
}

__attribute__((noinline)) int repeat(int n)
{
    int total = 0;
again:
    total += 3;
    if (--n)
        JUMP(again);
    return total;
}

int main(void)
{
    for (int i = 0; i < COUNT; i++)
        cells[i] = i;
    int stop = add_until(cells, COUNT, 21);
    skip_stores(cells, COUNT);
    printf("%d %d %d %d\n", stop, cells[20], cells[21], repeat(9));
}

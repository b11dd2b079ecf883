/* Branches across more code than tbz (32 KiB) and b.cond or cbz (1 MiB) can reach. */
// targets: aarch64
#include <stdio.h>

#define TEN(x) x x x x x x x x x x

static volatile int counter;

__attribute__((noinline)) static void past_code(int x)
{
    if (x & 4) {
        TEN(TEN(TEN(counter++; counter++; counter++;)))
    }
}

__attribute__((noinline)) static void past_assembly(int x)
{
    for (int i = 0; i < x; i++) {
        if (i)
            __asm__ volatile("b 1f\n.skip 1100000\n1:");
        counter++;
    }
}

int main(void)
{
    for (int x = 3; x < 5; x++) {
        past_code(x);
        past_assembly(x);
        printf("%d\n", counter);
    }
}

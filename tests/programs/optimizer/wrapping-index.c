// Two stores share an address only on the side where the narrow sum does not wrap.
// flags: -fno-split-gep
#include <stdio.h>

int table[512], limits[3];
volatile int largest = 127;

__attribute__((noinline)) void store_after(int *p, signed char x, int count)
{
    for (int i = 0; i < count; i++) {
        if (x < (limits[i] & 127))
            p[(signed char)(x + 1)] = i;
        else
            p[(long)x + 1] = count;
    }
}

int main(void)
{
    store_after(table + 256, largest, largest - 124);
    printf("%d %d\n", table[128], table[384]);
}

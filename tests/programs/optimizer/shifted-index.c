// An unsigned index may lose its top bit to a shift.
#include <stdio.h>

__attribute__((noinline)) long half_distance(char *p, unsigned long tagged)
{
    char *q = p + (tagged << 1);
    return (q - p) >> 1;
}

int main(void)
{
    char bytes[8];
    printf("%ld\n", half_distance(bytes, 1ul << 63 | 3));
}

/* In C89, a decimal constant too large for long is an unsigned long. */
// flags: -std=gnu89 -w
#include <stdio.h>

int main(void)
{
    printf("%d %d\n", 2147483648 > -1, 9223372036854775808 > -1);
    printf("%lu %d\n", 18446744073709551615, (int)sizeof 18446744073709551615);
    return 0;
}

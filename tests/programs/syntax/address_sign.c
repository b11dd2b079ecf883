// An address as an integer is not known to be positive once much has been taken from it.
#include <stdio.h>

int object;

int main(void)
{
    printf("%d %d\n", ((long)&object - (1L << 60) < 0) ?: 7, ((long)&object + 8 > 0) ?: 7);
}

/* Names that C89's library lacks are the program's, wherever it defines them. */
// flags: -std=c89 inputs/library-namesakes.c
#include <stdio.h>

int ffs(int);
double round(double);
double log2(double);
float fmaxf(float, float);

int main(void)
{
    printf("%d %g %g %g\n", ffs(8), round(2.25), log2(8), fmaxf(1, 2));
    return 0;
}

int ffs(int value)
{
    return value + 1;
}

double round(double value)
{
    return value * 2;
}

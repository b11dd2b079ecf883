// Sums a few numbers in one region after another.
#include <stdio.h>

int main(void)
{
    long total = 0;
    for (int round = 0; round < 300000; round++) {
#pragma omp parallel for reduction(+ : total)
        for (int i = 0; i < 64; i++)
            total += i ^ round;
    }
    printf("%ld\n", total);
}

// Hands out iterations one at a time.
#include <stdio.h>

int main(void)
{
    long total = 0;
    for (int round = 0; round < 100; round++) {
#pragma omp parallel for schedule(dynamic, 1) reduction(+ : total)
        for (int i = 0; i < 100000; i++)
            total += i ^ round;
    }
    printf("%ld\n", total);
}

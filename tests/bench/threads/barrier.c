// Passes barriers with nothing between them.
#include <stdio.h>

int main(void)
{
    int passed = 0;
#pragma omp parallel
    for (int round = 0; round < 1000000; round++) {
#pragma omp barrier
#pragma omp master
        passed++;
    }
    printf("%d\n", passed);
}

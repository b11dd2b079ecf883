// Opens regions that do next to nothing.
#include <omp.h>
#include <stdio.h>

int main(void)
{
    static long visits[1024][16];
    for (int round = 0; round < 400000; round++) {
#pragma omp parallel
        visits[omp_get_thread_num() % 1024][0]++;
    }
    printf("%ld\n", visits[0][0]);
}

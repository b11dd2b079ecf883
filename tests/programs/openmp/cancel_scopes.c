// Cancelling a construct ends the variables within it, and none around it.
// flags: -fopenmp
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static int length = 5;

static void report(int *value)
{
    printf("end of %d\n", *value);
}

static __attribute__((noinline)) void use_stack(void)
{
    volatile char bytes[4096];
    for (int i = 0; i < 4096; i++)
        bytes[i] = 0x55;
}

int main(void)
{
    /* This is in time for our runtime. Without it the output is the same. */
    setenv("OMP_CANCELLATION", "true", 1);
#pragma omp parallel num_threads(1)
    {
        int array[length];
        __attribute__((cleanup(report))) int outer = 1;
        array[4] = 4;
#pragma omp for
        for (int i = 0; i < 1; i++) {
            __attribute__((cleanup(report))) int inner = 2;
#pragma omp cancel for
        }
        use_stack();
        printf("%d\n", array[4]);
    }
}

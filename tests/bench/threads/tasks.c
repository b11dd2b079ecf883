// Makes a task of every call, with no cut-off.
#include <stdio.h>

static long fibonacci(int n)
{
    long a, b;
    if (n < 2)
        return n;
#pragma omp task shared(a)
    a = fibonacci(n - 1);
#pragma omp task shared(b)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

int main(void)
{
#pragma omp parallel
#pragma omp single
    printf("%ld\n", fibonacci(30));
}

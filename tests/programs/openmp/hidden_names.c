// A declared reduction's names mean what they did where it was declared.
// flags: -fopenmp
// threads: 1 3
#include <omp.h>
#include <stdio.h>

enum { START = 0 };
typedef struct {
    long sum;
} Total;

static long add(long a, long b)
{
    return a + b;
}

#pragma omp declare reduction(merge:Total                                        \
                              : omp_out = (Total){add(omp_out.sum, omp_in.sum)}) \
    initializer(omp_priv = {START})

int main(void)
{
    Total total = {0};
    enum { START = 100 };
    int add = 2, Total = 3;
#pragma omp parallel for collapse(2) reduction(merge : total)
    for (int i = 0; i < START; i++) {
        for (int j = 0; j < Total; j++) {
            total.sum += add * i + j;
        };
    }
#pragma omp critical(output) hint(omp_lock_hint_uncontended)
    printf("%ld\n", total.sum);
}

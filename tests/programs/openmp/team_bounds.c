// The bounds of a combined loop see the team that runs it.
// flags: -fopenmp
#include <omp.h>
#include <stdio.h>

int main(void)
{
    int count = 0, i;
#pragma omp parallel for num_threads(3) reduction(+ : count) lastprivate(i)
    for (i = 0; i < omp_get_num_threads(); i++)
        count++;
    printf("%d %d\n", count, i);
#pragma omp parallel for num_threads(2) reduction(+ : count) schedule(dynamic) collapse(2)
    for (int j = 0; j < 10; j++)
        for (int k = omp_get_num_threads(); k < 10; k++)
            count++;
    printf("%d\n", count);
}

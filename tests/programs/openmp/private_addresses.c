/* An initializer that is long enough for a constant template must not put the shared address of a
 * private variable there. */
// flags: -fopenmp
// threads: 1 3
#include <stdio.h>

static int counter = 7;

#define FIVE &counter, &counter, &counter, &counter, &counter

int main(void)
{
    int wrong = 0;
#pragma omp parallel firstprivate(counter) reduction(+ : wrong)
    {
        int *addresses[] = {FIVE, FIVE, FIVE, FIVE};
        for (int i = 0; i < 20; i++)
            ++*addresses[i];
        wrong += counter != 27;
    }
    printf("%d %d\n", wrong, counter);
}

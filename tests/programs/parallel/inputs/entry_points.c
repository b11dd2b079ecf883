// Calls the entry points of `parallel for` as compiled code does, so that gcc can build it with
// ThreadSanitizer. Regions of OpenMP in between make the same team change its size and its ways.
#include "runtime/parallel_for.h"

#include <omp.h>
#include <stdio.h>

enum { MOST = 5000 };

static void body(void *captures, uint64_t begin, uint64_t end, void *partial, bool is_new)
{
    int *visits = captures;
    uint64_t *sum = partial;
    if (is_new)
        *sum = 0;
    for (uint64_t i = begin; i < end; i++) {
        visits[i]++;
        *sum += i;
    }
}

int main(void)
{
    static int visits[MOST];
    int wrong = 0;
    for (unsigned round = 0; round < 300; round++) {
        uint64_t count = round * round * 37 % MOST, sum = 0;
        omp_set_num_threads(1 + round * 7 % 23);
        void *partial =
            __minicc_parallel_for(body, visits, count, round % 3 * 500, sizeof sum, round % 2);
        for (; partial; partial = __minicc_next_partial(partial))
            sum += *(uint64_t *)partial;
        wrong += 2 * sum != count * (count - 1);
#pragma omp parallel if (round % 4 == 0)
#pragma omp single nowait
#pragma omp taskloop nogroup
        for (uint64_t i = 0; i < count; i++)
            visits[i]--;
        for (int i = 0; i < MOST; i++)
            wrong += visits[i] != 0;
    }
    printf("%d wrong\n", wrong);
}

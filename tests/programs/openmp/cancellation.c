// Cancellation, which is off unless OMP_CANCELLATION was set when the runtime started.
// flags: -fopenmp
// threads: 1 2 7
#include <omp.h>
#include <stdio.h>

int main(void)
{
    int is_on = omp_get_cancellation();
    for (int round = 0; round < 3; round++) {
        int after_cancel = 0, finished = 0, next_loop = 0, past_barrier = 0, tasks = 0;
#pragma omp parallel num_threads(3)
        {
#pragma omp for schedule(dynamic)
            for (int i = 0; i < 1000; i++) {
#pragma omp cancel for if (i == 500)
                if (i == 500)
                    after_cancel = 1;
#pragma omp cancellation point for
            }
#pragma omp for reduction(+ : next_loop)
            for (int i = 0; i < 100; i++) {
#pragma omp cancel for if (i < 0)
                next_loop++;
            }
#pragma omp sections
            {
#pragma omp section
                {
#pragma omp cancel sections
                    finished = 1;
        }
    }
#pragma omp single
#pragma omp taskgroup
    {
#pragma omp task
        {
#pragma omp cancel taskgroup
        }
#pragma omp taskwait
#pragma omp task
        tasks++;
    }
#pragma omp cancel parallel if (omp_get_thread_num() == round)
#pragma omp barrier
#pragma omp atomic
    past_barrier++;
}
printf("%d %d %d %d %d\n", after_cancel != is_on, next_loop, finished != is_on, tasks != is_on,
       past_barrier == 3 * !is_on);
}
}

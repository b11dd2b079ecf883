// A maximum that only a later update narrows depends on the blocks, but not on the threads.
#include <omp.h>

static int greatest_on(int threads)
{
    omp_set_num_threads(threads);
    int greatest = 0;
    parallel for (long i = 0; i < 3000000; i++) {
        int small = i % 7;
        long large = (1L << 32) + 3000000 - i;
        if (small > greatest)
            greatest = small;
        if (large > greatest)
            greatest = large;
    }
    return greatest;
}

int main(void)
{
    int alone = greatest_on(1);
    printf("%d %d\n", greatest_on(2) == alone, greatest_on(7) == alone);
}

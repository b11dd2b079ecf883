// flags: -ffast-math
/* Where the compiler may fuse or reorder, vector code and its scalar remainder may round
 * differently. Which of them runs an iteration must not depend on the number of threads. */
#include <omp.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 203, COLUMNS = 1001 };

static float matrix[ROWS][COLUMNS], weights[COLUMNS], first[ROWS], again[ROWS];

__attribute__((noinline)) static void multiply(float *restrict out, int rows, int columns)
{
    parallel for (int i = 0; i < rows; i++) {
        float sum = 0;
        for (int k = 0; k < columns; k++)
            sum += matrix[i][k] * weights[k];
        out[i] = sum;
    }
}

int main(void)
{
    for (int k = 0; k < COLUMNS; k++) {
        weights[k] = 1.0f / (k + 3);
        for (int i = 0; i < ROWS; i++)
            matrix[i][k] = (i * 31 + k * 17) % 101 / 7.0f;
    }
    omp_set_num_threads(1);
    multiply(first, ROWS, COLUMNS);
    for (int threads = 2; threads <= 5; threads++) {
        omp_set_num_threads(threads);
        multiply(again, ROWS, COLUMNS);
        printf("%d threads: %s\n", threads, memcmp(first, again, sizeof first) ? "differ" : "same");
    }
    return 0;
}

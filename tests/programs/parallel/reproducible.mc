// Ill-conditioned sums have the same bits on any number of threads, and nesting adds no threads.
#include <omp.h>
#include <pthread.h>

enum { N = 60000, MOST_THREADS = 33 };

typedef struct {
    double wide, called, bins[5];
    float narrow, product, narrow_bins[4];
} Sums;

static double terms[N];

__attribute__((noinline)) static double term(int i)
{
    return terms[i];
}

static Sums add_up(void)
{
    double wide = 0, called = 0, bins[5] = {0};
    float narrow = 0, product = 1, narrow_bins[4] = {0};
    parallel for (int i = 0; i < N; i++) {
        wide += terms[i];
        narrow += terms[i];
        product *= 1 + (i % 7 - 3) * 1e-4f;
    }
    parallel for (int i = 0; i < N; i++) {
        called += term(i);
        bins[i * 7 % 5] += term(i);
        narrow_bins[i / 3 % 4] -= term(i);
    }
    Sums sums = {wide, called, .narrow = narrow, .product = product};
    memcpy(sums.bins, bins, sizeof bins);
    memcpy(sums.narrow_bins, narrow_bins, sizeof narrow_bins);
    return sums;
}

static int count_nested_threads(void)
{
    static pthread_t runners[16][16];
    parallel for (int i = 0; i < 16; i++)
        parallel for (int j = 0; j < 16; j++)
            runners[i][j] = pthread_self();
    int count = 0;
    for (int i = 0; i < 256; i++) {
        int first = 0;
        while (runners[first / 16][first % 16] != runners[i / 16][i % 16])
            first++;
        count += first == i;
    }
    return count;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        terms[i] = ldexp(i * 7919 % 1009 - 504.3, i * 31 % 83 - 40);
    omp_set_num_threads(1);
    Sums first = add_up();
    const int counts[] = {1, 2, 3, 8, MOST_THREADS};
    for (int i = 0; i < 5; i++) {
        omp_set_num_threads(counts[i]);
        Sums again = add_up(), inside;
#pragma omp parallel num_threads(2)
#pragma omp master
        inside = add_up();
        printf("%d threads: %d %d %d\n", counts[i], !memcmp(&first, &again, sizeof first), !memcmp(&first, &inside, sizeof first),
               count_nested_threads() <= counts[i]);
    }
}

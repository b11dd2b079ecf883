// Tasks: what they copy, and how they are waited for and ordered.
// flags: -fopenmp
// threads: 1 2 7
#include <omp.h>
#include <stdio.h>

static long fibonacci(int n)
{
    long a, b;
    if (n < 2)
        return n;
#pragma omp task shared(a) final(n < 6) untied
    a = fibonacci(n - 1);
#pragma omp task shared(b) if (n % 5) mergeable priority(n)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

static int leaves;

static void branch(int depth)
{
    if (depth == 0) {
#pragma omp atomic
        leaves++;
    }
    for (int i = 0; depth && i < 3; i++) {
#pragma omp task
        branch(depth - 1);
    }
}

static void waiting(void)
{
#pragma omp parallel
#pragma omp single
    {
        printf("fibonacci %ld\n", fibonacci(18));
#pragma omp taskgroup
        branch(5);
        printf("group %d\n", leaves);
        branch(4);
#pragma omp task final(1)
#pragma omp task
        printf("final %d\n", omp_in_final());
#pragma omp taskyield
    }
    printf("barrier %d\n", leaves);
#pragma omp parallel master
    branch(6);
    printf("region %d\n", leaves);
    branch(2);
#pragma omp taskwait
    printf("no team %d %ld\n", leaves, fibonacci(10));
}

static void copying(int n)
{
    struct {
        _Alignas(64) char bytes[300];
    } large = {{0}};
    long results[40];
#pragma omp parallel
#pragma omp single firstprivate(large)
    {
        char letters[n];
        double numbers[n];
        short fixed[3];
        for (int i = 0; i < 40; i++) {
            letters[n - 1] = large.bytes[299] = fixed[2] = i;
            numbers[0] = 1000 * i;
#pragma omp task
            {
                results[i] =
                    letters[n - 1]++ + numbers[0] + large.bytes[299] + fixed[2] + sizeof numbers;
                results[i] += (long)&large % 64;
                i = -1;
            }
        }
    }
    long sum = 0;
    for (int i = 0; i < 40; i++)
        sum += results[i] * (i + 1);
    printf("copies %ld\n", sum);
}

static void dependences(void)
{
    enum { N = 12 };
    unsigned long paths[N][N], chain = 1, readings[30], total = 0;
#pragma omp parallel
#pragma omp single
    {
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
#pragma omp task depend(in                                                             \
                        : paths[i ? i - 1 : 0][j], paths[i][j ? j - 1 : 0]) depend(out \
                                                                                   : paths[i][j])
                paths[i][j] = i && j ? paths[i - 1][j] + paths[i][j - 1] : 1;
            }
        }
        for (int i = 0; i < 30; i++) {
            if (i % 3 == 0) {
#pragma omp task depend(inout : chain) if (i != 9)
                chain = chain * 31 + i;
            }
#pragma omp task depend(in : chain) depend(out : readings [i:1])
            readings[i] = chain;
#pragma omp task depend(in : readings[i]) depend(mutexinoutset : total)
            total += readings[i];
        }
#pragma omp taskwait depend(in : total, paths[N - 1] [N - 1:])
        printf("dependences %lu %lu\n", paths[N - 1][N - 1], total);
    }
}

static void task_loops(int n)
{
    int squares[100], last = 0, i, offset = 3, tasks = 0, is_first = 1;
    long sum = 0;
#pragma omp parallel
#pragma omp single
    {
#pragma omp taskloop grainsize(7) lastprivate(last, i) firstprivate(offset)
        for (i = n - 1; i >= 0; i--)
            last = squares[i] = i * i + offset;
#pragma omp taskloop num_tasks(6) firstprivate(is_first) collapse(2) nogroup
        for (int row = 0; row < 10; row++)
            for (unsigned long column = 0; column < 10; column++) {
#pragma omp atomic
                tasks += is_first;
                is_first = 0;
                squares[10 * row + column] += row;
            }
#pragma omp taskwait
    }
#pragma omp parallel master taskloop simd
    for (int j = 0; j < n; j += 2)
        squares[j] = -squares[j];
#pragma omp parallel
#pragma omp single
#pragma omp taskloop reduction(+ : sum)
    for (int j = 0; j < n; j++)
        sum += squares[j];
    printf("taskloop %ld %d %d %d\n", sum, last, i, tasks);
}

int main(void)
{
    waiting();
    copying(5);
    dependences();
    task_loops(100);
}

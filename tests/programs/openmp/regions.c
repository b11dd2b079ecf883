// Teams: their sizes, what they share and copy, and how they nest.
// flags: -fopenmp
// threads: 1 2 7
#include <omp.h>
#include <stdio.h>

#define PARALLEL(count) _Pragma("omp parallel num_threads(TEAM)")
#define TEAM 3

struct pair {
    double x;
    char name[12];
};

static int counter;
#pragma omp threadprivate(counter)

static void sizes(void)
{
    int members = 0, numbers = 0, size = 0;
#pragma omp parallel
    {
#pragma omp atomic
        members++;
#pragma omp atomic
        numbers += omp_get_thread_num();
#pragma omp master
        size = omp_get_num_threads();
    }
    printf("default %d %d %d\n", members == size, size == omp_get_max_threads(),
           numbers == size * (size - 1) / 2);
    for (int wanted = 1; wanted <= 22; wanted += 7) {
        members = 0;
#pragma omp parallel num_threads(wanted) reduction(+ : members)
        members++;
        printf("asked %d got %d\n", wanted, members);
    }
    members = 0;
    PARALLEL(TEAM)
    {
#pragma omp critical
        members++;
    }
    printf("macro %d\n", members);
#pragma omp parallel if (members < 0) num_threads(4)
    printf("if %d %d %d\n", omp_get_num_threads(), omp_get_level(), omp_in_parallel());
}

static void copies(int n)
{
    int shared = 0, own = 7, table[4] = {1, 2, 3, 4}, *pointer = &shared, lengths[n];
    struct pair pair = {1.5, "pair"};
    long double results[4];
    for (int i = 0; i < n; i++)
        lengths[i] = i;
#pragma omp parallel num_threads(4) default(none) \
    firstprivate(table, pair, lengths, n) private(own) shared(results, pointer)
    {
        own = omp_get_thread_num();
        table[own] *= 10;
        pair.name[0] += own;
        lengths[n - 1] += own;
#pragma omp barrier
        results[own] = table[0] + table[1] + table[2] + table[3] + pair.x + pair.name[0] +
                       lengths[n - 1] + sizeof lengths;
#pragma omp masked filter(2)
        *pointer = own;
    }
    printf("copies %d %d %s %d", shared, own, pair.name, lengths[n - 1]);
    for (int i = 0; i < 4; i++)
        printf(" %.1Lf", results[i]);
    puts("");
}

static void nesting(void)
{
    int visits[2][3] = {{0}}, total = 0;
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
    {
        int outer = omp_get_thread_num(), inner_total = 0;
#pragma omp parallel num_threads(3)
        {
            visits[outer][omp_get_thread_num()] = 100 * omp_get_active_level() +
                                                  10 * omp_get_team_size(1) +
                                                  omp_get_ancestor_thread_num(1);
#pragma omp atomic
            inner_total++;
#pragma omp parallel num_threads(5)
#pragma omp atomic
            total += omp_get_num_threads() * omp_get_level();
        }
#pragma omp atomic
        total += 100 * inner_total;
    }
    omp_set_max_active_levels(1);
    printf("nesting %d %d %d\n", visits[0][2], visits[1][0], total);
}

static void thread_private(void)
{
    int sum = 0;
    counter = 40;
#pragma omp parallel num_threads(3) copyin(counter)
    counter += omp_get_thread_num();
#pragma omp parallel num_threads(3) reduction(+ : sum)
    sum += counter * (omp_get_thread_num() + 1);
    printf("threadprivate %d %d\n", counter, sum);
}

static void barriers(void)
{
    enum { SIZE = 19, ROUNDS = 40 };
    int round_of[SIZE], stragglers = 0;
#pragma omp parallel num_threads(SIZE) reduction(+ : stragglers)
    for (int round = 0; round < ROUNDS; round++) {
        round_of[omp_get_thread_num()] = round;
#pragma omp barrier
        for (int other = 0; other < SIZE; other++)
            stragglers += round_of[other] != round;
#pragma omp barrier
    }
    printf("stragglers %d\n", stragglers);
}

int main(void)
{
    omp_set_dynamic(0);
    sizes();
    copies(5);
    nesting();
    thread_private();
    barriers();
}

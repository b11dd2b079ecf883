// sections, single, critical, atomic, flush and locks.
// flags: -fopenmp
// threads: 1 2 7
#include <omp.h>
#include <stdio.h>

enum { N = 600 };

static void sections(void)
{
    int a = 0, b = 0, sum = 0, last = 0, start = 10;
#pragma omp parallel sections reduction(+ : sum) lastprivate(last) firstprivate(start)
    {
        a = start + 1;
#pragma omp section
        {
            b = start + 2;
            sum += 5;
        }
#pragma omp section
        sum += last = 7;
    }
#pragma omp parallel
    for (int round = 0; round < 20; round++) {
#pragma omp sections nowait
        {
#pragma omp section
#pragma omp atomic
            a++;
#pragma omp section
#pragma omp atomic
            b += 2;
        }
    }
    printf("sections %d %d %d %d\n", a, b, sum, last);
}

static void singles(int n)
{
    int runs = 0, early = 0, wrong = 0;
#pragma omp parallel reduction(+ : wrong)
    for (int round = 0; round < 20; round++) {
        int value = -1, list[n];
#pragma omp single nowait
#pragma omp atomic
        early++;
#pragma omp single copyprivate(value, list) firstprivate(n)
        {
            value = ++runs;
            list[--n] = round;
        }
        wrong += value != round + 1 || list[n - 1] != round;
    }
    printf("single %d %d %d\n", runs, early, wrong);
}

static void exclusion(void)
{
    int plain = 0, named = 0, locked = 0, nested = 0;
    omp_lock_t lock;
    omp_nest_lock_t nest;
    omp_init_lock(&lock);
    omp_init_nest_lock(&nest);
#pragma omp parallel for
    for (int i = 0; i < N; i++) {
#pragma omp critical
        {
            plain++;
#pragma omp critical(inner)
            named += 2;
        }
#pragma omp critical(inner)
        named++;
        omp_set_lock(&lock);
        locked += 1 + omp_test_lock(&lock);
        omp_unset_lock(&lock);
        omp_set_nest_lock(&nest);
        nested += omp_test_nest_lock(&nest);
        omp_unset_nest_lock(&nest);
        omp_unset_nest_lock(&nest);
    }
    omp_destroy_lock(&lock);
    omp_destroy_nest_lock(&nest);
    printf("exclusion %d %d %d %d\n", plain, named, locked, nested);
}

static int calls;

static int once(int value)
{
#pragma omp atomic
    calls++;
    return value;
}

static void updates(void)
{
    struct {
        unsigned low : 3, count : 13;
    } field = {5, 0};
    unsigned char small = 0;
    int counts[2] = {0}, flip = 7, *pointer = counts, *cursor = (int[N + 1]){0}, *first = cursor;
    unsigned long product = 1, bits = 0;
    float half = 0;
    long double wide = 0;
#pragma omp parallel for
    for (int i = 0; i < N; i++) {
#pragma omp atomic
        small++;
#pragma omp atomic update
        pointer[once(i % 2)] -= once(i);
#pragma omp atomic
        flip = 10 - flip;
#pragma omp atomic seq_cst
        product = product * (2 * once(i) + 1);
#pragma omp atomic
        bits |= 1UL << i % 50;
#pragma omp atomic
        half += 0.5;
#pragma omp atomic
        wide = wide + once(i);
#pragma omp atomic
        field.count += 2;
#pragma omp atomic
        ++cursor;
    }
    printf("updates %d %d %d %d %lu %lx %g %.0Lf %d %d %d %d\n", small, counts[0], counts[1], flip,
           product, bits, half, wide, field.low, field.count, (int)(cursor - first), calls);
}

static void captures(void)
{
    int ticket = 0, down = N, token = -1, highest = -1, winner = -1, winners = 0, losers = 0;
    double level = 0, lowest = 1e9;
    long tickets = 0, downs = 0, tokens = 0, levels = 0;
#pragma omp parallel for reduction(+ : tickets, downs, tokens, levels, winners, losers)
    for (int i = 0; i < N; i++) {
        int got, has_won, loser_saw = -2;
        double height;
#pragma omp atomic capture
        got = ticket++;
        tickets += got;
#pragma omp atomic capture
        {
            down -= 1;
            got = down;
        }
        downs += got;
#pragma omp atomic capture
        {
            got = token;
            token = i;
        }
        tokens += got;
#pragma omp atomic capture acq_rel
        height = level = level + 2;
        levels += height;
#pragma omp atomic compare
        if (highest < i * 7 % 100) {
            highest = i * 7 % 100;
        }
        height = i + 0.5;
#pragma omp atomic compare
        lowest = height < lowest ? height : lowest;
#pragma omp atomic compare capture
        {
            has_won = winner == -1;
            if (has_won) {
                winner = i;
            } else {
                loser_saw = winner;
            }
        }
        winners += has_won && loser_saw == -2;
        losers += loser_saw >= 0;
    }
    printf("captures %ld %ld %ld %ld %d %g %d %d\n", tickets, downs, tokens + token, levels,
           highest, lowest, winners, losers);
}

static void handing_over(void)
{
    int is_ready = 0;
    double message = 0, received = 0;
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 1) {
        message = 2.5;
#pragma omp flush
#pragma omp atomic write release
        is_ready = 1;
    } else {
        for (int seen = 0; !seen;) {
#pragma omp atomic read acquire
            seen = is_ready;
        }
#pragma omp flush(message)
        received = message;
    }
    double start = omp_get_wtime();
    printf("received %g %d\n", received, omp_get_wtime() >= start && omp_get_wtick() > 0);
}

int main(void)
{
    sections();
    singles(3);
    exclusion();
    updates();
    captures();
    handing_over();
}

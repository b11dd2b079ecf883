// Worksharing loops: every schedule runs each iteration once, whatever the loop's form.
// flags: -fopenmp
// threads: 1 2 7
#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>

#define PRAGMA(text) _Pragma(#text)

enum { N = 211 };
static int hits[N];

static void report(const char *name, int last)
{
    int wrong = 0;
    for (int i = 0; i < N; i++)
        wrong += hits[i] != 1;
    memset(hits, 0, sizeof hits);
    printf("%s: %d wrong, last %d\n", name, wrong, last);
}

#define TRY_SCHEDULE(...)                                      \
    do {                                                       \
        int last = -1;                                         \
        PRAGMA(omp parallel for lastprivate(last) __VA_ARGS__) \
        for (int i = 0; i < N; i++)                            \
            hits[last = i]++;                                  \
        report(#__VA_ARGS__, last);                            \
    } while (0)

static void schedules(int chunk)
{
    TRY_SCHEDULE(schedule(static));
    TRY_SCHEDULE(schedule(static, chunk));
    TRY_SCHEDULE(schedule(dynamic));
    TRY_SCHEDULE(schedule(monotonic : dynamic, chunk));
    TRY_SCHEDULE(schedule(nonmonotonic : dynamic, 1000));
    TRY_SCHEDULE(schedule(guided));
    TRY_SCHEDULE(schedule(guided, 7));
    TRY_SCHEDULE(schedule(auto));
    for (omp_sched_t kind = omp_sched_static; kind <= omp_sched_auto; kind++) {
        omp_set_schedule(kind, kind % 2 * 3);
        TRY_SCHEDULE(schedule(runtime));
    }
    int owners[10];
#pragma omp parallel for schedule(static, 2) num_threads(3)
    for (int i = 0; i < 10; i++)
        owners[i] = omp_get_thread_num();
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < 10; i++)
        owners[i] = 10 * owners[i] + omp_get_thread_num();
    for (int i = 0; i < 10; i++)
        printf("%02d%c", owners[i], i < 9 ? ' ' : '\n');
}

#define TRY_LOOP(head, value)                                                   \
    do {                                                                        \
        unsigned long count = 0, sum = 0;                                       \
        PRAGMA(omp parallel for reduction(+ : count, sum))                      \
        for                                                                     \
            head                                                                \
            {                                                                   \
                count++;                                                        \
                sum += value;                                                   \
            }                                                                   \
        PRAGMA(omp parallel for reduction(+ : count, sum) schedule(dynamic, 2)) \
        for                                                                     \
            head                                                                \
            {                                                                   \
                count += 1000;                                                  \
                sum += value;                                                   \
            }                                                                   \
        printf("%s: %lu %lu\n", #head, count, sum);                             \
    } while (0)

static void forms(int zero, int three)
{
    TRY_LOOP((int i = 5; i < zero; i++), i);
    TRY_LOOP((int i = 0; i <= zero; ++i), i);
    TRY_LOOP((int i = 20; i > -7; i -= three), i);
    TRY_LOOP((long i = 20; zero <= i; i = i - 4), i);
    TRY_LOOP((long i = 30; i != 3; i--), i);
    TRY_LOOP((int i = INT_MAX - 10; i < INT_MAX; i++), i);
    TRY_LOOP((long i = LONG_MIN + 9; i > LONG_MIN; i += -three), i);
    TRY_LOOP((unsigned long long i = ULLONG_MAX - 12; i < ULLONG_MAX; i += 4), i);
    TRY_LOOP((short i = -100; i < 100; i = 9 + i), i);
    TRY_LOOP((int *p = hits + 3; p < hits + 50; p += three), p - hits);
}

static void collapsed(int n)
{
    int i, j, k;
    long sum = 0;
#pragma omp parallel for collapse(3) lastprivate(i, j, k) reduction(+ : sum) schedule(dynamic, 4)
    for (i = 0; i < n; i++)
        for (j = 10; j > 0; j -= 3) {
            for (k = 1; k <= 3; k++) {
                if (k == 2)
                    continue;
                sum += i * 10000 + j * 100 + k;
            }
        }
    printf("box %ld %d %d %d\n", sum, i, j, k);
    sum = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum)
    for (int row = 0; row < n; row++)
        for (int column = 0; column < row; column++)
            sum += row * row * (column + 1);
    printf("triangle %ld\n", sum);
    sum = 0;
#pragma omp parallel for collapse(3) reduction(+ : sum)
    for (i = 0; i < n; i++)
        for (j = i; j < n; j++)
            for (k = 0; k <= 2 * j; k++)
                sum += (i + 1) * (j + 2) * (k + 3);
    printf("pyramid %ld\n", sum);
}

static char text[64];
static int length;

static void append_in_order(int i)
{
#pragma omp ordered
    text[length++] = 'a' + i;
}

#define TRY_ORDERED(...)                             \
    do {                                             \
        length = 0;                                  \
        PRAGMA(omp parallel for ordered __VA_ARGS__) \
        for (int i = 0; i < 26; i++)                 \
            if (i % 5 != 2)                          \
                append_in_order(i);                  \
        printf("%.*s\n", length, text);              \
    } while (0)

static void orphaned(int *values, int n)
{
#pragma omp for schedule(guided)
    for (int i = 0; i < n; i++)
        values[i]++;
}

static void without_waiting(void)
{
    enum { LOOPS = 30 };
    static int table[LOOPS][20];
    int sum = 0, start = 5, position = 100;
#pragma omp parallel
    {
        for (int loop = 0; loop < LOOPS; loop++) {
#pragma omp for schedule(dynamic) nowait
            for (int i = 0; i < 20; i++)
                table[loop][i] += i + loop;
        }
#pragma omp barrier
#pragma omp for reduction(+ : sum) firstprivate(start) lastprivate(start) linear(position : 2)
        for (int loop = 0; loop < LOOPS; loop++) {
            for (int i = 0; i < 20; i++)
                sum += table[loop][i] * position;
            position += 2;
            start = start > 0 ? loop + 1 : -1;
        }
        orphaned(hits, N);
    }
    report("orphaned", 0);
    orphaned(hits, N);
    report("alone", 0);
    printf("nowait %d %d %d\n", sum, start, position);
}

static void simd(int n)
{
    float a[64], total = 0;
    int i, previous = 0, next = 0, order[64];
#pragma omp simd simdlen(8)
    for (i = 0; i < n; i++)
        a[i] = i;
    printf("simd %d", i);
#pragma omp simd safelen(4)
    for (i = 4; i < n; i++)
        a[i] += a[i - 4];
#pragma omp parallel for simd reduction(+ : total) lastprivate(previous) schedule(simd : static, 8)
    for (i = 0; i < n; i++)
        total += previous = a[i];
#pragma omp simd
    for (int j = 0; j < n; j++) {
#pragma omp ordered simd
        order[next++] = j;
    }
    printf(" %.0f %d %d %d\n", total, previous, next, order[37]);
}

int main(void)
{
    schedules(5);
    forms(0, 3);
    collapsed(9);
    TRY_ORDERED();
    TRY_ORDERED(schedule(static, 1));
    TRY_ORDERED(schedule(dynamic, 3));
    TRY_ORDERED(schedule(guided));
    TRY_ORDERED(schedule(runtime));
    without_waiting();
    simd(61);
}

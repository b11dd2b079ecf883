/* Loops that end before their counts say: by a `break` under a limit that stands for "none", by a
 * store to the limit, and by a call that does not return. */
#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

enum { COUNT = 64 };

static float data[2 * COUNT];
static jmp_buf escape;

#define DEFINE_SCAN(name, Counter, TEST)                                                   \
    __attribute__((noinline)) void name(float *out, const float *in, int n, Counter limit) \
    {                                                                                      \
        for (int i = 0; i < n; i++) {                                                      \
            float x = i;                                                                   \
            for (Counter k = 0; k TEST limit; k++) {                                       \
                if (in[k] < 0)                                                             \
                    break;                                                                 \
                x = x * 0.5f + in[k];                                                      \
            }                                                                              \
            out[i] = x;                                                                    \
        }                                                                                  \
    }

DEFINE_SCAN(scan_below_size, size_t, <)
DEFINE_SCAN(scan_below_long, long, <)
DEFINE_SCAN(scan_until_int, int, !=)

static void reset(void)
{
    for (int i = 0; i < 2 * COUNT; i++)
        data[i] = i < COUNT + 8 ? i % 5 : -1;
}

static void report(const char *name)
{
    double sum = 0;
    for (int i = 0; i < 2 * COUNT; i++)
        sum += data[i];
    printf("%s %.3f\n", name, sum);
    reset();
}

__attribute__((noinline)) void leave_at_five(int i)
{
    if (i == 5)
        longjmp(escape, 1);
}

__attribute__((noinline)) void accumulate(int *restrict total, int n)
{
    for (int i = 0; i < n; i++) {
        *total += i;
        leave_at_five(i);
    }
}

/* The first store replaces the limit. */
__attribute__((noinline)) void count_down(long *out, const long *limit)
{
    for (long i = 0; i < *limit; i++)
        out[i] = 3 - i;
}

/* Tiling must not run through the strips of a loop that is never entered. */
__attribute__((noinline)) void transpose(const int *wanted, long count,
                                         const float (*restrict in)[1000],
                                         float (*restrict out)[COUNT])
{
    for (long i = 0; i < COUNT; i++)
        if (wanted[i])
            for (long j = 0; j < count; j++)
                out[j][i] = in[i][j];
}

int main(void)
{
    reset();
    scan_below_size(data + 8, data, COUNT, SIZE_MAX);
    report("size_t");
    scan_below_long(data + 8, data, COUNT, LONG_MAX);
    report("long");
    scan_until_int(data + 8, data, COUNT, -1);
    report("int");

    long cells[8] = {LONG_MAX, 9, 9, 9, 9, 9, 9, 9};
    count_down(cells, cells);
    printf("cells %ld %ld %ld\n", cells[0], cells[2], cells[3]);

    static const int none[COUNT];
    transpose(none, LONG_MAX / 8, NULL, NULL);

    static int total;
    if (!setjmp(escape))
        accumulate(&total, 100);
    printf("total %d\n", total);
    return 0;
}

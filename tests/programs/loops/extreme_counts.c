// flags: -fvect-cost-model=unlimited
/* Counts and offsets at the ends of their types, and tests that overflow if they are made early. */
#include <limits.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))
#define FOUR_TIMES(statement) statement statement statement statement

static volatile int sink;
int flags[8], marks[8];

/* These three need only compile. */
int up_to_the_greatest(const int *table, long i)
{
    int sum = 0;
    do
        sum += table[i & 255];
    while (i++ != LONG_MAX);
    return sum;
}

void far_store(char *to, const char *from, long n)
{
    for (long i = 0; i < n; i++)
        to[i + (LONG_MAX - 2)] = from[i] + 1;
}

void far_load(char *to, const char *from, long n)
{
    for (long i = 0; i < n; i++)
        to[i] = from[i + (LONG_MAX - 2)] + 1;
}

/* No flag is set, so the difference is never taken. */
KERNEL static int test_never_made(int end, int start)
{
    int i = start, steps = 0;
    do {
        if (flags[i]) {
            marks[i] = 1;
            if (end - start > 0)
                marks[i + 1] = 2;
        }
        steps++;
    } while (++i < end);
    return steps;
}

/* The stores keep the test in the middle of the loop. */
KERNEL static void sides_pass(void)
{
    unsigned char wraps = 0;
    for (int low = INT_MIN, high = INT_MAX;; low += 3 << 28, high -= 3 << 28, wraps += 100) {
        FOUR_TIMES(FOUR_TIMES(sink = 1; sink = 2;))
        printf("%lu\n", (unsigned long)wraps);
        if (low >= high)
            break;
        sink = 3;
    }
}

int main(void)
{
    volatile int least = INT_MIN, start = 3;
    printf("%d\n", test_never_made(least, start));
    sides_pass();
}

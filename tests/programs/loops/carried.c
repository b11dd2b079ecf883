// flags: -fvect-cost-model=unlimited
/* What vector loops carry besides plain reductions, and the checks that some need first. Each runs
 * for all counts around the vectors' lengths. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL __attribute__((noinline)) static

enum { MOST = 140, SIDE = 37 };

static int numbers[MOST];
static float floats[MOST], out[MOST];
static uint8_t bytes[MOST];
static int16_t halves[MOST];

static unsigned bits_of(float x)
{
    unsigned bits;
    memcpy(&bits, &x, sizeof bits);
    return x == x ? bits : 1;
}

#define DEFINE_SEARCH(name, Type, array, TEST) \
    KERNEL unsigned name(int n)                \
    {                                          \
        Type best = array[n / 2];              \
        long place = -1;                       \
        for (int i = 0; i < n; i++) {          \
            if (array[i] TEST best) {          \
                best = array[i];               \
                place = i;                     \
            }                                  \
        }                                      \
        return bits_of(best) + place;          \
    }

DEFINE_SEARCH(first_least, int, numbers, <)
DEFINE_SEARCH(last_greatest, int, numbers, >=)
DEFINE_SEARCH(first_greatest_float, float, floats, >)
DEFINE_SEARCH(last_greatest_float, float, floats, >=)

/* A lane would count its own records. */
KERNEL unsigned count_records(int n)
{
    int best = 0, count = 0;
    for (int i = 0; i < n; i++) {
        if (numbers[i] > best) {
            best = numbers[i];
            count++;
        }
    }
    return count * 100 + best;
}

KERNEL unsigned last_and_any(int n)
{
    int last = -1, any = 5;
    for (int i = 0; i < n; i++) {
        last = numbers[i] == 3 ? i : last;
        any = numbers[i] > 9 ? 2 : any;
    }
    return last * 10 + any;
}

KERNEL unsigned smooth(int n)
{
    float before = 1, earlier = 2;
    for (int i = 0; i < n; i++) {
        out[i] = before * 0.5f + earlier + numbers[i];
        earlier = before;
        before = numbers[i];
    }
    unsigned sum = bits_of(before) + bits_of(earlier);
    for (int i = 0; i < n; i++)
        sum = sum * 3 + bits_of(out[i]);
    return sum;
}

KERNEL unsigned narrow_sums(int n)
{
    int differences = 0, bright = 0;
    long total = 0;
    unsigned products = 0;
    for (int i = 0; i < n - 1; i++) {
        differences += abs(bytes[i] - bytes[i + 1]);
        total += bytes[i];
        bright += bytes[i] > 200;
    }
    for (int i = 0; i < n - 1; i++)
        products += halves[i] * halves[i + 1];
    return differences + total * 7 + bright * 11 + products;
}

KERNEL void shift(unsigned n, unsigned to, unsigned from, unsigned *cells)
{
    for (unsigned i = 0; i < n && i < 100; i++)
        if (to + i < MOST)
            cells[to + i] += cells[from + i];
}

static unsigned wrapping_subscripts(int n)
{
    unsigned cells[2 * MOST], sum = 0;
    for (int i = 0; i < 2 * MOST; i++)
        cells[i] = i * i;
    shift(n, 0, MOST, cells);
    shift(n, -9, MOST, cells);
    shift(n, 3, 1, cells);
    for (int i = 0; i < MOST; i++)
        sum = sum * 3 + cells[i];
    return sum;
}

KERNEL void multiply(int n, unsigned **a, unsigned **b, unsigned **c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            unsigned sum = 1;
            for (int k = 0; k < n; k++)
                sum += a[i][k] * b[k][j];
            c[i][j] = sum;
        }
    }
}

/* For odd counts, the last row of `b` overlaps one of `c`. */
static unsigned row_tables(int count)
{
    static unsigned cells[3][SIDE][SIDE];
    unsigned *rows[3][SIDE], sum = 0;
    int n = count % SIDE;
    for (int i = 0; i < 3 * SIDE; i++) {
        rows[i / SIDE][i % SIDE] = cells[i / SIDE][i % SIDE];
        for (int j = 0; j < SIDE; j++)
            cells[i / SIDE][i % SIDE][j] = i ^ j;
    }
    if (n > 2 && n % 2)
        rows[1][n - 1] = rows[2][1]++;
    multiply(n, rows[0], rows[1], rows[2]);
    for (int i = 0; i < n * n; i++)
        sum = sum * 3 + rows[2][i / n][i % n];
    return sum;
}

static void run(const char *name, unsigned (*kernel)(int))
{
    unsigned sum = 0;
    for (int n = 0; n < MOST; n++)
        sum = sum * 31 + kernel(n);
    printf("%s %08x\n", name, sum);
}

#define RUN(kernel) run(#kernel, kernel)

int main(void)
{
    for (int i = 0; i < MOST; i++) {
        numbers[i] = i * 7 % 11 - i % 5 + i / 50;
        floats[i] = i % 13 == 5 ? NAN : (i % 3 - 1) * 0.0f - (i % 7 == 0) + (i > 120);
        bytes[i] = i * 89;
        halves[i] = i % 9 < 3 ? INT16_MIN : i * 977;
    }
    RUN(first_least);
    RUN(last_greatest);
    RUN(first_greatest_float);
    RUN(last_greatest_float);
    RUN(count_records);
    RUN(last_and_any);
    RUN(smooth);
    RUN(narrow_sums);
    RUN(wrapping_subscripts);
    RUN(row_tables);
    return 0;
}

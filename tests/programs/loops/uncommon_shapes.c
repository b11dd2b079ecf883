// flags: -fvect-cost-model=unlimited
/* Shapes that take the less common ways through the vectorizer and the nest passes. */
#include <stdint.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline)) static void

enum { CELLS = 2048, MOST = 30 };

static unsigned cells[CELLS];

/* The sums live in memory, which may be that of the matrix. */
KERNEL sums_in_memory(int n, unsigned *out, const unsigned *in)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            out[i] += in[i * n + k] * in[k];
}

KERNEL product_in_memory(int n, unsigned *out, const unsigned *in)
{
    for (int i = 0; i < n / 2; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                out[i * n + j] += in[i * n + k] * in[k * n + j];
}

KERNEL columns_first(int n, unsigned *out, const unsigned *in)
{
    for (int j = 0; j < n; j++) {
        unsigned scale = in[j];
        for (int i = 0; i < n / 2; i++)
            out[i * n + j] += scale;
    }
}

/* Uniform and varying conditions lead to one block. */
KERNEL joined_masks(int n, unsigned *out, const unsigned *in)
{
    for (int i = 0; i < n; i++) {
        unsigned x = in[i];
        for (int k = 0; k < 5 + n % 3; k++)
            if ((k & 1 && x % 3 == 0) || (k > 3 && in[k] & 4) || x > 3000000000u)
                x = x / (k + 1) + in[i + k];
        out[i] = x;
    }
}

KERNEL pointers_in_lanes(int n, unsigned *out, const unsigned *in)
{
    for (int i = 0; i < n; i++) {
        const unsigned *place = in[i] & 1 ? in + 3 : in + 40;
        cells[CELLS - 1 - i] = place + in[i] % 8 + 1 - cells;
        out[i] = place - in;
    }
}

KERNEL conversions(int n, unsigned *out, const unsigned *in)
{
    for (int i = 0; i < n; i++) {
        double whole = in[i];
        long small = in[i] % 1000;
        out[i] = (int)(whole / 3) + (int)((double)small / 7) + (int)(float)(in[i] > 99999);
    }
}

KERNEL divisions(int n, unsigned *out, const unsigned *in)
{
    for (int i = 0; i < n; i++) {
        unsigned divisor = in[i] % 4;
        out[i] = in[i] % 16 + (divisor ? in[i + 1] / divisor : 0);
    }
}

KERNEL byte_extremes(int n, unsigned *out, const unsigned *in)
{
    const uint8_t *bytes = (const uint8_t *)in;
    for (int i = 0; i < 4 * n; i++) {
        int greater = bytes[i] > bytes[i + 1] ? bytes[i] : bytes[i + 1];
        ((uint8_t *)out)[i] = greater > 200 ? greater : 1;
    }
}

/* Each count runs with the arrays apart, and with them overlapping. */
static void run(const char *name, void (*kernel)(int, unsigned *, const unsigned *))
{
    unsigned sum = 0;
    for (int round = 0; round < 2 * MOST; round++) {
        for (int i = 0; i < CELLS; i++)
            cells[i] = i * 2654435761u >> i % 7;
        kernel(round / 2, round % 2 ? cells + 2 : cells + CELLS / 2, cells);
        for (int i = 0; i < CELLS; i++)
            sum = sum * 31 + cells[i];
    }
    printf("%s %08x\n", name, sum);
}

#define RUN(kernel) run(#kernel, kernel)

int main(void)
{
    RUN(sums_in_memory);
    RUN(product_in_memory);
    RUN(columns_first);
    RUN(joined_masks);
    RUN(pointers_in_lanes);
    RUN(conversions);
    RUN(divisions);
    RUN(byte_extremes);
    return 0;
}

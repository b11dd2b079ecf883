/* Nests that are interchanged, tiled or jammed, on arrays that are apart and that overlap. */
#include <stdio.h>

#define TEST __attribute__((noinline)) static void

enum { MOST = 70, CELLS = MOST * MOST };

TEST by_columns(int n, int m, unsigned *a, const unsigned *b)
{
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            a[i * m + j] = a[i * m + j] * 3 + b[j] + i;
}

/* Each cell needs the one up and to the right: the loops cannot change places. */
TEST skewed(int n, int m, unsigned *a, const unsigned *b)
{
    for (int j = 0; j < m - 1; j++)
        for (int i = 1; i < n; i++)
            a[i * m + j] = a[(i - 1) * m + j + 1] + b[0];
}

TEST short_pitch(int n, int m, unsigned *a, const unsigned *b)
{
    int pitch = b[0] % 2 ? m : m / 2;
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            a[i * pitch + j] = a[i * pitch + j] * 5 + j;
}

TEST transpose(int n, int m, unsigned *a, const unsigned *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i * m + j] = b[j * n + i];
}

TEST product_in_place(int n, int m, unsigned *a, const unsigned *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            a[i * m + j] = 1;
            for (int k = 0; k < n; k++)
                a[i * m + j] += b[i * n + k] * b[k * m + j];
        }
}

TEST product_by_rows(int n, int m, unsigned *a, const unsigned *b)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < m; j++)
                a[i * m + j] += b[i * n + k] * b[k * m + j];
}

TEST times_vector(int n, int m, unsigned *a, const unsigned *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i] += b[i * m + j] * b[j];
}

TEST channels(int n, int m, unsigned *a, const unsigned *b)
{
    for (int x = 0; x < n * m / 3; x++)
        for (int c = 0; c < 3; c++)
            a[3 * x + c] = b[3 * x + c] / 2 + b[3 * (x + 1) + c];
}

int main(void)
{
    static void (*const tests[])(int, int, unsigned *, const unsigned *) = {
        by_columns,       skewed,          short_pitch,  transpose,
        product_in_place, product_by_rows, times_vector, channels};
    static const int shapes[][2] = {{0, 5}, {5, 0}, {1, 1}, {4, 32}, {7, 33}, {38, 65}};
    static unsigned pool[2 * CELLS];
    for (unsigned test = 0; test < sizeof tests / sizeof *tests; test++) {
        unsigned hash = 0;
        for (unsigned shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
            for (int gap = 3; gap <= CELLS; gap += CELLS - 3) {
                for (unsigned i = 0; i < 2 * CELLS; i++)
                    pool[i] = i * 2654435761u >> 20;
                tests[test](shapes[shape][0], shapes[shape][1], pool + gap, pool + shape % 2);
                for (int i = 0; i < 2 * CELLS; i++)
                    hash = hash * 31 + pool[i];
            }
        }
        printf("%08x\n", hash);
    }
}

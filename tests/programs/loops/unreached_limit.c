// flags: -fvect-cost-model=unlimited
/* A limit of 2^63 that a loop never reaches says nothing about the memory that it touches, so the
 * overlap check before the vector loop must not rest on it. */
#include <stdint.h>
#include <stdio.h>

enum { COLUMNS = 40, ROWS = 6 };

static unsigned cells[COLUMNS * (ROWS + 1)];

#define DEFINE_FOLD(name, limit)                                                                   \
    __attribute__((noinline)) void name(unsigned *out, const unsigned *in, int columns, int pitch, \
                                        uint64_t given)                                            \
    {                                                                                              \
        for (int i = 0; i < columns; i++) {                                                        \
            unsigned sum = i;                                                                      \
            for (uint64_t k = 0; k < (limit); k++) {                                               \
                if (in[(long)k * pitch + i] == 0)                                                  \
                    break;                                                                         \
                sum = sum * sum + in[(long)k * pitch + i];                                         \
            }                                                                                      \
            out[i] = sum | 1;                                                                      \
        }                                                                                          \
    }

DEFINE_FOLD(fold_to_constant, UINT64_C(1) << 63)
DEFINE_FOLD(fold_to_argument, given)

static void check(void (*fold)(unsigned *, const unsigned *, int, int, uint64_t))
{
    for (int i = 0; i < COLUMNS * ROWS; i++)
        cells[i] = i + 1;
    fold(cells + 2 * COLUMNS + 1, cells, COLUMNS, COLUMNS, UINT64_C(1) << 63);
    unsigned hash = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++)
        hash = hash * 31 + cells[i];
    printf("%u\n", hash);
}

int main(void)
{
    check(fold_to_constant);
    check(fold_to_argument);
}

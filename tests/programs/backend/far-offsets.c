/* Accesses at offsets around and beyond what an instruction can hold, from several bases. */
#include <stdio.h>
#include <stdlib.h>

enum { REACH = 17 << 20 };

#define FIVE(X, a, b, c, d, e) X(a) X(b) X(c) X(d) X(e)
#define EACH_OFFSET(X)                                    \
    FIVE(X, -REACH, -16777224, -16777216, -70001, -70000) \
    FIVE(X, -4097, -4096, -264, -257, 257)                \
    FIVE(X, 4095, 4096, 4097, 8192, 16384)                \
    FIVE(X, 32760, 32768, 32776, 65536, 100000)           \
    FIVE(X, 100008, 100301, 16773120, 16777208, 16777216)

#define AT(base, offset) (*(Unaligned *)((base) + (offset)))
#define MIX(offset)                   \
    sum = sum * 31 + AT(one, offset); \
    AT(other, offset) += sum;         \
    sum ^= AT(one + 8 * index, offset);
#define MIX_RARELY(offset)        \
    if (sum & 2)                  \
        sum += AT(other, offset); \
    else                          \
        AT(one, offset) = sum++;

#define DEFINE_MIX(type)                                                                       \
    __attribute__((noinline)) static unsigned long mix_##type(unsigned char *one,              \
                                                              unsigned char *other, int index) \
    {                                                                                          \
        typedef unsigned type __attribute__((aligned(1), may_alias)) Unaligned;                \
        unsigned long sum = 0;                                                                 \
        EACH_OFFSET(MIX)                                                                       \
        for (int round = 0; round < index; round++, one += 20000, other--) {                   \
            EACH_OFFSET(MIX_RARELY)                                                            \
        }                                                                                      \
        return sum;                                                                            \
    }

DEFINE_MIX(char)
DEFINE_MIX(short)
DEFINE_MIX(int)
DEFINE_MIX(long)

int main(void)
{
    unsigned char *memory = calloc(2, REACH), *middle = memory + REACH;
#define FILL(offset)             \
    for (int i = 0; i < 64; i++) \
        middle[(offset) + i] = (offset) / 7 + i * 37;
    EACH_OFFSET(FILL)
    printf("%lx\n", mix_char(middle, middle + 16, 3));
    printf("%lx\n", mix_short(middle, middle + 17, 4));
    printf("%lx\n", mix_int(middle, middle + 24, 2));
    printf("%lx\n", mix_long(middle, middle + 8, 5));
    free(memory);
    return 0;
}

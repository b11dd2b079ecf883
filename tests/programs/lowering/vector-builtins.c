// Converting vectors between all kinds of lanes, and shuffles of odd shapes.
#include <stdio.h>

#define VECTOR(T, lanes) T __attribute__((vector_size(lanes * sizeof(T))))

static volatile int seed = 37;

#define CONVERT(From, To, lanes)                                                          \
    {                                                                                     \
        VECTOR(From, lanes) from;                                                         \
        for (int i = 0; i < lanes; i++)                                                   \
            from[i] = (To)-1 < 0 && i % 2 ? (From)-1 < 0 ? -seed : 120 : seed + i * 1.25; \
        VECTOR(To, lanes) to = __builtin_convertvector(from, VECTOR(To, lanes));          \
        printf(" %g,%g", (double)to[0], (double)to[lanes - 1]);                           \
    }

#define CONVERT_FROM(From, lanes)        \
    CONVERT(From, signed char, lanes)    \
    CONVERT(From, unsigned short, lanes) \
    CONVERT(From, int, lanes)            \
    CONVERT(From, unsigned long, lanes)  \
    CONVERT(From, float, lanes) CONVERT(From, double, lanes) puts("");

static void convert(void)
{
    CONVERT_FROM(unsigned char, 16)
    CONVERT_FROM(short, 2)
    CONVERT_FROM(int, 4)
    CONVERT_FROM(unsigned, 4)
    CONVERT_FROM(long, 1)
    CONVERT_FROM(float, 8)
    CONVERT_FROM(double, 2)
}

int main(void)
{
    convert();
    VECTOR(int, 4) four = {seed, 1, 2, 3}, other = four * 10;
    VECTOR(int, 2) two = {seed + 1, 5};
    VECTOR(int, 1) one = {seed + 2};
    printf("%d ", __builtin_shufflevector(four, other, 6)[0]);
    printf("%d ", __builtin_shufflevector(one, one + 1, 0, 1)[1]);
    printf("%d ", __builtin_shufflevector(two, four, 5, 0, -1, 1)[0]);
    printf("%d ", __builtin_shuffle(four, (VECTOR(int, 4)){7, 0, 1, 2})[0]);
    printf("%d\n", __builtin_shuffle(four, other, (VECTOR(int, 4)){7, 0, 1, 2})[0]);

    static VECTOR(short, 256) low, high;
    high[255] = seed;
    printf("%d\n", __builtin_shufflevector(low, high, 511, 0)[0]);
}

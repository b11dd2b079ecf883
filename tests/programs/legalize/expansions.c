// flags: inputs/expansions.ir -latomic
// Rare operations that the legalizer expands, against plain loops that do the same.
#include <math.h>
#include <stdio.h>

#define KEEP __attribute__((noinline))

typedef unsigned __int128 Wide;

static Wide bit(Wide number, int index)
{
    return number >> index & 1;
}

static Wide clz(Wide a, Wide b, int width)
{
    int count = 0;
    while (!bit(a, width - 1 - count))
        count++;
    return count;
}

static Wide ctz(Wide a, Wide b, int width)
{
    int count = 0;
    while (!bit(a, count))
        count++;
    return count;
}

static Wide popcount(Wide a, Wide b, int width)
{
    return width ? bit(a, width - 1) + popcount(a, b, width - 1) : 0;
}

static Wide bswap(Wide a, Wide b, int width)
{
    return width ? (a & 0xff) << (width - 8) | bswap(a >> 8, b, width - 8) : 0;
}

static Wide rotr(Wide a, Wide b, int width)
{
    for (int count = b % width; count; count--)
        a = a >> 1 | bit(a, 0) << (width - 1);
    return a;
}

static Wide umulh(Wide a, Wide b, int width)
{
    Wide high = 0;
    for (int index = 0; index < width; index++) {
        Wide addend = bit(b, index) ? a : 0;
        high = (high >> 1) + (addend >> 1) + (high & addend & 1);
    }
    return high;
}

static Wide smulh(Wide a, Wide b, int width)
{
    return umulh(a, b, width) - bit(a, width - 1) * b - bit(b, width - 1) * a;
}

static Wide smin(Wide a, Wide b, int width)
{
    Wide sign = (Wide)1 << (width - 1);
    return (a ^ sign) < (b ^ sign) ? a : b;
}

static Wide umax(Wide a, Wide b, int width)
{
    return a > b ? a : b;
}

static const Wide samples[] = {
    1, 0x8001, 0xfff0, 0x80000100, -1, (Wide)0x123456789abcdef << 64 | 0x40, (Wide)1 << 127 | 3,
};

enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

#define CHECK(operation, Type, width)                                            \
    do {                                                                         \
        Type operation##_i##width(Type, Type);                                   \
        int right = 0;                                                           \
        for (int i = 0; i < SAMPLE_COUNT * SAMPLE_COUNT; i++) {                  \
            Type a = samples[i / SAMPLE_COUNT], b = samples[i % SAMPLE_COUNT];   \
            right += operation##_i##width(a, b) == (Type)operation(a, b, width); \
        }                                                                        \
        printf(#operation " %d: %d\n", width, right);                            \
    } while (0)

#define CHECK_ALL(Type, width)    \
    CHECK(clz, Type, width);      \
    CHECK(ctz, Type, width);      \
    CHECK(popcount, Type, width); \
    CHECK(bswap, Type, width);    \
    CHECK(rotr, Type, width);     \
    CHECK(smulh, Type, width);    \
    CHECK(umulh, Type, width);    \
    CHECK(smin, Type, width);     \
    CHECK(umax, Type, width)

KEEP static long double choose(int which, long double first, long double second)
{
    return which ? first : second;
}

KEEP static void reals(long double x, signed char small, unsigned short medium)
{
    printf("%Lg %Lg %Lg %Lg %d %Lg %g\n", choose(1, x, 2), choose(0, x, 2), floorl(x),
           fminl(x, small), (signed char)x, (long double)medium, (double)(float)small);
}

static void wide_atomics(void)
{
    static Wide shared;
    Wide expected = 5;
    __atomic_store_n(&shared, (Wide)7 << 64, __ATOMIC_RELEASE);
    int first =
        __atomic_compare_exchange_n(&shared, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    int second =
        __atomic_compare_exchange_n(&shared, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    printf("%d %d %d %d\n", first, second, (int)(expected >> 64),
           (int)__atomic_load_n(&shared, __ATOMIC_ACQUIRE));
}

int main(void)
{
    CHECK_ALL(Wide, 128);
    CHECK_ALL(unsigned short, 16);
    CHECK(smulh, unsigned, 32);
    CHECK(umulh, unsigned, 32);
    volatile long double real = -7.5;
    reals(real, real * 2, -real * 8000);
    wide_atomics();
}

/* Conversions between each integer type and each floating type, and operations on signs. */
// clang-format off
#include "inputs/digest.h"

static const unsigned long numbers[] = {
    0, 1, 127, 128, 255, 32767, 32768, 65535, 16777217, 0x7fffffff, 0x80000000, 0xffffffff,
    0x20000000000001, 0x7fffffffffffffff, 0x8000000000000000, 0x8000008000000001, 0x8000000000000401, -2049UL, -1UL,
};

static void absorb_real(double value)
{
    absorb_bytes(&value, sizeof value);
}

/* Three quarters of a value is in its type's range, however that was rounded. */
#define CONVERT(F, I) \
    for (unsigned i = 0; i < COUNT(numbers); i++) { \
        volatile I integer = numbers[i]; \
        volatile F real = integer; \
        absorb_real(real); \
        real = (float)real * (F)0.75; \
        integer = real; \
        absorb(integer); \
    }

#define SIGNS(F, suffix) \
    for (unsigned i = 0; i < 16; i++) { \
        static const volatile F reals[] = {0.0, -0.0, 2.5, -__builtin_inf()}; \
        F a = reals[i / 4], b = reals[i % 4]; \
        absorb_real(-a); \
        absorb_real(__builtin_fabs##suffix(a)); \
        absorb_real(__builtin_copysign##suffix(a, b)); \
        absorb_real(i % 3 ? a : b); \
        absorb((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * __builtin_isunordered(a - a, b)); \
    }

#define TEST(F, suffix) \
    CONVERT(F, _Bool) CONVERT(F, signed char) CONVERT(F, unsigned char) CONVERT(F, short) \
    CONVERT(F, unsigned short) CONVERT(F, int) CONVERT(F, unsigned) CONVERT(F, long) \
    CONVERT(F, unsigned long) CONVERT(F, __int128) CONVERT(F, unsigned __int128) \
    report(#F); \
    SIGNS(F, suffix) \
    report("signs");

int main(void)
{
    TEST(float, f)
    TEST(double, )
    TEST(long double, l)
}

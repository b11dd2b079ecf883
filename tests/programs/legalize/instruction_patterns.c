/* Expressions that some target folds into one instruction, in each width and at the edges. */
// flags: -fwrapv
#include "inputs/digest.h"

static const unsigned long numbers[] = {
    0,
    1,
    2,
    31,
    32,
    127,
    128,
    255,
    4095,
    4096,
    4097,
    32768,
    65535,
    0x7fffffff,
    0x80000000,
    0xffffffff,
    0x7fffffffffffffff,
    0x8000000000000000,
    0xfedcba9876543210,
    -4097UL,
    -2UL,
    -1UL,
};

#define PATTERNS(X)                                                                                \
    X(shifted,                                                                                     \
      (a + (b << 3)) ^ (a - (b >> 2)) ^ (c & (U)((S)b >> 5)) ^ (a | ~(c << 1)) ^ -(b << 2))        \
    X(extended, (a + (signed char)b) ^ (c - ((U)(unsigned short)b << 2)) ^ (a + (U)(int)c * 8) ^   \
                    (b + (a & 255)))                                                               \
    X(products, (a + (unsigned long)b * c) ^ (c - (unsigned long)a * b) ^                          \
                    ((long)(int)a * (int)b + c) ^ (unsigned long)(unsigned)a * (unsigned)c)        \
    X(factors, a * 3UL ^ b * 7UL ^ c * 16UL ^ a * 10UL ^ (long)(int)b * -100)                      \
    X(quotients, a / 7 ^ b % 10 ^ (S)a / 8 ^ (S)b % 3 ^ a / (c | 1) ^ a % (c | 1))                 \
    X(fields,                                                                                      \
      (a >> 3 & 31) + ((b & 15) << 2) + (c << 1 & 0x7e) + ((S)(a << 2) >> 4) + ((U)(b << 1) >> 3)) \
    X(inserts,                                                                                     \
      ((a & ~0x38) | (b << 3 & 0x38)) + ((c & ~7) | (a & 7)) + ((b & ~0x30) | (c & 3) << 4))       \
    X(rotations, (U)(a << 3 | a >> (BITS - 3)) + (U)(b << 5 | c >> (BITS - 5)) +                   \
                     (U)(a >> (b & (BITS - 1)) | a << (-b & (BITS - 1))))                          \
    X(counts, __builtin_popcountl(a) + (__builtin_clzl(b | 1) << 8) +                              \
                  (__builtin_ctz(c | 256) << 16) + __builtin_popcount(c) + __builtin_bswap16(a) +  \
                  __builtin_bswap32(b))                                                            \
    X(immediates, (a + 0x123456UL) ^ (b - 0x5000UL) ^ (c & 0x00ff00ff00ff00ff) ^                   \
                      (a | 0x1234123412345678) ^ (b + 0xffffffff0000ffff))                         \
    X(limits, (a < 4097) + 2 * ((S)b > 8191) + 4 * ((S)c >= -4095) + 8 * (a == (U)-4096) +         \
                  16 * (b > (U)(c << 1)))                                                          \
    X(selects, (a < b ? c : 1) + (a == c ? (U)-1 : b) + ((S)a < 0 ? (U)-b : b) +                   \
                   (b > c ? (U)~a : c) + (c & 4 ? a : (U)(b + 1)))                                 \
    X(extremes, (a < b ? a : b) ^ ((S)a > (S)c ? a : c) ^ -(U)(b <= c))                            \
    X(chains, ((a < b) & (c != 31)) + 2 * (((S)a > (S)c) | (b == 32)) +                            \
                  4 * (((a == 1) | (b >= c)) & ((S)c < 2)) +                                       \
                  8 * (((double)a < b) & ((float)c <= 127)))                                       \
    X(branches, ({                                                                                 \
          if (a & 128)                                                                             \
              absorb(1);                                                                           \
          if ((S)b < 0)                                                                            \
              absorb(2);                                                                           \
          if ((S)c > -1)                                                                           \
              absorb(3);                                                                           \
          if (!(a & b))                                                                            \
              absorb(4);                                                                           \
          if (a > 2 && (S)b <= (S)c)                                                               \
              absorb(5);                                                                           \
          if (!c || a == 255)                                                                      \
              absorb(6);                                                                           \
          if (b >> 5 & 1)                                                                          \
              absorb(7);                                                                           \
          0;                                                                                       \
      }))

#define DEFINE(T, name, expression)                                                           \
    OPAQUE static unsigned long name##_##T(unsigned long x, unsigned long y, unsigned long z) \
    {                                                                                         \
        typedef unsigned T U;                                                                 \
        typedef signed T S;                                                                   \
        enum { BITS = 8 * sizeof(T) };                                                        \
        U a = x, b = y, c = z;                                                                \
        return (U)(expression);                                                               \
    }
#define DEFINE_ALL(name, expression) \
    DEFINE(char, name, expression)   \
    DEFINE(short, name, expression) DEFINE(int, name, expression) DEFINE(long, name, expression)
PATTERNS(DEFINE_ALL)

static void run(unsigned long (*pattern)(unsigned long, unsigned long, unsigned long))
{
    for (unsigned i = 0; i < COUNT(numbers); i++)
        for (unsigned j = 0; j < COUNT(numbers); j++)
            for (unsigned k = 0; k < COUNT(numbers); k++)
                absorb(pattern(numbers[i], numbers[j], numbers[k]));
}

int main(void)
{
#define RUN(name, expression) \
    run(name##_char), run(name##_short), run(name##_int), run(name##_long), report(#name);
    PATTERNS(RUN)
}

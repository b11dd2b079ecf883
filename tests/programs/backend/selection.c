// Each pattern that instruction selection treats specially, on the edge values of each width.
#include <stdint.h>
#include <stdio.h>

#define KEEP __attribute__((noinline))

static const uint64_t samples[] = {
    0,
    1,
    2,
    7,
    31,
    63,
    127,
    128,
    255,
    256,
    0x7fff,
    0x8000,
    0xffff,
    0x7fffffff,
    0x80000000,
    0xffffffff,
    0x100000000,
    0x123456789abcdef,
    0x8000000000000000,
    -129,
    -2,
    -1,
};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

// U and S are the two types of one width, W is the unsigned type they are computed in, N is the
// width, and *p starts as a copy of y.
#define PATTERNS(X, U, S, W, N)                                                                  \
    X(lea, U, (W)x + (W)y * 4 + 12 + ((W)y * 8 + 1) * ((W)x + y + 3))                            \
    X(carry, U, (W)x + (x < y) + 128 - ((U)~x < *p))                                             \
    X(factors, U, (W)x * 3 ^ (W)y * 10 ^ (W)x * 45 ^ (W)y * 1000 ^ (W)*p * -7 ^ (W)x * 72)       \
    X(divide, U, y ? (W)(x / y) * 3 + x % y : 0)                                                 \
    X(signed_divide, U, (S)y > 0 ? (W)((S)x % (S)y) * 3 + (W)((S)x / (S)y) : 0)                  \
    X(masks, U, (x & 255) + (y & 0xffff) * (uint64_t)(*p & 0xffffffff) + (x & 0x80000010))       \
    X(lowest_bit, U, (x & ((W)x - 1)) + (y & -(W)y) + (~x & y))                                  \
    X(one_bit, U, (x | (W)1 << y % N) + (x ^ (W)1 << (y + 1) % N) + (x & ((W)1 << y % N) - 1))   \
    X(bit_tests, U, (x >> y % N & 1 ? 5 : 9) + (x & (W)1 << (N - 1) ? 3 : 1) * !(*p & 0x300))    \
    X(shifts, U, ((W)x << y % N) ^ (x >> y % N) ^ (W)((S)x >> (y & (N - 1))))                    \
    X(rotations, U, (U)((W)x << y % N | x >> (N - y % N) % N) + (U)((W)x << 3 | y >> (N - 3)))   \
    X(counts, U, x ? __builtin_clzll(x) + 64 * __builtin_ctzll(x) + __builtin_popcountll(y) : 1) \
    X(extremes, U, (x < *p ? x : *p) + 3 * (W)((S)x > (S)y ? x : y))                             \
    X(three_way, U, (S)x < (S)y ? -1 : x == y ? 0 : (S)x < 0 ? 2 : 1)                            \
    X(reused_flags, U, (U)((W)x - y) == 0 ? 7 : (S)((W)x + y) < 0 ? (W)x + y : (x & y) != 0)     \
    X(updates, U, (*p += x, *p ^= 0x55, *p -= 3, *p |= 8, *p &= x, *p))                          \
    X(extensions, U, (uint64_t)(U)((W)x + y) + (uint64_t)(S)((W)x * y) + (uint8_t)(x >> 3))

#define DEFINE(name, U, expression)                 \
    KEEP static uint64_t name##_##U(U x, U y, U *p) \
    {                                               \
        (void)p;                                    \
        return expression;                          \
    }

#define RUN(name, U, expression)                                            \
    {                                                                       \
        uint64_t hash = 0;                                                  \
        for (int i = 0; i < SAMPLE_COUNT * SAMPLE_COUNT; i++) {             \
            U x = samples[i / SAMPLE_COUNT], y = samples[i % SAMPLE_COUNT]; \
            U copy = y;                                                     \
            hash = (hash ^ hash >> 29) * 1000003 + name##_##U(x, y, &copy); \
        }                                                                   \
        printf(#name " " #U " %016llx\n", (unsigned long long)hash);        \
    }

#define EACH_WIDTH(X)                            \
    PATTERNS(X, uint8_t, int8_t, uint32_t, 8)    \
    PATTERNS(X, uint16_t, int16_t, uint32_t, 16) \
    PATTERNS(X, uint32_t, int32_t, uint32_t, 32) \
    PATTERNS(X, uint64_t, int64_t, uint64_t, 64)

EACH_WIDTH(DEFINE)

int main(void)
{
    EACH_WIDTH(RUN)
}

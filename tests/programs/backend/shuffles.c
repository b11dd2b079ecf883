// Each family of shuffles, conversions and emulated operations, at each lane width and vector size.
// flags: -fwrapv
// clang-format off
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint8_t input[2][32];

static void report(const char *name, const void *result, size_t size)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + ((const uint8_t *)result)[i];
    printf(" %s=%08x", name, hash);
}

// LANES_n(F, N) lists F(lane, N) for n lanes.
#define LANES_2(F, N) F(0, N), F(1, N)
#define LANES_4(F, N) LANES_2(F, N), F(2, N), F(3, N)
#define LANES_8(F, N) LANES_4(F, N), F(4, N), F(5, N), F(6, N), F(7, N)
#define LANES_16(F, N) \
    LANES_8(F, N), F(8, N), F(9, N), F(10, N), F(11, N), F(12, N), F(13, N), F(14, N), F(15, N)

#define REVERSE(i, N) (N - 1 - i)
#define EVEN(i, N) (2 * i)
#define ODD(i, N) (2 * i + 1)
#define LOW(i, N) (i / 2 + i % 2 * N)
#define HIGH(i, N) (LOW(i, N) + N / 2)
#define SLIDE(i, N) (i + 1)
#define BLEND(i, N) (i + (i % 3 == 1) * N)
#define SCATTER(i, N) ((i * 5 + 3) % N)
#define MIX(i, N) ((i * i + 3 * i + 1 + i / 2) % (2 * N))

#define SHOW(name, expression)                  \
    do {                                        \
        __auto_type result = expression;        \
        report(name, &result, sizeof result);   \
    } while (0)
#define SHUFFLE(F, N) SHOW(#F, __builtin_shufflevector(a, b, LANES_##N(F, N)))

#define DEFINE(T, Other, N)                                                       \
    __attribute__((noinline)) static void test_##T##_##N(int count)               \
    {                                                                             \
        typedef T Vector __attribute__((vector_size(sizeof(T) * N)));             \
        typedef Other Converted __attribute__((vector_size(sizeof(Other) * N)));  \
        Vector a, b;                                                              \
        memcpy(&a, input[0], sizeof a);                                           \
        memcpy(&b, input[1], sizeof b);                                           \
        printf(#T " x " #N ":");                                                  \
        SHUFFLE(REVERSE, N);                                                      \
        SHUFFLE(EVEN, N);                                                         \
        SHUFFLE(ODD, N);                                                          \
        SHUFFLE(LOW, N);                                                          \
        SHUFFLE(HIGH, N);                                                         \
        SHUFFLE(SLIDE, N);                                                        \
        SHUFFLE(BLEND, N);                                                        \
        SHUFFLE(SCATTER, N);                                                      \
        SHUFFLE(MIX, N);                                                          \
        SHOW("convert", __builtin_convertvector(a, Converted));                   \
        SHOW("product", a * b + a / 7);                                           \
        SHOW("shift", a >> 3 ^ b >> count ^ a << count);                          \
        SHOW("compare", (a > b) - (a == b) * 2);                                  \
        a[N - 1] = b[N / 2];                                                      \
        SHOW("insert", a + b[1]);                                                 \
        printf("\n");                                                             \
    }

#define EACH_TYPE(X)           \
    X(int8_t, int16_t, 8)      \
    X(uint8_t, int32_t, 16)    \
    X(int16_t, int8_t, 8)      \
    X(uint16_t, float, 16)     \
    X(int32_t, int64_t, 2)     \
    X(uint32_t, float, 4)      \
    X(int32_t, uint8_t, 8)     \
    X(int64_t, int32_t, 2)     \
    X(uint64_t, uint16_t, 4)
#define RUN(T, Other, N) test_##T##_##N(2);

EACH_TYPE(DEFINE)

int main(void)
{
    for (int i = 0; i < 64; i++)
        input[i / 32][i % 32] = i % 32 < 4 ? i % 32 : i * 73 + 19;
    EACH_TYPE(RUN)
}

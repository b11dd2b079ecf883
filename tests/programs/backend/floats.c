// Comparisons, choices and conversions of each floating type, with NaN and both zeros.
#include <stdint.h>
#include <stdio.h>

#define KEEP __attribute__((noinline))

static const double samples[] = {0.0, -0.0, 1.5, -2.25, 3e9, __builtin_inf(), __builtin_nan("")};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

static int taken;

KEEP static void take(int bit)
{
    taken |= 1 << bit;
}

static void show(double value)
{
    printf(value == value ? " %g" : " nan", value);
}

#define DEFINE(T, name)                                                                    \
    KEEP static void compare_##name(T x, T y, int n)                                       \
    {                                                                                      \
        taken = 0;                                                                         \
        if (x == y)                                                                        \
            take(0);                                                                       \
        if (x != y)                                                                        \
            take(1);                                                                       \
        if (x < y)                                                                         \
            take(2);                                                                       \
        if (!(x <= y))                                                                     \
            take(3);                                                                       \
        if (__builtin_isunordered(x, y))                                                   \
            take(4);                                                                       \
        printf("%02x %d%d%d%d %d", taken, x == y, x != y, x > y, x >= y, x == y ? n : 77); \
        show(x < y ? x : y);                                                               \
        show(x > y ? x : y);                                                               \
        show(x <= y ? (T)0 : x);                                                           \
        show(x != y ? x : (T)7);                                                           \
        show(n & 1 ? x : -y);                                                              \
        show(x * 2 - y / 4);                                                               \
        printf("\n");                                                                      \
    }                                                                                      \
    KEEP static void convert_##name(T x, uint32_t u, int64_t s)                            \
    {                                                                                      \
        printf("%d %u %ld %lu", (int)-x, (unsigned)(x * 1e9), (long)(x * -1e10),           \
               (unsigned long)(x * 0x1p62));                                               \
        show((T)u);                                                                        \
        show((T)(int)u);                                                                   \
        show((T)s);                                                                        \
        show((T)(uint64_t)s);                                                              \
        show((T)(signed char)u);                                                           \
        T previous = 1, current = x;                                                       \
        for (uint32_t i = 0; i < u % 16; i++) {                                            \
            T next = previous + current;                                                   \
            previous = current;                                                            \
            current = next;                                                                \
        }                                                                                  \
        show(previous - current);                                                          \
        printf("\n");                                                                      \
    }

DEFINE(float, float)
DEFINE(double, double)
DEFINE(long double, long_double)

int main(void)
{
    for (int i = 0; i < SAMPLE_COUNT * SAMPLE_COUNT; i += 2) {
        double x = samples[i / SAMPLE_COUNT], y = samples[i % SAMPLE_COUNT];
        compare_float(x, y, i / 2);
        compare_double(x, y, i / 2);
        compare_long_double(x, y, i / 2);
    }
    convert_float(3.75, 0xfffffff7, -5);
    convert_double(3.75, 0xfffffff7, -5);
    convert_long_double(3.75, 0xfffffff7, -5);
}

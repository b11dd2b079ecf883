/* Inner loops of each kind that is vectorized, at every count around the vector's width. */
// flags: -fvect-cost-model=unlimited
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define TEST __attribute__((noinline)) static long

enum { SIZE = 300 };

static int ints[SIZE], other_ints[SIZE];
static uint8_t bytes[SIZE], other_bytes[SIZE];
static float floats[SIZE];
static double doubles[SIZE];

TEST overlapping(int *to, const int *from, int n)
{
    for (int i = 0; i < n; i++)
        to[i] = from[i] * 3 % 1000 + i;
    return 0;
}

TEST distance_four(int *a, int n)
{
    for (int i = 4; i < n; i++)
        a[i] = a[i - 4] ^ i;
    return 0;
}

TEST reversed(double *to, const float *from, int n)
{
    for (int i = n - 1; i >= 0; i--)
        to[i] = from[n - 1 - i] * 0.5 + fabs(to[i]) / 4;
    return 0;
}

TEST saturating(uint8_t *to, const uint8_t *from, uint8_t alpha, int n)
{
    for (int i = 0; i < n; i++) {
        int mixed = (to[i] * alpha + from[i] * (255 - alpha)) >> 8, sharp = 3 * mixed - from[i + 1];
        to[i] = sharp < 0 ? 0 : sharp > 255 ? 255 : sharp - sharp / 9;
    }
    return 0;
}

TEST swap_channels(uint8_t *to, const uint8_t *from, int n)
{
    for (int i = 0; i < n; i++) {
        to[4 * i] = from[3 * i + 2];
        to[4 * i + 1] = from[3 * i + 1] + 1;
        to[4 * i + 2] = from[3 * i];
        to[4 * i + 3] = i;
    }
    return 0;
}

TEST complex_squares(float *z, int n)
{
    for (int i = 0; i < n; i++) {
        float real = z[2 * i] / 64, imaginary = z[2 * i + 1] / 64;
        z[2 * i] = real - imaginary;
        z[2 * i + 1] = 2 * real * imaginary;
    }
    return 0;
}

TEST masked(int *restrict to, const int *restrict divisors, const int *absent, int n)
{
    for (int i = 0; i < n; i++) {
        if (divisors[i] % 3)
            to[i] = 1000 / (divisors[i] % 3);
        else if (divisors[i] == 12345)
            to[i] = *absent;
    }
    return 0;
}

TEST gathered(double *restrict to, const float *table, const uint8_t *keys, int n)
{
    for (int i = 0; i < n; i++)
        to[keys[i + 1]] = table[keys[i]];
    return 0;
}

TEST reductions(const int *a, const uint8_t *b, int n)
{
    int least = 99, count = 0, last = -1;
    unsigned long sum = 7;
    for (int i = 0; i < n; i++) {
        least = a[i] < least ? a[i] : least;
        if (b[i] > 100)
            count++;
        sum -= a[i];
        last = a[i] + b[i];
    }
    return sum * 1000003 + least * 1009 + count * 31 + last;
}

TEST exact_floats(const float *a, int n)
{
    float sum = 1e7f, largest = 0;
    for (int i = 0; i < n; i++) {
        sum += a[i] / 3;
        largest = fabsf(a[i]) > largest ? fabsf(a[i]) : largest;
    }
    return sum + largest * 8;
}

TEST clamped(float *a, int n)
{
    float largest = NAN;
    for (int i = 0; i < n; i++) {
        a[i] = fminf(i % 9 ? a[i] : NAN, 7);
        largest = fmaxf(largest, i % 2 ? NAN : a[i] - 30);
    }
    return isnan(largest) ? 1 : largest * 4;
}

TEST counted_in_doubles(double *to, long first, int n)
{
    for (long i = first; i < first + n; i++)
        to[i - first] = i;
    return 0;
}

static void reset(void)
{
    for (int i = 0; i < SIZE; i++) {
        ints[i] = i * 37 % 101 - 40;
        other_ints[i] = i * 11 % 53;
        bytes[i] = i * 59;
        other_bytes[i] = i * i;
        floats[i] = i * 13 % 41 - 20.25f;
        doubles[i] = 5 - i % 17;
    }
}

static unsigned long mix(unsigned long hash, const void *memory, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = hash * 33 + ((const uint8_t *)memory)[i];
    return hash;
}

#define CHECK(call)                                                                \
    do {                                                                           \
        unsigned long hash = 0;                                                    \
        for (int n = 0; n < 70; n++) {                                             \
            reset();                                                               \
            hash += call;                                                          \
            hash = mix(mix(hash, ints, sizeof ints), bytes, sizeof bytes);         \
            hash = mix(mix(hash, floats, sizeof floats), doubles, sizeof doubles); \
        }                                                                          \
        printf("%016lx %s\n", hash, #call);                                        \
    } while (0)

int main(void)
{
    CHECK(overlapping(ints + 20, ints + n % 41, n));
    CHECK(distance_four(ints, n));
    CHECK(reversed(doubles, floats, n));
    CHECK(saturating(bytes, other_bytes, 3 * n, n));
    CHECK(swap_channels(bytes, n % 5 ? other_bytes : bytes, n));
    CHECK(complex_squares(floats, n));
    CHECK(masked(ints, other_ints, NULL, n));
    CHECK(gathered(doubles, floats, other_bytes, n));
    CHECK(reductions(ints, bytes, n));
    CHECK(exact_floats(floats, n));
    CHECK(clamped(floats, n));
    CHECK(counted_in_doubles(doubles, n % 2 ? -30 : (1L << 53) - 30, n));
}

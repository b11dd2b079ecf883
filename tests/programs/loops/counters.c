/* Counters at the edges that strength reduction, widening and exit values must respect. */
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

#define TEST __attribute__((noinline)) static long

/* The running hash keeps a loop from being vectorized. */
#define MIX(sum, x) ((sum) = (sum)*31 + (unsigned long)(x))

TEST every_third(const long *v, int n)
{
    unsigned long sum = 0;
    for (int i = 0; i != n; i++)
        MIX(sum, v[3 * i]);
    return sum;
}

TEST wrapping_byte(const long *v, uint8_t first, uint8_t last)
{
    unsigned long sum = 0;
    for (uint8_t i = first; i != last; i++)
        MIX(sum, v[i]);
    return sum;
}

TEST wrapping_unsigned(const long *v, unsigned first, int n)
{
    unsigned long sum = 0;
    for (unsigned u = first; n > 0; u += 0x40000001, n--)
        MIX(sum, v[u >> 28] + u);
    return sum;
}

TEST untested_first(const long *v, unsigned first, unsigned limit)
{
    unsigned long sum = 0;
    unsigned u = first;
    do
        MIX(sum, v[u % 64] + u);
    while (++u < limit);
    return sum;
}

TEST variable_stride(const long *v, int stride, int n)
{
    unsigned long sum = 0;
    for (int i = 0; i < n; i++)
        MIX(sum, v[i * stride]);
    return sum;
}

TEST downwards(const long *v, int n)
{
    unsigned long sum = 0;
    for (int i = n; i >= 0; i -= 3)
        MIX(sum, v[i]);
    return sum;
}

TEST near_the_top(const long *v, int first)
{
    unsigned long sum = 0;
    for (int i = first; i < INT_MAX; i++)
        MIX(sum, v[INT_MAX - i]);
    return sum;
}

TEST live_after_both_exits(const long *v, int n, long wanted)
{
    int i, odd = 1;
    for (i = 0; i < n; i++, odd += 2)
        if (v[5 * i] == wanted)
            break;
    return i * 1000 + odd;
}

/* The limit times the element's size wraps around to 8. */
TEST huge_limit(const long *v, unsigned long limit)
{
    const long *p = v;
    for (unsigned long i = 0; i < limit; i++, p += 1)
        if (*p == 40)
            return *p;
    return -1;
}

TEST two_edges_to_one_phi(const long *v, int n)
{
    long found = -1;
    for (int i = 0; i < n; i++) {
        switch (v[3 * i]) {
        case 21:
        case 100: found = 7 * i; goto done;
        case 6: i++;
        }
    }
done:
    return found;
}

TEST guarded_division(const long *v, int n, int divisor)
{
    unsigned long sum = 0;
    for (int i = 0; i < n; i++)
        MIX(sum, divisor ? v[3 * i + 12 / divisor] : i);
    return sum;
}

TEST meeting(const long *v, int low, int high)
{
    unsigned long sum = 0;
    for (; low < high; low++, high -= 2)
        MIX(sum, v[low] - v[high]);
    return sum + low - high;
}

/* Once rotated, the counter trails behind its own successor. */
TEST neighbours(const long *v, int first, int n)
{
    unsigned long sum = 0;
    for (int j = first; j + 1 < n; j++)
        MIX(sum, v[j] * v[j + 1]);
    for (int j = 0, before = first; j < n; before = j++)
        MIX(sum, v[before + 1]);
    return sum;
}

TEST no_iterating(unsigned char first, int n, int step)
{
    unsigned char byte = first;
    int i;
    for (i = 0; i <= n; i += 7)
        byte += step;
    return i * 1000 + byte;
}

#define TEN(X, k) X(k##0) X(k##1) X(k##2) X(k##3) X(k##4) X(k##5) X(k##6) X(k##7) X(k##8) X(k##9)
#define FIFTY(X, k) TEN(X, k##0) TEN(X, k##1) TEN(X, k##2) TEN(X, k##3) TEN(X, k##4)
#define USE(k) MIX(sum, v[3 * i + k]);

TEST many_users(const long *v, int n)
{
    unsigned long sum = 0;
    for (int i = 0; i < n; i++) {
        FIFTY(USE, 1) FIFTY(USE, 2) FIFTY(USE, 3) FIFTY(USE, 4) USE(0)
    }
    return sum;
}

int main(void)
{
    static long v[600];
    for (int i = 0; i < 600; i++)
        v[i] = i;
    for (int n = 0; n < 12; n += n < 3 ? 1 : 8) {
        printf("%ld %ld %ld\n", every_third(v, n), wrapping_byte(v, 253, 253 + n),
               wrapping_unsigned(v, UINT_MAX - 1, n));
        printf("%ld %ld\n", untested_first(v, UINT_MAX, n), untested_first(v, 2, n));
        printf("%ld %ld %ld\n", variable_stride(v + 99, -4, n), variable_stride(v + 9, 0, n),
               downwards(v, n - 1));
        printf("%ld %ld\n", near_the_top(v, INT_MAX - n), live_after_both_exits(v, n, 10));
        printf("%ld %ld %ld\n", two_edges_to_one_phi(v, n), guarded_division(v, n, 0),
               guarded_division(v, n, 5));
        printf("%ld %ld %ld\n", meeting(v, 1, 2 * n), no_iterating(250, 5 * n - 1, 3),
               many_users(v, n));
        printf("%ld %ld\n", neighbours(v, 0, n), neighbours(v, 2, n));
    }
    printf("%ld\n", huge_limit(v, (1ul << 61) + 1));
}

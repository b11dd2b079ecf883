/* Constants in subscripts, at the places where moving one into the offset would be wrong. */
#include <limits.h>
#include <stdio.h>

#define TEST __attribute__((noinline)) static long

TEST plus_seven(const int *a, int i)
{
    return a[i + 7];
}
TEST unsigned_plus_one(const int *a, unsigned u)
{
    return a[u + 1];
}
TEST unsigned_minus_one(const int *a, unsigned u)
{
    return a[u - 1];
}
TEST nine_minus(const int *a, int i)
{
    return a[9 - i];
}
TEST minus_then_negated(const int *a, int i, int j)
{
    return a[j - (i - 3)];
}
TEST disjoint_or(const int *a, int i)
{
    return a[(i << 2) | 1];
}
TEST overlapping_or(const int *a, int i)
{
    return a[i | 1];
}
TEST narrowed(const int *a, int i)
{
    return a[(signed char)(i + 3)];
}
TEST widened_twice(const int *a, signed char c)
{
    return a[(unsigned)(c + 130)];
}
TEST scaled(const int *a, int i)
{
    return a[(i + 2) * 3];
}
TEST second_user(const int *a, int i)
{
    int k = i + 5;
    return a[k] * 1000L + k;
}
TEST rows(double m[][50], int r, int c)
{
    return m[r][c + 2] * 1000 + m[r + 1][c];
}

TEST near_limits(const int *a, long i)
{
    return a[i - 65] + a[i - 64] + a[i + 63] + a[i + 64] + a[i + 4095] + a[i + 4096];
}

TEST far_beyond(const char *bytes, long i)
{
    return bytes[i + INT_MAX] + bytes[i + INT_MAX + 1L];
}

int main(void)
{
    static int numbers[10000];
    static double matrix[4][50];
    for (int i = 0; i < 10000; i++)
        numbers[i] = i;
    for (int i = 0; i < 200; i++)
        matrix[i / 50][i % 50] = i;
    const int *middle = numbers + 300;
    printf("%ld %ld\n", plus_seven(numbers, -7), unsigned_plus_one(middle, UINT_MAX));
    printf("%ld %ld\n", unsigned_minus_one(middle, 1), nine_minus(middle, 20));
    printf("%ld %ld\n", minus_then_negated(middle, 10, -4), disjoint_or(middle, 3));
    printf("%ld %ld\n", overlapping_or(middle, 3), narrowed(middle, 126));
    printf("%ld %ld\n", widened_twice(middle, -128), scaled(middle, -9));
    printf("%ld %ld\n", second_user(middle, -8), rows(matrix, 1, 7));
    printf("%ld %ld\n", near_limits(middle, -3), far_beyond("ab", -(long)INT_MAX));
}

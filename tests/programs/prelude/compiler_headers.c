/* The headers that come with the compiler agree with gcc's. */
// flags: -lm
// clang-format off
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <tgmath.h>

#define TYPE(x) _Generic(x, float: "f", double: "d", long double: "l", float complex: "cf", \
                         double complex: "cd", long double complex: "cl")

struct pair {
    int a, b;
};

int main(void)
{
    printf("%a %a %a %a %d %d\n", FLT_MAX, FLT_EPSILON, DBL_MIN, DBL_TRUE_MIN, FLT_DIG, DBL_MAX_10_EXP);
    printf("%d %d\n", 1 + LDBL_EPSILON > 1 and 1 + LDBL_EPSILON / 2 == 1, LDBL_MAX == nextafter((long double)INFINITY, 0));
    printf("%d %u %lld %llu %d\n", SHRT_MIN, UINT_MAX, LLONG_MIN, ULLONG_MAX, PATH_MAX);
    printf("%zu %zu %zu\n", alignof(max_align_t), sizeof(int_fast16_t), sizeof(wchar_t));
    printf("%s %s %s %s %s %s %s\n", TYPE(sqrt(1)), TYPE(sqrt(1.f)), TYPE(pow(1.f, 2)), TYPE(fma(1.f, 1.L, 1)),
           TYPE(exp(I)), TYPE(fabs(I)), TYPE(pow(I, 2)));
    printf("%.1f %.1f\n", fabs(3 + 4 * I), cimag(sqrt(-4.0 + 0 * I)));

    volatile double zero = 0;
    printf("%.0f %d %d %d %d\n", cimag(CMPLX(1, INFINITY)), !!isnan(zero / zero), isinf(-1 / zero), !!signbit(-zero),
           fpclassify(DBL_TRUE_MIN + zero) == FP_SUBNORMAL);

    atomic_long counter = 1;
    long expected = 0;
    atomic_fetch_add(&counter, 4);
    int first = atomic_compare_exchange_strong(&counter, &expected, 9);
    int second = atomic_compare_exchange_strong(&counter, &expected, 9);
    long old = atomic_exchange(&counter, atomic_load(&counter) + 1);
    _Atomic struct pair both;
    struct pair value = {1, 2};
    atomic_store(&both, value);
    _Atomic double real;
    atomic_init(&real, 1);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    int was_set = atomic_flag_test_and_set(&flag);
    printf("%d %d %ld %ld %d %.1f %d %d\n", first, second, old, atomic_load(&counter), atomic_load(&both).b,
           atomic_load(&real), was_set, atomic_flag_test_and_set(&flag));
}

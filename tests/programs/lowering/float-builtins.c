// Classification, signs and square roots, at run time and in constants, for all three types.
// flags: -lm
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#define SHOW(T, least)                                                                           \
    do {                                                                                         \
        volatile T values[] = {0.0, -0.0, least / 2, -least, 1.5, INFINITY, -INFINITY, NAN};     \
        for (int i = 0; i < 8; i++) {                                                            \
            T x = values[i];                                                                     \
            printf("%d%d%d%d%d%d%d%d%d ", __builtin_fpclassify(0, 1, 2, 3, 4, x),                \
                   __builtin_isnan(x), __builtin_isinf_sign(x), __builtin_isfinite(x),           \
                   __builtin_isnormal(x), !!__builtin_signbit(x), __builtin_islessgreater(x, 0), \
                   __builtin_isgreaterequal(x, 0.0f), __builtin_isunordered(1.0, x));            \
        }                                                                                        \
        putchar('\n');                                                                           \
    } while (0)

static const double constants[] = {__builtin_fabs(-2.5), __builtin_copysign(3, -0.0), HUGE_VAL};
static const int facts[] = {
    __builtin_isnan(NAN),        __builtin_fpclassify(0, 1, 2, 3, 4, 1e-310),
    __builtin_strlen("four"),    __builtin_clrsb(-9),
    __builtin_bswap16(0x102),    __builtin_constant_p(1 + 2),
    __builtin_classify_type(1.0)};

int main(void)
{
    SHOW(float, FLT_MIN);
    SHOW(double, DBL_MIN);
    SHOW(long double, LDBL_MIN);
    printf("%g %g %g\n", constants[0], constants[1], constants[2]);
    for (int i = 0; i < 7; i++)
        printf("%d ", facts[i]);

    volatile double number = -4;
    printf("\n%g %Lg %g\n", sqrt(fabs(number)), copysignl(7, number), sqrtf(-number));
    errno = 0;
    number = sqrt(number);
    printf("%d %d\n", errno == EDOM, number != number);

    char buffer[10];
    volatile int negative = -300;
    printf("%zu %d %d\n", __builtin_object_size(buffer + 3, 0), __builtin_clrsb(negative),
           __builtin_abs(negative));
}

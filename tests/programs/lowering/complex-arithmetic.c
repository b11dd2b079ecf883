// Complex operators with real and complex operands, infinities, and GNU C's complex integers.
#include <complex.h>
#include <math.h>
#include <stdio.h>

static void show(long double complex z)
{
    printf("(%Lg %Lg) ", creall(z), cimagl(z));
}

static float complex rotate(float complex z)
{
    return z * I;
}

static const double complex table[] = {1 + 2 * I, __builtin_complex(0.0, -0.0)};

int main(void)
{
    volatile double two = 2;
    double complex a = table[0], b = two - I;
    show(a + b), show(a - b), show(a * b), show(a / b), show(-a), show(conj(b));
    putchar('\n');
    show(two - a), show(two * a), show(a / two), show(two / b), show(rotate(a)), show(table[1]);
    putchar('\n');
    a *= b;
    a++;
    __imag__ a += 1;
    double real = 3;
    real *= b;
    show(two > 1 ? a : real);
    printf("%g %d %d %d\n", real, a == b, a != 0, !(a - a));

    double complex infinite = __builtin_complex((double)INFINITY, (double)NAN) * b;
    printf("%d\n", isinf(creal(infinite)) || isinf(cimag(infinite)));

    _Complex int whole = 7 + 4i, other = two + 1i;
    show(whole * other), show(whole * other / other);
    putchar('\n');
}

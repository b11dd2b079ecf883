/* Calls to <math.h> that the optimizer evaluates, shares or joins. Each constant call stands beside
 * the same call on a value that the compiler cannot see. */
// flags: -lm
#include <errno.h>
#include <math.h>
#include <stdio.h>

#define OPAQUE __attribute__((noinline))

OPAQUE static double hide(volatile double number)
{
    return number;
}

#define UNARY(name, x) printf(#name " %.15g %.15g %.6g\n", name(x), name(hide(x)), name##f(x))
#define BINARY(name, x, y) \
    printf(#name " %.15g %.15g %.6g\n", name(x, y), name(hide(x), y), name##f(x, y))

/* Prints the result and whether errno was set. */
#define FAILING(call) (errno = 0, printf("%g ", fabs(call)), printf("%d\n", errno != 0))

OPAQUE static double spiral(double angle, int turns)
{
    double total = 0;
    for (int turn = 1; turn <= turns; turn++)
        total += cos(angle * turn) * sin(angle) + 2 * sin(angle * turn) + cos(angle);
    return total;
}

OPAQUE static float rotate(float x, float y, float angle)
{
    return x * cosf(angle) - y * sinf(angle);
}

OPAQUE static int sets_errno_each_time(double number)
{
    int count = 0;
    for (int round = 0; round < 3; round++) {
        errno = 0;
        count += isnan(log(number)) && errno == EDOM;
    }
    return count;
}

int main(void)
{
    UNARY(acos, -1), UNARY(asin, 0.5), UNARY(atan, 1), UNARY(cbrt, 10), UNARY(cos, 100);
    UNARY(exp, -0.5), UNARY(exp2, 3.5), UNARY(log, 2), UNARY(log10, 1000), UNARY(log2, 10);
    UNARY(sin, 1), UNARY(sqrt, 2), UNARY(tan, 1.5), UNARY(log, 1), UNARY(sin, -0.0);
    UNARY(ceil, -2.5), UNARY(floor, -2.5), UNARY(round, -2.5), UNARY(trunc, -2.5);
    UNARY(rint, 2.5), UNARY(ceil, -0.5);
    BINARY(atan2, 1, -2), BINARY(hypot, 3, 4), BINARY(pow, 2, 10), BINARY(pow, -1.5, 2);
    BINARY(fmin, 1, -2), BINARY(fmax, 1, NAN);
    FAILING(log(-1)), FAILING(log(0)), FAILING(exp(1000)), FAILING(expf(100)), FAILING(exp(-1000));
    FAILING(sqrt(-1)), FAILING(pow(10, 400)), FAILING(acos(2));
    printf("%.12g %.5g %d\n", spiral(hide(0.3), 5), rotate(1, 2, hide(1)),
           sets_errno_each_time(hide(-1)));
}

// flags: -O2 --emit-ir
#include <math.h>

// check: func @constants
// not: call
// check: ret f64 1026.4142135623731
double constants(void)
{
    return pow(2, 10) + sqrt(2) + log2(2);
}

// Only `log` may set errno, so only it is called twice.
// check: func @pairs
// check: call @sincos(
// not: @sin(
// not: @cos(
// check: @log(
// check: @log(
double pairs(double x)
{
    double first = sin(x) + cos(x) * sin(x);
    return first + log(x) * log(x);
}

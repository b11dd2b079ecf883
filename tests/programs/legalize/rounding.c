/* The functions of <math.h> that some targets do in one instruction, alone and in loops. */
// flags: -lm
#include "inputs/digest.h"

#include <math.h>

#define VALUES                                                                                 \
    {                                                                                          \
        0.0, -0.0, 0.3, -0.3, 0.5, -0.5, 1.5, 2.5, -2.5, -7, 8388607.5, 1e18, -1e30, INFINITY, \
            99.99, -99.01                                                                      \
    }
double doubles[] = VALUES, double_results[COUNT(doubles)];
float floats[] = VALUES, float_results[COUNT(floats)];
volatile double not_a_number = NAN;

#define TEST(name, ...)                                       \
    for (unsigned i = 0; i < COUNT(doubles); i++)             \
        double_results[i] = name(doubles[i], ##__VA_ARGS__);  \
    for (unsigned i = 0; i < COUNT(floats); i++)              \
        float_results[i] = name##f(floats[i], ##__VA_ARGS__); \
    absorb_bytes(double_results, sizeof double_results);      \
    absorb_bytes(float_results, sizeof float_results);        \
    report(#name)

int main(void)
{
    double missing = not_a_number;
    TEST(floor);
    TEST(ceil);
    TEST(trunc);
    TEST(rint);
    TEST(round);
    TEST(fmin, 1);
    TEST(fmax, -2);
    TEST(fmin, missing);
    TEST(fmax, missing);
    TEST(copysign, -0.0);
}

/* Each shape that a switch is lowered to, tried on all values around its cases. */
#include "inputs/digest.h"

#include <limits.h>

#define ARM(n) \
    absorb(n); \
    break

OPAQUE static void table(long x)
{
    switch ((int)x) {
    case 3: ARM(1);
    case 4: ARM(2);
    case 5: absorb(9);
    case 7: ARM(3);
    case 8 ... 11: ARM(4);
    case 13:
    case 15: ARM(5);
    default: ARM(6);
    }
}

OPAQUE static void clusters(long x)
{
    switch (x) {
    case LONG_MIN: ARM(1);
    case -203: ARM(2);
    case -202: ARM(3);
    case -200: ARM(4);
    case -199: ARM(5);
    case -70 ... - 3: ARM(6);
    case 100:
    case 103:
    case 110:
    case 140:
    case 163: ARM(7);
    case 250: ARM(8);
    case 290: ARM(9);
    case 1L << 32: ARM(10);
    case LONG_MAX - 2 ... LONG_MAX: ARM(11);
    }
}

OPAQUE static void bit_tests(long x)
{
    switch ((unsigned char)x) {
    case ' ':
    case '\t':
    case '\n':
    case '\r': ARM(1);
    case '+':
    case '-':
    case '*':
    case '/': ARM(2);
    }
}

OPAQUE static void narrow(long x)
{
    switch ((signed char)x) {
    case -128: ARM(1);
    case -2 ... 1: ARM(2);
    case 2: ARM(3);
    case 3: ARM(4);
    case 127: ARM(5);
    }
}

OPAQUE static void wrapping(long x)
{
    switch ((unsigned)x) {
    case 0x7ffffffe: ARM(1);
    case 0x7fffffff: ARM(2);
    case 0x80000000: ARM(3);
    case 0x80000001: ARM(4);
    case 0xfffffffe: ARM(5);
    case 0xffffffff: ARM(6);
    case 0: ARM(7);
    case 1: ARM(8);
    }
}

OPAQUE static void covered(long x)
{
    switch (x & 7) {
    case 0: ARM(1);
    case 1: ARM(2);
    case 2: ARM(3);
    case 3: ARM(4);
    case 4: ARM(5);
    case 5: ARM(6);
    case 6: ARM(7);
    case 7: ARM(8);
    case 8: ARM(9);
    }
}

OPAQUE static void constants(long x)
{
    const char *name = "other";
    double weight = 0.5;
    int small = -1, linear = 0;
    switch (x) {
    case -1: name = "a", weight = 1, small = -128, linear = 10; break;
    case 0: name = "b", weight = 2.5, small = 7, linear = 7; break;
    case 1: name = "c", weight = -0.0, small = 127, linear = 4; break;
    case 2: name = "d", weight = 1e300, small = 0, linear = 1; break;
    case 3: name = "e", weight = 4, small = 3, linear = -2; break;
    }
    absorb(*name + small * 256 + linear * 65536L);
    absorb_bytes(&weight, sizeof weight);
}

OPAQUE static void holes(long x)
{
    long result = x;
    switch (x) {
    case 10: result = 40000; break;
    case 11: result = -3; break;
    case 13: result = 8; break;
    case 14: result = 8; break;
    case 17: result = 1; break;
    case 18: result = 99; break;
    }
    absorb(result);
}

OPAQUE static short returned(long x)
{
    switch (x) {
    case 1: return 5;
    case 2: return -900;
    case 3: return 2;
    case 5: return 77;
    case 6: return 3;
    }
    return 1;
}

static void returns(long x)
{
    absorb(returned(x));
}

static void run(const char *name, void (*function)(long))
{
    static const long centres[] = {0, INT_MAX, INT_MIN, 1L << 32, LONG_MAX};
    for (unsigned i = 0; i < COUNT(centres); i++) {
        for (long distance = -300; distance <= 300; distance++) {
            function(centres[i] + (unsigned long)distance);
            absorb(0);
        }
    }
    report(name);
}

int main(void)
{
#define RUN(function) run(#function, function)
    RUN(table), RUN(clusters), RUN(bit_tests), RUN(narrow), RUN(wrapping), RUN(covered),
        RUN(constants), RUN(holes);
    RUN(returns);
}

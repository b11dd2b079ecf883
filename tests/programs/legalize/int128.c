/* Every operation on 128-bit integers, at the values where the halves interact. */
// clang-format off
#include "inputs/digest.h"

typedef __int128 S;
typedef unsigned __int128 U;

static const unsigned long halves[] = {0, 1, 2, 0x7fffffffffffffff, 0x8000000000000000, -1UL, 0x0123456789abcdef};

#define OPERATIONS(X) \
    X(add, a + b) X(sub, a - b) X(neg, -a) X(mul, a * b) X(and, a & b) X(or, a | ~b) X(xor, a ^ b) \
    X(udiv, a / (b | 1)) X(urem, a % (b | 1)) X(sdiv, (S)a / (S)(b >> 1 | 1)) X(srem, (S)a % -(S)(b >> 2 | 2)) \
    X(shl, a << (b + b / 3) % 128) X(lshr, a >> (b + b / 5) % 128) X(ashr, (S)a >> (b + b / 7) % 128) \
    X(shl_fixed, a << 1 ^ a << 63 ^ b << 64 ^ b << 100) X(lshr_fixed, a >> 1 ^ a >> 63 ^ b >> 64 ^ b >> 127) \
    X(ashr_fixed, (S)a >> 5 ^ (S)b >> 64 ^ (S)b >> 99) X(rotate, a << 37 | a >> 91) \
    X(equal, (a == b) + 2 * (a != 0)) X(below, (a < b) + 2 * (a >= b) + 4 * (a > b) + 8 * (a <= b)) \
    X(less, ((S)a < (S)b) + 2 * ((S)a >= (S)b) + 4 * ((S)a > (S)b) + 8 * ((S)a <= (S)b) + 16 * ((S)a < 0)) \
    X(extremes, (a < b ? a : b) ^ (U)((S)a > (S)b ? a : b) << 1) \
    X(unsigned_product, (U)(unsigned long)a * (unsigned long)b) X(signed_product, (S)(long)a * (long)b) \
    X(extend, (S)(signed char)a + (S)(unsigned short)b + (S)(int)(a >> 64)) \
    X(through_double, (U)((double)a / 2) + (U)(S)((float)(S)b / 2)) \
    X(overflow, ({ S r; __builtin_mul_overflow((S)a, (S)b, &r) + 2 * __builtin_add_overflow((S)a, (S)b, &r); })) \
    X(loop, ({ U sum = a; for (unsigned i = 0; i < b % 5; i++) sum = sum * 3 + b; sum; }))

#define DEFINE(name, expression) OPAQUE static U name##_of(U a, U b) { return expression; }
OPERATIONS(DEFINE)

static void run(const char *name, U (*operation)(U, U))
{
    const unsigned n = COUNT(halves);
    for (unsigned i = 0; i < n * n; i++) {
        for (unsigned j = 0; j < n * n; j++) {
            U result = operation((U)halves[i / n] << 64 | halves[i % n], (U)halves[j / n] << 64 | halves[j % n]);
            absorb(result);
            absorb(result >> 64);
        }
    }
    report(name);
}

int main(void)
{
#define RUN(name, expression) run(#name, name##_of);
    OPERATIONS(RUN)
}

/* The operators of GNU vectors, for types that are shorter and longer than any register. */
// clang-format off
#include "inputs/digest.h"

static unsigned long state = 1;

static long next(void)
{
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 62 ? (long)(state ^ state >> 31) : (long)(state >> 40) % 3;
}

#define SHOW(expression) do { __typeof__(expression) shown = (expression); absorb_bytes(&shown, sizeof shown); } while (0)
#define COMPARE(a, b) SHOW(a == b); SHOW(a != b); SHOW(a < b); SHOW(a <= b); SHOW(a > b); SHOW(a >= b)

#define INTEGERS(name, T, lanes) \
    typedef unsigned T name __attribute__((vector_size(lanes * sizeof(T)))); \
    typedef signed T signed_##name __attribute__((vector_size(lanes * sizeof(T)))); \
    OPAQUE static name apply_##name(name a, name b, int count) { \
        signed_##name s = (signed_##name)a, t = (signed_##name)b; \
        name counts = b & (8 * sizeof(T) - 1), sum = a; \
        SHOW(a + b); SHOW(a - b); SHOW(a * b); SHOW(-a); SHOW(a & ~b); SHOW(a | b); SHOW(a ^ 5); \
        SHOW(a / (b | 1)); SHOW(s % ((t & 63) + 1)); \
        SHOW(a << counts); SHOW(a >> counts); SHOW(s >> (signed_##name)counts); \
        SHOW(a << 3); SHOW(a >> count); SHOW(s >> 7); SHOW(a << 2 | a >> (8 * sizeof(T) - 2)); \
        COMPARE(a, b); COMPARE(s, t); \
        for (int i = 0; i < count; i++) \
            sum = sum * 3 + b; \
        sum[1] = a[lanes - 1]; \
        sum[count % lanes] += b[0]; \
        return sum; \
    } \
    static void test_##name(void) { \
        for (int round = 0; round < 8; round++) { \
            name a, b; \
            for (int i = 0; i < lanes; i++) \
                a[i] = next(), b[i] = next(); \
            SHOW(apply_##name(a, b, round)); \
        } \
        report(#name); \
    }

#define REALS(name, T, lanes) \
    typedef T name __attribute__((vector_size(lanes * sizeof(T)))); \
    OPAQUE static name apply_##name(name a, name b) { \
        SHOW(a + b); SHOW(a - b); SHOW(a * 1.5f); SHOW(-a); COMPARE(a, b); \
        return a / (b + 0.25f); \
    } \
    static void test_##name(void) { \
        name a, b; \
        for (int i = 0; i < lanes; i++) \
            a[i] = next() % 1000, b[i] = next() % 1000; \
        SHOW(apply_##name(a, b)); \
        report(#name); \
    }

#define INTEGER_TYPES(X) \
    X(b2, char, 2) X(b4, char, 4) X(b16, char, 16) X(h4, short, 4) X(h8, short, 8) X(h32, short, 32) \
    X(w2, int, 2) X(w4, int, 4) X(w8, int, 8) X(d2, long, 2) X(d4, long, 4)
#define REAL_TYPES(X) X(f2, float, 2) X(f4, float, 4) X(f8, float, 8) X(g2, double, 2) X(g4, double, 4)

INTEGER_TYPES(INTEGERS)
REAL_TYPES(REALS)

#define CONVERT(value, T) SHOW(__builtin_convertvector(value, T))
#define SHUFFLE(a, b, ...) SHOW(__builtin_shufflevector(a, b, __VA_ARGS__))

OPAQUE static void convert(b4 b, h4 h, w4 w, d4 d, f4 f, g4 g)
{
    CONVERT(b, h4); CONVERT(b, d4); CONVERT((signed_b4)b, w4); CONVERT((signed_h4)h, d4);
    CONVERT(d, b4); CONVERT(w, h4); CONVERT(b, f4); CONVERT((signed_h4)h, g4); CONVERT(w, f4);
    CONVERT(w, g4); CONVERT(d, f4); CONVERT(d, g4); CONVERT(f, g4); CONVERT(g, f4);
    CONVERT(f, b4); CONVERT(f, w4); CONVERT(g, signed_w4); CONVERT(g, signed_d4);
    SHOW((h8)w); SHOW((w8)g); SHOW((unsigned)b); SHOW((long)h); SHOW((unsigned __int128)w); SHOW((w2)d[1]);
    report("conversions");
}

OPAQUE static void shuffle(w4 a, w4 b, w8 wide, b16 bytes, h4 h)
{
    SHUFFLE(a, b, 3, 2, 1, 0); SHUFFLE(a, b, 0, 4, 1, 5); SHUFFLE(a, b, 6, 2, 7, 3); SHUFFLE(a, b, 1, 3, 5, 7);
    SHUFFLE(a, b, 0, 4, 2, 6); SHUFFLE(a, b, 3, 4, 5, 6); SHUFFLE(a, b, 6, 6, 6, 6); SHUFFLE(a, b, 1, 0, 3, 2);
    SHUFFLE(a, b, 7, 0, 0, 5); SHUFFLE(a, b, 2, 3); SHUFFLE(a, b, 4, 5); SHUFFLE(a, b, 0, 1, 2, 3, 4, 5, 6, 7);
    SHUFFLE(wide, wide + 1, 15, 0, 9, 4, 1, 2, 3, 3); SHUFFLE(h, h + 1, 0, 1, 2, 3, 4, 5, 6, 7);
    SHUFFLE(h, h + 1, 3, 4, 5, 6); SHUFFLE(h, h + 1, 7, 1); SHUFFLE(bytes, bytes + 1, 9, 30, 2, 17);
    SHUFFLE(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    SHOW(__builtin_shuffle(a, b, a));
    report("shuffles");
}

int main(void)
{
#define RUN(name, T, lanes) test_##name();
    INTEGER_TYPES(RUN)
    REAL_TYPES(RUN)
    convert((b4){1, 128, 255, 7}, (h4){2, 40000, 9, 65535}, (w4){3, 0x80000081, -1, 77777}, (d4){4, -1, 1L << 63, 0x1234567890},
            (f4){0.5, 200.9, 3, 17}, (g4){-2.7, 1e9, 0.1, 5});
    w4 a = {1, 6, 3, 12}, b = {50, 60, 70, 80};
    shuffle(a, b, (w8){2, 4, 6, 8, 10, 12, 14, 16}, (b16)(a * 0x01234567), (h4){10, 20, 30, 40});
}

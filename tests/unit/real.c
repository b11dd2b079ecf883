/* Target floating point, against the host's where it has the format, and against known bits. */
#include "support/real.h"

#include <criterion/criterion.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOST_LONG_DOUBLE (LDBL_MANT_DIG == 64 ? REAL_X87 : REAL_BINARY128)
#define WIDE(high, low) ((Uint128)(high) << 64 | (low))

enum { ROUNDS = 20000 };

static uint64_t next_random(uint64_t *state)
{
    *state = hash_combine(*state + 1, 0x1234567);
    return *state;
}

static Real parsed(RealFormat format, const char *text)
{
    Real value;
    const char *end = text + strlen(text);
    cr_assert_eq(real_parse(format, text, end, &value), end, "%s", text);
    return value;
}

static Real from_host(RealFormat format, const void *value, size_t size)
{
    Uint128 bits = 0;
    memcpy(&bits, value, size);
    return real_from_bits(format, bits);
}

static bool same(RealFormat format, Real left, Real right)
{
    return left.kind == right.kind &&
           (left.kind == REAL_NAN || real_to_bits(format, left) == real_to_bits(format, right));
}

/* Any magnitude, with sparse digits often enough to give ties, zeros and infinities. */
static Real random_real(RealFormat format, int exponent_range, uint64_t *state)
{
    char text[80];
    unsigned long long high = next_random(state), low = next_random(state);
    int exponent = (int)(next_random(state) % (2 * exponent_range)) - exponent_range;
    snprintf(text, sizeof text, "0x1.%016llx%016llxp%d", high & -(1ULL << low % 64), low & 1,
             low & 2 ? exponent : exponent % 70);
    return high & 1 ? real_negate(parsed(format, text)) : parsed(format, text);
}

#define CHECK_ARITHMETIC(T, format, exponent_range)                                                \
    for (uint64_t round = 0, state = 1; round < ROUNDS; round++) {                                 \
        Real left = random_real(format, exponent_range, &state);                                   \
        Real right = random_real(format, exponent_range, &state);                                  \
        Uint128 bits[] = {real_to_bits(format, left), real_to_bits(format, right)};                \
        T a, b;                                                                                    \
        memcpy(&a, &bits[0], sizeof a);                                                            \
        memcpy(&b, &bits[1], sizeof b);                                                            \
        T expected[] = {a + b, a - b, a * b, a / b};                                               \
        Real actual[] = {real_add(format, left, right), real_subtract(format, left, right),        \
                         real_multiply(format, left, right), real_divide(format, left, right)};    \
        for (size_t i = 0; i < COUNT_OF(actual); i++)                                              \
            if (!same(format, actual[i], from_host(format, &expected[i], sizeof(T))))              \
                cr_assert_fail("operation %zu on %La and %La", i, (long double)a, (long double)b); \
        if (real_compare(left, right) != (a < b ? REAL_LESS : a > b ? REAL_GREATER : REAL_EQUAL))  \
            cr_assert_fail("comparing %La and %La", (long double)a, (long double)b);               \
    }

Test(real, arithmetic_agrees_with_the_host)
{
    CHECK_ARITHMETIC(float, REAL_BINARY32, 160)
    CHECK_ARITHMETIC(double, REAL_BINARY64, 1100)
    CHECK_ARITHMETIC(long double, HOST_LONG_DOUBLE, 16600)
}

static void check_literal(const char *text)
{
    float narrow = strtof(text, NULL);
    double middle = strtod(text, NULL);
    long double wide = strtold(text, NULL);
    const void *values[] = {&narrow, &middle, &wide};
    const size_t sizes[] = {sizeof narrow, sizeof middle, sizeof wide};
    const RealFormat formats[] = {REAL_BINARY32, REAL_BINARY64, HOST_LONG_DOUBLE};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (!same(formats[i], parsed(formats[i], text), from_host(formats[i], values[i], sizes[i])))
            cr_assert_fail("%s in format %d", text, formats[i]);
}

Test(real, literals_agree_with_the_host)
{
    static const char *const edges[] = {
        "0.0",
        "0e999999999999",
        "1e999999999999",
        "1e-999999999999",
        ".5",
        "5.",
        "0x.8p1",
        "9007199254740993",
        "9007199254740993.00000000000000000000000001",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "0x1p-1075",
        "0x1.000000000000000000000000000000000001p-1075",
        "1.18973149535723176502e4932",
        "3.6e-4951",
    };
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        check_literal(edges[i]);
    for (uint64_t round = 0, state = 1; round < ROUNDS / 4; round++) {
        char text[80];
        unsigned long long digits = next_random(&state);
        int range = round % 8 ? 40 : 340;
        snprintf(text, sizeof text, "%llu.%llue%d", digits >> digits % 64, digits >> round % 64,
                 (int)(next_random(&state) % (2 * range)) - range);
        check_literal(text);
    }
}

Test(real, a_far_digit_breaks_a_tie)
{
    static char text[30000] = "16777217.";
    memset(text + strlen(text), '0', sizeof text - 20);
    check_literal(text);
    text[strlen(text)] = '1';
    check_literal(text);
}

Test(real, malformed_literals_and_suffixes)
{
    Real value;
    const char *text = "1'000.5e+1f";
    cr_expect_eq(real_parse(REAL_BINARY32, text, text + 11, &value), text + 10);
    cr_expect(same(REAL_BINARY32, value, real_from_integer(REAL_BINARY32, 10005, true)));
    cr_expect_null(real_parse(REAL_BINARY32, text, text + 9, &value));
    cr_expect_null(real_parse(REAL_BINARY32, text + 5, text + 6, &value));
}

Test(real, wide_encodings)
{
    Real third = real_divide(REAL_BINARY128, parsed(REAL_X87, "1"), parsed(REAL_X87, "3"));
    cr_expect(real_to_bits(REAL_BINARY128, third) == WIDE(0x3ffd555555555555, 0x5555555555555555));
    cr_expect(real_to_bits(REAL_X87, real_convert(REAL_X87, third)) ==
              WIDE(0x3ffd, 0xaaaaaaaaaaaaaaab));
    cr_expect(real_to_bits(REAL_BINARY128, parsed(REAL_BINARY128, "0.1")) ==
              WIDE(0x3ffb999999999999, 0x999999999999999a));
    cr_expect(real_to_bits(REAL_BINARY128, parsed(REAL_BINARY128, "6.5e-4966")) == 1);
    cr_expect(real_to_bits(REAL_X87, real_nan(REAL_X87, true, 0)) ==
              WIDE(0x7fff, 0xc000000000000000));
    cr_expect(real_to_bits(REAL_BINARY32, real_nan(REAL_BINARY32, false, 0)) == 0x7fa00000);
}

Test(real, integers_saturate)
{
    Uint128 result;
    cr_expect(real_to_integer(real_negate(parsed(REAL_BINARY64, "128.9")), 8, true, &result));
    cr_expect(result == (Uint128)-128);
    cr_expect_not(real_to_integer(parsed(REAL_BINARY64, "128"), 8, true, &result));
    cr_expect(result == 127);
    cr_expect(real_to_integer(real_negate(parsed(REAL_BINARY64, "0.9")), 8, false, &result));
    cr_expect_not(real_to_integer(real_from_integer(REAL_X87, -1, false), 128, false, &result));
    cr_expect(result == ~(Uint128)0);
}

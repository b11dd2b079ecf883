/* Target floating point: arithmetic, conversions and encodings.
 *
 * Each operation finds the leading 128 bits of its exact result, with the lowest one set if
 * anything was dropped. No format has more than 113 bits, so rounding that once is correct. */
#include "support/real.h"

#define TOP_BIT ((Uint128)1 << 127)

static const struct {
    int precision, exponent_bits;
    bool stores_integer_bit;
} formats[] = {
    [REAL_BINARY32] = {24, 8, false},
    [REAL_BINARY64] = {53, 11, false},
    [REAL_X87] = {64, 15, true},
    [REAL_BINARY128] = {113, 15, false},
};

/* Also the bias of the encoding. */
static int largest_exponent(RealFormat format)
{
    return (1 << (formats[format].exponent_bits - 1)) - 1;
}

static int least_exponent(RealFormat format)
{
    return 1 - largest_exponent(format);
}

static Uint128 wide_mask(int bits)
{
    return bits >= 128 ? ~(Uint128)0 : ((Uint128)1 << bits) - 1;
}

static Uint128 shift_right_sticky(Uint128 value, int count)
{
    return count >= 128 ? value != 0 : value >> count | ((value & wide_mask(count)) != 0);
}

/* The number significand * 2^(exponent - 127), exactly. */
static Real normalized(bool is_negative, Uint128 significand, int exponent)
{
    if (!significand)
        return (Real){.is_negative = is_negative};
    uint64_t high = significand >> 64;
    int shift = high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)significand);
    return (Real){significand << shift, exponent - shift, REAL_FINITE, is_negative};
}

static Real rounded(RealFormat format, Real value)
{
    if (value.kind != REAL_FINITE)
        return value;
    int kept = formats[format].precision - MAX(least_exponent(format) - value.exponent, 0);
    Uint128 bits = shift_right_sticky(value.significand, 126 - kept); /* and half, and sticky */
    bool rounds_up = (bits & 2) && (bits & 5);
    value = normalized(value.is_negative, (bits >> 2) + rounds_up, value.exponent + 128 - kept);
    return value.exponent > largest_exponent(format) ? real_infinity(value.is_negative) : value;
}

Real real_convert(RealFormat format, Real value)
{
    if (value.kind == REAL_NAN)
        value.significand =
            (value.significand | TOP_BIT) & ~wide_mask(129 - formats[format].precision);
    return rounded(format, value);
}

Real real_infinity(bool is_negative)
{
    return (Real){.kind = REAL_INFINITE, .is_negative = is_negative};
}

Real real_least_normal(RealFormat format)
{
    return (Real){TOP_BIT, least_exponent(format), REAL_FINITE, false};
}

Real real_nan(RealFormat format, bool is_quiet, uint64_t payload)
{
    Uint128 fraction = (Uint128)payload << (129 - formats[format].precision) & ~TOP_BIT;
    if (is_quiet)
        fraction |= TOP_BIT;
    /* An empty fraction would be an infinity. */
    return (Real){.significand = fraction ? fraction : TOP_BIT >> 1, .kind = REAL_NAN};
}

Real real_negate(Real value)
{
    value.is_negative = !value.is_negative;
    return value;
}

bool real_is_normal(RealFormat format, Real value)
{
    return value.kind == REAL_FINITE && value.exponent >= least_exponent(format);
}

/* Arithmetic */

static bool either_is(RealKind kind, Real left, Real right)
{
    return left.kind == kind || right.kind == kind;
}

static Real nan_result(RealFormat format, Real left, Real right)
{
    if (!either_is(REAL_NAN, left, right))
        return real_nan(format, true, 0);
    return real_convert(format, left.kind == REAL_NAN ? left : right);
}

/* By long division, which takes two bits of the radicand for each bit of the root. */
Real real_square_root(RealFormat format, Real value)
{
    enum { ROOT_BITS = 120 };
    if (value.kind == REAL_NAN || (value.is_negative && value.kind != REAL_ZERO))
        return nan_result(format, value, value);
    if (value.kind != REAL_FINITE)
        return value;
    Uint128 radicand = value.significand >> !(value.exponent & 1), root = 0, remainder = 0;
    for (int i = 0; i < ROOT_BITS; i++, radicand <<= 2) {
        remainder = remainder << 2 | radicand >> 126;
        Uint128 trial = root << 2 | 1;
        root = root << 1 | (remainder >= trial);
        remainder -= root & 1 ? trial : 0;
    }
    root = root << (128 - ROOT_BITS) | (remainder != 0);
    return rounded(format, normalized(false, root, value.exponent >> 1));
}

Real real_truncate(Real value)
{
    if (value.kind != REAL_FINITE)
        return value;
    Uint128 fraction = wide_mask(MAX(127 - value.exponent, 0));
    return normalized(value.is_negative, value.significand & ~fraction, value.exponent);
}

static RealOrder compare_magnitudes(Real left, Real right)
{
    if (left.kind != right.kind)
        return left.kind < right.kind ? REAL_LESS : REAL_GREATER;
    if (left.exponent != right.exponent)
        return left.exponent < right.exponent ? REAL_LESS : REAL_GREATER;
    if (left.significand != right.significand)
        return left.significand < right.significand ? REAL_LESS : REAL_GREATER;
    return REAL_EQUAL;
}

RealOrder real_compare(Real left, Real right)
{
    if (either_is(REAL_NAN, left, right))
        return REAL_UNORDERED;
    if (left.kind == REAL_ZERO && right.kind == REAL_ZERO)
        return REAL_EQUAL;
    if (left.is_negative != right.is_negative)
        return left.is_negative ? REAL_LESS : REAL_GREATER;
    return left.is_negative ? compare_magnitudes(right, left) : compare_magnitudes(left, right);
}

Real real_add(RealFormat format, Real left, Real right)
{
    if (either_is(REAL_NAN, left, right))
        return nan_result(format, left, right);
    bool subtracts = left.is_negative != right.is_negative;
    RealOrder order = compare_magnitudes(left, right);
    if (subtracts && order == REAL_EQUAL)
        return left.kind == REAL_INFINITE ? nan_result(format, left, right) : (Real){0};
    if (order == REAL_LESS)
        SWAP(left, right);
    if (left.kind == REAL_INFINITE || right.kind == REAL_ZERO)
        return rounded(format, left);
    Uint128 larger = shift_right_sticky(left.significand, 1); /* leaves room for a carry */
    Uint128 smaller = shift_right_sticky(right.significand, 1 + left.exponent - right.exponent);
    Uint128 sum = subtracts ? larger - smaller : larger + smaller;
    return rounded(format, normalized(left.is_negative, sum, left.exponent + 1));
}

Real real_subtract(RealFormat format, Real left, Real right)
{
    return real_add(format, left, right.kind == REAL_NAN ? right : real_negate(right));
}

static Uint128 high_product_sticky(Uint128 left, Uint128 right)
{
    Uint128 left_high = left >> 64, left_low = (uint64_t)left;
    Uint128 right_high = right >> 64, right_low = (uint64_t)right;
    Uint128 low = left_low * right_low;
    Uint128 first = left_high * right_low + (low >> 64);
    Uint128 second = left_low * right_high + (uint64_t)first;
    bool is_inexact = (uint64_t)low || (uint64_t)second;
    return (left_high * right_high + (first >> 64) + (second >> 64)) | is_inexact;
}

Real real_multiply(RealFormat format, Real left, Real right)
{
    bool is_infinite = either_is(REAL_INFINITE, left, right);
    if (either_is(REAL_NAN, left, right) || (is_infinite && either_is(REAL_ZERO, left, right)))
        return nan_result(format, left, right);
    bool is_negative = left.is_negative != right.is_negative;
    if (is_infinite)
        return real_infinity(is_negative);
    Uint128 product = high_product_sticky(left.significand, right.significand);
    return rounded(format, normalized(is_negative, product, left.exponent + right.exponent + 1));
}

Real real_divide(RealFormat format, Real left, Real right)
{
    if (either_is(REAL_NAN, left, right) || (left.kind == right.kind && left.kind != REAL_FINITE))
        return nan_result(format, left, right);
    bool is_negative = left.is_negative != right.is_negative;
    if (left.kind == REAL_INFINITE || right.kind == REAL_ZERO)
        return real_infinity(is_negative);
    if (left.kind == REAL_ZERO || right.kind == REAL_INFINITE)
        return (Real){.is_negative = is_negative};
    Uint128 remainder = left.significand >> 1, divisor = right.significand >> 1, quotient = 0;
    for (Uint128 bit = TOP_BIT; bit && remainder; bit >>= 1, remainder <<= 1) {
        if (remainder >= divisor) {
            remainder -= divisor;
            quotient |= bit;
        }
    }
    quotient |= remainder != 0;
    return rounded(format, normalized(is_negative, quotient, left.exponent - right.exponent));
}

/* Integers and encodings */

Real real_from_integer(RealFormat format, Uint128 value, bool is_signed)
{
    bool is_negative = is_signed && (value & TOP_BIT);
    return rounded(format, normalized(is_negative, is_negative ? -value : value, 127));
}

bool real_to_integer(Real value, unsigned bits, bool is_signed, Uint128 *result)
{
    *result = 0;
    if (value.kind == REAL_NAN)
        return false;
    if (value.kind == REAL_ZERO || value.exponent < 0)
        return true;
    Uint128 limit = wide_mask(bits - is_signed);
    if (value.is_negative)
        limit = is_signed ? limit + 1 : 0;
    bool fits = value.kind == REAL_FINITE && value.exponent < 128 &&
                value.significand >> (127 - value.exponent) <= limit;
    Uint128 magnitude = fits ? value.significand >> (127 - value.exponent) : limit;
    *result = value.is_negative ? -magnitude : magnitude;
    return fits;
}

static int significand_field_bits(RealFormat format)
{
    return formats[format].precision - !formats[format].stores_integer_bit;
}

Uint128 real_to_bits(RealFormat format, Real value)
{
    int exponent_bits = formats[format].exponent_bits, field_bits = significand_field_bits(format);
    Uint128 exponent = 0, significand = value.significand;
    if (value.kind >= REAL_INFINITE) {
        exponent = wide_mask(exponent_bits);
        significand = TOP_BIT | significand >> 1;
    } else if (real_is_normal(format, value)) {
        exponent = value.exponent + largest_exponent(format);
    } else if (value.kind == REAL_FINITE) {
        significand >>= least_exponent(format) - value.exponent;
    }
    Uint128 field = significand >> (128 - formats[format].precision) & wide_mask(field_bits);
    return ((Uint128)value.is_negative << exponent_bits | exponent) << field_bits | field;
}

Real real_from_bits(RealFormat format, Uint128 bits)
{
    int exponent_bits = formats[format].exponent_bits, field_bits = significand_field_bits(format);
    bool is_negative = bits >> (field_bits + exponent_bits) & 1;
    int exponent = bits >> field_bits & wide_mask(exponent_bits);
    Uint128 significand = (bits & wide_mask(field_bits)) << (128 - formats[format].precision);
    if (exponent == 0)
        return normalized(is_negative, significand, least_exponent(format));
    if ((Uint128)exponent != wide_mask(exponent_bits))
        return normalized(is_negative, significand | TOP_BIT, exponent - largest_exponent(format));
    Uint128 fraction = significand << 1;
    return (Real){fraction, 0, fraction ? REAL_NAN : REAL_INFINITE, is_negative};
}

/* Floating literals. The digits make a natural number, which is scaled by powers of two and five
 * in exact arithmetic, so that there is only one rounding. */
#include "support/real.h"
#include "support/text.h"

enum {
    /* A midpoint between two binary128 numbers has fewer significant digits than this. */
    MOST_DIGITS = 11600,
    /* Past ten to this power, either way, every format overflows or underflows. */
    EXTREME_DECIMAL_EXPONENT = 5000,
    EXTREME_WRITTEN_EXPONENT = 1 << 28,
    MOST_LIMBS = MOST_DIGITS * 4 / 64 + 2,
    FIVES_IN_LIMB = 27,
};

typedef struct Natural {
    int count; /* the highest limb is not zero */
    uint64_t limbs[MOST_LIMBS];
} Natural;

static void multiply_add(Natural *number, uint64_t factor, uint64_t carry)
{
    for (int i = 0; i < number->count; i++) {
        Uint128 product = (Uint128)number->limbs[i] * factor + carry;
        number->limbs[i] = product;
        carry = product >> 64;
    }
    if (carry)
        number->limbs[number->count++] = carry;
}

/* `base` is at most five. */
static void multiply_by_power(Natural *number, unsigned base, int exponent)
{
    while (exponent > 0) {
        uint64_t factor = 1;
        for (int i = 0; i < FIVES_IN_LIMB && exponent > 0; i++, exponent--)
            factor *= base;
        multiply_add(number, factor, 0);
    }
}

static int natural_bits(const Natural *number)
{
    return 64 * (number->count - 1) + floor_log2(number->limbs[number->count - 1]) + 1;
}

static bool is_less(const Natural *left, const Natural *right)
{
    if (left->count != right->count)
        return left->count < right->count;
    int i = left->count - 1;
    while (i > 0 && left->limbs[i] == right->limbs[i])
        i--;
    return left->limbs[i] < right->limbs[i];
}

static void subtract(Natural *left, const Natural *right)
{
    bool borrow = false;
    for (int i = 0; i < left->count; i++) {
        uint64_t taken = i < right->count ? right->limbs[i] : 0;
        Uint128 difference = (Uint128)left->limbs[i] - taken - borrow;
        left->limbs[i] = difference;
        borrow = difference >> 64;
    }
    while (left->count && !left->limbs[left->count - 1])
        left->count--;
}

/* The quotient of two numbers of one length, times 2^127, with a sticky lowest bit. */
static Uint128 divide(RealFormat format, Natural *numerator, const Natural *denominator)
{
    if (numerator->count == 1 && format <= REAL_BINARY64) { /* 63 bits are plenty */
        Uint128 scaled = (Uint128)numerator->limbs[0] << 63;
        return scaled / denominator->limbs[0] << 64 | (scaled % denominator->limbs[0] != 0);
    }
    Uint128 quotient = 0;
    for (int bit = 127; bit >= 0 && numerator->count; bit--) {
        if (!is_less(numerator, denominator)) {
            subtract(numerator, denominator);
            quotient |= (Uint128)1 << bit;
        }
        multiply_add(numerator, 2, 0);
    }
    return quotient | (numerator->count != 0);
}

/* Rounds number * 5^fives * 2^twos, which is not zero. */
static Real scale(RealFormat format, Natural *number, int fives, int twos)
{
    Natural divisor;
    divisor.count = 1;
    divisor.limbs[0] = 1;
    multiply_by_power(number, 5, fives);
    multiply_by_power(&divisor, 5, -fives);
    int excess = natural_bits(number) - natural_bits(&divisor);
    multiply_by_power(number, 2, -excess);
    multiply_by_power(&divisor, 2, excess);
    Uint128 quotient = divide(format, number, &divisor);
    int shift = !(quotient >> 127);
    Real exact = {quotient << shift, twos + excess - shift, REAL_FINITE, false};
    return real_convert(format, exact);
}

/* The number is digits * base^exponent. */
typedef struct Mantissa {
    unsigned base;
    int significant_digits, exponent;
    Natural digits;
} Mantissa;

static void add_digit(Mantissa *mantissa, unsigned digit)
{
    if (mantissa->significant_digits < MOST_DIGITS) {
        multiply_add(&mantissa->digits, mantissa->base, digit);
        mantissa->significant_digits += mantissa->digits.count != 0;
    } else {
        mantissa->digits.limbs[0] |= digit != 0;
        mantissa->exponent++;
    }
}

static const char *read_mantissa(Mantissa *mantissa, const char *text, const char *end)
{
    bool has_point = false, has_digit = false;
    mantissa->significant_digits = mantissa->exponent = mantissa->digits.count = 0;
    for (; text < end; text++) {
        if (digit_value(*text) < mantissa->base) {
            add_digit(mantissa, digit_value(*text));
            mantissa->exponent -= has_point;
            has_digit = true;
        } else if (*text == '.' && !has_point) {
            has_point = true;
        } else if (*text != '\'') {
            break;
        }
    }
    return has_digit ? text : NULL;
}

static const char *read_exponent(const char *text, const char *end, int *exponent)
{
    bool is_negative = text < end && *text == '-';
    if (text < end && (*text == '-' || *text == '+'))
        text++;
    if (text == end || digit_value(*text) >= 10)
        return NULL;
    int64_t magnitude = 0;
    for (; text < end && (digit_value(*text) < 10 || *text == '\''); text++)
        if (*text != '\'')
            magnitude = MIN(magnitude * 10 + digit_value(*text), EXTREME_WRITTEN_EXPONENT);
    *exponent = is_negative ? -magnitude : magnitude;
    return text;
}

static Real value_of(RealFormat format, Mantissa *mantissa, int exponent)
{
    if (!mantissa->digits.count)
        return (Real){0};
    if (mantissa->base == 16)
        return scale(format, &mantissa->digits, 0, exponent + 4 * mantissa->exponent);
    exponent += mantissa->exponent;
    int magnitude = exponent + mantissa->significant_digits;
    if (magnitude > EXTREME_DECIMAL_EXPONENT)
        return real_infinity(false);
    if (magnitude < -EXTREME_DECIMAL_EXPONENT)
        return (Real){0};
    return scale(format, &mantissa->digits, exponent, exponent);
}

const char *real_parse(RealFormat format, const char *text, const char *end, Real *result)
{
    bool is_hexadecimal = end - text > 2 && text[0] == '0' && tolower((uint8_t)text[1]) == 'x';
    Mantissa mantissa; /* too large to clear for each literal */
    mantissa.base = is_hexadecimal ? 16 : 10;
    text = read_mantissa(&mantissa, is_hexadecimal ? text + 2 : text, end);
    int exponent = 0;
    if (text && text < end && tolower((uint8_t)*text) == (is_hexadecimal ? 'p' : 'e'))
        text = read_exponent(text + 1, end, &exponent);
    if (text)
        *result = value_of(format, &mantissa, exponent);
    return text;
}

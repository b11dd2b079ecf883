/* Floating point for the target, computed in integers so that the host's arithmetic plays no part.
 * Every result is correctly rounded, to nearest with ties to even, in the format asked for. */
#pragma once

#include "support/common.h"

typedef enum RealFormat {
    REAL_BINARY32,
    REAL_BINARY64,
    REAL_X87, /* 80 bits, with an explicit integer bit */
    REAL_BINARY128,
} RealFormat;

typedef enum RealKind { REAL_ZERO, REAL_FINITE, REAL_INFINITE, REAL_NAN } RealKind;

/* A value of any format. A zeroed Real is +0. */
typedef struct Real {
    /* Finite: the top bit is set, and the magnitude is significand * 2^(exponent - 127).
     * NaN: the fraction field, left-aligned, so that the top bit is the quiet bit. */
    Uint128 significand;
    int32_t exponent;
    RealKind kind;
    bool is_negative;
} Real;

typedef enum RealOrder { REAL_LESS, REAL_EQUAL, REAL_GREATER, REAL_UNORDERED } RealOrder;

/* Reads a decimal or hexadecimal literal without sign from `text`, which ends at `end`. The point
 * and the exponent are optional, and digit separators are skipped. Returns where the suffix
 * starts, or NULL if there is no digit or the exponent has none. */
const char *real_parse(RealFormat format, const char *text, const char *end, Real *result);

Real real_infinity(bool is_negative);

/* The least positive number with the full precision of `format`. */
Real real_least_normal(RealFormat format);

/* A positive NaN with `payload` in the low bits of its fraction. */
Real real_nan(RealFormat format, bool is_quiet, uint64_t payload);

Real real_negate(Real value);

/* An invalid operation gives a positive quiet NaN; a NaN operand is passed on, made quiet. */
Real real_add(RealFormat format, Real left, Real right);
Real real_subtract(RealFormat format, Real left, Real right);
Real real_multiply(RealFormat format, Real left, Real right);
Real real_divide(RealFormat format, Real left, Real right);
Real real_square_root(RealFormat format, Real value);

/* Without its fraction. The sign is kept. */
Real real_truncate(Real value);

RealOrder real_compare(Real left, Real right);

/* Rounds `value` to `format`. */
Real real_convert(RealFormat format, Real value);

/* Whether `value` is finite, not zero, and has the full precision of `format`. */
bool real_is_normal(RealFormat format, Real value);

/* With `is_signed`, `value` is in two's complement. */
Real real_from_integer(RealFormat format, Uint128 value, bool is_signed);

/* Truncates toward zero to an integer of `bits` bits, extended to 128. If that does not fit,
 * returns false and gives the nearest bound, or zero for a NaN. */
bool real_to_integer(Real value, unsigned bits, bool is_signed, Uint128 *result);

/* The encoding in `format`, in the low bits. `value` must be a value of that format. */
Uint128 real_to_bits(RealFormat format, Real value);
Real real_from_bits(RealFormat format, Uint128 bits);

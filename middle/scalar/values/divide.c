/* Cheaper division: by a constant it becomes a multiplication (Granlund and Montgomery, "Division
 * by Invariant Integers using Multiplication"), and a remainder reuses its quotient.
 *
 *     udiv i32 x, 10    =>    (x * 0xcccccccd) >> 35, in 64 bits
 *
 * Types of up to 32 bits are computed in 64, where the whole product fits. Keeps the CFG. */
#include "middle/analysis/known_bits.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/library/library.h"

/* x / d = x * multiplier >> shift. */
typedef struct Reciprocal {
    Uint128 multiplier;
    unsigned shift;
} Reciprocal;

/* For dividends of at most 2^bits, the least shift from `shift` on whose rounding error stays
 * harmless. The divisor is below 2^63, and no power of two. */
static Reciprocal reciprocal_of(uint64_t divisor, unsigned bits, unsigned shift)
{
    for (shift = MAX(shift, bits);; shift++) {
        Uint128 power = (Uint128)1 << shift, error = divisor - power % divisor;
        if (error <= (Uint128)1 << (shift - bits))
            return (Reciprocal){power / divisor + 1, shift};
    }
}

/* x * multiplier >> shift, for an x of up to 32 bits that `extension` widens. */
static Value scale_narrow(Builder *builder, Opcode extension, Value x, Reciprocal reciprocal)
{
    Opcode shift = extension == OP_SEXT ? OP_ASHR : OP_LSHR;
    Value wide = fold_convert(builder, extension, TYPE_I64, x);
    Value product = fold_with_constant(builder, OP_MUL, wide, reciprocal.multiplier);
    Value scaled = fold_with_constant(builder, shift, product, reciprocal.shift);
    return fold_convert(builder, OP_TRUNC, type_of(builder->fn, x), scaled);
}

/* x * multiplier >> shift, where the multiplier fits the type and the shift is no narrower. */
static Value scale_unsigned(Builder *builder, Value x, Reciprocal reciprocal)
{
    Type type = type_of(builder->fn, x);
    if (type != TYPE_I64)
        return scale_narrow(builder, OP_ZEXT, x, reciprocal);
    Value high = fold_with_constant(builder, OP_UMULH, x, reciprocal.multiplier);
    return fold_with_constant(builder, OP_LSHR, high, reciprocal.shift - 64);
}

static Value divide_unsigned(Builder *builder, Value x, uint64_t divisor)
{
    Function *fn = builder->fn;
    Type type = type_of(fn, x);
    unsigned width = lane_bits(type), twos = __builtin_ctzll(divisor);
    if (is_power_of_2(divisor))
        return fold_with_constant(builder, OP_LSHR, x, twos);
    if (divisor & sign_bit(type))
        return fold_convert(builder, OP_ZEXT, type,
                            fold_with_constant(builder, OP_UGE, x, divisor));
    Reciprocal reciprocal = reciprocal_of(divisor, bit_length(possible_bits(fn, x)), width);
    if (reciprocal.multiplier <= type_mask(type))
        return scale_unsigned(builder, x, reciprocal);
    if (twos)
        return divide_unsigned(builder, fold_with_constant(builder, OP_LSHR, x, twos),
                               divisor >> twos);

    /* The multiplier's top bit stands for adding x, which is done by halves lest it overflow. */
    Value high =
        scale_unsigned(builder, x, (Reciprocal){reciprocal.multiplier & type_mask(type), width});
    Value half = fold_with_constant(builder, OP_LSHR, fold_binary(builder, OP_SUB, x, high), 1);
    return fold_with_constant(builder, OP_LSHR, fold_binary(builder, OP_ADD, half, high),
                              reciprocal.shift - width - 1);
}

/* Rounds down; the caller adds one for a negative x. */
static Value scale_signed(Builder *builder, Value x, uint64_t divisor)
{
    Type type = type_of(builder->fn, x);
    Reciprocal reciprocal = reciprocal_of(divisor, lane_bits(type) - 1, lane_bits(type));
    if (type != TYPE_I64)
        return scale_narrow(builder, OP_SEXT, x, reciprocal);
    Value high = fold_with_constant(builder, OP_SMULH, x, reciprocal.multiplier);
    if (reciprocal.multiplier > INT64_MAX)
        high = fold_binary(builder, OP_ADD, high, x);
    return fold_with_constant(builder, OP_ASHR, high, reciprocal.shift - 64);
}

static Value divide_signed(Builder *builder, Value x, int64_t divisor)
{
    Type type = type_of(builder->fn, x);
    unsigned width = lane_bits(type);
    uint64_t magnitude = divisor < 0 ? -(uint64_t)divisor : (uint64_t)divisor;
    Value sign = fold_with_constant(builder, OP_ASHR, x, width - 1), quotient = x;
    if (!is_power_of_2(magnitude)) {
        quotient = fold_binary(builder, OP_SUB, scale_signed(builder, x, magnitude), sign);
    } else if (magnitude > 1) {
        Value bias = fold_with_constant(builder, OP_LSHR, sign, width - floor_log2(magnitude));
        quotient = fold_with_constant(builder, OP_ASHR, fold_binary(builder, OP_ADD, x, bias),
                                      floor_log2(magnitude));
    }
    if (divisor > 0)
        return quotient;
    return fold_binary(builder, OP_SUB, integer_constant(builder->fn, type, 0), quotient);
}

/* The inverse of an odd number modulo 2^64, by Newton's method. */
static uint64_t inverse_of(uint64_t odd)
{
    uint64_t inverse = odd;
    while (inverse * odd != 1)
        inverse *= 2 - inverse * odd;
    return inverse;
}

/* With no remainder, dividing by an odd number is multiplying by its inverse. */
static Value divide_exactly(Builder *builder, Value x, int64_t divisor, bool is_signed)
{
    unsigned twos = __builtin_ctzll(divisor);
    uint64_t odd = is_signed ? (uint64_t)(divisor >> twos) : (uint64_t)divisor >> twos;
    Value halved = fold_with_constant(builder, is_signed ? OP_ASHR : OP_LSHR, x, twos);
    return fold_with_constant(builder, OP_MUL, halved, inverse_of(odd));
}

/* Whether x is no multiple of the divisor, which is positive and no power of two. Exact division
 * maps the multiples to their quotients, and all else beyond those (Warren, "Hacker's Delight"). */
static Value test_indivisible(Builder *builder, Value x, uint64_t divisor, bool is_signed)
{
    uint64_t mask = type_mask(type_of(builder->fn, x));
    unsigned twos = __builtin_ctzll(divisor);
    uint64_t highest = (mask >> is_signed) / divisor, bias = is_signed ? highest : 0;
    Value product = fold_with_constant(builder, OP_MUL, x, inverse_of(divisor >> twos));
    Value biased = fold_with_constant(builder, OP_ADD, product, bias << twos);
    Value quotient = fold_with_constant(builder, OP_ROTR, biased, twos);
    return fold_with_constant(builder, OP_UGT, quotient, highest + bias);
}

/* The division that goes with a remainder in the same block, moved above it if need be. */
static Value find_quotient(Function *fn, Value remainder, Opcode division)
{
    for_a_few_users (user, fn, operand(fn, remainder, 0)) {
        if (opcode_of(fn, user) != division || block_of(fn, user) != block_of(fn, remainder) ||
            operand(fn, user, 0) != operand(fn, remainder, 0) ||
            operand(fn, user, 1) != operand(fn, remainder, 1) || has_flag(fn, user, FLAG_EXACT))
            continue;
        if (comes_before(fn, remainder, user))
            place_before(fn, user, remainder);
        return user;
    }
    return NO_VALUE;
}

/* The quotient of a division or a remainder, if its divisor is constant; or NO_VALUE. */
static Value quotient_by_constant(Builder *builder, Value value, bool is_signed)
{
    const Function *fn = builder->fn;
    Value x = operand(fn, value, 0), divisor = operand(fn, value, 1);
    if (!is_constant(fn, divisor) || is_zero(fn, divisor))
        return NO_VALUE;
    int64_t number = is_signed ? signed_value(fn, divisor) : (int64_t)unsigned_value(fn, divisor);
    if (has_flag(fn, value, FLAG_EXACT))
        return divide_exactly(builder, x, number, is_signed);
    return is_signed ? divide_signed(builder, x, number) : divide_unsigned(builder, x, number);
}

static Value cheaper_remainder(Builder *builder, Value remainder, bool is_signed)
{
    Function *fn = builder->fn;
    Value x = operand(fn, remainder, 0), divisor = operand(fn, remainder, 1);
    Value quotient = find_quotient(fn, remainder, is_signed ? OP_SDIV : OP_UDIV);
    int64_t number = is_constant(fn, divisor) ? signed_value(fn, divisor) : 0;
    if (!quotient && number > 0 && !is_power_of_2(number) && is_only_tested_for_zero(fn, remainder))
        return fold_convert(builder, OP_ZEXT, type_of(fn, x),
                            test_indivisible(builder, x, number, is_signed));
    if (!quotient)
        quotient = quotient_by_constant(builder, remainder, is_signed);
    if (!quotient)
        return NO_VALUE;
    return fold_binary(builder, OP_SUB, x, fold_binary(builder, OP_MUL, quotient, divisor));
}

static bool rewrite_all(Function *fn, Opcode with_sign, Opcode without_sign,
                        Value (*rewrite)(Builder *builder, Value value, bool is_signed))
{
    bool changed = false;
    for (Value value = NO_VALUE + 1, end = fn->value_count; value < end; value++) {
        Opcode opcode = opcode_of(fn, value);
        if ((opcode != with_sign && opcode != without_sign) || !is_word(type_of(fn, value)) ||
            type_of(fn, value) == TYPE_I1)
            continue;
        Builder builder = builder_before(fn, value);
        Value cheaper = rewrite(&builder, value, opcode == with_sign);
        if (cheaper) {
            replace_instruction(fn, value, cheaper);
            changed = true;
        }
    }
    return changed;
}

/* Remainders go first, while their divisions can still be found. */
bool run_divide(Function *fn)
{
    bool changed = rewrite_all(fn, OP_SREM, OP_UREM, cheaper_remainder);
    return rewrite_all(fn, OP_SDIV, OP_UDIV, quotient_by_constant) || changed;
}

/* Integer operations in terms of simpler or wider ones. */
#include "middle/legalize/expand.h"

/* Whether the result depends on reading the operands as signed. */
static bool reads_signed(Opcode opcode)
{
    return is_signed_comparison(opcode) || opcode == OP_SDIV || opcode == OP_SREM ||
           opcode == OP_ASHR || opcode == OP_SMULH || opcode == OP_SMIN || opcode == OP_SMAX;
}

static Value extend(Builder *builder, Type type, Value input, bool is_signed)
{
    Function *fn = builder->fn;
    if (!is_integer_constant(fn, input))
        return build_resize(builder, type, input, is_signed);
    Uint128 bits = is_signed ? (Uint128)signed_value(fn, input) : unsigned_value(fn, input);
    return constant_from_bits(fn, type, bits);
}

/* The same operation in 32 bits. */
static Value promote(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Opcode opcode = opcode_of(fn, value);
    Value first = operand(fn, value, 0), inputs[2] = {0};
    for (uint32_t i = 0; i < operand_count(fn, value); i++)
        inputs[i] = extend(builder, TYPE_I32, operand(fn, value, i), reads_signed(opcode));
    Value result = inputs[1] ? build_binary(builder, opcode, inputs[0], inputs[1])
                             : build_unary(builder, opcode, inputs[0]);
    unsigned added_bits = lane_bits(TYPE_I32) - lane_bits(type_of(fn, first));
    if (opcode == OP_CLZ)
        result = build_with_constant(builder, OP_SUB, result, added_bits);
    else if (opcode == OP_BSWAP)
        result = build_with_constant(builder, OP_LSHR, result, added_bits);
    return build_convert(builder, OP_TRUNC, type_of(fn, value), result);
}

/* The counts of the two shifts that make a rotation. Those of a splat are splats too. */
static void rotation_counts(Builder *builder, Value count, Value *right, Value *left)
{
    Function *fn = builder->fn;
    Type type = type_of(fn, count);
    unsigned mask = lane_bits(type) - 1;
    if (opcode_of(fn, count) == OP_SPLAT) {
        rotation_counts(builder, operand(fn, count, 0), right, left);
        *right = build_instruction(builder, OP_SPLAT, type, 1, right);
        *left = build_instruction(builder, OP_SPLAT, type, 1, left);
    } else if (is_constant(fn, count)) {
        *right = integer_constant(fn, type, unsigned_value(fn, count) & mask);
        *left = integer_constant(fn, type, -unsigned_value(fn, count) & mask);
    } else {
        Value negated = build_with_constant(builder, OP_ADD,
                                            build_with_constant(builder, OP_XOR, count, -1), 1);
        *right = build_with_constant(builder, OP_AND, count, mask);
        *left = build_with_constant(builder, OP_AND, negated, mask);
    }
}

Value rotate_by_shifts(Builder *builder, Value input, Value count)
{
    Value right, left;
    rotation_counts(builder, count, &right, &left);
    Value low = build_binary(builder, OP_LSHR, input, right);
    return build_binary(builder, OP_OR, low, build_binary(builder, OP_SHL, input, left));
}

static bool is_negation_of(const Function *fn, Value value, Value other)
{
    return opcode_of(fn, value) == OP_SUB && is_zero(fn, operand(fn, value, 0)) &&
           operand(fn, value, 1) == other;
}

Value choose_extreme(Builder *builder, Opcode opcode, Value left, Value right)
{
    static const Opcode choosers[] = {
        [OP_SMIN] = OP_SLT, [OP_SMAX] = OP_SGT, [OP_UMIN] = OP_ULT, [OP_UMAX] = OP_UGT};
    /* An absolute value needs only the sign, which frees the negation to join the select. */
    if (opcode == OP_SMAX && is_negation_of(builder->fn, left, right))
        SWAP(left, right);
    if (opcode == OP_SMAX && is_negation_of(builder->fn, right, left))
        return build_select(builder, build_with_constant(builder, OP_SGE, left, 0), left, right);
    return build_select(builder, build_binary(builder, choosers[opcode], left, right), left, right);
}

/* Adds up the bits in fields of 2, 4 and 8, and then the bytes by a multiplication. */
static Value count_bits(Builder *builder, Value input)
{
    const int64_t each_byte = 0x0101010101010101;
    Value odd = build_with_constant(builder, OP_LSHR, input, 1);
    Value pairs = build_binary(builder, OP_SUB, input,
                               build_with_constant(builder, OP_AND, odd, 0x55 * each_byte));
    Value even_pairs = build_with_constant(builder, OP_AND, pairs, 0x33 * each_byte);
    Value odd_pairs = build_with_constant(
        builder, OP_AND, build_with_constant(builder, OP_LSHR, pairs, 2), 0x33 * each_byte);
    Value nibbles = build_binary(builder, OP_ADD, even_pairs, odd_pairs);
    Value sums =
        build_binary(builder, OP_ADD, nibbles, build_with_constant(builder, OP_LSHR, nibbles, 4));
    Value bytes = build_with_constant(builder, OP_AND, sums, 0x0f * each_byte);
    Value total = build_with_constant(builder, OP_MUL, bytes, each_byte);
    return build_with_constant(builder, OP_LSHR, total, lane_bits(type_of(builder->fn, input)) - 8);
}

static Value high_by_wider_product(Builder *builder, Opcode opcode, Value left, Value right)
{
    Type type = type_of(builder->fn, left);
    Type wide = type == TYPE_I32 ? TYPE_I64 : TYPE_I32;
    Value wide_left = extend(builder, wide, left, reads_signed(opcode));
    Value product = build_binary(builder, OP_MUL, wide_left,
                                 extend(builder, wide, right, reads_signed(opcode)));
    return build_convert(builder, OP_TRUNC, type,
                         build_with_constant(builder, OP_LSHR, product, lane_bits(type)));
}

static Value upper_half(Builder *builder, Value input)
{
    return build_with_constant(builder, OP_LSHR, input, lane_bits(type_of(builder->fn, input)) / 2);
}

static Value lower_half(Builder *builder, Value input)
{
    Type type = type_of(builder->fn, input);
    Value mask = constant_from_bits(builder->fn, type, low_bits_mask(lane_bits(type) / 2));
    return build_binary(builder, OP_AND, input, mask);
}

static Value multiply_add(Builder *builder, Value left, Value right, Value addend)
{
    return build_binary(builder, OP_ADD, build_binary(builder, OP_MUL, left, right), addend);
}

/* Long multiplication with half words as digits. */
static Value high_by_halves(Builder *builder, Opcode opcode, Value left, Value right)
{
    Value left_low = lower_half(builder, left), left_high = upper_half(builder, left);
    Value right_low = lower_half(builder, right), right_high = upper_half(builder, right);
    Value lowest = build_binary(builder, OP_MUL, left_low, right_low);
    Value first = multiply_add(builder, left_high, right_low, upper_half(builder, lowest));
    Value second = multiply_add(builder, left_low, right_high, lower_half(builder, first));
    Value high = multiply_add(builder, left_high, right_high, upper_half(builder, first));
    high = build_binary(builder, OP_ADD, high, upper_half(builder, second));

    /* A negative factor, read as unsigned, has added the other factor to the high half. */
    Value factors[] = {left, right};
    for (unsigned i = 0; opcode == OP_SMULH && i < COUNT_OF(factors); i++) {
        Value sign = build_with_constant(builder, OP_ASHR, factors[i],
                                         lane_bits(type_of(builder->fn, left)) - 1);
        high = build_binary(builder, OP_SUB, high,
                            build_binary(builder, OP_AND, sign, factors[1 - i]));
    }
    return high;
}

/* The quotient that a remainder needs, from an earlier division if there is one. */
static Value quotient_for(Builder *builder, Value remainder)
{
    enum { SEARCH_LIMIT = 8 };
    Function *fn = builder->fn;
    Opcode division = opcode_of(fn, remainder) == OP_SREM ? OP_SDIV : OP_UDIV;
    Value dividend = operand(fn, remainder, 0), divisor = operand(fn, remainder, 1);
    unsigned budget = SEARCH_LIMIT;
    for_each_use (use, fn, dividend) {
        Value user = user_of(fn, use);
        if (opcode_of(fn, user) == division && block_of(fn, user) == builder->block &&
            operand(fn, user, 0) == dividend && operand(fn, user, 1) == divisor &&
            !has_flag(fn, user, FLAG_EXACT) && comes_before(fn, user, remainder))
            return user;
        if (--budget == 0)
            break;
    }
    return build_binary(builder, division, dividend, divisor);
}

/* clz, ctz, popcount and bswap of an i128, from those of its halves. */
static Value combine_halves(Builder *builder, Opcode opcode, Value input)
{
    Value low = build_convert(builder, OP_TRUNC, TYPE_I64, input);
    Value high = build_convert(builder, OP_TRUNC, TYPE_I64, upper_half(builder, input));
    Value near = opcode == OP_CLZ ? high : low, far = opcode == OP_CLZ ? low : high;
    Value of_near = build_unary(builder, opcode, near), of_far = build_unary(builder, opcode, far);
    if (opcode == OP_BSWAP) {
        Value top =
            build_with_constant(builder, OP_SHL, extend(builder, TYPE_I128, of_near, false), 64);
        return build_binary(builder, OP_OR, top, extend(builder, TYPE_I128, of_far, false));
    }
    if (opcode == OP_POPCOUNT)
        return extend(builder, TYPE_I128, build_binary(builder, OP_ADD, of_near, of_far), false);
    Value is_clear = build_with_constant(builder, OP_EQ, near, 0);
    Value count =
        build_select(builder, is_clear, build_with_constant(builder, OP_ADD, of_far, 64), of_near);
    return extend(builder, TYPE_I128, count, false);
}

static Value expand_unary(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Value input = operand(fn, value, 0);
    if (type_of(fn, value) == TYPE_I128)
        return combine_halves(builder, opcode_of(fn, value), input);
    require(opcode_of(fn, value) == OP_POPCOUNT);
    return count_bits(builder, input);
}

Value expand_integer_operation(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Opcode opcode = opcode_of(fn, value);
    Value left = operand(fn, value, 0), right = operand(fn, value, operand_count(fn, value) - 1);
    Type type = type_of(fn, left);
    if (opcode == OP_ROTR)
        return rotate_by_shifts(builder, left, right);
    if (opcode == OP_SMULH || opcode == OP_UMULH)
        return (type <= TYPE_I32 ? high_by_wider_product : high_by_halves)(builder, opcode, left,
                                                                           right);
    if (type < TYPE_I32)
        return promote(builder, value);
    if (opcode >= OP_SMIN && opcode <= OP_UMAX)
        return choose_extreme(builder, opcode, left, right);
    if (operand_count(fn, value) == 1)
        return expand_unary(builder, value);
    if (type == TYPE_I128)
        return call_support_routine(builder, value);
    require(opcode == OP_SREM || opcode == OP_UREM);
    return build_binary(builder, OP_SUB, left,
                        build_binary(builder, OP_MUL, quotient_for(builder, value), right));
}

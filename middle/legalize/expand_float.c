/* Floating-point operations by way of integers, of other conversions, or of library calls. */
#include "middle/legalize/expand.h"

/* 2 to the power `exponent`, as an f32, f64 or f80. */
static Value power_of_2(Function *fn, Type type, unsigned exponent)
{
    if (type == TYPE_F32)
        return constant_from_bits(fn, type, (Uint128)(127 + exponent) << 23);
    if (type == TYPE_F64)
        return constant_from_bits(fn, type, (Uint128)(1023 + exponent) << 52);
    return constant_from_bits(fn, type, (Uint128)(16383 + exponent) << 64 | (Uint128)1 << 63);
}

/* A number with the top bit set is halved first. The lost bit stays as a sticky one, so that the
 * result is rounded once. An f80 holds each i64 exactly, and is corrected afterwards instead. */
static Value unsigned_to_float(Builder *builder, Type type, Value input)
{
    Value is_large = build_with_constant(builder, OP_SLT, input, 0);
    if (type == TYPE_F80) {
        Value wrapped = build_convert(builder, OP_SITOF, type, input);
        Value corrected =
            build_binary(builder, OP_FADD, wrapped, power_of_2(builder->fn, type, 64));
        return build_select(builder, is_large, corrected, wrapped);
    }
    Value sticky = build_with_constant(builder, OP_AND, input, 1);
    Value half =
        build_binary(builder, OP_OR, build_with_constant(builder, OP_LSHR, input, 1), sticky);
    Value converted =
        build_convert(builder, OP_SITOF, type, build_select(builder, is_large, half, input));
    return build_select(builder, is_large, build_binary(builder, OP_FADD, converted, converted),
                        converted);
}

static Value float_to_unsigned(Builder *builder, Value input)
{
    Value limit = power_of_2(builder->fn, type_of(builder->fn, input), 63);
    Value small = build_convert(builder, OP_FTOSI, TYPE_I64, input);
    Value excess =
        build_convert(builder, OP_FTOSI, TYPE_I64, build_binary(builder, OP_FSUB, input, limit));
    Value large = build_with_constant(builder, OP_XOR, excess, INT64_MIN);
    return build_select(builder, build_binary(builder, OP_FLE, limit, input), large, small);
}

/* The narrowest signed type that the target may convert, and that holds each value of `type`. */
static Type signed_superset(Type type)
{
    return type < TYPE_I32 ? TYPE_I32 : TYPE_I64;
}

static Value expand_to_float(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Value input = operand(fn, value, 0);
    Type type = type_of(fn, value), from = type_of(fn, input);
    bool is_signed = opcode_of(fn, value) == OP_SITOF;
    if (from == TYPE_I128 || (type == TYPE_F128 && from >= TYPE_I32))
        return call_support_routine(builder, value);
    if (from == TYPE_I64) {
        require(!is_signed);
        return unsigned_to_float(builder, type, input);
    }
    return build_convert(builder, OP_SITOF, type,
                         build_resize(builder, signed_superset(from), input, is_signed));
}

static Value expand_from_float(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Value input = operand(fn, value, 0);
    Type type = type_of(fn, value);
    if (type == TYPE_I128 || (type_of(fn, input) == TYPE_F128 && type >= TYPE_I32))
        return call_support_routine(builder, value);
    if (type == TYPE_I64) {
        require(opcode_of(fn, value) == OP_FTOUI);
        return float_to_unsigned(builder, input);
    }
    return build_convert(builder, OP_TRUNC, type,
                         build_convert(builder, OP_FTOSI, signed_superset(type), input));
}

static Value with_bits(Builder *builder, Opcode opcode, Value left, Uint128 bits)
{
    Type type = type_of(builder->fn, left);
    if (is_vector(type))
        return build_with_constant(builder, opcode, left, bits);
    return build_binary(builder, opcode, left, constant_from_bits(builder->fn, type, bits));
}

Value change_sign_bit(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Opcode opcode = opcode_of(fn, value);
    Type type = type_of(fn, value);
    Type integer = vector_type(integer_of_size(lane_size(type)), lane_count(type));
    Uint128 sign = (Uint128)1 << (lane_bits(type) - 1);
    Value bits = build_convert(builder, OP_BITCAST, integer, operand(fn, value, 0));
    bits = opcode == OP_FNEG ? with_bits(builder, OP_XOR, bits, sign)
                             : with_bits(builder, OP_AND, bits, ~sign);
    if (opcode == OP_COPYSIGN) {
        Value model = build_convert(builder, OP_BITCAST, integer, operand(fn, value, 1));
        bits = build_binary(builder, OP_OR, bits, with_bits(builder, OP_AND, model, sign));
    }
    return build_convert(builder, OP_BITCAST, type, bits);
}

/* An f80 has no integer of its width, but narrowing it keeps the sign, even of a NaN. */
static Value copy_extended_sign(Builder *builder, Value input, Value model)
{
    Value narrowed = build_convert(builder, OP_FCONVERT, TYPE_F64, model);
    Value is_negative = build_with_constant(
        builder, OP_SLT, build_convert(builder, OP_BITCAST, TYPE_I64, narrowed), 0);
    Value magnitude = build_unary(builder, OP_FABS, input);
    return build_select(builder, is_negative, build_unary(builder, OP_FNEG, magnitude), magnitude);
}

/* A NaN loses to any number. */
Value choose_float_extreme(Builder *builder, Opcode opcode, Value left, Value right)
{
    Value wins = opcode == OP_FMIN ? build_binary(builder, OP_FLT, left, right)
                                   : build_binary(builder, OP_FLT, right, left);
    Value chosen = build_select(builder, wins, left, right);
    return build_select(builder, build_binary(builder, OP_FEQ, right, right), chosen, left);
}

Value expand_float_operation(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    switch (opcode_of(fn, value)) {
    case OP_SITOF:
    case OP_UITOF: return expand_to_float(builder, value);
    case OP_FTOSI:
    case OP_FTOUI: return expand_from_float(builder, value);
    case OP_COPYSIGN:
        if (type_of(fn, value) == TYPE_F80)
            return copy_extended_sign(builder, operand(fn, value, 0), operand(fn, value, 1));
        return change_sign_bit(builder, value);
    case OP_FMIN:
    case OP_FMAX:
        return choose_float_extreme(builder, opcode_of(fn, value), operand(fn, value, 0),
                                    operand(fn, value, 1));
    case OP_FNEG:
    case OP_FABS: return change_sign_bit(builder, value);
    default: return call_support_routine(builder, value);
    }
}

/* C's operators and conversions on integers, floats, pointers and vectors. */
#include "frontend/lower/arithmetic.h"

#include "frontend/lower/lvalue.h"
#include "frontend/lower/types.h"

/* The opcodes of each operator. Floats have no "greater": their operands are exchanged. */
static const struct {
    Opcode for_signed, for_unsigned, for_float;
} opcodes[] = {
    [OPERATOR_ADD] = {OP_ADD, OP_ADD, OP_FADD},
    [OPERATOR_SUBTRACT] = {OP_SUB, OP_SUB, OP_FSUB},
    [OPERATOR_MULTIPLY] = {OP_MUL, OP_MUL, OP_FMUL},
    [OPERATOR_DIVIDE] = {OP_SDIV, OP_UDIV, OP_FDIV},
    [OPERATOR_REMAINDER] = {OP_SREM, OP_UREM, OP_DELETED},
    [OPERATOR_AND] = {OP_AND, OP_AND, OP_DELETED},
    [OPERATOR_OR] = {OP_OR, OP_OR, OP_DELETED},
    [OPERATOR_XOR] = {OP_XOR, OP_XOR, OP_DELETED},
    [OPERATOR_SHIFT_LEFT] = {OP_SHL, OP_SHL, OP_DELETED},
    [OPERATOR_SHIFT_RIGHT] = {OP_ASHR, OP_LSHR, OP_DELETED},
    [OPERATOR_EQUAL] = {OP_EQ, OP_EQ, OP_FEQ},
    [OPERATOR_NOT_EQUAL] = {OP_NE, OP_NE, OP_FNE},
    [OPERATOR_LESS] = {OP_SLT, OP_ULT, OP_FLT},
    [OPERATOR_LESS_EQUAL] = {OP_SLE, OP_ULE, OP_FLE},
    [OPERATOR_GREATER] = {OP_SGT, OP_UGT, OP_FLT},
    [OPERATOR_GREATER_EQUAL] = {OP_SGE, OP_UGE, OP_FLE},
};

static unsigned float_flags(const Lowering *lowering)
{
    const LanguageOptions *options = &lowering->options;
    return (options->fast_math ? FLAG_REASSOCIATE | FLAG_FINITE : 0) |
           (options->contract_floats ? FLAG_CONTRACT : 0);
}

/* Signed overflow is undefined, except in shifts, vectors and parts narrower than int. */
static unsigned overflow_flags(const Lowering *lowering, const CType *type)
{
    bool is_undefined =
        ctype_is_signed(type) && type->kind >= CTYPE_INT && !lowering->options.wrapv;
    return is_undefined ? FLAG_NO_SIGNED_WRAP : 0;
}

Value apply_real_operator(Lowering *lowering, Operator operation, const CType *type, Value left,
                          Value right)
{
    const CType *element = ctype_part(type);
    if (ctype_is_floating(element)) {
        if (operation >= OPERATOR_GREATER)
            SWAP(left, right);
        return with_flags(lowering->fn, emit(lowering, opcodes[operation].for_float, left, right),
                          float_flags(lowering));
    }
    Opcode opcode =
        ctype_is_signed(element) ? opcodes[operation].for_signed : opcodes[operation].for_unsigned;
    return with_flags(lowering->fn, emit(lowering, opcode, left, right),
                      is_sum_or_product(operation) ? overflow_flags(lowering, type) : 0);
}

RValue apply_operator(Lowering *lowering, Operator operation, const CType *type, RValue left,
                      RValue right)
{
    if (type->kind == CTYPE_COMPLEX)
        return apply_complex_operator(lowering, operation, type, left, right);
    return scalar_value(apply_real_operator(lowering, operation, type, left.value, right.value));
}

Value compare_values(Lowering *lowering, Operator operation, const CType *type, RValue left,
                     RValue right)
{
    const CType *element = ctype_part(type);
    Value result = apply_real_operator(lowering, operation, element, left.value, right.value);
    if (type->kind != CTYPE_COMPLEX)
        return result;
    return emit(lowering, operation == OPERATOR_EQUAL ? OP_AND : OP_OR, result,
                apply_real_operator(lowering, operation, element, left.imaginary, right.imaginary));
}

Value negate_value(Lowering *lowering, const CType *type, Value value)
{
    Builder *builder = &lowering->builder;
    Type value_type = type_of(lowering->fn, value);
    if (is_float(lane_type(value_type)))
        return build_unary(builder, OP_FNEG, value);
    Value zero = integer_constant(lowering->fn, lane_type(value_type), 0);
    zero = build_convert(builder, OP_SPLAT, value_type, zero);
    return apply_real_operator(lowering, OPERATOR_SUBTRACT, type, zero, value);
}

Value offset_pointer(Lowering *lowering, Operator operation, const CType *type, Value pointer,
                     Value count)
{
    Function *fn = lowering->fn;
    uint64_t scale = ctype_size(type->base), offset = 0;
    if (type->base->is_variable_length) {
        count = emit(lowering, OP_MUL, count, lower_size(lowering, type->base));
        scale = 1;
    }
    if (operation == OPERATOR_SUBTRACT)
        scale = -scale;
    if (is_constant(fn, count) || !scale) {
        offset = scale ? scale * unsigned_value(fn, count) : 0;
        if (!offset)
            return pointer;
        count = NO_VALUE;
        scale = 0;
    }
    return with_flags(fn, build_gep(&lowering->builder, pointer, count, scale, offset),
                      lowering->options.wrapv ? 0 : FLAG_IN_BOUNDS);
}

static Value differs_from_zero(Lowering *lowering, Value value)
{
    Function *fn = lowering->fn;
    if (opcode_of(fn, value) == OP_ZEXT && type_of(fn, operand(fn, value, 0)) == TYPE_I1)
        return operand(fn, value, 0);
    Type type = type_of(fn, value);
    return emit(lowering, is_float(type) ? OP_FNE : OP_NE, value, integer_constant(fn, type, 0));
}

Value test_value(Lowering *lowering, RValue value)
{
    Value result = differs_from_zero(lowering, value.value);
    if (value.imaginary)
        result = emit(lowering, OP_OR, result, differs_from_zero(lowering, value.imaginary));
    return result;
}

/* Conversions between floats and integers narrower than int go through int. */
Value convert_lanes(Lowering *lowering, Value value, const CType *from, const CType *to)
{
    Builder *builder = &lowering->builder;
    Type source = lower_type(from), target = lower_type(to);
    uint32_t lanes = lane_count(type_of(lowering->fn, value));
    Type result = vector_type(target, lanes);
    if (is_float(source) && is_float(target))
        return build_convert(builder, OP_FCONVERT, result, value);
    if (is_float(target)) {
        bool is_signed = ctype_is_signed(from);
        value = build_resize(builder, vector_type(MAX(source, TYPE_I32), lanes), value, is_signed);
        return build_convert(builder, is_signed || source < TYPE_I32 ? OP_SITOF : OP_UITOF, result,
                             value);
    }
    if (is_float(source)) {
        Opcode opcode = ctype_is_signed(to) || target < TYPE_I32 ? OP_FTOSI : OP_FTOUI;
        value = build_convert(builder, opcode, vector_type(MAX(target, TYPE_I32), lanes), value);
    }
    return build_resize(builder, result, value, ctype_is_signed(from));
}

Value convert_pointer(Lowering *lowering, Value pointer, Type type)
{
    if (type == TYPE_POINTER)
        return pointer;
    Value bits = build_convert(&lowering->builder, OP_BITCAST, TYPE_I64, pointer);
    return build_resize(&lowering->builder, type, bits, true); /* gcc extends it by its sign */
}

static Value convert_scalar(Lowering *lowering, Value value, const CType *from, const CType *to)
{
    Builder *builder = &lowering->builder;
    Type source = lower_type(from), target = lower_type(to);
    if (source == target)
        return value;
    if (from->kind == CTYPE_VECTOR || to->kind == CTYPE_VECTOR)
        return build_convert(builder, OP_BITCAST, target, value);
    if (source == TYPE_POINTER)
        return convert_pointer(lowering, value, target);
    if (target == TYPE_POINTER)
        return build_convert(builder, OP_BITCAST, target,
                             build_resize(builder, TYPE_I64, value, ctype_is_signed(from)));
    return convert_lanes(lowering, value, from, to);
}

RValue convert_value(Lowering *lowering, RValue value, const CType *from, const CType *to)
{
    if (to->kind == CTYPE_VOID)
        return (RValue){0};
    if (ctype_is_record(to))
        return value;
    if (ctype_underlying(to)->kind == CTYPE_BOOL && ctype_underlying(from)->kind != CTYPE_BOOL)
        return scalar_value(
            build_resize(&lowering->builder, TYPE_I8, test_value(lowering, value), false));

    const CType *from_part = from->kind == CTYPE_COMPLEX ? from->base : from;
    const CType *to_part = to->kind == CTYPE_COMPLEX ? to->base : to;
    RValue result = scalar_value(convert_scalar(lowering, value.value, from_part, to_part));
    if (to->kind == CTYPE_COMPLEX)
        result.imaginary = value.imaginary
                               ? convert_scalar(lowering, value.imaginary, from_part, to_part)
                               : integer_constant(lowering->fn, lower_type(to_part), 0);
    return result;
}

/* The built-in functions of floating point. */
#include "frontend/lower/block.h"
#include "frontend/lower/builtin/builtin.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/types.h"
#include "middle/scalar/fold/evaluate.h"

static Value infinity_like(Lowering *lowering, Value value)
{
    return real_constant(lowering->fn, type_of(lowering->fn, value), real_infinity(false));
}

static Value has_sign_bit(Lowering *lowering, Value input)
{
    uint32_t size = type_size(type_of(lowering->fn, input));
    if (size <= sizeof(uint64_t)) {
        Value bits = build_convert(&lowering->builder, OP_BITCAST, integer_of_size(size), input);
        return emit_with(lowering, OP_SLT, bits, 0);
    }
    Value infinity = emit(lowering, OP_COPYSIGN, infinity_like(lowering, input), input);
    return emit(lowering, OP_FLT, infinity, zero_like(lowering, input));
}

static Value is_finite(Lowering *lowering, Value magnitude)
{
    return emit(lowering, OP_FLT, magnitude, infinity_like(lowering, magnitude));
}

static Value is_not_tiny(Lowering *lowering, Value magnitude)
{
    Type type = type_of(lowering->fn, magnitude);
    Value least = real_constant(lowering->fn, type, real_least_normal(real_format(type)));
    return emit(lowering, OP_FLE, least, magnitude);
}

static Value sign_of_infinity(Lowering *lowering, Value input)
{
    Builder *builder = &lowering->builder;
    Value is_highest = emit(lowering, OP_FEQ, input, infinity_like(lowering, input));
    Value is_lowest =
        emit(lowering, OP_FEQ, input,
             real_constant(lowering->fn, type_of(lowering->fn, input), real_infinity(true)));
    Value positive = build_resize(builder, TYPE_I32, is_highest, false);
    return emit(lowering, OP_SUB, positive, build_resize(builder, TYPE_I32, is_lowest, false));
}

/* The arguments are the answers for NaN, infinite, normal, subnormal and zero, and the number. */
static Value classify(Lowering *lowering, const Value *arguments)
{
    enum { CLASS_COUNT = 5 };
    Value magnitude = build_unary(&lowering->builder, OP_FABS, arguments[CLASS_COUNT]);
    Value tests[CLASS_COUNT - 1];
    tests[0] = emit(lowering, OP_FUNORDERED, magnitude, magnitude);
    tests[1] = emit_with(lowering, OP_XOR, is_finite(lowering, magnitude), 1);
    tests[2] = is_not_tiny(lowering, magnitude);
    tests[3] = emit(lowering, OP_FNE, magnitude, zero_like(lowering, magnitude));
    Value result = arguments[CLASS_COUNT - 1];
    for (int i = CLASS_COUNT - 2; i >= 0; i--)
        result = build_select(&lowering->builder, tests[i], arguments[i], result);
    return result;
}

/* Gives an i1 or an int. */
static Value lower_float_test(Lowering *lowering, const Expression *call, const Value *arguments)
{
    Value first = arguments[0], last = arguments[call->call.count - 1];
    switch (call->builtin) {
    case BUILTIN_FPCLASSIFY: return classify(lowering, arguments);
    case BUILTIN_IS_FINITE:
        return is_finite(lowering, build_unary(&lowering->builder, OP_FABS, first));
    case BUILTIN_IS_INFINITE: return sign_of_infinity(lowering, first);
    case BUILTIN_IS_NORMAL: {
        Value magnitude = build_unary(&lowering->builder, OP_FABS, first);
        Value finite = is_finite(lowering, magnitude);
        return emit(lowering, OP_AND, finite, is_not_tiny(lowering, magnitude));
    }
    case BUILTIN_SIGNBIT: return has_sign_bit(lowering, first);
    case BUILTIN_IS_LESS_OR_GREATER: {
        Value is_less = emit(lowering, OP_FLT, first, last);
        return emit(lowering, OP_OR, is_less, emit(lowering, OP_FLT, last, first));
    }
    default: return emit(lowering, OP_FUNORDERED, first, last);
    }
}

/* The library is called only to set errno. */
static Value lower_square_root(Lowering *lowering, const Expression *call, Value input)
{
    Function *fn = lowering->fn;
    if (lowering->options.math_errno) {
        Block *start = lowering->builder.block, *negative = create_block(fn),
              *join = create_block(fn);
        branch_to(lowering, emit(lowering, OP_FLT, input, zero_like(lowering, input)), negative,
                  join);
        with_flags(fn, start->last, FLAG_UNLIKELY);
        start_block(lowering, negative);
        Type type = type_of(fn, input);
        build_call(&lowering->builder, simple_signature(fn->module, type, 1, &type),
                   lower_scalar(lowering, call->call.callee), &input);
        start_block(lowering, join);
    }
    return build_unary(&lowering->builder, OP_SQRT, input);
}

static Value lower_integer_power(Lowering *lowering, const CType *type, const Value *arguments)
{
    const char *name = arena_format(lowering->arena, "__powi%cf2", libgcc_letter(type));
    return build_named_call(&lowering->builder, name, lower_type(type), 2, arguments);
}

Value lower_floating_builtin(Lowering *lowering, const Expression *call, const Value *arguments)
{
    Builder *builder = &lowering->builder;
    switch (call->builtin) {
    case BUILTIN_FABS: return build_unary(builder, OP_FABS, arguments[0]);
    case BUILTIN_COPYSIGN: return emit(lowering, OP_COPYSIGN, arguments[0], arguments[1]);
    case BUILTIN_SQRT: return lower_square_root(lowering, call, arguments[0]);
    case BUILTIN_INTEGER_POWER: return lower_integer_power(lowering, call->type, arguments);
    default:
        return build_resize(builder, TYPE_I32, lower_float_test(lowering, call, arguments), false);
    }
}

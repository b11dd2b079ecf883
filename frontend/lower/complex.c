/* Complex arithmetic. A real operand is not widened, which keeps signed zeros and infinities
 * (C17 G.5). The hard cases of floating multiplication and division are left to libgcc. */
#include "frontend/lower/arithmetic.h"
#include "frontend/lower/block.h"
#include "frontend/lower/call.h"

static RValue complex_value(Value real, Value imaginary)
{
    return (RValue){.value = real, .imaginary = imaginary};
}

/* Calls __muldc3 or one of its kin. */
static RValue call_helper(Lowering *lowering, const char *operation, const CType *type, RValue left,
                          RValue right)
{
    const CType *part = type->base;
    const char *name = arena_format(lowering->arena, "__%s%cc3", operation, libgcc_letter(part));
    const CType *types[] = {part, part, part, part};
    const Value arguments[] = {left.value, left.imaginary, right.value, right.imaginary};
    CallShape shape = {.result = type, .types = types, .count = COUNT_OF(types)};
    return call_library(lowering, name, shape, arguments);
}

/* a * b plus or minus c * d. */
static Value combine_products(Lowering *lowering, const CType *type, Value a, Value b,
                              Operator operation, Value c, Value d)
{
    Value first = apply_real_operator(lowering, OPERATOR_MULTIPLY, type, a, b);
    Value second = apply_real_operator(lowering, OPERATOR_MULTIPLY, type, c, d);
    return apply_real_operator(lowering, operation, type, first, second);
}

static RValue multiply_plainly(Lowering *lowering, const CType *part, RValue left, RValue right)
{
    Value real = combine_products(lowering, part, left.value, right.value, OPERATOR_SUBTRACT,
                                  left.imaginary, right.imaginary);
    return complex_value(real, combine_products(lowering, part, left.value, right.imaginary,
                                                OPERATOR_ADD, left.imaginary, right.value));
}

static bool needs_care(const Lowering *lowering, const CType *type)
{
    return ctype_is_floating(type->base) && !lowering->options.fast_math;
}

static RValue multiply(Lowering *lowering, const CType *type, RValue left, RValue right)
{
    RValue product = multiply_plainly(lowering, type->base, left, right);
    if (!needs_care(lowering, type))
        return product;

    /* A NaN may stand for an infinity that the plain formula lost. */
    Function *fn = lowering->fn;
    Block *start = lowering->builder.block;
    Block *plain = create_block(fn), *careful = create_block(fn), *join = create_block(fn);
    branch_to(lowering, emit(lowering, OP_FUNORDERED, product.value, product.imaginary), careful,
              plain);
    with_flags(fn, start->last, FLAG_UNLIKELY);
    RValue result = {0};
    start_block(lowering, careful);
    jump_with_value(lowering, join, &result, call_helper(lowering, "mul", type, left, right));
    start_block(lowering, plain);
    jump_with_value(lowering, join, &result, product);
    start_block(lowering, join);
    return result;
}

static RValue apply_to_parts(Lowering *lowering, Operator operation, const CType *part, RValue left,
                             Value right)
{
    Value real = apply_real_operator(lowering, operation, part, left.value, right);
    return complex_value(real,
                         apply_real_operator(lowering, operation, part, left.imaginary, right));
}

static RValue divide(Lowering *lowering, const CType *type, RValue left, RValue right)
{
    const CType *part = type->base;
    if (!left.imaginary)
        left.imaginary = integer_constant(lowering->fn, lower_type(part), 0);
    if (needs_care(lowering, type))
        return call_helper(lowering, "div", type, left, right);
    RValue conjugate = complex_value(right.value, negate_value(lowering, part, right.imaginary));
    Value norm = combine_products(lowering, part, right.value, right.value, OPERATOR_ADD,
                                  right.imaginary, right.imaginary);
    return apply_to_parts(lowering, OPERATOR_DIVIDE, part,
                          multiply_plainly(lowering, part, left, conjugate), norm);
}

static RValue add_or_subtract(Lowering *lowering, Operator operation, const CType *part,
                              RValue left, RValue right)
{
    Value real = apply_real_operator(lowering, operation, part, left.value, right.value);
    if (!right.imaginary)
        return complex_value(real, left.imaginary);
    if (left.imaginary)
        return complex_value(
            real, apply_real_operator(lowering, operation, part, left.imaginary, right.imaginary));
    bool is_sum = operation == OPERATOR_ADD;
    return complex_value(real,
                         is_sum ? right.imaginary : negate_value(lowering, part, right.imaginary));
}

RValue apply_complex_operator(Lowering *lowering, Operator operation, const CType *type,
                              RValue left, RValue right)
{
    if (is_additive(operation))
        return add_or_subtract(lowering, operation, type->base, left, right);
    if (operation == OPERATOR_MULTIPLY && !left.imaginary)
        SWAP(left, right);
    if (!right.imaginary)
        return apply_to_parts(lowering, operation, type->base, left, right.value);
    return operation == OPERATOR_MULTIPLY ? multiply(lowering, type, left, right)
                                          : divide(lowering, type, left, right);
}

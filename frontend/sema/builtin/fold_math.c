/* The built-in functions of floating point, for constant arguments. A result is given only if it
 * is exact or correctly rounded, and the library would not set errno. */
#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/builtin/fold.h"
#include "frontend/sema/expression/call.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/scope.h"
#include "frontend/tree/constant.h"

#include <stdlib.h>

static bool evaluate_real(const Expression *expression, Real *result)
{
    ConstantValue value;
    if (!evaluate_constant(expression, &value) || value.kind != CONSTANT_REAL)
        return false;
    *result = value.real;
    return true;
}

static Expression *real_result(Sema *sema, const Expression *call, Real value)
{
    return real_node(sema, call->type, value, range_of(call));
}

/* ---- Signs and classes ---- */

static Expression *fold_sign_or_class(Sema *sema, Expression *call)
{
    uint32_t last = call->call.count - 1;
    const Expression *subject =
        call->call.arguments[call->builtin == BUILTIN_FPCLASSIFY ? last : 0];
    Real first, second;
    if (call->has_side_effects || !evaluate_real(subject, &first) ||
        !evaluate_real(call->call.arguments[last], &second))
        return call;
    bool is_normal = real_is_normal(subject->type->format, first);
    RealOrder order = real_compare(first, second);
    switch (call->builtin) {
    case BUILTIN_FABS:
    case BUILTIN_COPYSIGN:
        first.is_negative = call->builtin == BUILTIN_COPYSIGN && second.is_negative;
        return real_result(sema, call, first);
    case BUILTIN_FPCLASSIFY: {
        static const int position[] = {
            [REAL_NAN] = 0, [REAL_INFINITE] = 1, [REAL_FINITE] = 3, [REAL_ZERO] = 4};
        return call->call.arguments[position[first.kind] - is_normal];
    }
    case BUILTIN_IS_FINITE: return integer_result(sema, call, first.kind < REAL_INFINITE);
    case BUILTIN_IS_INFINITE:
        return integer_result(sema, call,
                              first.kind != REAL_INFINITE ? 0
                              : first.is_negative         ? -1
                                                          : 1);
    case BUILTIN_IS_NORMAL: return integer_result(sema, call, is_normal);
    case BUILTIN_SIGNBIT: return integer_result(sema, call, first.is_negative);
    case BUILTIN_IS_LESS_OR_GREATER:
        return integer_result(sema, call, order == REAL_LESS || order == REAL_GREATER);
    default: return integer_result(sema, call, order == REAL_UNORDERED);
    }
}

static Expression *fold_nan(Sema *sema, Expression *call)
{
    const char *payload = constant_text(call->call.arguments[0]);
    if (!payload)
        return as_library_call(call);
    Real nan =
        real_nan(call->type->format, call->builtin == BUILTIN_NAN, strtoull(payload, NULL, 0));
    return real_result(sema, call, nan);
}

/* ---- Functions of the library ---- */

static Real magnitude(Real value)
{
    value.is_negative = false;
    return value;
}

/* `builtin` is ceil, floor, round or trunc. */
static Real round_to_integer(Builtin builtin, RealFormat format, Real value)
{
    Real whole = real_truncate(value), unit = real_from_integer(format, 1, false);
    Real fraction = magnitude(real_subtract(format, value, whole));
    if (fraction.kind != REAL_FINITE)
        return value;
    bool moves_from_zero = builtin == BUILTIN_ROUND
                               ? fraction.exponent == -1 /* a half or more */
                               : builtin == (value.is_negative ? BUILTIN_FLOOR : BUILTIN_CEIL);
    unit.is_negative = value.is_negative;
    return moves_from_zero ? real_add(format, whole, unit) : whole;
}

/* From the highest bit that is set to the lowest. */
static int significant_bits(Real value)
{
    int count = 0;
    for (Uint128 bits = value.significand; bits; bits <<= 1)
        count++;
    return count;
}

/* For an integer exponent, as long as the widest format holds each product exactly. */
static bool compute_power(RealFormat format, Real base, Real exponent, Real *result)
{
    enum { WIDEST_PRECISION = 113, COUNT_BITS = 11 };
    Uint128 count;
    if (real_compare(exponent, real_truncate(exponent)) != REAL_EQUAL ||
        !real_to_integer(magnitude(exponent), COUNT_BITS, false, &count))
        return false;
    Real one = real_from_integer(format, 1, false), power = one;
    for (; count > 0; count--) {
        if (significant_bits(power) + significant_bits(base) > WIDEST_PRECISION)
            return false;
        power = real_multiply(REAL_BINARY128, power, base);
        if (!real_is_normal(REAL_BINARY128, power))
            return false;
    }
    *result = exponent.is_negative ? real_divide(format, one, power) : real_convert(format, power);
    return real_is_normal(format, *result);
}

/* False if the call must be left to run time. */
static bool compute_function(const Expression *call, Real *result)
{
    RealFormat format = call->type->format;
    Real first, last;
    if (!evaluate_real(call->call.arguments[0], &first) ||
        !evaluate_real(call->call.arguments[call->call.count - 1], &last))
        return false;
    RealOrder order = real_compare(first, last);
    if (order == REAL_UNORDERED)
        return false;
    switch (call->builtin) {
    case BUILTIN_POW: return compute_power(format, first, last, result);
    case BUILTIN_SQRT: *result = real_square_root(format, first); return result->kind != REAL_NAN;
    case BUILTIN_FMAX:
    case BUILTIN_FMIN: {
        bool is_first_lower = order == REAL_LESS || (order == REAL_EQUAL && first.is_negative);
        *result = is_first_lower == (call->builtin == BUILTIN_FMIN) ? first : last;
        return true;
    }
    default: *result = round_to_integer(call->builtin, format, first); return true;
    }
}

static bool is_program_function(Sema *sema, const Name *name)
{
    const Declaration *known = meanings_of(sema, name)->linked;
    return known && (known->is_defined || known->storage != STORAGE_EXTERNAL ||
                     known == sema->function.definition.declaration);
}

/* A float rounds to a float, so floor(x) can be the library's floorf(x). */
static Expression *narrow_rounding(Sema *sema, Expression *call)
{
    Expression *wide = call->call.arguments[0];
    if (!sema->options->is_optimizing || !is_inside_function(sema) ||
        call->type->kind != CTYPE_DOUBLE || wide->kind != EXPRESSION_CONVERT ||
        wide->operand->type->kind != CTYPE_FLOAT)
        return as_library_call(call);
    const Declaration *function = called_function(call->call.callee);
    const char *name = (function->assembly_name ? function->assembly_name : function->name)->text;
    name = arena_format(sema->tree, "__builtin_%sf", name);
    Declaration *narrow =
        declare_builtin(sema, intern_string(&sema->context->names, name), call->location);
    if (!narrow || is_program_function(sema, narrow->assembly_name))
        return as_library_call(call);
    Expression *result = check_ordinary_call(sema, name_node(sema, narrow, range_of(call)),
                                             &(ExpressionList){&wide->operand, 1, 1}, call->end);
    return convert_to(sema, result, call->type);
}

static Expression *fold_function(Sema *sema, Expression *call)
{
    Real result;
    if (compute_function(call, &result))
        return real_result(sema, call, result);
    if (call->builtin >= BUILTIN_CEIL && call->builtin <= BUILTIN_TRUNC)
        return narrow_rounding(sema, call);
    if (call->builtin != BUILTIN_SQRT || call->type->kind > CTYPE_DOUBLE)
        return as_library_call(call);
    call->has_side_effects = sema->options->math_errno || call->call.arguments[0]->has_side_effects;
    return call;
}

Expression *fold_math(Sema *sema, Expression *call)
{
    switch (call->builtin) {
    case BUILTIN_INFINITY: return real_result(sema, call, real_infinity(false));
    case BUILTIN_NAN:
    case BUILTIN_SIGNALING_NAN: return fold_nan(sema, call);
    case BUILTIN_FABS ... BUILTIN_IS_UNORDERED: return fold_sign_or_class(sema, call);
    case BUILTIN_CEIL ... BUILTIN_POW:
    case BUILTIN_SQRT: return fold_function(sema, call);
    default: return call;
    }
}

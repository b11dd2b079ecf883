/* Arithmetic on constants. Each operation returns false if its result is no constant. Results may
 * overwrite operands. */
#pragma once

#include "frontend/tree/constant.h"

/* Reduces `value` to the width of an integer or pointer `type`, or to `width` bits, and extends it
 * again as the type's signedness says. */
Uint128 wrap_integer(const CType *type, Uint128 value);
Uint128 wrap_to_width(const CType *type, unsigned width, Uint128 value);

ConstantValue integer_value(const CType *type, Uint128 value);
ConstantValue floating_value(Real value);
ConstantValue zero_value(const CType *type);

/* False also for the address of a weak symbol, which may be null. */
bool constant_truth(const ConstantValue *value, bool *result);

/* In place, between real or pointer types. */
bool convert_constant(const CType *from, const CType *to, ConstantValue *value);
bool negate_constant(const CType *type, ConstantValue *value);
bool complement_constant(const CType *type, ConstantValue *value);

/* For the operators that are no comparisons. */
bool combine_constants(Operator operation, const CType *type, const ConstantValue *left,
                       const ConstantValue *right, ConstantValue *result);

/* In complex.c. Part `index` of the product or quotient of two numbers whose parts have `type`. */
bool combine_complex_constants(Operator operation, const CType *type, const ConstantValue left[2],
                               const ConstantValue right[2], unsigned index, ConstantValue *result);

/* `type` is that of the operands. */
bool compare_constants(Operator operation, const CType *type, const ConstantValue *left,
                       const ConstantValue *right, bool *result);

/* `constant` is an EXPRESSION_INTEGER. */
static inline bool is_negative_constant(const Expression *constant)
{
    return ctype_is_signed(constant->type) && (Int128)constant->integer < 0;
}

/* Whether the value of an EXPRESSION_INTEGER is also one of the integer `type`. */
bool constant_fits(const Expression *constant, const CType *type);

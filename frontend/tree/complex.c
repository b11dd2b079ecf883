/* Products and quotients of complex constants, with the infinities that libgcc gives at run time.
 */
#include "frontend/tree/arithmetic.h"

/* a * b `operation` c * d */
static bool combine_products(const CType *type, const ConstantValue *a, const ConstantValue *b,
                             Operator operation, const ConstantValue *c, const ConstantValue *d,
                             ConstantValue *result)
{
    ConstantValue first, second;
    return combine_constants(OPERATOR_MULTIPLY, type, a, b, &first) &&
           combine_constants(OPERATOR_MULTIPLY, type, c, d, &second) &&
           combine_constants(operation, type, &first, &second, result);
}

/* By the schoolbook formulas. */
static bool combine_complex_plainly(Operator operation, const CType *type,
                                    const ConstantValue left[2], const ConstantValue right[2],
                                    unsigned index, ConstantValue *result)
{
    bool is_product = operation == OPERATOR_MULTIPLY;
    Operator sign = is_product == (index == 0) ? OPERATOR_SUBTRACT : OPERATOR_ADD;
    if (!combine_products(type, &left[index], &right[0], sign, &left[!index], &right[1], result))
        return false;
    ConstantValue norm;
    return is_product || (combine_products(type, &right[0], &right[0], OPERATOR_ADD, &right[1],
                                           &right[1], &norm) &&
                          combine_constants(OPERATOR_DIVIDE, type, result, &norm, result));
}

/* Copies a floating complex number; an infinite one as its direction, with parts of size 0 or 1.
 * Returns whether it is infinite. */
static bool tame_infinity(const ConstantValue number[2], ConstantValue tamed[2])
{
    bool is_infinite = number[0].real.kind == REAL_INFINITE || number[1].real.kind == REAL_INFINITE;
    for (int i = 0; i < 2; i++) {
        Real unit = real_from_integer(REAL_BINARY128, number[i].real.kind == REAL_INFINITE, false);
        unit.is_negative = number[i].real.is_negative;
        tamed[i] = is_infinite ? floating_value(unit) : number[i];
    }
    return is_infinite;
}

/* Where the plain formulas give NaN for both parts, an infinity or a zero may be right (C17 G.5.1).
 */
static Real recover_complex_part(Operator operation, const CType *type, const ConstantValue left[2],
                                 const ConstantValue right[2], unsigned index)
{
    bool is_quotient = operation == OPERATOR_DIVIDE;
    if (is_quotient && right[0].real.kind == REAL_ZERO && right[1].real.kind == REAL_ZERO)
        return real_divide(type->format, left[index].real, right[0].real);
    ConstantValue tamed_left[2], tamed_right[2], part = {0};
    bool is_left_infinite = tame_infinity(left, tamed_left);
    bool is_right_infinite = tame_infinity(right, tamed_right);
    combine_complex_plainly(operation, type, tamed_left, tamed_right, index, &part);
    if (is_left_infinite)
        part.real = real_multiply(type->format, part.real, real_infinity(false));
    if (!is_right_infinite)
        return part.real;
    return is_quotient ? real_divide(type->format, part.real, real_infinity(false))
                       : real_multiply(type->format, part.real, real_infinity(false));
}

bool combine_complex_constants(Operator operation, const CType *type, const ConstantValue left[2],
                               const ConstantValue right[2], unsigned index, ConstantValue *result)
{
    /* The widest format keeps the intermediate products in range and nearly exact. */
    CType wide = *type;
    wide.format = REAL_BINARY128;
    ConstantValue other;
    if (!combine_complex_plainly(operation, &wide, left, right, index, result) ||
        !combine_complex_plainly(operation, &wide, left, right, !index, &other))
        return false;
    if (ctype_is_floating(type) && result->real.kind == REAL_NAN && other.real.kind == REAL_NAN)
        result->real = recover_complex_part(operation, &wide, left, right, index);
    return convert_constant(&wide, type, result);
}

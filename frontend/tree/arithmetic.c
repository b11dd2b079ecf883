/* Arithmetic on constants: integers of up to 128 bits, the target's floating point, and addresses
 * with offsets. */
#include "frontend/tree/arithmetic.h"

enum { ADDRESS_SIZE = 8 };

Uint128 wrap_to_width(const CType *type, unsigned width, Uint128 value)
{
    unsigned spare = 128 - width;
    return ctype_is_signed(type) ? (Uint128)((Int128)(value << spare) >> spare)
                                 : value << spare >> spare;
}

Uint128 wrap_integer(const CType *type, Uint128 value)
{
    return wrap_to_width(type, 8 * ctype_size(type), value);
}

bool constant_fits(const Expression *constant, const CType *type)
{
    Uint128 value = constant->integer;
    if (ctype_underlying(type)->kind == CTYPE_BOOL)
        return value <= 1;
    return wrap_integer(type, value) == value &&
           is_negative_constant(constant) == (ctype_is_signed(type) && (Int128)value < 0);
}

ConstantValue integer_value(const CType *type, Uint128 value)
{
    return (ConstantValue){.kind = CONSTANT_INTEGER, .integer = wrap_integer(type, value)};
}

ConstantValue floating_value(Real value)
{
    return (ConstantValue){.kind = CONSTANT_REAL, .real = value};
}

ConstantValue zero_value(const CType *type)
{
    return (ConstantValue){.kind = ctype_is_floating(type) ? CONSTANT_REAL : CONSTANT_INTEGER};
}

static bool names_object(const Expression *base)
{
    return base->kind == EXPRESSION_NAME || base->kind == EXPRESSION_COMPOUND_LITERAL;
}

static bool may_be_null(const Expression *base)
{
    return names_object(base) &&
           base->declaration->attributes & (ATTRIBUTE_WEAK | ATTRIBUTE_WEAKREF);
}

static bool have_same_base(const ConstantValue *left, const ConstantValue *right)
{
    if (left->kind != CONSTANT_ADDRESS || right->kind != CONSTANT_ADDRESS)
        return false;
    if (names_object(left->base) && names_object(right->base))
        return left->base->declaration == right->base->declaration;
    if (left->base->kind != EXPRESSION_STRING || right->base->kind != EXPRESSION_STRING)
        return left->base == right->base;
    return left->base->string.size == right->base->string.size &&
           !memcmp(left->base->string.bytes, right->base->string.bytes, left->base->string.size);
}

bool constant_truth(const ConstantValue *value, bool *result)
{
    switch (value->kind) {
    case CONSTANT_INTEGER: *result = value->integer != 0; return true;
    case CONSTANT_REAL: *result = value->real.kind != REAL_ZERO; return true;
    case CONSTANT_ADDRESS: *result = true; return !may_be_null(value->base);
    default: return false;
    }
}

bool convert_constant(const CType *from, const CType *to, ConstantValue *value)
{
    if (value->kind == CONSTANT_ADDRESS)
        return !ctype_is_floating(to) && ctype_size(to) == ADDRESS_SIZE;
    if (value->kind == CONSTANT_LABEL_DIFFERENCE)
        return ctype_is_integer(to) && ctype_size(to) <= ctype_size(from);
    if (ctype_is_floating(to)) {
        *value = floating_value(
            value->kind == CONSTANT_REAL
                ? real_convert(to->format, value->real)
                : real_from_integer(to->format, value->integer, ctype_is_signed(from)));
        return true;
    }
    Uint128 integer = value->integer;
    if (value->kind == CONSTANT_REAL) /* out of range, it saturates as gcc's does */
        real_to_integer(value->real, 8 * ctype_size(to), ctype_is_signed(to), &integer);
    else if (from->kind == CTYPE_POINTER)
        integer = (int64_t)integer;
    *value = integer_value(to, integer);
    return true;
}

bool negate_constant(const CType *type, ConstantValue *value)
{
    if (value->kind == CONSTANT_REAL)
        value->real = real_negate(value->real);
    else
        value->integer = wrap_integer(type, -value->integer);
    return is_number(value);
}

bool complement_constant(const CType *type, ConstantValue *value)
{
    value->integer = wrap_integer(type, ~value->integer);
    return value->kind == CONSTANT_INTEGER;
}

static Uint128 divide_integers(Operator operation, bool is_signed, Uint128 left, Uint128 right)
{
    bool wants_quotient = operation == OPERATOR_DIVIDE;
    if (!is_signed)
        return wants_quotient ? left / right : left % right;
    if ((Int128)right == -1) /* the one division that can overflow */
        return wants_quotient ? -left : 0;
    return wants_quotient ? (Int128)left / (Int128)right : (Int128)left % (Int128)right;
}

static bool combine_integers(Operator operation, const CType *type, Uint128 left, Uint128 right,
                             Uint128 *result)
{
    bool is_signed = ctype_is_signed(type), shifts_out = right >= 8 * ctype_size(type);
    switch (operation) {
    case OPERATOR_ADD: *result = left + right; return true;
    case OPERATOR_SUBTRACT: *result = left - right; return true;
    case OPERATOR_MULTIPLY: *result = left * right; return true;
    case OPERATOR_AND: *result = left & right; return true;
    case OPERATOR_OR: *result = left | right; return true;
    case OPERATOR_XOR: *result = left ^ right; return true;
    case OPERATOR_SHIFT_LEFT: *result = shifts_out ? 0 : left << right; return (Int128)right >= 0;
    case OPERATOR_SHIFT_RIGHT:
        if (is_signed)
            *result = (Int128)left >> (shifts_out ? 127 : right);
        else
            *result = shifts_out ? 0 : left >> right;
        return (Int128)right >= 0;
    default:
        *result = right ? divide_integers(operation, is_signed, left, right) : 0;
        return right != 0;
    }
}

static Real combine_reals(Operator operation, RealFormat format, Real left, Real right)
{
    switch (operation) {
    case OPERATOR_ADD: return real_add(format, left, right);
    case OPERATOR_SUBTRACT: return real_subtract(format, left, right);
    case OPERATOR_MULTIPLY: return real_multiply(format, left, right);
    default: return real_divide(format, left, right);
    }
}

/* At least one operand is symbolic. */
static bool combine_addresses(Operator operation, const CType *type, ConstantValue left,
                              ConstantValue right, ConstantValue *result)
{
    if (operation == OPERATOR_ADD && left.kind == CONSTANT_INTEGER)
        SWAP(left, right);
    if (!is_additive(operation))
        return false;
    *result = left;
    result->integer = (int64_t)(operation == OPERATOR_ADD ? left.integer + right.integer
                                                          : left.integer - right.integer);
    if (right.kind == CONSTANT_INTEGER)
        return true;
    if (operation == OPERATOR_ADD || left.kind != CONSTANT_ADDRESS ||
        right.kind != CONSTANT_ADDRESS)
        return false;
    if (have_same_base(&left, &right)) {
        *result = integer_value(type, result->integer);
        return true;
    }
    result->kind = CONSTANT_LABEL_DIFFERENCE;
    result->subtracted = right.base;
    return left.base->kind == EXPRESSION_LABEL_ADDRESS &&
           right.base->kind == EXPRESSION_LABEL_ADDRESS;
}

bool combine_constants(Operator operation, const CType *type, const ConstantValue *left,
                       const ConstantValue *right, ConstantValue *result)
{
    if (left->kind == CONSTANT_REAL) {
        *result = floating_value(combine_reals(operation, type->format, left->real, right->real));
        return true;
    }
    if (left->kind != CONSTANT_INTEGER || right->kind != CONSTANT_INTEGER)
        return combine_addresses(operation, type, *left, *right, result);
    Uint128 value;
    if (!combine_integers(operation, type, left->integer, right->integer, &value))
        return false;
    *result = integer_value(type, value);
    return true;
}

/* False if only the linker knows the order. */
static bool order_constants(const CType *type, const ConstantValue *left,
                            const ConstantValue *right, RealOrder *order)
{
    if (left->kind == CONSTANT_REAL) {
        *order = real_compare(left->real, right->real);
        return true;
    }
    bool are_offsets = have_same_base(left, right);
    if (are_offsets || (left->kind == CONSTANT_INTEGER && right->kind == CONSTANT_INTEGER)) {
        bool is_less = are_offsets || ctype_is_signed(type)
                           ? (Int128)left->integer < (Int128)right->integer
                           : left->integer < right->integer;
        *order = left->integer == right->integer ? REAL_EQUAL : is_less ? REAL_LESS : REAL_GREATER;
        return true;
    }
    /* No object is at address zero. */
    const ConstantValue *address = left->kind == CONSTANT_ADDRESS ? left : right;
    const ConstantValue *other = address == left ? right : left;
    *order = address == left ? REAL_GREATER : REAL_LESS;
    return address->kind == CONSTANT_ADDRESS && !may_be_null(address->base) &&
           other->kind == CONSTANT_INTEGER && other->integer == 0;
}

/* Whether the address is inside an object or function that can have no other name. */
static bool is_in_own_object(const ConstantValue *address)
{
    if (address->kind != CONSTANT_ADDRESS || !names_object(address->base))
        return false;
    const Declaration *object = address->base->declaration;
    return object->is_defined && !object->arguments->alias && !object->assembly_name &&
           !may_be_null(address->base) && address->integer < ctype_size(object->type);
}

/* Whether the value is an address that has been moved far enough to be negative as an integer. */
static bool may_have_changed_sign(const CType *type, const ConstantValue *value)
{
    enum { LOWEST_ADDRESS = 4096 };
    int64_t offset = value->integer;
    return value->kind == CONSTANT_ADDRESS && ctype_is_signed(type) &&
           (offset <= -LOWEST_ADDRESS || offset > INT64_MAX / 2);
}

bool compare_constants(Operator operation, const CType *type, const ConstantValue *left,
                       const ConstantValue *right, bool *result)
{
    static const uint8_t true_orders[] = {
        [OPERATOR_EQUAL] = 1 << REAL_EQUAL,
        [OPERATOR_NOT_EQUAL] = 1 << REAL_LESS | 1 << REAL_GREATER | 1 << REAL_UNORDERED,
        [OPERATOR_LESS] = 1 << REAL_LESS,
        [OPERATOR_LESS_EQUAL] = 1 << REAL_LESS | 1 << REAL_EQUAL,
        [OPERATOR_GREATER] = 1 << REAL_GREATER,
        [OPERATOR_GREATER_EQUAL] = 1 << REAL_GREATER | 1 << REAL_EQUAL,
    };
    if (!is_equality(operation) && !have_same_base(left, right) &&
        (may_have_changed_sign(type, left) || may_have_changed_sign(type, right)))
        return false;
    RealOrder order;
    if (!order_constants(type, left, right, &order)) {
        if (!is_equality(operation) || !is_in_own_object(left) || !is_in_own_object(right))
            return false;
        order = REAL_UNORDERED;
    }
    *result = true_orders[operation] >> order & 1;
    return true;
}

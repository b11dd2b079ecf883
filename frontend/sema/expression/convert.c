/* The implicit conversions (C17 6.3), and the checks on what a value is used for. */
#include "frontend/sema/expression/convert.h"

#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/warning.h"
#include "frontend/tree/constant.h"

enum { INT_BITS = 32 };

static Expression *implicit_node(Sema *sema, ExpressionKind kind, const CType *type,
                                 Expression *operand)
{
    Expression *expression = unary_node(sema, kind, type, operand);
    expression->is_implicit = true;
    expression->is_parenthesized = operand->is_parenthesized;
    return expression;
}

Expression *value_of(Sema *sema, Expression *expression)
{
    if (!is_designator(expression))
        return expression;
    const CType *type = expression->type;
    if (type->kind == CTYPE_ARRAY || type->kind == CTYPE_FUNCTION) {
        check_addressable(sema, expression);
        return implicit_node(sema, EXPRESSION_ADDRESS, decayed_type(sema, type), expression);
    }
    if (type->kind == CTYPE_VOID) {
        Expression *address =
            implicit_node(sema, EXPRESSION_ADDRESS, pointer_type(sema, type), expression);
        return implicit_node(sema, EXPRESSION_CONVERT, basic_type(sema, CTYPE_VOID), address);
    }
    if (type->kind == CTYPE_ERROR || !ctype_is_complete(type))
        return reject(sema, expression, "use of incomplete type %s", quoted_type(sema, type));
    Expression *load =
        implicit_node(sema, EXPRESSION_LOAD, unqualified_type(sema, type), expression);
    load->has_side_effects |= (type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)) != 0;
    bool is_constexpr =
        expression->kind == EXPRESSION_NAME && expression->declaration->is_constexpr;
    return is_constexpr ? fold(load) : load;
}

/* The same in all but name. */
static bool is_same_representation(const CType *from, const CType *to)
{
    if (from->kind != to->kind)
        return false;
    if (from->kind == CTYPE_POINTER)
        return from->base == to->base;
    return unqualified_types_are_compatible(from, to);
}

Expression *wrap_to_precision(Sema *sema, Expression *value)
{
    const CType *type = value->type;
    if (!type->precision || !type->is_unsigned)
        return type->precision && value->depth <= 1 ? fold(value) : value;
    Expression *mask =
        integer_node(sema, type, ((Uint128)1 << type->precision) - 1, range_of(value));
    Expression *result = binary_node(sema, EXPRESSION_ARITHMETIC, type, value, mask);
    result->operation = OPERATOR_AND;
    result->is_implicit = result->is_parenthesized = true;
    return value->depth > 1 ? result : fold(result);
}

/* As in gcc, a bit-field wider than int computes in a type of its own width. */
static Expression *promote_wide_field(Sema *sema, Expression *value, const Member *field)
{
    const CType *declared = ctype_underlying(value->type);
    if (field->bit_width == 8 * declared->size)
        return convert_to(sema, value, declared);
    CType *type = copy_type(sema, declared);
    type->precision = field->bit_width;
    return implicit_node(sema, EXPRESSION_CONVERT, type, value);
}

Expression *convert_to(Sema *sema, Expression *expression, const CType *type)
{
    expression = value_of(sema, expression);
    type = unqualified_type(sema, type);
    if (expression->type == type)
        return expression;
    if (type->precision && ctype_is_integer(expression->type)) {
        Expression *conversion = implicit_node(sema, EXPRESSION_CONVERT, type, expression);
        return wrap_to_precision(sema, conversion);
    }
    if (is_same_representation(expression->type, type))
        return expression;
    if (is_erroneous(expression) || type->kind == CTYPE_ERROR)
        return error_node(sema, range_of(expression));
    Expression *conversion = implicit_node(sema, EXPRESSION_CONVERT, type, expression);
    ConstantValue value;
    bool is_constant =
        expression->kind == EXPRESSION_INTEGER || expression->kind == EXPRESSION_REAL;
    if (is_constant && ctype_is_floating(type) && evaluate_constant(conversion, &value))
        return real_node(sema, type, value.real, range_of(expression));
    return is_constant ? fold(conversion) : conversion;
}

Expression *promote(Sema *sema, Expression *expression)
{
    expression = value_of(sema, expression);
    const CType *type = expression->type;
    if (!ctype_is_integer(type))
        return expression;
    const Member *field = bit_field_of(expression);
    if (!field)
        return convert_to(sema, expression, promoted_type(sema, type));
    if (field->bit_width > INT_BITS)
        return promote_wide_field(sema, expression, field);
    bool fits_int = field->bit_width < INT_BITS || ctype_is_signed(type);
    return convert_to(sema, expression,
                      basic_type(sema, fits_int ? CTYPE_INT : CTYPE_UNSIGNED_INT));
}

Expression *promote_argument(Sema *sema, Expression *expression)
{
    expression = promote(sema, expression);
    return convert_to(sema, expression, promoted_argument_type(sema, expression->type));
}

bool is_null_pointer_constant(const Expression *value)
{
    const CType *type = value->type;
    if (type->kind == CTYPE_NULLPTR)
        return true;
    return value->kind == EXPRESSION_INTEGER && value->integer == 0 &&
           (ctype_is_integer(type) || (type->base->kind == CTYPE_VOID && !type->base->qualifiers));
}

/* ---- Uses of a value ---- */

Expression *check_condition(Sema *sema, Expression *expression)
{
    Expression *value = value_of(sema, expression);
    if (!ctype_is_scalar(value->type))
        return reject(sema, value,
                      "a condition must be a number or a pointer, but this has type %s",
                      quoted_type(sema, value->type));
    warn_about_condition(sema, value);
    return value;
}

Expression *check_discarded(Sema *sema, Expression *expression)
{
    Expression *value = value_of(sema, expression);
    if (value->kind == EXPRESSION_ASSIGN && value->left->kind == EXPRESSION_NAME)
        value->left->declaration->read_count--;
    warn_about_discarded_value(sema, value);
    return value;
}

Expression *check_integer_constant(Sema *sema, Expression *expression, const char *what)
{
    Expression *value = value_of(sema, expression);
    if (!ctype_is_integer(value->type))
        return reject(sema, value, "%s must be an integer, but this has type %s", what,
                      quoted_type(sema, value->type));
    Uint128 number;
    if (!evaluate_required_integer(value, &number))
        return reject(sema, value, "%s must be an integer constant expression", what);
    return value->kind == EXPRESSION_INTEGER
               ? value
               : integer_node(sema, value->type, number, range_of(value));
}

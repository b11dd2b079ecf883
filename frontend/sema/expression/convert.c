/* Conversions: the implicit ones (C17 6.3), those as if by assignment, and casts. */
#include "frontend/sema/expression/convert.h"

#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/initializer/initializer.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/constraint.h"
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

/* ---- As if by assignment ---- */

typedef struct Conversion {
    Expression *value;
    const CType *type;
    Purpose purpose;
} Conversion;

static const char *describe(Sema *sema, const Conversion *conversion)
{
    const char *from = quoted_type(sema, conversion->value->type);
    const char *to = quoted_type(sema, conversion->type);
    Arena *arena = &sema->temporary;
    const Declaration *function = conversion->purpose.function;
    switch (conversion->purpose.kind) {
    case FOR_ASSIGNMENT: return arena_format(arena, "assigning to %s from %s", to, from);
    case FOR_INITIALIZER: return arena_format(arena, "initializing %s with %s", to, from);
    case FOR_RETURN:
        return arena_format(arena, "returning %s from a function of type %s", from, to);
    default:
        return arena_format(arena, "passing %s as argument %u%s, which has type %s", from,
                            conversion->purpose.position,
                            function ? arena_format(arena, " of '%s'", function->name->text) : "",
                            to);
    }
}

/* The slip that most likely lies behind a mismatch, as the end of a message. */
static const char *advice(const Conversion *conversion)
{
    const Expression *value = conversion->value;
    const CType *from = value->type, *to = conversion->type;
    if (from->kind == CTYPE_VOID && value->kind == EXPRESSION_CALL)
        return "; the function returns nothing";
    if (to->kind == CTYPE_CHAR && value->kind == EXPRESSION_ADDRESS &&
        value->operand->kind == EXPRESSION_STRING)
        return "; a character is written in single quotes";
    if (value->kind == EXPRESSION_ADDRESS && value->operand->type->kind == CTYPE_FUNCTION &&
        unqualified_types_are_compatible(from->base->base, to))
        return "; call the function with '()'";
    if (to->kind == CTYPE_POINTER && value->kind == EXPRESSION_LOAD &&
        unqualified_types_are_compatible(to->base, from))
        return "; take the address with '&'";
    if (from->kind != CTYPE_POINTER || !unqualified_types_are_compatible(from->base, to))
        return "";
    bool has_ampersand = value->kind == EXPRESSION_ADDRESS && !value->is_implicit;
    return has_ampersand ? "; remove the '&'" : "; dereference it with '*'";
}

static void warn_about(Sema *sema, const Conversion *conversion, Warning warning, const char *what)
{
    highlight(sema->context, range_of(conversion->value));
    warning_at(sema->context, warning, conversion->value->begin, "%s when %s%s", what,
               describe(sema, conversion), advice(conversion));
    note_declaration(sema, conversion->purpose.function);
}

static bool differ_only_in_sign(const CType *first, const CType *second)
{
    return ctype_is_integer(first) && kind_without_sign(first) == kind_without_sign(second);
}

static void check_pointer_conversion(Sema *sema, const Conversion *conversion)
{
    const CType *from = conversion->value->type->base, *to = conversion->type->base;
    bool has_void = from->kind == CTYPE_VOID || to->kind == CTYPE_VOID;
    if (!has_void && !unqualified_types_are_compatible(from, to)) {
        if (differ_only_in_sign(from, to))
            warn_about(sema, conversion, WARNING_POINTER_SIGN, "pointer targets differ in sign");
        else
            warn_about(sema, conversion, WARNING_INCOMPATIBLE_POINTER_TYPES,
                       "incompatible pointer types");
    } else if (from->qualifiers & ~to->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) {
        warn_about(sema, conversion, WARNING_DISCARDED_QUALIFIERS, "qualifiers are discarded");
    }
}

/* The result of a comparison may go to any vector of integers with the same shape. */
static bool vectors_convert(const Expression *value, const CType *to)
{
    const CType *from = value->type;
    return from->kind == CTYPE_VECTOR && to->kind == CTYPE_VECTOR && from->size == to->size &&
           from->length == to->length && ctype_is_integer(from->base) && ctype_is_integer(to->base);
}

/* Warns about the conversions that gcc tolerates, and returns false for those it does not. */
static bool is_convertible(Sema *sema, const Conversion *conversion)
{
    const Expression *value = conversion->value;
    const CType *from = value->type, *to = conversion->type;
    if (ctype_is_arithmetic(from) && ctype_is_arithmetic(to)) {
        warn_about_lost_value(sema, value, to);
        return true;
    }
    if (to->kind == CTYPE_POINTER || to->kind == CTYPE_NULLPTR) {
        if (is_null_pointer_constant(value))
            return true;
        if (to->kind == CTYPE_POINTER && from->kind == CTYPE_POINTER)
            check_pointer_conversion(sema, conversion);
        else if (to->kind == CTYPE_POINTER && ctype_is_integer(from))
            warn_about(sema, conversion, WARNING_INT_CONVERSION, "an integer becomes a pointer");
        else
            return false;
        return true;
    }
    if (to->kind == CTYPE_BOOL)
        return ctype_is_scalar(from);
    if (from->kind == CTYPE_POINTER && ctype_is_integer(to)) {
        warn_about(sema, conversion, WARNING_INT_CONVERSION, "a pointer becomes an integer");
        return true;
    }
    if (vectors_convert(value, to)) {
        warn_about_vector_conversion(sema, value, to);
        return true;
    }
    return from->kind != CTYPE_VOID && unqualified_types_are_compatible(from, to);
}

Expression *check_conversion(Sema *sema, Expression *expression, const CType *type, Purpose purpose)
{
    Expression *value = value_of(sema, expression);
    type = unqualified_type(sema, type);
    if (is_erroneous(value) || type->kind == CTYPE_ERROR)
        return error_node(sema, range_of(value));
    Conversion conversion = {value, type, purpose};
    if (is_convertible(sema, &conversion))
        return convert_to(sema, value, type);
    Expression *error = reject(sema, value, "incompatible types when %s%s",
                               describe(sema, &conversion), advice(&conversion));
    note_declaration(sema, purpose.function);
    return error;
}

/* ---- Casts ---- */

static bool is_pointer_like(const CType *type)
{
    return type->kind == CTYPE_POINTER || type->kind == CTYPE_NULLPTR;
}

static bool is_castable(const Expression *value, const CType *to)
{
    const CType *from = value->type;
    if (from->kind == CTYPE_VECTOR || to->kind == CTYPE_VECTOR) {
        const CType *other = from->kind == CTYPE_VECTOR ? to : from;
        return (other->kind == CTYPE_VECTOR || ctype_is_integer(other)) &&
               ctype_size(from) == ctype_size(to);
    }
    if (to->kind == CTYPE_NULLPTR)
        return is_null_pointer_constant(value);
    if (is_pointer_like(from))
        return to->kind == CTYPE_POINTER || ctype_is_integer(to);
    if (to->kind == CTYPE_POINTER)
        return ctype_is_integer(from);
    if (ctype_is_record(to))
        return unqualified_types_are_compatible(from, to);
    return ctype_is_arithmetic(from) && ctype_is_arithmetic(to) && ctype_is_complete(to);
}

static Expression *cast_value(Sema *sema, const CType *type, Expression *value)
{
    if (type->kind == CTYPE_UNION && !unqualified_types_are_compatible(value->type, type)) {
        for_each (member, &type->tag->members) {
            if (unqualified_types_are_compatible(member->type, value->type))
                return union_value(sema, type, member, value);
        }
    }
    if (type->kind != CTYPE_VOID && !is_castable(value, type))
        return reject(sema, value, "cannot cast %s to %s", quoted_type(sema, value->type),
                      quoted_type(sema, type));
    warn_about_cast(sema, value, type);
    Expression *result = convert_to(sema, value, type);
    /* A cast that changes nothing still hides a bit-field, and shows intent to the warnings. */
    if (result == value && value->kind != EXPRESSION_INTEGER && value->kind != EXPRESSION_REAL &&
        !ctype_is_record(type))
        result = unary_node(sema, EXPRESSION_CONVERT, type, value);
    result->type = type;
    result->is_implicit = result->is_parenthesized = result->is_folded_comparison = false;
    return result;
}

Expression *check_cast(Sema *sema, const TypeName *type, Expression *operand, SourceRange range)
{
    Expression *value = value_of(sema, operand);
    if (is_erroneous(value) || type->type->kind == CTYPE_ERROR)
        return error_node(sema, range);
    Expression *result = cast_value(sema, unqualified_type(sema, type->type), value);
    result->location = range.first;
    return spanning(sequence(sema, type->sizes, result), range);
}

/* ---- Other uses of a value ---- */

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

/* Conversions as if by assignment (C17 6.5.16.1): which are allowed, and what to say of the rest.
 */
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/constraint.h"
#include "frontend/sema/warning/warning.h"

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

/* Casts (C17 6.5.4), with those of GNU C to unions and between vectors. */
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/initializer/initializer.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/warning.h"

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

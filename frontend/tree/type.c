/* The compatibility of types (C17 6.2.7). */
#include "frontend/tree/type.h"

CTypeKind kind_without_sign(const CType *type)
{
    CTypeKind kind = ctype_underlying(type)->kind;
    if (kind < CTYPE_CHAR || kind > CTYPE_UNSIGNED_INT128)
        return kind;
    return kind == CTYPE_CHAR ? CTYPE_SIGNED_CHAR : kind - (kind - CTYPE_SIGNED_CHAR) % 2;
}

static bool survives_argument_promotion(const CType *type)
{
    CTypeKind kind = ctype_underlying(type)->kind;
    return kind != CTYPE_FLOAT && (kind < CTYPE_BOOL || kind >= CTYPE_INT);
}

/* Whether a call without a prototype can reach a function of this type (C17 6.7.6.3p15). */
static bool accepts_unprototyped_calls(const CType *function)
{
    for (uint64_t i = 0; i < function->length; i++) {
        if (!survives_argument_promotion(function->parameters[i]))
            return false;
    }
    return !function->is_variadic;
}

static bool is_member_of_transparent_union(const CType *member, const CType *type)
{
    if (type->kind != CTYPE_UNION || !type->tag->is_transparent_union)
        return false;
    for_each (candidate, &type->tag->members) {
        if (unqualified_types_are_compatible(candidate->type, member))
            return true;
    }
    return false;
}

static bool parameters_are_compatible(const CType *first, const CType *second)
{
    if (!first->has_prototype)
        return accepts_unprototyped_calls(second);
    if (!second->has_prototype)
        return accepts_unprototyped_calls(first);
    if (first->length != second->length || first->is_variadic != second->is_variadic)
        return false;
    for (uint64_t i = 0; i < first->length; i++) {
        const CType *left = first->parameters[i], *right = second->parameters[i];
        if (!types_are_compatible(left, right) && !is_member_of_transparent_union(left, right) &&
            !is_member_of_transparent_union(right, left))
            return false;
    }
    return true;
}

bool unqualified_types_are_compatible(const CType *first, const CType *second)
{
    if (first == second || first->kind == CTYPE_ERROR || second->kind == CTYPE_ERROR)
        return true;
    if (first->kind != second->kind)
        return ctype_underlying(first)->kind == ctype_underlying(second)->kind;
    switch (first->kind) {
    case CTYPE_ENUM:
    case CTYPE_STRUCT:
    case CTYPE_UNION: return first->tag == second->tag;
    case CTYPE_POINTER: return types_are_compatible(first->base, second->base);
    case CTYPE_COMPLEX:
    case CTYPE_VECTOR:
    case CTYPE_ARRAY:
        if (first->has_length && second->has_length && first->length != second->length)
            return false;
        return unqualified_types_are_compatible(first->base, second->base);
    case CTYPE_FUNCTION:
        return unqualified_types_are_compatible(first->base, second->base) &&
               parameters_are_compatible(first, second);
    default: return true;
    }
}

bool types_are_compatible(const CType *first, const CType *second)
{
    return first->qualifiers == second->qualifiers &&
           unqualified_types_are_compatible(first, second);
}

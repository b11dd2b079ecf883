/* Enums (C23 6.7.3.3). An enumerator is an int if it fits, and otherwise has the enum's type. */
#include "frontend/sema/type/enum.h"

#include "frontend/sema/declaration/declaration.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/declarator.h"
#include "frontend/sema/type/derive.h"
#include "frontend/tree/arithmetic.h"

TagHead *fix_enum_type(Sema *sema, TagHead *head, Specifiers *specifiers)
{
    const CType *type = unqualified_type(sema, check_type_name(sema, specifiers, NULL)->type);
    if (ctype_is_integer(type) && type->kind != CTYPE_ENUM)
        head->fixed_type = type;
    else if (type->kind != CTYPE_ERROR)
        error_at(sema->context, specifiers->location, "an enum cannot have the type %s",
                 quoted_type(sema, type));
    return head;
}

/* The value after the last enumerator's: in its type, or else in one that cannot overflow. */
static Expression *next_value(Sema *sema, const Tag *enumeration, Location location)
{
    const Expression *last =
        enumeration->enumerators.count ? vector_last(&enumeration->enumerators)->value : NULL;
    Uint128 value = last ? last->integer + 1 : 0;
    if (value == (Uint128)INT32_MAX + 1 && !enumeration->has_fixed_type &&
        sema->options->standard < STANDARD_C23)
        warning_at(sema->context, WARNING_TOLERATED, location,
                   "counting on overflows 'int', so this enumerator gets another type");
    Expression *next =
        integer_node(sema, basic_type(sema, CTYPE_INT128), value, range_at(location));
    if (last && constant_fits(next, last->type))
        next->type = last->type;
    return next;
}

static const CType *enumerator_type(Sema *sema, const Tag *enumeration, const Expression *value,
                                    const Name *name)
{
    const CType *candidates[] = {basic_type(sema, CTYPE_INT), value->type, sema->types.ptrdiff,
                                 sema->types.size};
    if (enumeration->has_fixed_type && constant_fits(value, enumeration->underlying))
        return enumeration->type;
    for (size_t i = 0; !enumeration->has_fixed_type && i < COUNT_OF(candidates); i++) {
        if (ctype_size(candidates[i]) <= sizeof(uint64_t) && constant_fits(value, candidates[i]))
            return candidates[i];
    }
    reject(sema, value, "the value of '%s' is out of range for its enum", name->text);
    return candidates[0];
}

void add_enumerator(Sema *sema, Tag *enumeration, Token name, Attribute *attributes,
                    Expression *value)
{
    if (value)
        value = check_integer_constant(sema, value, "the value of an enumerator");
    if (!value || is_erroneous(value))
        value = next_value(sema, enumeration, name.location);
    const CType *type = enumerator_type(sema, enumeration, value, name.name);
    Declaration *enumerator =
        declare_constant(sema, name.name, type, value->integer, name.location);
    AttributeSet set = {0};
    read_attributes(sema, attributes, &set);
    apply_attributes(sema, enumerator, &set);
    check_first_in_scope(sema, name.name, name.location);
    bind_declaration(sema, enumerator);
    vector_push(&sema->permanent, &enumeration->enumerators, enumerator);
}

static bool holds_all_values(const Tag *enumeration, const CType *type)
{
    for_each (enumerator, &enumeration->enumerators) {
        if (!constant_fits((*enumerator)->value, type))
            return false;
    }
    return true;
}

/* The narrowest that will do, and unsigned if it can be. */
static const CType *choose_underlying_type(Sema *sema, const Tag *enumeration, uint64_t least_size)
{
    for (uint64_t size = least_size;; size *= 2) {
        for (int is_signed = 0; is_signed <= 1; is_signed++) {
            const CType *type = integer_type_of_size(sema, size, is_signed);
            if (holds_all_values(enumeration, type))
                return type;
        }
    }
}

NamedType *finish_enum(Sema *sema, TagHead *head, Attribute *attributes, Location closing_brace)
{
    Tag *enumeration = head->tag;
    AttributeSet set = {0};
    read_attributes(sema, join_attributes(head->attributes, attributes), &set);
    ((CType *)enumeration->type)->may_alias = (set.flags & ATTRIBUTE_MAY_ALIAS) != 0;
    if (enumeration->has_fixed_type)
        return end_tag_body(sema, head, closing_brace);

    const CType *least = basic_type(sema, set.flags & ATTRIBUTE_PACKED ? CTYPE_CHAR : CTYPE_INT);
    least = apply_type_attributes(sema, least, &(AttributeSet){.mode = set.mode});
    enumeration->underlying = choose_underlying_type(sema, enumeration, least->size);
    enumeration->size = enumeration->alignment = enumeration->underlying->size;
    for_each (item, &enumeration->enumerators) {
        Declaration *enumerator = *item;
        if (enumerator->type->kind != CTYPE_INT)
            enumerator->type = enumerator->value->type = enumeration->type;
    }
    return end_tag_body(sema, head, closing_brace);
}

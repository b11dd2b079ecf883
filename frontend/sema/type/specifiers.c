/* Declaration specifiers (C17 6.7.1 to 6.7.5), collected in any order and then made one type. */
#include "frontend/sema/type/specifiers.h"

#include "frontend/sema/declaration/attribute.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/unknown.h"
#include "frontend/sema/warning/warning.h"

#define WORD(name) (1u << WORD_##name)

/* The valid combinations: all of `needed`, and any of `optional`. */
static const struct {
    unsigned needed, optional;
    CTypeKind kind;
} word_combinations[] = {
    {0, WORD(INT) | WORD(SIGNED), CTYPE_INT},
    {WORD(CHAR), 0, CTYPE_CHAR},
    {WORD(VOID), 0, CTYPE_VOID},
    {WORD(DOUBLE), 0, CTYPE_DOUBLE},
    {WORD(UNSIGNED), WORD(INT), CTYPE_UNSIGNED_INT},
    {WORD(LONG), WORD(INT) | WORD(SIGNED), CTYPE_LONG},
    {WORD(UNSIGNED) | WORD(LONG), WORD(INT), CTYPE_UNSIGNED_LONG},
    {WORD(FLOAT), 0, CTYPE_FLOAT},
    {WORD(LONG) | WORD(DOUBLE), 0, CTYPE_LONG_DOUBLE},
    {WORD(UNSIGNED) | WORD(CHAR), 0, CTYPE_UNSIGNED_CHAR},
    {WORD(SIGNED) | WORD(CHAR), 0, CTYPE_SIGNED_CHAR},
    {WORD(SHORT), WORD(INT) | WORD(SIGNED), CTYPE_SHORT},
    {WORD(UNSIGNED) | WORD(SHORT), WORD(INT), CTYPE_UNSIGNED_SHORT},
    {WORD(LONG) | WORD(LONG_LONG), WORD(INT) | WORD(SIGNED), CTYPE_LONG_LONG},
    {WORD(UNSIGNED) | WORD(LONG) | WORD(LONG_LONG), WORD(INT), CTYPE_UNSIGNED_LONG_LONG},
    {WORD(BOOL), 0, CTYPE_BOOL},
    {WORD(INT128), WORD(SIGNED), CTYPE_INT128},
    {WORD(UNSIGNED) | WORD(INT128), 0, CTYPE_UNSIGNED_INT128},
    {WORD(AUTO_TYPE), 0, CTYPE_INT},
};

/* CTYPE_ERROR if the words do not go together. Every part of a valid combination is valid. */
static CTypeKind kind_of_words(unsigned words)
{
    if (words == WORD(COMPLEX))
        return CTYPE_DOUBLE;
    if (words & WORD(COMPLEX) && words & (WORD(VOID) | WORD(BOOL) | WORD(AUTO_TYPE)))
        return CTYPE_ERROR;
    words &= ~WORD(COMPLEX);
    for (size_t i = 0; i < COUNT_OF(word_combinations); i++) {
        if ((words & ~word_combinations[i].optional) == word_combinations[i].needed)
            return word_combinations[i].kind;
    }
    return CTYPE_ERROR;
}

Specifiers *new_specifiers(Sema *sema, Location location, Attribute *attributes)
{
    Specifiers *specifiers = arena_reserve(&sema->temporary, sizeof *specifiers);
    *specifiers = (Specifiers){.location = location, .attributes = attributes};
    return specifiers;
}

static void add_storage_class(Sema *sema, Specifiers *specifiers, Token keyword)
{
    /* In `static auto x = 1`, `auto` only asks for the type to be inferred (C23 6.7.2p2). */
    bool is_auto = keyword.number == CLASS_AUTO;
    if (sema->options->standard >= STANDARD_C23 && specifiers->storage_class &&
        !specifiers->words && is_auto != (specifiers->storage_class == CLASS_AUTO)) {
        specifiers->words = WORD(AUTO_TYPE);
        specifiers->storage_class = is_auto ? specifiers->storage_class : keyword.number;
    } else if (specifiers->storage_class) {
        error_at(sema->context, keyword.location,
                 "'%s' cannot be combined with the storage class before it", keyword.name->text);
    } else {
        specifiers->storage_class = keyword.number;
    }
}

Specifiers *add_keyword(Sema *sema, Specifiers *specifiers, Token keyword)
{
    if (keyword.kind == SPECIFIER_STORAGE_CLASS)
        add_storage_class(sema, specifiers, keyword);
    else if (keyword.kind == SPECIFIER_MODIFIER)
        specifiers->modifiers |= keyword.number;
    else
        specifiers->qualifiers |= keyword.number;
    return specifiers;
}

/* A second type straight after a body in braces starts the next declaration. */
static void check_for_missing_semicolon(Sema *sema, Specifiers *specifiers)
{
    if (!specifiers->closing_brace)
        return;
    suggest(sema->context, ";");
    error_at(sema->context, specifiers->closing_brace + 1,
             "expected ';' after the definition of %s", quoted_type(sema, specifiers->named));
    specifiers->named = NULL;
    specifiers->closing_brace = NO_LOCATION;
}

Specifiers *add_type_word(Sema *sema, Specifiers *specifiers, Token keyword)
{
    check_for_missing_semicolon(sema, specifiers);
    unsigned word = 1u << keyword.number;
    if (word & specifiers->words & WORD(LONG))
        word = WORD(LONG_LONG);
    if (specifiers->named && specifiers->named->kind == CTYPE_ERROR)
        return specifiers;
    if (specifiers->named || word & specifiers->words ||
        (specifiers->words && kind_of_words(specifiers->words | word) == CTYPE_ERROR))
        error_at(sema->context, keyword.location, "'%s' cannot be combined with the type before it",
                 keyword.name->text);
    else
        specifiers->words |= word;
    return specifiers;
}

Specifiers *add_named_type(Sema *sema, Specifiers *specifiers, const NamedType *named)
{
    check_for_missing_semicolon(sema, specifiers);
    if (specifiers->named || specifiers->words) {
        error_at(sema->context, named->location, "a declaration can have only one type");
        return specifiers;
    }
    specifiers->named = named->name.type;
    specifiers->sizes = named->name.sizes;
    specifiers->mentioned_tag = named->mentioned_tag;
    specifiers->closing_brace = named->closing_brace;
    return specifiers;
}

Specifiers *add_typedef_name(Sema *sema, Specifiers *specifiers, Token name)
{
    Declaration *declaration = lookup_name(sema, name.name);
    if (!declaration)
        declaration = declare_unknown_type(sema, name.name, name.location);
    if (declaration->attributes & ATTRIBUTE_DEPRECATED)
        warn_about_deprecated(sema, declaration, name.location);
    if (!declaration->named_type) {
        CType *named = copy_type(sema, declaration->type);
        named->typedef_name = declaration;
        declaration->named_type = named;
    }
    specifiers->named = declaration->named_type;
    return specifiers;
}

Specifiers *add_alignment(Sema *sema, Specifiers *specifiers, Expression *alignment)
{
    uint32_t value = check_alignment(sema, alignment);
    specifiers->alignment = MAX(specifiers->alignment, value);
    return specifiers;
}

Specifiers *add_attributes(Specifiers *specifiers, Attribute *attributes)
{
    specifiers->attributes = join_attributes(specifiers->attributes, attributes);
    return specifiers;
}

const CType *check_qualified(Sema *sema, const CType *type, unsigned qualifiers, Location location)
{
    if (!qualifiers || type->kind == CTYPE_ERROR)
        return type;
    const CType *element = ctype_without_arrays(type);
    if (qualifiers & QUALIFIER_RESTRICT &&
        (element->kind != CTYPE_POINTER || element->base->kind == CTYPE_FUNCTION))
        error_at(sema->context, location, "'restrict' needs a pointer to an object, not %s",
                 quoted_type(sema, type));
    else if (qualifiers & QUALIFIER_ATOMIC && (element != type || type->kind == CTYPE_FUNCTION))
        error_at(sema->context, location, "%s cannot be '_Atomic'", quoted_type(sema, type));
    else
        return qualified_type(sema, type, qualifiers);
    return type;
}

Specifiers *finish_specifiers(Sema *sema, Specifiers *specifiers)
{
    const CType *type = specifiers->named;
    if (!type) {
        type = basic_type(sema, kind_of_words(specifiers->words));
        if (specifiers->words & WORD(COMPLEX))
            type = complex_type(sema, type);
        specifiers->is_implicit_int = !specifiers->words;
    }

    specifiers->type = check_qualified(sema, type, specifiers->qualifiers, specifiers->location);
    return specifiers;
}

NamedType *named_type(Sema *sema, const CType *type, Location location)
{
    NamedType *named = arena_new(&sema->temporary, NamedType);
    named->name.type = type;
    named->location = location;
    return named;
}

NamedType *typeof_specifier(Sema *sema, const TypeName *type, bool is_unqualified,
                            Location location)
{
    NamedType *named = named_type(
        sema, is_unqualified ? unqualified_type(sema, type->type) : type->type, location);
    named->name.sizes = type->sizes;
    return named;
}

NamedType *atomic_specifier(Sema *sema, const TypeName *type, Location location)
{
    if (type->type->qualifiers)
        error_at(sema->context, location, "'_Atomic(...)' needs a type without qualifiers");
    NamedType *named =
        named_type(sema, check_qualified(sema, type->type, QUALIFIER_ATOMIC, location), location);
    named->name.sizes = type->sizes;
    return named;
}

/* Declaration specifiers (C17 6.7.1 to 6.7.5). The add_ functions return the list. */
#pragma once

#include "frontend/sema/syntax.h"

/* A type specifier that is no keyword. */
typedef struct NamedType {
    TypeName name;
    Location location;
    const Name *mentioned_tag; /* as in Specifiers */
    Location closing_brace;
} NamedType;

Specifiers *new_specifiers(Sema *sema, Location location, Attribute *attributes);

typedef enum SpecifierKind {
    SPECIFIER_STORAGE_CLASS,
    SPECIFIER_MODIFIER,
    SPECIFIER_QUALIFIER
} SpecifierKind;

/* The keywords have their StorageClass, Modifier, Qualifier or TypeWord as their `number`. For
 * add_keyword, their `kind` is a SpecifierKind. */
Specifiers *add_keyword(Sema *sema, Specifiers *specifiers, Token keyword);
Specifiers *add_type_word(Sema *sema, Specifiers *specifiers, Token keyword);
Specifiers *add_named_type(Sema *sema, Specifiers *specifiers, const NamedType *named);
Specifiers *add_typedef_name(Sema *sema, Specifiers *specifiers, Token name);
Specifiers *add_alignment(Sema *sema, Specifiers *specifiers, Expression *alignment);
Specifiers *add_attributes(Specifiers *specifiers, Attribute *attributes);

/* Works out `specifiers->type`. */
Specifiers *finish_specifiers(Sema *sema, Specifiers *specifiers);

NamedType *named_type(Sema *sema, const CType *type, Location location);

/* `typeof(...)`; if `is_unqualified`, `typeof_unqual(...)`. */
NamedType *typeof_specifier(Sema *sema, const TypeName *type, bool is_unqualified,
                            Location location);
NamedType *atomic_specifier(Sema *sema, const TypeName *type, Location location);

/* `type` with `qualifiers`, if it may have them. */
const CType *check_qualified(Sema *sema, const CType *type, unsigned qualifiers, Location location);

/* From specifiers and declarators to types (C17 6.7.1 to 6.7.7). */
#pragma once

#include "frontend/sema/attribute.h"

/* ---- Specifiers (specifiers.c). Those that add return the list. ---- */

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

/* ---- Declarators (declarator.c) ---- */

/* `name` is NULL for the innermost link of an abstract declarator. */
Declarator *name_declarator(Sema *sema, const Name *name, Location location);

/* In these, `inner` may be NULL for an empty abstract declarator. `qualifiers` may be NULL. */
Declarator *pointer_declarator(Sema *sema, Specifiers *qualifiers, Declarator *inner,
                               Location location);
Declarator *function_declarator(Sema *sema, Declarator *inner, ParameterList *parameters,
                                Location location);

/* The brackets alone; wrap_declarator puts them around the rest. */
Declarator *array_declarator(Sema *sema, Specifiers *qualifiers, Expression *length,
                             Location location);
Declarator *wrap_declarator(Sema *sema, Declarator *outer, Declarator *inner);
Declarator *with_assembly_name(Sema *sema, Declarator *declarator, const TokenList *name);
Declarator *with_attributes(Declarator *declarator, Attribute *attributes);

/* The link next to the name, which says what the name is; NULL for a bare name. */
const Declarator *innermost_derivation(const Declarator *declarator);

/* What specifiers and one declarator say together. */
typedef struct Declared {
    const Name *name;
    Location location;
    const CType *type;
    Expression *sizes; /* as in TypeName */
    AttributeSet attributes;
} Declared;

/* Takes over `specifiers->sizes`. `parameters` is the list that it belongs to, or NULL. */
Declared resolve_declarator(Sema *sema, Specifiers *specifiers, const Declarator *declarator,
                            ParameterList *parameters);

/* `declarator` may be NULL. */
TypeName *check_type_name(Sema *sema, Specifiers *specifiers, Declarator *declarator);

/* ---- Parameter lists (parameter.c), which the parser surrounds with a scope ---- */

ParameterList *new_parameter_list(Sema *sema);

/* `declarator` may be NULL. Returns `list`. */
ParameterList *add_parameter(Sema *sema, ParameterList *list, Specifiers *specifiers,
                             Declarator *declarator);
ParameterList *add_old_style_parameter(Sema *sema, ParameterList *list, Token name);

/* Closes the scope. */
void finish_parameter_list(Sema *sema, ParameterList *list);

/* Gives `parameter` its adjusted type and attributes. */
void type_parameter(Sema *sema, Declaration *parameter, ParameterList *list, Specifiers *specifiers,
                    const Declarator *declarator);

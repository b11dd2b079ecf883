/* Declarators, and the types that they derive (C17 6.7.6 and 6.7.7). */
#pragma once

#include "frontend/sema/declaration/attribute.h"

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

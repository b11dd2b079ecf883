/* Declarations (C17 6.7) and function definitions (C17 6.9.1). */
#pragma once

#include "frontend/sema/declarator.h"

/* ---- Declarations (declaration.c) ---- */

/* At the end of a declarator, where its scope begins. Returns `specifiers`. */
Specifiers *begin_declarator(Sema *sema, Specifiers *specifiers, Declarator *declarator);
void begin_initializer(Sema *sema);

/* `initializer` may be NULL. Returns `specifiers`. */
Specifiers *finish_declarator(Sema *sema, Specifiers *specifiers, InitializerSyntax *initializer);

/* Specifiers without a declarator. */
void check_empty_declaration(Sema *sema, const Specifiers *specifiers);

/* `message` may be NULL. */
void check_static_assertion(Sema *sema, Expression *condition, const TokenList *message);

/* Reports a definition whose type is still incomplete. */
void check_variable_is_complete(Sema *sema, Declaration *variable);

/* An enumerator or a named constant, not yet bound. */
Declaration *declare_constant(Sema *sema, const Name *name, const CType *type, Uint128 value,
                              Location location);

/* Reports it if the current scope already declares `name`. */
void check_first_in_scope(Sema *sema, const Name *name, Location location);

/* ---- Entities with linkage (linkage.c) ---- */

/* Finds or makes the function or variable, merges this declaration into it, and binds it. */
Declaration *declare_linked(Sema *sema, const Specifiers *specifiers, const Declarator *declarator,
                            const Declared *declared);

/* Reports a second definition, and then returns a stand-in for it to define. */
Declaration *begin_definition(Sema *sema, Declaration *entity, Location location);

/* At the end of the translation unit. */
void finish_linked_declarations(Sema *sema);

/* ---- Function definitions (function.c) ---- */

/* Whether a body may follow `declarator`. */
bool declares_function(const Declarator *declarator);

/* Whether declarations of parameters may follow `declarator`. */
bool has_identifier_list(const Declarator *declarator);

void begin_function(Sema *sema, Specifiers *specifiers, Declarator *declarator);

/* A declaration between an identifier list and the body. */
void declare_old_style_parameter(Sema *sema, Specifiers *specifiers, const Declarator *declarator);
void begin_function_body(Sema *sema, Location opening_brace);
void finish_function_body(Sema *sema, StatementList statements, Location closing_brace);

static inline bool has_gnu_inline_rules(const Sema *sema, const Declaration *function)
{
    return sema->options->gnu89_inline || function->attributes & ATTRIBUTE_GNU_INLINE;
}

/* Declarations (C17 6.7). */
#pragma once

#include "frontend/sema/syntax.h"

/* At the end of a declarator, where its scope begins. Returns `specifiers`. */
Specifiers *begin_declarator(Sema *sema, Specifiers *specifiers, Declarator *declarator);

/* At the `=`. At file scope, the expressions that follow must outlive the declaration. */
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

/* Initializers (C17 6.7.9) and compound literals (C17 6.5.2.5). */
#pragma once

#include "frontend/sema/syntax.h"

/* Sets `variable->initializer`, and completes the type of an array without a size. If the
 * variable is static or `constexpr`, the result holds only constants. */
void check_initializer(Sema *sema, Declaration *variable, const InitializerSyntax *syntax);

Expression *check_compound_literal(Sema *sema, const TypeName *type,
                                   const InitializerSyntax *syntax, SourceRange range);

/* A value of the union `type` that holds `value` as `member`. */
Expression *union_value(Sema *sema, const CType *type, const Member *member, Expression *value);

/* For the parser: an expression, or a list if `expression` is NULL. */
InitializerSyntax *new_initializer(Sema *sema, Expression *expression, InitializerSyntax *first,
                                   Location location);
Designator *new_designator(Sema *sema, const Name *name, Expression *first, Expression *last,
                           Location location);

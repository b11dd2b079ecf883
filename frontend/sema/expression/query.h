/* The operators that take or inspect types. */
#pragma once

#include "frontend/sema/syntax.h"

/* The size of a complete type in bytes, as a size_t: a constant unless its length varies. */
Expression *size_node(Sema *sema, const CType *type, SourceRange range);

Expression *check_sizeof_type(Sema *sema, const TypeName *type, SourceRange range);
Expression *check_sizeof(Sema *sema, Expression *operand, SourceRange range);
Expression *check_alignof_type(Sema *sema, const TypeName *type, SourceRange range);
Expression *check_alignof(Sema *sema, Expression *operand, SourceRange range);

/* The type of `operand`, which is evaluated only if that is variably modified. */
TypeName *check_typeof(Sema *sema, Expression *operand);

Expression *check_generic(Sema *sema, Expression *controlling, const AssociationList *associations,
                          SourceRange range);

/* A size_t, which is constant unless a subscript in `path` is not. */
Expression *check_offsetof(Sema *sema, const TypeName *type, const Designator *path,
                           SourceRange range);

Expression *check_va_arg(Sema *sema, Expression *list, const TypeName *type, SourceRange range);
Expression *check_types_compatible(Sema *sema, const TypeName *first, const TypeName *second,
                                   SourceRange range);

/* __builtin_choose_expr. */
Expression *check_choice(Sema *sema, Expression *condition, Expression *first, Expression *second);

/* The address of the va_list object that `list` names, even if it is a parameter that has
 * decayed. */
Expression *check_va_list(Sema *sema, Expression *list);

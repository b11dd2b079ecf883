/* Built-in functions: the __builtin, __atomic and __sync families, and the functions of the C
 * library that the compiler knows. A name is found in the table, a call is checked, and the result
 * is folded. */
#pragma once

#include "frontend/sema/syntax.h"

/* ---- table.c ---- */

/* The answer of __has_builtin. */
bool has_builtin(const char *name);

/* The function that an undeclared `name` stands for, or NULL. */
Declaration *declare_builtin(Sema *sema, const Name *name, Location location);

/* Whether `function` is built in and no library has it, so that it has no address. */
bool is_intrinsic(const Declaration *function);

/* Adds what is known of a library function to the program's first declaration of it. */
void recognize_builtin(Sema *sema, Declaration *function);

typedef struct GenericPrototype {
    const char *letters;   /* as table.c explains them; NULL if it is not type-generic */
    unsigned operand_size; /* that the name gives, as in __atomic_load_8; or zero */
} GenericPrototype;

GenericPrototype generic_prototype(const Declaration *function);

/* ---- check.c ---- */

/* `callee` names a function whose `builtin` is set. NULL: the call is an ordinary one. */
Expression *check_builtin_call(Sema *sema, Expression *callee, ExpressionList *arguments,
                               Location closing);

Expression *check_convert_vector(Sema *sema, Expression *operand, const TypeName *type,
                                 SourceRange range);

/* ---- fold.c and fold_math.c ---- */

/* What a checked EXPRESSION_BUILTIN comes to: a constant, a simpler expression, or itself. */
Expression *fold_builtin(Sema *sema, Expression *call);

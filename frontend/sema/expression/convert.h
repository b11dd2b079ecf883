/* Conversions (C17 6.3), and the uses that a value can be put to. */
#pragma once

#include "frontend/sema/syntax.h"

/* ---- convert.c ---- */

/* Loads a designator, or lets an array or function decay (C17 6.3.2.1). */
Expression *value_of(Sema *sema, Expression *expression);

/* The value, converted to the unqualified `type` without any check. Constants are folded. */
Expression *convert_to(Sema *sema, Expression *expression, const CType *type);

/* Reduces a value whose type has a `precision` to that many bits. Signed ones cannot overflow. */
Expression *wrap_to_precision(Sema *sema, Expression *value);

/* The value after the integer promotions, and after the default argument promotions. */
Expression *promote(Sema *sema, Expression *expression);
Expression *promote_argument(Sema *sema, Expression *expression);

/* A value of scalar type. */
Expression *check_condition(Sema *sema, Expression *expression);

/* The value of an expression whose result is not used. */
Expression *check_discarded(Sema *sema, Expression *expression);

/* An EXPRESSION_INTEGER, or an error that calls the expression `what`. */
Expression *check_integer_constant(Sema *sema, Expression *expression, const char *what);

/* C17 6.3.2.3p3, but after folding, so `(void *)(int *)0` is one too. */
bool is_null_pointer_constant(const Expression *value);

/* ---- assignable.c ---- */

/* What a value is converted for, as if by assignment. It words the messages. */
typedef struct Purpose {
    enum { FOR_ASSIGNMENT, FOR_INITIALIZER, FOR_ARGUMENT, FOR_RETURN } kind;
    uint32_t position;           /* of an argument, from 1 */
    const Declaration *function; /* that takes the argument, or NULL */
} Purpose;

/* The value converted to `type`, if an assignment could do that. */
Expression *check_conversion(Sema *sema, Expression *expression, const CType *type,
                             Purpose purpose);

/* ---- cast.c ---- */

Expression *check_cast(Sema *sema, const TypeName *type, Expression *operand, SourceRange range);

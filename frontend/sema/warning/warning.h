/* Warnings about valid code that is probably wrong. Each looks at a piece of tree that has just
 * been checked, and changes nothing. */
#pragma once

#include "frontend/sema/sema.h"

/* ---- Expressions (expression.c) ---- */

/* `left` and `right` are the operands before their conversions. */
void warn_about_operation(Sema *sema, const Expression *binary, const Expression *left,
                          const Expression *right);

/* The part of that which also applies to compound assignment: divisors and shift counts. */
void warn_about_right_operand(Sema *sema, const Expression *binary, const Expression *right);
void warn_about_logical_operands(Sema *sema, const Expression *binary);
void warn_about_condition(Sema *sema, const Expression *condition);

/* For an implicit conversion between arithmetic types. */
void warn_about_lost_value(Sema *sema, const Expression *value, const CType *type);
void warn_about_cast(Sema *sema, const Expression *value, const CType *type);

/* For an EXPRESSION_DEREFERENCE that is read or written on some path. */
void warn_about_subscript(Sema *sema, const Expression *access);
void warn_about_sizeof(Sema *sema, const Expression *operand);
void warn_about_deprecated(Sema *sema, const Declaration *declaration, Location location);

/* ---- Statements and declarations (statement.c) ---- */

void warn_about_discarded_value(Sema *sema, const Expression *value);
void warn_about_returned_value(Sema *sema, const Expression *value);
void warn_about_if(Sema *sema, const Statement *choice);
void warn_about_main(Sema *sema, const Declaration *function);
void warn_about_unhandled_cases(Sema *sema, const Statement *choice);
void warn_about_unused_locals(Sema *sema);
void warn_about_unused_globals(Sema *sema);

/* ---- Others (flow.c, format.c, indentation.c) ---- */

/* Reads of variables that cannot have been set, and a missing `return`. */
void warn_about_flow(Sema *sema);

/* `call` is a checked call of the variadic `function`, which may be printf, scanf or their kin. */
void warn_about_format(Sema *sema, const Declaration *function, const Expression *call);
void warn_about_indentation(Sema *sema, const Statement *block);

/* Function calls. */
#pragma once

#include "frontend/sema/syntax.h"

/* `closing` is the location of the parenthesis. */
Expression *check_call(Sema *sema, Expression *callee, ExpressionList *arguments, Location closing);

/* The same, whether or not the callee is built in. */
Expression *check_ordinary_call(Sema *sema, Expression *callee, ExpressionList *arguments,
                                Location closing);

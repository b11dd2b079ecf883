/* The operators that may skip an operand. */
#pragma once

#include "frontend/sema/syntax.h"

/* The start of `a && b`, `a || b` or `a ? b : c`. While the parser reads an operand that a constant
 * condition rules out, it counts as unevaluated. */
typedef struct Guard {
    Expression *condition;
    Expression *first_result; /* `b` of a conditional; NULL in GNU C's `a ?: c` */
    Location location;
    bool skips;
} Guard;

/* The next operand is evaluated if the truth of `condition` is `needed`. */
Guard *begin_guard(Sema *sema, Expression *condition, bool needed, Location location);

/* At the colon of a conditional. */
Guard *invert_guard(Sema *sema, Guard *guard, Expression *first_result);

/* `kind` is EXPRESSION_LOGICAL_AND or EXPRESSION_LOGICAL_OR. */
Expression *check_logical(Sema *sema, ExpressionKind kind, const Guard *guard, Expression *right);
Expression *check_conditional(Sema *sema, const Guard *guard, Expression *right);

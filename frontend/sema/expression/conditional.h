/* The operators that may skip an operand. */
#pragma once

#include "frontend/sema/syntax.h"

/* The start of `a && b`, `a || b` or `a ? b : c`. While the parser reads an operand that a constant
 * condition rules out, it counts as unevaluated. */
typedef struct Guard {
    ExpressionKind kind; /* of the whole */
    Expression *condition;
    Expression *first_result; /* `b` of a conditional; NULL in GNU C's `a ?: c` */
    Location location;
    bool skips; /* the operand that is being read */
} Guard;

/* `kind` is EXPRESSION_LOGICAL_AND, EXPRESSION_LOGICAL_OR or EXPRESSION_CONDITIONAL. */
Guard *begin_guard(Sema *sema, ExpressionKind kind, Expression *condition, Location location);

/* At the colon of a conditional. */
Guard *invert_guard(Sema *sema, Guard *guard, Expression *first_result);

/* After the last operand. */
Expression *check_logical(Sema *sema, const Guard *guard, Expression *right);
Expression *check_conditional(Sema *sema, const Guard *guard, Expression *right);

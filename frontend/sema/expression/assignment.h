/* The operators that store. */
#pragma once

#include "frontend/sema/syntax.h"

Expression *check_assignment(Sema *sema, Expression *target, Expression *value, Location location);

/* Compound assignment, such as `+=`. */
Expression *check_update(Sema *sema, Operator operation, Expression *target, Expression *value,
                         Location location);

/* `step` is `++` or `--`. */
Expression *check_prefix_step(Sema *sema, Token step, Expression *target);
Expression *check_postfix_step(Sema *sema, Expression *target, Token step);

/* Without any check. */
Expression *assignment_node(Sema *sema, Expression *target, Expression *value);

/* Returns an assignment of `value` to a new temporary, and sets `*copy` to a load of that. */
Expression *save_value(Sema *sema, Expression *value, Expression **copy);

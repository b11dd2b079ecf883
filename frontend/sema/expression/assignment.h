/* The operators that store. */
#pragma once

#include "frontend/sema/syntax.h"

Expression *check_assignment(Sema *sema, Expression *target, Expression *value, Location location);
Expression *check_update(Sema *sema, Operator operation, Expression *target, Expression *value,
                         Location location);
Expression *check_increment(Sema *sema, Operator operation, Expression *target, bool is_postfix,
                            Location location);

/* Without any check. */
Expression *assignment_node(Sema *sema, Expression *target, Expression *value);

/* Returns an assignment of `value` to a new temporary, and sets `*copy` to a load of that. */
Expression *save_value(Sema *sema, Expression *value, Expression **copy);

/* `switch` and its labels. */
#pragma once

#include "frontend/sema/syntax.h"

/* After the controlling expression, in a STATEMENT_SWITCH that has been entered. */
void begin_switch_body(Sema *sema, Expression *value);

/* Sorts the cases, and reports those that overlap. */
Statement *finish_switch(Sema *sema, Statement *body, Location end);

/* `high` is NULL unless it is a range. */
Statement *check_case(Sema *sema, Expression *low, Expression *high, Location location);
Statement *check_default(Sema *sema, Location location);

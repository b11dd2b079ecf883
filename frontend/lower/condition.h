/* Expressions that decide where control goes. */
#pragma once

#include "frontend/lower/lowering.h"

/* A condition as an i1. */
Value lower_condition(Lowering *lowering, const Expression *condition);

/* Ends the current block by going to one of two. */
void lower_branch(Lowering *lowering, const Expression *condition, Block *if_true, Block *if_false);

RValue lower_conditional(Lowering *lowering, const Expression *conditional);

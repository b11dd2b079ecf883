/* What parallel constructs leave in the tree. */
#pragma once

#include "frontend/lower/lowering.h"

void lower_primitive(Lowering *lowering, const Statement *statement);

/* Returns `result`, which computes `expression`. If that is a step of a parallel reduction, it may
 * now wrap, or be regrouped. */
RValue relax_reduction_step(Lowering *lowering, const Expression *expression, RValue result);

/* Expressions as values. */
#pragma once

#include "frontend/lower/lowering.h"

RValue lower_value(Lowering *lowering, const Expression *expression);

static inline Value lower_scalar(Lowering *lowering, const Expression *expression)
{
    return lower_value(lowering, expression).value;
}

/* Evaluates `expression` for its side effects. */
void lower_effects(Lowering *lowering, const Expression *expression);

/* What the EXPRESSION_UPDATE `update` stores, given the old value and its right operand. */
RValue updated_value(Lowering *lowering, const Expression *update, RValue old, RValue right);

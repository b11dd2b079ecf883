/* Statements. */
#pragma once

#include "frontend/lower/lowering.h"

/* There need be no current block before, and there is none after if control cannot go on. */
void lower_statement(Lowering *lowering, const Statement *statement);

RValue lower_statement_expression(Lowering *lowering, const Expression *expression);

/* Statements and labels. */
#pragma once

#include "frontend/lower/lowering.h"

void lower_statement(Lowering *lowering, const Statement *statement);

RValue lower_statement_expression(Lowering *lowering, const Expression *expression);
Symbol *label_symbol(Lowering *lowering, const Label *label);

/* Ends the current block. */
void lower_goto(Lowering *lowering, const Label *label);

/* Completes the indirect jump that all computed gotos share. */
void finish_computed_gotos(Lowering *lowering);

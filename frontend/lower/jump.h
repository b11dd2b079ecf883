/* Labels, and the statements that jump. */
#pragma once

#include "frontend/lower/lowering.h"

/* A loop or switch that is being lowered. Its blocks are made when first needed. */
typedef struct JumpTargets {
    Nesting nesting; /* around its body */
    Block *on_break, *on_continue, *on_default;
    Block **on_case; /* by Statement.index */
} JumpTargets;

/* At the start of the body of a loop or switch. `targets` must last as long as that is lowered. */
void set_jump_targets(Lowering *lowering, const Statement *statement, JumpTargets *targets);
JumpTargets *jump_targets_of(const Lowering *lowering, const Statement *statement);

void lower_label(Lowering *lowering, const Label *label);

/* The symbol that `&&label` stands for. */
Symbol *label_symbol(Lowering *lowering, const Label *label);

/* These end the current block. */
void lower_break_or_continue(Lowering *lowering, const Statement *jump);
void lower_goto(Lowering *lowering, const Label *label);
void lower_computed_goto(Lowering *lowering, const Statement *jump);
void lower_return(Lowering *lowering, const Statement *statement);

/* At the end of a function: completes the indirect jump that all computed gotos share. */
void finish_computed_gotos(Lowering *lowering);

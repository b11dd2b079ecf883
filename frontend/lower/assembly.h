/* Inline assembly and register variables. */
#pragma once

#include "frontend/lower/lowering.h"

void lower_assembly(Lowering *lowering, const Statement *statement);

/* The `register T x asm("...")` that is the whole of an operand in a register, or null. */
const Declaration *register_variable(const AsmOperand *operand);

/* Whether `variable` only names a register, and so has whatever value that has when it is read. */
bool mirrors_register(const Declaration *variable);

/* The current value of the register that `variable` mirrors. */
Value read_register(Lowering *lowering, const Declaration *variable);

/* ---- assembly_text.c ---- */

/* These give text for the IR, in which operands have only numbers. An `asm goto` gets one more
 * output after its own: zero, or which of its labels it has jumped to, from 1. */
const char *lower_template(Lowering *lowering, const Statement *statement);
const char *lower_constraint(Lowering *lowering, const Statement *statement,
                             const char *constraint);

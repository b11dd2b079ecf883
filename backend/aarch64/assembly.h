/* What is particular to AArch64 in inline assembly. */
#pragma once

#include "backend/aarch64/instructions.h"

/* For backend/machine.h. */
extern const Constraint aarch64_constraints[];
bool aarch64_print_assembly_operand(Printer *printer, char modifier);

/* Before allocation: lets the operands that ask for the scratch register have any other. */
void free_scratch_operands(MachineFunction *function);

/* After allocation: moves those into the scratch register and out of it, right at their statement.
 */
void fill_scratch_operands(MachineFunction *function);

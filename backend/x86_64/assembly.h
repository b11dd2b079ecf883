/* What is particular to x86-64 in inline assembly. */
#pragma once

#include "backend/machine.h"

/* For backend/machine.h. */
extern const Constraint x86_constraints[];
bool x86_print_assembly_operand(Printer *printer, char modifier);

/* Printing AArch64 operands. */
#pragma once

#include "backend/aarch64/instructions.h"
#include "backend/print/printer.h"

/* The hooks of backend/machine.h. */
void aarch64_print_argument(Printer *printer, unsigned index, char modifier);
void aarch64_print_escape(Printer *printer, char letter);
bool aarch64_print_assembly_operand(Printer *printer, char modifier);
void aarch64_print_copy(Printer *printer);

extern const char *const aarch64_condition_names[];

/* w0 or x0; b0, h0, s0, d0 or q0. */
void print_sized_register(Buffer *out, PhysicalRegister physical, unsigned size);

/* The instructions for `to = from + offset`, without a tab before or a newline after them. They may
 * use the scratch register, unless that is `from`. */
void print_addition(Buffer *out, PhysicalRegister to, PhysicalRegister from, int64_t offset);

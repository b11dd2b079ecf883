/* Printing AArch64 operands. */
#pragma once

#include "backend/aarch64/instructions.h"
#include "backend/print/printer.h"

/* The hooks of backend/machine.h. */
void aarch64_print_argument(Printer *printer, unsigned index, char modifier);
void aarch64_print_escape(Printer *printer, char letter);
void aarch64_print_copy(Printer *printer);

/* Sequences, without a tab before or a newline after them. */

/* `to` = `value`, in a register of 32 or 64 `bits`. */
void print_moves(Buffer *out, PhysicalRegister to, uint64_t value, unsigned bits);

/* `to` = `from` + `offset`. This may use the scratch register, unless that is `from`. */
void print_addition(Buffer *out, PhysicalRegister to, PhysicalRegister from, int64_t offset);

/* `to` = the low `bits` of `from`. */
void print_zero_extension(Buffer *out, PhysicalRegister to, PhysicalRegister from, unsigned bits);

/* The AArch64 stack frame.
 *
 * The prologue pushes the save area, which starts with the frame record if there is one, and then
 * makes room for the locals. Those are addressed from sp, or from x29 if sp moves in the body. */
#pragma once

#include "backend/aarch64/instructions.h"

/* For an allocated instruction whose address is anchored at a register or in the frame. */
BaseAndOffset resolve_address(const MachineFunction *function,
                              const MachineInstruction *instruction);

/* The most instructions that a prologue or an epilogue has. */
enum { LONGEST_PROLOGUE = 24 };

/* The hooks of backend/machine.h. */
int64_t aarch64_frame_size(const MachineFunction *function);
void aarch64_print_prologue(Printer *printer);
void aarch64_print_epilogue(Printer *printer);
void aarch64_print_unwind_state(Printer *printer, bool has_frame);

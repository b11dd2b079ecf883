/* The x86-64 stack frame: the return address, rbp if it is the frame pointer, the pushed
 * callee-saved registers, and then the locals. A leaf function keeps small locals in the red zone.
 */
#pragma once

#include "backend/x86_64/instructions.h"

/* For an address that is in the frame. */
BaseAndOffset x86_locate_in_frame(const MachineFunction *function, const MachineAddress *address);

/* The hooks of backend/machine.h. */
int64_t x86_frame_size(const MachineFunction *function);
void x86_print_prologue(Printer *printer);
void x86_print_epilogue(Printer *printer);
void x86_print_unwind_state(Printer *printer, bool has_frame);

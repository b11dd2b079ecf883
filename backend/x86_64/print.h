/* The Machine hooks that print, in AT&T syntax. */
#pragma once

#include "backend/print/printer.h"
#include "backend/x86_64/instructions.h"

void x86_print_argument(Printer *printer, unsigned index, char modifier);
void x86_print_escape(Printer *printer, char letter);
bool x86_print_assembly_operand(Printer *printer, char modifier);
void x86_print_copy(Printer *printer);

void x86_print_prologue(Printer *printer);
void x86_print_epilogue(Printer *printer);
int64_t x86_frame_size(const MachineFunction *function);
unsigned x86_debug_register(PhysicalRegister physical);
void x86_print_unwind_state(Printer *printer, bool has_frame);

/* The register and the distance from it of an address that is anchored in the frame. */
PhysicalRegister x86_locate_in_frame(const MachineFunction *function, const MachineAddress *address,
                                     int64_t *offset);

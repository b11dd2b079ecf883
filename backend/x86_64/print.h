/* The Machine hooks that print, in AT&T syntax. */
#pragma once

#include "backend/print/printer.h"
#include "backend/x86_64/instructions.h"

void x86_print_argument(Printer *printer, unsigned index, char modifier);
void x86_print_escape(Printer *printer, char letter);
void x86_print_copy(Printer *printer);

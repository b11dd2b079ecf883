/* The control flow of a function after register allocation. */
#pragma once

#include "backend/machine.h"

/* Drops the copies whose two sides were given the same place. */
void remove_idle_copies(MachineFunction *function);

/* Bypasses blocks that only jump, and gives each jump to an indirect jump its own copy of that. */
void simplify_jumps(MachineFunction *function);

/* Orders the blocks so that frequent edges fall through, and chooses which to align. */
void lay_out_blocks(MachineFunction *function);

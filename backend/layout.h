/* The control flow of a function after register allocation. */
#pragma once

#include "backend/machine.h"

/* Drops the copies whose two sides were given the same place, and each MACHINE_UNDEFINED. */
void remove_idle_copies(MachineFunction *function);

/* Moves copies near the entry into the one successor that needs them, so that an early exit touches
 * no callee-saved register. */
void sink_entry_copies(MachineFunction *function);

/* Moves the few copies of an edge ahead of its branch where that is harmless, to save a jump. */
void hoist_edge_moves(MachineFunction *function);

/* Bypasses blocks that only jump, and gives each jump to an indirect jump its own copy of that. */
void simplify_jumps(MachineFunction *function);

/* Orders the blocks so that frequent edges fall through, replaces frequent jumps to short blocks by
 * copies of those, and chooses which blocks to align. */
void lay_out_blocks(MachineFunction *function);

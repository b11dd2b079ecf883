/* What x86-64 does to machine code between selection and printing. */
#pragma once

#include "backend/x86_64/instructions.h"

/* The hooks of backend/machine.h, which run the rest. */
void x86_prepare(MachineFunction *function);
void x86_finish(MachineFunction *function);

/* Before allocation: drops the comparisons that only repeat an addition or a subtraction. */
void x86_reuse_carries(const MachineFunction *function, MachineBlock *block);

/* After allocation and layout: drops repeated comparisons, and tests of a fresh result. */
void x86_reuse_flags(MachineFunction *function);

/* Chooses the shortest of equivalent instructions. */
void x86_shorten_block(MachineFunction *function, MachineBlock *block);

/* Last: adds vzeroupper and ffree where they are needed, before calls and returns. */
void x86_tidy_before_leaving(MachineFunction *function);

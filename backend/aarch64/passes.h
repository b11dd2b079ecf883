/* What AArch64 does to machine code between selection and printing. */
#pragma once

#include "backend/aarch64/instructions.h"

/* The hooks of backend/machine.h, which run the rest. */
void aarch64_prepare(MachineFunction *function);
void aarch64_finish(MachineFunction *function);

/* Before allocation: drops the extensions that the defining instruction has made, or can make. */
void remove_extensions(MachineFunction *function);

/* After allocation: turns spills and reloads into stores and loads, so that copies are moves. */
void expand_spills(MachineFunction *function);

/* Forms ldp, stp and pre- and post-indexing, and drops needless comparisons. */
void combine_instructions(MachineFunction *function);

/* Whether the instruction at `position` is a comparison whose flags are set already, or have now
 * been made to be. */
bool reuse_flags(const MachineBlock *block, uint32_t position);

/* Last: gives their long form to the branches that might not reach. */
void relax_branches(MachineFunction *function);

/* What AArch64 does to machine code between selection and printing. */
#pragma once

#include "backend/aarch64/instructions.h"

/* Before allocation: drops the extensions that the defining instruction has made, or can make. */
void remove_extensions(MachineFunction *function);

/* After allocation: turns spills and reloads into stores and loads, so that copies are moves. */
void expand_spills(MachineFunction *function);

/* Forms ldp, stp and pre- and post-indexing, and drops the comparisons whose flags are set already.
 */
void combine_instructions(MachineFunction *function);

/* Last: gives their long form to the branches that might not reach. */
void relax_branches(MachineFunction *function);

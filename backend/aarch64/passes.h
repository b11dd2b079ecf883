/* What AArch64 does to machine code between selection and printing. */
#pragma once

#include "backend/aarch64/instructions.h"

/* Before allocation, these note the earlier register that can stand for an instruction's result. */
void share_constants(MachineFunction *function, Register *replacements);
void find_needless_extensions(MachineFunction *function, Register *replacements);

/* Runs those two, and drops the instructions that they have found. */
void remove_redundancy(MachineFunction *function);

/* After allocation: turns spills and reloads into stores and loads, so that copies are moves. */
void expand_spills(MachineFunction *function);

/* Forms ldp, stp and pre- and post-indexing, and drops repeated comparisons. */
void combine_instructions(MachineFunction *function);

/* Last: gives their long form to the branches that might not reach. */
void relax_branches(MachineFunction *function);

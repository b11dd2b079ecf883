/* The register allocator. It sees only operand constraints, and serves every target.
 *
 * The steps, one file each:
 *
 *   live_out   Finds what is live between blocks.
 *   liveness   Each virtual register, a variable, gets its live segments and its occurrences.
 *   coalesce   Variables that a phi or a tie joins, and that do not overlap, become one web.
 *              A web starts as one bundle: the unit that gets one register or goes to memory.
 *   assign     Long bundles choose first. One that finds no register evicts lighter ones; if there
 *              are none it is split, and its parts try again.
 *   split      By loops, by the region where some register is free, and by blocks.
 *   spill      What is left goes to memory, with a temporary wherever an instruction needs one.
 *   resolve    Moves connect the parts. A value is stored either once, where it is defined, or
 *              where it leaves its register, whichever runs less often.
 *   rewrite    Operands get their places, and parallel moves become instructions.
 *   check      Under --verify-each, proves that each operand finds its value.
 *
 * A fixed operand constrains no bundle. Its register is reserved for that one instruction, a move
 * fills it, and a hint usually makes the move vanish. */
#pragma once

#include "backend/machine_ir.h"

/* Removes the phis, and puts each operand in a physical register or a spill slot. */
void allocate_registers(MachineFunction *function);

/* Dropping the comparisons whose flags an earlier instruction has set, or can set. */
#include "backend/aarch64/passes.h"

/* How many instructions the search goes back. */
enum { WINDOW = 8 };

static bool is_plain_comparison(const MachineInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    return opcode == CMP || opcode == TST || opcode == FCMP || opcode == FCMP0;
}

/* Whether `difference` subtracts what `comparison` compares, and leaves those registers alone. */
static bool is_same_subtraction(const MachineInstruction *difference,
                                const MachineInstruction *comparison)
{
    if (difference->opcode != SUB || comparison->opcode != CMP)
        return false;
    MachineInstruction sources = *difference;
    sources.opcode = CMP;
    sources.operands++;
    sources.operand_count--;
    sources.arguments[1] = is_register_argument(difference, 2) ? 1 : ARGUMENT_IMMEDIATE;
    sources.arguments[2] = 0;
    return is_same_instruction(&sources, comparison) &&
           !(written_by(difference) & read_by(comparison));
}

/* The search goes on into a sole predecessor. */
bool reuse_flags(const MachineBlock *block, uint32_t position)
{
    const MachineInstruction *comparison = &block->code.items[position];
    if (!is_plain_comparison(comparison))
        return false;
    RegisterSet written = 0;
    bool are_flags_free = true;
    for (unsigned budget = WINDOW; budget && !(written & read_by(comparison)); budget--) {
        if (!position) {
            if (block->predecessors.count != 1 || block->index == 0)
                return false;
            block = block->predecessors.items[0];
            position = block->code.count;
            are_flags_free = false;
        }
        MachineInstruction *earlier = &block->code.items[--position];
        if (instruction_has(earlier->opcode, INSTRUCTION_SETS_FLAGS))
            return is_same_instruction(earlier, comparison);
        if (are_flags_free && is_same_subtraction(earlier, comparison)) {
            earlier->opcode = SUBS;
            return true;
        }
        are_flags_free &= !instruction_has(earlier->opcode, INSTRUCTION_READS_FLAGS);
        written |= written_by(earlier);
    }
    return false;
}

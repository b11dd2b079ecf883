/* The order of the passes that are x86-64's own. */
#include "backend/x86_64/passes.h"

/* What the table of instructions cannot say. */
static void adjust_operands(const MachineFunction *function, MachineInstruction *instruction)
{
    /* Inline assembly may push and pop, which renumbers the x87 registers. */
    if (instruction->opcode == MACHINE_ASSEMBLY)
        instruction->clobbers = X87_REGISTERS;
    if (has_feature(function->target, FEATURE_AVX) &&
        has_property(function, instruction, INSTRUCTION_HAS_VEX_FORM)) {
        instruction->operands[0].flags &= ~OPERAND_TIED;
        instruction->flags &= ~MACHINE_COMMUTES;
    }
}

void x86_prepare(MachineFunction *function)
{
    for_each (block, &function->blocks) {
        if (is_optimizing(function))
            x86_reuse_carries(function, *block);
        for_each (instruction, &(*block)->code)
            adjust_operands(function, instruction);
    }
}

void x86_finish(MachineFunction *function)
{
    if (is_optimizing(function))
        x86_reuse_flags(function);
    for_each (block, &function->blocks)
        x86_shorten_block(function, *block);
    x86_tidy_before_leaving(function);
}

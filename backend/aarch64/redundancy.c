/* Drops the instructions whose results other registers hold already, from code in SSA form. */
#include "backend/aarch64/passes.h"

static void rename_register(const Register *replacements, Register *name)
{
    if (replacements[*name])
        *name = replacements[*name];
}

static bool is_replaced(const MachineInstruction *instruction, const Register *replacements)
{
    const MachineOperand *result = instruction->operands;
    return instruction->operand_count && is_definition(result) &&
           replacements[result->virtual_register];
}

static void rewrite_block(MachineBlock *block, const Register *replacements)
{
    for_each (phi, &block->phis)
        for (uint32_t i = 0; i < block->predecessors.count; i++)
            rename_register(replacements, &phi->inputs[i]);
    MachineInstruction *kept = block->code.items;
    for_each (instruction, &block->code) {
        if (is_replaced(instruction, replacements))
            continue;
        for_each_machine_operand (item, instruction)
            rename_register(replacements, &item->virtual_register);
        if (kept++ != instruction)
            kept[-1] = *instruction;
    }
    block->code.count = kept - block->code.items;
}

void remove_redundancy(MachineFunction *function)
{
    Register *replacements = arena_array(function->arena, Register, function->registers.count);
    share_constants(function, replacements);
    find_needless_extensions(function, replacements);
    VirtualRegister *registers = function->registers.items;
    for (Register name = NO_REGISTER + 1; name < function->registers.count; name++) {
        VirtualRegister *source = &registers[replacements[name]];
        if (replacements[name])
            source->size = MAX(source->size, registers[name].size);
    }
    for_each (block, &function->blocks)
        rewrite_block(*block, replacements);
}

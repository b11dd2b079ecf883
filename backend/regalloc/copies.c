/* In SSA form a copy is only another name for its source, so none needs to survive. */
#include "backend/regalloc/allocator.h"

/* A tie to or from a fixed operand just fixes both. */
static void settle_fixed_tie(MachineInstruction *instruction, MachineOperand *definition)
{
    MachineOperand *use = &instruction->operands[definition->tied_use];
    if (!((definition->flags | use->flags) & OPERAND_FIXED))
        return;
    definition->physical = use->physical =
        (use->flags & OPERAND_FIXED ? use : definition)->physical;
    definition->flags = use->flags = OPERAND_FIXED;
}

static bool is_plain_copy(const MachineInstruction *instruction)
{
    return instruction->opcode == MACHINE_COPY &&
           !((instruction->operands[0].flags | instruction->operands[1].flags) & OPERAND_FIXED);
}

static void rename_in_block(MachineFunction *function, MachineBlock *block, Register *source_of)
{
    MachineInstruction *kept = block->code.items;
    for_each (instruction, &block->code) {
        for_each_machine_operand (item, instruction) {
            if (source_of[item->virtual_register])
                item->virtual_register = source_of[item->virtual_register];
            if (item->flags & OPERAND_TIED)
                settle_fixed_tie(instruction, item);
        }
        if (is_plain_copy(instruction)) {
            Register copy = instruction->operands[0].virtual_register;
            source_of[copy] = instruction->operands[1].virtual_register;
            VirtualRegister *source = &function->registers.items[source_of[copy]];
            source->size = MAX(source->size, function->registers.items[copy].size);
        } else if (kept++ != instruction) {
            kept[-1] = *instruction;
        }
    }
    block->code.count = kept - block->code.items;
}

void propagate_copies(Allocator *allocator)
{
    MachineFunction *function = allocator->function;
    Register *source_of = arena_array(allocator->arena, Register, function->registers.count);

    /* Reverse postorder reaches each copy before its uses, but for those by phis. */
    for_each (block, &function->blocks)
        rename_in_block(function, *block, source_of);
    for_each (block, &function->blocks)
        for_each (phi, &(*block)->phis)
            for (uint32_t i = 0; i < (*block)->predecessors.count; i++)
                if (source_of[phi->inputs[i]])
                    phi->inputs[i] = source_of[phi->inputs[i]];
}

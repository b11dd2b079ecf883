/* Tidying the jumps that edge splitting and allocation leave. */
#include "backend/layout.h"

/* Each copy of an interpreter's dispatch is predicted on its own, and saves a jump. */
enum { LONGEST_DUPLICATED_DISPATCH = 12 };

static bool is_idle(const MachineInstruction *instruction)
{
    if (instruction->opcode != MACHINE_COPY)
        return instruction->opcode == MACHINE_UNDEFINED;
    const MachineOperand *to = &instruction->operands[0], *from = &instruction->operands[1];
    return to->slot == from->slot && (to->slot || to->physical == from->physical);
}

void remove_idle_copies(MachineFunction *function)
{
    for_each (block, &function->blocks) {
        MachineCode *code = &(*block)->code;
        uint32_t count = 0;
        for (uint32_t index = 0; index < code->count; index++) {
            if (is_idle(&code->items[index]))
                continue;
            if (count != index)
                code->items[count] = code->items[index];
            count++;
        }
        code->count = count;
    }
}

static bool only_jumps(const MachineFunction *function, const MachineBlock *block)
{
    return block->code.count == 1 && block->code.items[0].opcode == MACHINE_JUMP && !block->label &&
           block != function->prologue_block;
}

/* Where control ends up from each block. Following only forward jumps rules out cycles; a last step
 * backward is safe if it arrives at real code. */
static MachineBlock **find_destinations(const MachineFunction *function)
{
    MachineBlock **destinations =
        arena_array(function->arena, MachineBlock *, function->blocks.count);
    for_each_reversed (item, &function->blocks) {
        MachineBlock *block = *item, *destination = block;
        if (only_jumps(function, block)) {
            MachineBlock *next = block->successors.items[0];
            if (next->index > block->index)
                destination = destinations[next->index];
            else if (!only_jumps(function, next))
                destination = next;
        }
        destinations[block->index] = destination;
    }
    return destinations;
}

static void bypass_empty_blocks(MachineFunction *function)
{
    MachineBlock **destinations = find_destinations(function);
    for_each (table, &function->jump_tables)
        for_each (entry, table)
            *entry = destinations[(*entry)->index];
    for_each (block, &function->blocks) {
        MachineBlockList *successors = &(*block)->successors;
        for_each (next, successors)
            *next = destinations[(*next)->index];
        MachineInstruction *terminator = terminator_of(*block);
        if (has_property(function, terminator, INSTRUCTION_BRANCHES) &&
            successors->items[0] == successors->items[1]) {
            *terminator =
                (MachineInstruction){.opcode = MACHINE_JUMP, .origin = terminator->origin};
            successors->count = 1;
        }
    }
}

static bool is_short_dispatch(const MachineFunction *function, const MachineBlock *block)
{
    if (block->code.count > LONGEST_DUPLICATED_DISPATCH || block == function->prologue_block ||
        block->successors.count < 2 || !block->successors.items[0]->label)
        return false;
    for_each (instruction, &block->code)
        if (instruction->opcode == MACHINE_ASSEMBLY)
            return false;
    return true;
}

static void duplicate_dispatch(MachineFunction *function)
{
    for_each (item, &function->blocks) {
        MachineBlock *block = *item;
        if (terminator_of(block)->opcode == MACHINE_JUMP &&
            is_short_dispatch(function, block->successors.items[0])) {
            block->code.count--;
            append_duplicate(function, block, block->successors.items[0]);
        }
    }
}

void simplify_jumps(MachineFunction *function)
{
    bypass_empty_blocks(function);
    if (function->options->level > 0 && !function->options->optimize_size &&
        function->source->labels.count)
        duplicate_dispatch(function);
    refresh_blocks(function);
}

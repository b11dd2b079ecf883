/* Making, copying and comparing the parts of a machine function. */
#include "backend/machine_ir.h"

Register create_register(MachineFunction *function, RegisterClass register_class, unsigned size)
{
    vector_push(function->arena, &function->registers, (VirtualRegister){register_class, size});
    return function->registers.count - 1;
}

FrameIndex create_frame_object(MachineFunction *function, uint64_t size, uint32_t alignment)
{
    vector_push(function->arena, &function->frame_objects,
                (FrameObject){.size = size, .alignment = alignment});
    return function->frame_objects.count - 1;
}

FrameIndex create_incoming_object(MachineFunction *function, int64_t offset)
{
    vector_push(function->arena, &function->frame_objects,
                (FrameObject){.alignment = 1, .is_incoming = true, .offset = offset});
    return function->frame_objects.count - 1;
}

MachineInstruction allocated_copy(MachineFunction *function, MachineOperand to, MachineOperand from,
                                  unsigned size)
{
    MachineOperand *operands = arena_reserve(function->arena, 2 * sizeof *operands);
    operands[0] = to;
    operands[0].role = ROLE_DEF;
    operands[1] = from;
    operands[1].role = ROLE_USE;
    return (MachineInstruction){
        .opcode = MACHINE_COPY,
        .operand_count = 2,
        .operands = operands,
        .immediates = {size},
    };
}

MachineInstruction duplicate_instruction(MachineFunction *function,
                                         const MachineInstruction *instruction)
{
    MachineInstruction duplicate = *instruction;
    if (instruction->operand_count)
        duplicate.operands = arena_copy(function->arena, instruction->operands,
                                        instruction->operand_count * sizeof(MachineOperand));
    return duplicate;
}

void insert_code(MachineFunction *function, MachineBlock *block, uint32_t position,
                 const MachineInstruction *code, uint32_t count)
{
    vector_reserve(function->arena, &block->code, block->code.count + count);
    MachineInstruction *place = block->code.items + position;
    memmove(place + count, place, (block->code.count - position) * sizeof *place);
    memcpy(place, code, count * sizeof *place);
    block->code.count += count;
}

static bool *find_reachable(const MachineFunction *function)
{
    bool *is_reachable = arena_array(function->arena, bool, function->blocks.count);
    MachineBlock **worklist = arena_array(function->arena, MachineBlock *, function->blocks.count);
    uint32_t count = 0;
    worklist[count++] = function->blocks.items[0];
    is_reachable[0] = true;
    while (count) {
        const MachineBlock *block = worklist[--count];
        for_each (next, &block->successors) {
            if (!is_reachable[(*next)->index]) {
                is_reachable[(*next)->index] = true;
                worklist[count++] = *next;
            }
        }
    }
    return is_reachable;
}

void refresh_blocks(MachineFunction *function)
{
    MachineBlockList *blocks = &function->blocks;
    for (uint32_t index = 0; index < blocks->count; index++)
        blocks->items[index]->index = index;
    const bool *is_reachable = find_reachable(function);
    uint32_t count = 0;
    for (uint32_t index = 0; index < blocks->count; index++) {
        MachineBlock *block = blocks->items[index];
        if (is_reachable[index]) {
            block->index = count;
            block->predecessors.count = 0;
            blocks->items[count++] = block;
        }
    }
    blocks->count = count;
    for_each (block, blocks)
        for_each (next, &(*block)->successors)
            vector_push(function->arena, &(*next)->predecessors, *block);
}

bool can_duplicate_block(const MachineFunction *function, const MachineBlock *block)
{
    for_each (instruction, &block->code)
        if (instruction->opcode == MACHINE_ASSEMBLY || instruction->opcode == MACHINE_CALL)
            return false;
    return block != function->prologue_block;
}

void append_duplicate(MachineFunction *function, MachineBlock *block, const MachineBlock *source)
{
    for_each (instruction, &source->code)
        vector_push(function->arena, &block->code, duplicate_instruction(function, instruction));
    block->successors.count = 0;
    for_each (next, &source->successors)
        vector_push(function->arena, &block->successors, *next);
    block->probability = source->probability;
}

RegisterSet read_by(const MachineInstruction *instruction)
{
    RegisterSet set = 0;
    for_each_machine_operand (item, instruction)
        if (!is_definition(item) && !item->slot)
            set |= REGISTER_BIT(item->physical);
    return set;
}

RegisterSet defined_by(const MachineInstruction *instruction)
{
    RegisterSet set = 0;
    for_each_machine_operand (item, instruction)
        if (is_definition(item) && !item->slot)
            set |= REGISTER_BIT(item->physical);
    return set;
}

static bool is_same_address(const MachineAddress *first, const MachineAddress *second)
{
    return first->anchor == second->anchor && first->scale == second->scale &&
           first->mode == second->mode && first->offset == second->offset &&
           (first->anchor == ANCHOR_SYMBOL ? first->symbol == second->symbol
                                           : first->number == second->number);
}

bool is_same_operation(const MachineInstruction *first, const MachineInstruction *second)
{
    return first->opcode == second->opcode && first->type == second->type &&
           first->immediates[0] == second->immediates[0] &&
           first->immediates[1] == second->immediates[1] &&
           memcmp(first->arguments, second->arguments, sizeof first->arguments) == 0 &&
           is_same_address(&first->address, &second->address);
}

bool is_same_instruction(const MachineInstruction *first, const MachineInstruction *second)
{
    if (!is_same_operation(first, second))
        return false;
    for (unsigned index = 0; index < first->operand_count; index++)
        if (site_of_operand(&first->operands[index]) != site_of_operand(&second->operands[index]))
            return false;
    return true;
}

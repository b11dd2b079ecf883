/* Tidying the processor's state before control leaves the function. The ABI wants the x87 stack
 * empty, and SSE code is slow while the upper half of a ymm register is in use. */
#include "backend/x86_64/passes.h"

/* What needs tidying: x87 registers, and the bit of XMM0 for all upper halves. */
#define UPPER_HALVES REGISTER_BIT(XMM0)

/* A call or return has a wide type only if it passes such a value. */
static bool is_wide(const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_COPY)
        return copy_size(instruction) == YMM_SIZE;
    return type_size(instruction->type) == YMM_SIZE;
}

static RegisterSet must_be_clean(const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_RETURN || instruction->opcode == MACHINE_TAIL_CALL)
        return X87_REGISTERS | UPPER_HALVES;
    RegisterSet inputs = read_by(instruction) & X87_REGISTERS;
    return instruction->clobbers & (X87_REGISTERS | UPPER_HALVES) & ~inputs;
}

static RegisterSet dirty_after(const MachineInstruction *instruction, RegisterSet dirty)
{
    dirty &= ~must_be_clean(instruction);
    dirty |= defined_by(instruction) & X87_REGISTERS;
    /* Inputs that an asm does not pop end up somewhere below its outputs. */
    if (instruction->opcode == MACHINE_ASSEMBLY && (read_by(instruction) & X87_REGISTERS))
        dirty |= X87_REGISTERS;
    return dirty | (is_wide(instruction) ? UPPER_HALVES : 0);
}

/* By block index. */
static RegisterSet *find_dirty_entries(const MachineFunction *function)
{
    RegisterSet *at_entry = arena_array(function->arena, RegisterSet, function->blocks.count);
    MachineBlockList worklist = {0};
    for_each_reversed (block, &function->blocks)
        vector_push(function->arena, &worklist, *block);
    while (worklist.count) {
        const MachineBlock *block = vector_pop(&worklist);
        RegisterSet dirty = at_entry[block->index];
        for_each (instruction, &block->code)
            dirty = dirty_after(instruction, dirty);
        for_each (next, &block->successors) {
            if (dirty & ~at_entry[(*next)->index]) {
                at_entry[(*next)->index] |= dirty;
                vector_push(function->arena, &worklist, *next);
            }
        }
    }
    return at_entry;
}

/* `depth` is how many results lie above the registers on the x87 stack. */
static void tidy_before(MachineFunction *function, MachineCode *code,
                        const MachineInstruction *instruction, RegisterSet dirty, unsigned depth)
{
    MachineInstruction tidying = {.opcode = VZEROUPPER, .origin = instruction->origin};
    if ((dirty & UPPER_HALVES) && !is_wide(instruction))
        vector_push(function->arena, code, tidying);
    tidying.opcode = X87_FREE;
    tidying.arguments[tidying.argument_count++] = ARGUMENT_IMMEDIATE;
    for_each_register (physical, dirty & X87_REGISTERS) {
        tidying.immediates[0] = physical - ST0 + depth;
        vector_push(function->arena, code, tidying);
    }
}

static bool can_be_dirty(const MachineFunction *function)
{
    for_each (item, &function->registers)
        if (item->register_class == CLASS_EXTENDED || item->size == YMM_SIZE)
            return true;
    return false;
}

void x86_tidy_before_leaving(MachineFunction *function)
{
    if (!can_be_dirty(function))
        return;
    const RegisterSet *at_entry = find_dirty_entries(function);
    for_each (block, &function->blocks) {
        RegisterSet dirty = at_entry[(*block)->index];
        unsigned depth = 0;
        MachineCode code = {0};
        for_each (instruction, &(*block)->code) {
            tidy_before(function, &code, instruction, dirty & must_be_clean(instruction), depth);
            dirty = dirty_after(instruction, dirty);
            if (instruction->opcode == X87_GIVE || instruction->opcode == X87_GIVE_PAIR)
                depth = instruction->operand_count;
            vector_push(function->arena, &code, *instruction);
        }
        (*block)->code = code;
    }
}

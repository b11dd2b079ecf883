/* What AVX changes in a function as a whole. */
#include "backend/x86_64/instructions.h"

void x86_untie_results(MachineFunction *function)
{
    for_each (block, &function->blocks) {
        for_each (instruction, &(*block)->code) {
            if (has_property(function, instruction, INSTRUCTION_HAS_VEX_FORM)) {
                instruction->operands[0].flags &= ~OPERAND_TIED;
                instruction->flags &= ~MACHINE_COMMUTES;
            }
        }
    }
}

static bool leaves_function(const MachineInstruction *instruction)
{
    return instruction->opcode == MACHINE_CALL || instruction->opcode == MACHINE_RETURN ||
           instruction->opcode == MACHINE_TAIL_CALL;
}

/* A call or return has a wide type only if it passes such a value. */
static bool is_wide(const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_COPY)
        return instruction->immediates[0] == YMM_SIZE;
    return type_size(instruction->type) == YMM_SIZE;
}

static bool is_dirty_after(const MachineInstruction *instruction, bool is_dirty)
{
    return is_wide(instruction) || (is_dirty && !leaves_function(instruction));
}

/* By block index: whether an upper half may be in use on entry. */
static bool *find_dirty_entries(const MachineFunction *function)
{
    bool *is_dirty_entry = arena_array(function->arena, bool, function->blocks.count);
    MachineBlockList worklist = {0};
    for_each (block, &function->blocks)
        vector_push(function->arena, &worklist, *block);
    while (worklist.count) {
        const MachineBlock *block = vector_pop(&worklist);
        bool is_dirty = is_dirty_entry[block->index];
        for_each (instruction, &block->code)
            is_dirty = is_dirty_after(instruction, is_dirty);
        for_each (next, &block->successors) {
            if (is_dirty && !is_dirty_entry[(*next)->index]) {
                is_dirty_entry[(*next)->index] = true;
                vector_push(function->arena, &worklist, *next);
            }
        }
    }
    return is_dirty_entry;
}

void x86_clear_upper_halves(MachineFunction *function)
{
    const bool *is_dirty_entry = find_dirty_entries(function);
    for_each (block, &function->blocks) {
        bool is_dirty = is_dirty_entry[(*block)->index];
        MachineCode code = {0};
        for_each (instruction, &(*block)->code) {
            if (is_dirty && leaves_function(instruction) && !is_wide(instruction))
                vector_push(
                    function->arena, &code,
                    (MachineInstruction){.opcode = VZEROUPPER, .origin = instruction->origin});
            is_dirty = is_dirty_after(instruction, is_dirty);
            vector_push(function->arena, &code, *instruction);
        }
        (*block)->code = code;
    }
}

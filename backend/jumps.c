/* Tidying the jumps that edge splitting and allocation leave. */
#include "backend/layout.h"

/* Each copy of an interpreter's dispatch is predicted on its own, and saves a jump. */
enum { LONGEST_DUPLICATED_DISPATCH = 14, MOST_DUPLICATED_EDGES = 1 << 18 };

/* A path that takes less than this share of an average case keeps its jump. */
static const float RARE_CASE = 0.2f;

static bool is_idle(const MachineInstruction *instruction)
{
    if (instruction->opcode != MACHINE_COPY)
        return instruction->opcode == MACHINE_UNDEFINED;
    return site_of_operand(&instruction->operands[0]) == site_of_operand(&instruction->operands[1]);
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
        if (ends_in_branch(function, *block) && successors->items[0] == successors->items[1]) {
            *terminator =
                (MachineInstruction){.opcode = MACHINE_JUMP, .origin = terminator->origin};
            successors->count = 1;
        }
    }
}

/* If `head` starts a short dispatch, the block with its indirect jump: `head` itself, or the
 * successor that a check of the range nearly always leads to. */
static MachineBlock *end_of_dispatch(const MachineFunction *function, MachineBlock *head)
{
    MachineBlock *end = head;
    uint32_t length = head->code.count;
    if (ends_in_branch(function, head)) {
        end = head->successors.items[likelier_side(head)];
        length += end->code.count;
    }
    bool is_short = length <= LONGEST_DUPLICATED_DISPATCH && jumps_indirectly(function, end);
    return is_short && can_duplicate_block(function, head) && can_duplicate_block(function, end)
               ? end
               : NULL;
}

static void copy_dispatch(MachineFunction *function, MachineBlock *block, const MachineBlock *head,
                          const MachineBlock *end)
{
    block->code.count--;
    append_duplicate(function, block, head);
    if (end == head)
        return;
    MachineBlock *copy = arena_new(function->arena, MachineBlock);
    *copy = (MachineBlock){
        .loop_depth = end->loop_depth, .frequency = block->frequency, .has_frame = end->has_frame};
    append_duplicate(function, copy, end);
    block->successors.items[block->successors.items[1] == end] = copy;
    vector_push(function->arena, &function->blocks, copy);
}

/* The dispatch of a computed goto is always copied, and that of a switch for its back edges. */
static void duplicate_dispatch(MachineFunction *function)
{
    int64_t budget = MOST_DUPLICATED_EDGES;
    for (uint32_t index = 0, count = function->blocks.count; index < count && budget > 0; index++) {
        MachineBlock *block = function->blocks.items[index];
        if (!ends_in_jump(block))
            continue;
        MachineBlock *head = block->successors.items[0];
        const MachineBlock *end = head == block ? NULL : end_of_dispatch(function, head);
        if (!end)
            continue;
        bool is_frequent = block->frequency * end->successors.count >= RARE_CASE * head->frequency;
        bool is_computed_goto = end->successors.items[0]->label;
        bool is_back_edge = head->loop_depth && head->index < index;
        if (is_computed_goto || (is_back_edge && is_frequent)) {
            budget -= end->successors.count;
            copy_dispatch(function, block, head, end);
        }
    }
}

void simplify_jumps(MachineFunction *function)
{
    bypass_empty_blocks(function);
    if (is_optimizing(function) && !function->options->optimize_size &&
        (function->source->labels.count || function->jump_tables.count))
        duplicate_dispatch(function);
    refresh_blocks(function);
}

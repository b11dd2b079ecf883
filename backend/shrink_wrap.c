/* Shrink-wrapping: running the prologue only on the paths that need a frame.
 *
 * The framed region holds the blocks that need a frame and all that they lead to, grown backwards
 * until it has a single entry outside any loop. A short exit that needs no frame itself is
 * duplicated for the paths that arrive without one. */
#include "backend/frame.h"

enum { LONGEST_DUPLICATED_EXIT = 8 };

/* A frame that is needed this often is not worth any move to avoid. */
static const float NEARLY_ALWAYS = 0.85f;

typedef struct Region {
    MachineFunction *function;
    bool *is_inside, *needs_frame; /* by block index */
    MachineBlockList added;        /* whose successors have yet to join */
    MachineBlockList entries;      /* which may have predecessors outside */
    MachineBlock *first;
} Region;

static bool instruction_needs_frame(const MachineFunction *function,
                                    const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_CALL || instruction->opcode == MACHINE_ASSEMBLY ||
        is_in_frame(&instruction->address) ||
        has_property(function, instruction, INSTRUCTION_NEEDS_FRAME))
        return true;
    for_each_machine_operand (item, instruction)
        if (item->slot || (function->frame.saved & REGISTER_BIT(item->physical)))
            return true;
    return false;
}

static bool block_needs_frame(const MachineFunction *function, const MachineBlock *block)
{
    for_each (instruction, &block->code)
        if (instruction_needs_frame(function, instruction))
            return true;
    return false;
}

static bool is_duplicable_exit(const Region *region, const MachineBlock *block)
{
    return !block->successors.count && block->predecessors.count > 1 &&
           !region->needs_frame[block->index] && block->code.count <= LONGEST_DUPLICATED_EXIT;
}

/* A prologue must not stand there. */
static bool heads_cycle(const MachineBlock *block)
{
    for_each (from, &block->predecessors)
        if ((*from)->index >= block->index)
            return true;
    return false;
}

/* Adds a block to the region. The earliest one that could hold the prologue becomes `first`; all
 * others are entries, whose predecessors must follow. */
static void include(Region *region, MachineBlock *block)
{
    if (region->is_inside[block->index])
        return;
    region->is_inside[block->index] = true;
    vector_push(region->function->arena, &region->added, block);
    if (is_duplicable_exit(region, block))
        return;
    if (!heads_cycle(block) && (!region->first || block->index < region->first->index))
        SWAP(block, region->first);
    if (block)
        vector_push(region->function->arena, &region->entries, block);
}

static void grow(Region *region)
{
    while (region->added.count || region->entries.count) {
        bool is_added = region->added.count;
        const MachineBlock *block =
            is_added ? vector_pop(&region->added) : vector_pop(&region->entries);
        for_each (next, is_added ? &block->successors : &block->predecessors)
            include(region, *next);
    }
}

/* Hands the frameless predecessors of a framed exit their own copy of it. */
static void duplicate_exit(Region *region, MachineBlock *exit)
{
    MachineFunction *function = region->function;
    MachineBlock *copy = NULL;
    for_each (from, &exit->predecessors) {
        if (region->is_inside[(*from)->index])
            continue;
        if (!copy) {
            copy = arena_new(function->arena, MachineBlock);
            append_duplicate(function, copy, exit);
            vector_push(function->arena, &function->blocks, copy);
        }
        copy->frequency += (*from)->frequency;
        (*from)->successors.items[0] = copy;
    }
    if (copy)
        exit->frequency = MAX(exit->frequency - copy->frequency, 0);
}

static void frame_everything(MachineFunction *function)
{
    function->prologue_block = function->blocks.items[0];
    for_each (block, &function->blocks)
        (*block)->has_frame = *block != function->prologue_block;
}

/* Probing needs a register and the flags, which only the entry is sure to have free. */
static bool may_shrink_wrap(const MachineFunction *function)
{
    return is_optimizing(function) && !function->source->calls_returns_twice &&
           !function->frame.is_probed;
}

static Region find_region(MachineFunction *function)
{
    uint32_t count = function->blocks.count;
    Region region = {
        .function = function,
        .is_inside = arena_array(function->arena, bool, count),
        .needs_frame = arena_array(function->arena, bool, count),
    };
    for_each (block, &function->blocks) {
        if (block_needs_frame(function, *block)) {
            region.needs_frame[(*block)->index] = true;
            include(&region, *block);
        }
    }
    grow(&region);
    return region;
}

const bool *predict_framed_blocks(MachineFunction *function)
{
    if (!may_shrink_wrap(function))
        return NULL;
    Region region = find_region(function);
    if (!region.first || region.first->frequency > NEARLY_ALWAYS)
        return NULL;
    for_each (block, &function->blocks)
        region.is_inside[(*block)->index] &= !is_duplicable_exit(&region, *block);
    return region.is_inside;
}

void place_prologue(MachineFunction *function)
{
    if (!may_shrink_wrap(function)) {
        frame_everything(function);
        return;
    }
    uint32_t count = function->blocks.count;
    Region region = find_region(function);
    function->prologue_block = region.first;
    for (uint32_t index = 0; index < count; index++) {
        MachineBlock *block = function->blocks.items[index];
        block->has_frame = region.is_inside[index] && block != region.first;
        if (block->has_frame && is_duplicable_exit(&region, block))
            duplicate_exit(&region, block);
    }
    if (function->blocks.count > count)
        refresh_blocks(function);
}

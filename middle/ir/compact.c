/* Compaction: most of what the front end emits is deleted by the first passes. Copying the rest
 * returns that memory, shrinks every later side table, and puts neighbours on one cache line. */
#include "middle/ir/clone.h"
#include "middle/ir/debug_values.h"
#include "middle/ir/storage.h"

typedef struct Compaction {
    Function *fn;
    const Function *old;
    Value *renamed; /* by old value */
} Compaction;

static void copy_parameters_and_slots(Compaction *compaction)
{
    Function *fn = compaction->fn;
    const Function *old = compaction->old;
    for_each (parameter, &old->parameters) {
        compaction->renamed[*parameter] =
            copy_without_operands(fn, instruction_of(old, *parameter), 0);
        vector_push(&fn->arena, &fn->parameters, compaction->renamed[*parameter]);
    }
    for_each (slot, &old->slots)
        if (is_used(old, *slot))
            compaction->renamed[*slot] = import_floating_value(fn, instruction_of(old, *slot));
}

static void copy_instructions(Compaction *compaction, const Block *block)
{
    Function *fn = compaction->fn;
    Block *copy = fn->blocks.items[block->index];
    for_each_instruction (value, compaction->old, block) {
        const Instruction *original = instruction_of(compaction->old, value);
        compaction->renamed[value] = copy_without_operands(fn, original, original->operand_count);
        place_at_end(fn, compaction->renamed[value], copy);
    }
}

static Edge *copy_edges(Function *fn, const Edge *edges, uint32_t count)
{
    Edge *copies = arena_reserve(&fn->arena, count * sizeof *copies);
    for (uint32_t i = 0; i < count; i++)
        copies[i] = (Edge){fn->blocks.items[edges[i].block->index], edges[i].index};
    return copies;
}

static void fill_block(Function *fn, const Block *block)
{
    Block *copy = fn->blocks.items[block->index];
    copy->loop_hints = block->loop_hints;
    copy->label = block->label;
    copy->predecessors.items = copy_edges(fn, block->predecessors.items, block->predecessors.count);
    copy->predecessors.count = copy->predecessors.capacity = block->predecessors.count;
    copy->successors.items = copy_edges(fn, block->successors.items, block->successors.count);
    copy->successors.count = copy->successors.capacity = block->successors.count;
}

static void copy_operands(Compaction *compaction, const Block *block)
{
    Function *fn = compaction->fn;
    Value *renamed = compaction->renamed;
    for_each_instruction (value, compaction->old, block) {
        uint32_t index = 0;
        for_each_operand (input, compaction->old, value) {
            if (!renamed[input])
                renamed[input] = import_floating_value(fn, instruction_of(compaction->old, input));
            set_operand(fn, renamed[value], index++, renamed[input]);
        }
    }
}

static uint32_t new_name(void *compaction, Value old)
{
    return ((const Compaction *)compaction)->renamed[old];
}

void compact_function(Function *fn)
{
    renumber_blocks(fn);
    Function old = *fn;
    *fn = (Function){.module = old.module,
                     .symbol = old.symbol,
                     .signature = old.signature,
                     .calls_returns_twice = old.calls_returns_twice,
                     .has_regions = old.has_regions};
    reserve_no_value(fn);
    for_each (label, &old.labels)
        vector_push(&fn->arena, &fn->labels, *label);

    Compaction compaction = {fn, &old, arena_array(scratch_of(fn), Value, old.value_count)};
    copy_parameters_and_slots(&compaction);
    /* A walk of the CFG needs no instructions, so blocks and edges lie apart from those. */
    while (fn->blocks.count < old.blocks.count)
        create_block(fn);
    for_each (block, &old.blocks)
        fill_block(fn, *block);
    for_each (block, &old.blocks)
        copy_instructions(&compaction, *block);
    for_each (block, &old.blocks)
        copy_operands(&compaction, *block);
    copy_debug_values(fn, &old, new_name, NULL, &compaction);
    release_function_memory(&old);
}

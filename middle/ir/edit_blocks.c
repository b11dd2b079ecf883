/* Changing the control-flow graph. Each edge is recorded at both ends, and each record knows the
 * position of the other, so that adding or removing an edge takes constant time for each phi. */
#include "middle/analysis/dominators.h"
#include "middle/ir/builder.h"
#include "middle/ir/storage.h"

Block *create_block(Function *fn)
{
    Block *block = arena_new(&fn->arena, Block);
    block->index = fn->blocks.count;
    vector_push(&fn->arena, &fn->blocks, block);
    forget_cfg_analyses(fn);
    return block;
}

/* Makes `from`'s successor record number `index`, which exists, a new last edge into `to`. */
static void attach_edge(Function *fn, Block *from, uint32_t index, Block *to)
{
    from->successors.items[index] = (Edge){to, to->predecessors.count};
    vector_push(&fn->arena, &to->predecessors, (Edge){from, index});
    for_each_phi (phi, fn, to)
        append_operand(fn, phi, NO_VALUE);
    forget_cfg_analyses(fn);
}

/* Removes the far end of an edge. */
static void detach_edge(Function *fn, Edge edge)
{
    Edge moved = vector_pop(&edge.block->predecessors);
    if (edge.index < edge.block->predecessors.count) {
        edge.block->predecessors.items[edge.index] = moved;
        moved.block->successors.items[moved.index].index = edge.index;
    }
    for_each_phi (phi, fn, edge.block)
        remove_operand(fn, phi, edge.index);
    forget_cfg_analyses(fn);
}

/* Makes `edge` the successor number `index` of `from`, at both ends. */
static void set_successor(Block *from, uint32_t index, Edge edge)
{
    from->successors.items[index] = edge;
    edge.block->predecessors.items[edge.index] = (Edge){from, index};
}

void add_edge(Function *fn, Block *from, Block *to)
{
    vector_push(&fn->arena, &from->successors, (Edge){0});
    attach_edge(fn, from, from->successors.count - 1, to);
}

/* At either end, the last edge takes its position. */
static void remove_edge(Function *fn, Block *from, uint32_t index)
{
    detach_edge(fn, from->successors.items[index]);
    Edge moved = vector_pop(&from->successors);
    if (index < from->successors.count)
        set_successor(from, index, moved);
}

void redirect_edge(Function *fn, Block *from, uint32_t index, Block *to)
{
    detach_edge(fn, from->successors.items[index]);
    attach_edge(fn, from, index, to);
}

void redirect_edge_with(Function *fn, Block *from, uint32_t index, Block *to, const Value *inputs)
{
    redirect_edge(fn, from, index, to);
    for_each_phi (phi, fn, to)
        set_operand(fn, phi, to->predecessors.count - 1, *inputs++);
}

void copy_phi_operands(Function *fn, Block *block, uint32_t model)
{
    for_each_phi (phi, fn, block)
        set_operand(fn, phi, block->predecessors.count - 1, operand(fn, phi, model));
}

void swap_successors(Function *fn, Block *block)
{
    Edge first = block->successors.items[0];
    set_successor(block, 0, block->successors.items[1]);
    set_successor(block, 1, first);
    fn->analyses.estimates = NULL;
    if (has_flag(fn, block->last, FLAG_LIKELY | FLAG_UNLIKELY))
        instruction_of(fn, block->last)->flags ^= FLAG_LIKELY | FLAG_UNLIKELY;
}

Block *split_edge(Function *fn, Block *from, uint32_t index)
{
    Block *middle = create_block(fn);
    vector_push(&fn->arena, &middle->successors, (Edge){0});
    set_successor(middle, 0, from->successors.items[index]);
    attach_edge(fn, from, index, middle);
    if (opcode_of(fn, from->last) == OP_INDIRECT_JUMP)
        SWAP(middle->label, successor(middle, 0)->label);

    Builder builder = builder_at_end(fn, middle, instruction_of(fn, from->last)->origin);
    build_instruction(&builder, OP_JUMP, TYPE_VOID, 0, NULL);
    return middle;
}

/* `to` has none. Phi operands keep their positions. */
static void move_successors(Function *fn, Block *from, Block *to)
{
    require(!to->successors.count);
    SWAP(from->successors, to->successors);
    for (uint32_t i = 0; i < to->successors.count; i++)
        set_successor(to, i, to->successors.items[i]);
    forget_cfg_analyses(fn);
}

/* Moves `first` and what follows it to the end of `to`. */
static void move_instructions(Function *fn, Value first, Block *to)
{
    while (first) {
        Value next = instruction_of(fn, first)->next;
        place_at_end(fn, first, to);
        first = next;
    }
}

Block *split_block_before(Function *fn, Value position)
{
    Block *tail = create_block(fn);
    move_successors(fn, block_of(fn, position), tail);
    move_instructions(fn, position, tail);
    return tail;
}

void keep_only_successor(Function *fn, Block *block, uint32_t kept)
{
    for (uint32_t i = block->successors.count; i-- > 0;)
        if (i != kept)
            remove_edge(fn, block, i);

    Instruction *terminator = instruction_of(fn, block->last);
    truncate_operands(fn, block->last, 0);
    terminator->opcode = OP_JUMP;
    terminator->flags = 0;
    terminator->payload = (Payload){0};
}

static void remove_successors(Function *fn, Block *block)
{
    while (block->successors.count)
        remove_edge(fn, block, block->successors.count - 1);
}

void remove_terminator(Function *fn, Block *block)
{
    remove_successors(fn, block);
    delete_instruction(fn, block->last);
}

void merge_with_successor(Function *fn, Block *block)
{
    Block *next = successor(block, 0);
    require(next->predecessors.count == 1 && next != block);
    for_each_phi (phi, fn, next)
        replace_instruction(fn, phi, operand(fn, phi, 0));
    remove_terminator(fn, block);
    move_instructions(fn, next->first, block);
    move_successors(fn, next, block);
    next->is_deleted = true;
}

void delete_block(Function *fn, Block *block)
{
    remove_successors(fn, block);
    for_each_instruction_reversed (value, fn, block) {
        if (is_used(fn, value))
            replace_uses(fn, value, undefined_value(fn, type_of(fn, value)));
        delete_instruction(fn, value);
    }
    block->is_deleted = true;
    forget_cfg_analyses(fn);
}

bool delete_unreachable_blocks(Function *fn)
{
    const BlockList *order = reverse_postorder(fn);
    if (order->count == fn->blocks.count)
        return false;

    bool *is_reachable = arena_array(scratch_of(fn), bool, fn->blocks.count);
    for_each (block, order)
        is_reachable[(*block)->index] = true;
    bool changed = false;
    for_each_block (block, fn) {
        if (!is_reachable[block->index]) {
            delete_block(fn, block);
            changed = true;
        }
    }
    fn->analyses.order = order;
    return changed;
}

void split_critical_edges(Function *fn)
{
    for_each_block (block, fn)
        for (uint32_t i = 0; block->successors.count > 1 && i < block->successors.count; i++)
            if (successor(block, i)->predecessors.count > 1)
                split_edge(fn, block, i);
}

void renumber_blocks(Function *fn)
{
    uint32_t count = 0;
    for_each (block, &fn->blocks) {
        if (!(*block)->is_deleted) {
            (*block)->index = count;
            fn->blocks.items[count++] = *block;
        }
    }
    /* The order holds no indices, so it alone survives. */
    if (count != fn->blocks.count)
        fn->analyses = (CfgAnalyses){.order = fn->analyses.order};
    fn->blocks.count = count;
}

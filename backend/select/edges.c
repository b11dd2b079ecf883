/* Splitting edges, so that each has a place for the moves that the allocator may put on it. */
#include "backend/select/internal.h"
#include "middle/ir/edit.h"

/* Edges of a jump table that agree in every phi share one new block. `latest` holds, for each
 * target, the last such block. */
static void split_edges_from(Function *fn, Block *block, Block **latest)
{
    for (uint32_t index = 0; index < block->successors.count; index++) {
        Edge edge = block->successors.items[index];
        if (edge.block->predecessors.count == 1)
            continue;
        Block *middle = latest[edge.block->index];
        if (middle && predecessor(middle, 0) == block &&
            carry_same_values(fn, edge.block, edge.index, middle->successors.items[0].index))
            redirect_edge(fn, block, index, middle);
        else
            latest[edge.block->index] = split_edge(fn, block, index);
    }
}

void split_edges(Function *fn)
{
    uint32_t count = fn->blocks.count;
    Block **latest = arena_array(scratch_of(fn), Block *, count);
    for (uint32_t index = 0; index < count; index++) {
        Block *block = fn->blocks.items[index];
        if (!block->is_deleted && block->successors.count && opcode_of(fn, block->last) != OP_JUMP)
            split_edges_from(fn, block, latest);
    }
}

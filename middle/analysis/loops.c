/* Finds loops from the inside out, by a search backwards from each header's back edges that steps
 * over the loops found before (Tarjan, "Testing Flow Graph Reducibility"). */
#include "middle/analysis/loops.h"

typedef struct LoopFinder {
    Function *fn;
    Loops *loops;
    const Dominators *tree;
    const BlockList *order;
    Loop **merged_into; /* by the header's index: an enclosing loop, for union-find */
    BlockList pending;
    uint32_t loop_count;
} LoopFinder;

static bool is_reachable(const LoopFinder *finder, const Block *block)
{
    return block == entry_block(finder->fn) || immediate_dominator(finder->tree, block);
}

static Loop *outermost_so_far(LoopFinder *finder, Loop *loop)
{
    Loop *root = loop;
    while (finder->merged_into[root->header->index])
        root = finder->merged_into[root->header->index];
    while (loop != root) {
        Loop *next = finder->merged_into[loop->header->index];
        finder->merged_into[loop->header->index] = root;
        loop = next;
    }
    return root;
}

/* Queues the predecessors of `block` that `header` dominates. */
static void queue_predecessors(LoopFinder *finder, const Block *header, const Block *block)
{
    for_each (edge, &block->predecessors)
        if (is_reachable(finder, edge->block) && dominates(finder->tree, header, edge->block))
            vector_push(scratch_of(finder->fn), &finder->pending, edge->block);
}

/* Until the blocks are laid out, `blocks.capacity` counts them and `end` counts the loops. */
static void find_loop_at(LoopFinder *finder, Block *header)
{
    queue_predecessors(finder, header, header);
    if (!finder->pending.count)
        return;
    Loop **innermost = finder->loops->innermost.items;
    Loop *loop = arena_new(&finder->fn->analysis_arena, Loop);
    *loop = (Loop){.header = header, .end = 1, .blocks.capacity = 1};
    innermost[header->index] = loop;
    finder->loop_count++;

    while (finder->pending.count) {
        Block *block = vector_pop(&finder->pending);
        if (!innermost[block->index]) {
            innermost[block->index] = loop;
            loop->blocks.capacity++;
            queue_predecessors(finder, header, block);
            continue;
        }
        Loop *inner = outermost_so_far(finder, innermost[block->index]);
        if (inner == loop)
            continue;
        inner->parent = finder->merged_into[inner->header->index] = loop;
        loop->blocks.capacity += inner->blocks.capacity;
        loop->end += inner->end;
        queue_predecessors(finder, header, inner->header);
    }
}

/* Gives a loop its slice of the enclosing list of blocks, and its numbers. */
static void open_loop(Loops *loops, Loop *loop, uint32_t *next_outermost_index)
{
    Loop *parent = loop->parent;
    BlockList *around = parent ? &parent->blocks : &loops->order;
    loop->blocks.items = around->items + around->count;
    around->count += loop->blocks.capacity;

    uint32_t *next_index = parent ? &parent->end : next_outermost_index;
    loop->index = *next_index;
    *next_index += loop->end;
    loop->end = loop->index + 1;
    loop->depth = parent ? parent->depth + 1 : 1;
    loops->all.items[loop->index] = loop;
}

static void lay_out_blocks(LoopFinder *finder)
{
    Loops *loops = finder->loops;
    Arena *arena = &finder->fn->analysis_arena;
    vector_reserve(arena, &loops->order, finder->order->count);
    vector_extend(arena, &loops->all, finder->loop_count);
    uint32_t next_index = 0;
    for_each (block, finder->order) {
        Loop *loop = loop_of(loops, *block);
        if (loop && loop->header == *block)
            open_loop(loops, loop, &next_index);
        BlockList *list = loop ? &loop->blocks : &loops->order;
        list->items[list->count++] = *block;
    }
}

static void find_preheader_and_latch(const Loops *loops, Loop *loop)
{
    uint32_t entries = 0, back_edges = 0;
    for_each (edge, &loop->header->predecessors) {
        if (loop_contains(loops, loop, edge->block))
            loop->latch = back_edges++ ? NULL : edge->block;
        else
            loop->preheader = entries++ || edge->block->successors.count > 1 ? NULL : edge->block;
    }
}

/* An edge that goes backwards, but not to a dominator, closes a cycle with several entries. */
static void mark_irreducible_cycles(LoopFinder *finder)
{
    const Dominators *tree = finder->tree;
    for_each (from, finder->order) {
        for_each (edge, &(*from)->successors) {
            if (dominator_node(tree, edge->block)->order > dominator_node(tree, *from)->order ||
                dominates(tree, edge->block, *from))
                continue;
            finder->loops->is_irreducible = true;
            Loop *loop = loop_of(finder->loops, *from);
            if (loop)
                loop->is_irreducible = true;
        }
    }
}

static void link_loops(Loops *loops)
{
    for_each_reversed (item, &loops->all) {
        Loop *loop = *item;
        find_preheader_and_latch(loops, loop);
        if (!loop->parent)
            continue;
        loop->next_sibling = loop->parent->first_child;
        loop->parent->first_child = loop;
        loop->parent->height = MAX(loop->parent->height, loop->height + 1);
        loop->parent->is_irreducible |= loop->is_irreducible;
    }
}

Loops *loops_of(Function *fn)
{
    if (fn->analyses.loops)
        return fn->analyses.loops;
    LoopFinder finder = {
        .fn = fn,
        .loops = arena_new(&fn->analysis_arena, Loops),
        .tree = dominators_of(fn),
        .order = reverse_postorder(fn),
        .merged_into = arena_array(scratch_of(fn), Loop *, fn->blocks.count),
    };
    finder.loops->dominators = finder.tree;
    finder.loops->block_count = fn->blocks.count;
    vector_extend(&fn->analysis_arena, &finder.loops->innermost, fn->blocks.count);
    for_each_reversed (block, finder.order)
        find_loop_at(&finder, *block);
    lay_out_blocks(&finder);
    mark_irreducible_cycles(&finder);
    link_loops(finder.loops);
    return fn->analyses.loops = finder.loops;
}

bool runs_throughout(const Loops *loops, const Loop *outermost, const Loop *inner,
                     const Block *block)
{
    for (const Loop *loop = inner; loop != outermost->parent; loop = loop->parent) {
        if (!runs_every_iteration(loops, loop, block))
            return false;
        block = loop->header;
    }
    return true;
}

LoopExitList loop_exits(const Function *fn, const Loops *loops, const Loop *loop)
{
    LoopExitList exits = {0};
    for_each (block, &loop->blocks)
        for (uint32_t index = 0; index < (*block)->successors.count; index++)
            if (!loop_contains(loops, loop, successor(*block, index)))
                vector_push(scratch_of(fn), &exits, (LoopExit){*block, index});
    return exits;
}

void adopt_block(Function *fn, Loops *loops, Loop *loop, const Block *block)
{
    vector_extend(&fn->analysis_arena, &loops->innermost, block->index + 1);
    loops->innermost.items[block->index] = loop;
}

/* The loop's test is in the latch once the loop is rotated, and in the header before. */
Location loop_location(const Function *fn, const Loop *loop)
{
    const Block *test =
        loop->latch && loop->latch->successors.count > 1 ? loop->latch : loop->header;
    return instruction_of(fn, test->last)->origin.location;
}

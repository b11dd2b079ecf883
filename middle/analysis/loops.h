/* Natural loops and how they nest.
 *
 * A loop is a header and the blocks that can reach an edge back to it without passing it. A cycle
 * with several entries is no loop: it only marks the loops around it as irreducible. */
#pragma once

#include "middle/analysis/dominators.h"

typedef struct Loop Loop;

struct Loop {
    Block *header;
    Block *preheader; /* the only predecessor from outside, if it leads nowhere else; or null */
    Block *latch;     /* the source of the only back edge, or null */
    Loop *parent, *first_child, *next_sibling;
    uint32_t depth;      /* 1 for an outermost loop */
    uint32_t height;     /* 0 for an innermost loop */
    uint32_t index, end; /* the loop and those inside it are all[index] up to all[end - 1] */
    bool is_irreducible;

    /* With those of inner loops, as a slice of the function's `order`. The header is first. */
    BlockList blocks;
};

typedef struct Loops {
    Vector(Loop *) all;       /* each before those inside it */
    Vector(Loop *) innermost; /* by block index */
    BlockList order;          /* a reverse postorder in which each loop's blocks are adjacent */
    bool is_irreducible;

    /* For a pass that adds blocks: the tree as it was, and how many blocks it covers. */
    const Dominators *dominators;
    uint32_t block_count;
} Loops;

/* An edge that leaves a loop: successor number `index` of `from`. */
typedef struct LoopExit {
    Block *from;
    uint32_t index;
} LoopExit;

typedef Vector(LoopExit) LoopExitList;

Loops *loops_of(Function *fn);

/* The instructions of a loop and of those inside it, operands first but for phis. No `break`. */
#define for_each_in_loop(value, fn, loop)      \
    for_each (value##_block_, &(loop)->blocks) \
        for_each_instruction (value, fn, *value##_block_)

/* Like for_each, over the loops inside `loop` at any depth. */
#define for_each_inner_loop(inner, loops, loop)                 \
    for (Loop **inner = (loops)->all.items + (loop)->index + 1; \
         inner < (loops)->all.items + (loop)->end; inner++)

/* The innermost loop around a block. Null if there is none, or if the block is null or newer than
 * the analysis. */
static inline Loop *loop_of(const Loops *loops, const Block *block)
{
    return block && block->index < loops->innermost.count ? loops->innermost.items[block->index]
                                                          : NULL;
}

static inline uint32_t loop_depth(const Loops *loops, const Block *block)
{
    const Loop *loop = loop_of(loops, block);
    return loop ? loop->depth : 0;
}

static inline bool is_loop_header(const Loops *loops, const Block *block)
{
    const Loop *loop = loop_of(loops, block);
    return loop && loop->header == block;
}

/* A loop encloses itself. `inner` may be null. */
static inline bool loop_encloses(const Loop *outer, const Loop *inner)
{
    return inner && outer->index <= inner->index && inner->index < outer->end;
}

static inline bool loop_contains(const Loops *loops, const Loop *loop, const Block *block)
{
    return loop_encloses(loop, loop_of(loops, block));
}

/* Whether `value` is defined inside the loop. */
static inline bool loop_defines(const Function *fn, const Loops *loops, const Loop *loop,
                                Value value)
{
    return loop_contains(loops, loop, block_of(fn, value));
}

/* Whether `block` has an edge out of the loop. */
static inline bool is_exiting(const Loops *loops, const Loop *loop, const Block *block)
{
    for_each (edge, &block->successors)
        if (!loop_contains(loops, loop, edge->block))
            return true;
    return false;
}

/* Whether no iteration can be completed without `block`, which is one of the loop's. */
static inline bool runs_every_iteration(const Loops *loops, const Loop *loop, const Block *block)
{
    return block == loop->header ||
           (loop->latch && dominates(loops->dominators, block, loop->latch));
}

/* The same for `inner` and for each loop around it, up to and with `outermost`. */
bool runs_throughout(const Loops *loops, const Loop *outermost, const Loop *inner,
                     const Block *block);

static inline Block *exit_target(LoopExit exit)
{
    return successor(exit.from, exit.index);
}

/* Of the exits that share a target, this holds for one. */
static inline bool is_first_into_target(LoopExit exit)
{
    return exit.from->successors.items[exit.index].index == 0;
}

/* In scratch memory, in the order of the loop's blocks. */
LoopExitList loop_exits(const Function *fn, const Loops *loops, const Loop *loop);

/* Makes `loop_of` answer `loop`, which may be null, for a new block. No list of blocks changes. */
void adopt_block(Function *fn, Loops *loops, Loop *loop, const Block *block);

/* The place in the source that remarks name. */
Location loop_location(const Function *fn, const Loop *loop);

/* Which iterations of a loop nest touch the same memory.
 *
 * The nest is the region of the evolutions. An access is affine if its address is a sum of
 * invariants and of counters with invariant strides. */
#pragma once

#include "middle/analysis/alias.h"
#include "middle/analysis/trip_count.h"

enum { MAX_NEST_DEPTH = 4, MAX_ASSUMPTIONS = 8 };

/* A load or a store. */
typedef struct LoopAccess {
    Value instruction;
    const Loop *loop; /* the innermost around it */
    bool is_write;
    Footprint footprint;
    const Polynomial *address; /* null unless it is affine */
} LoopAccess;

typedef struct Nest {
    Evolutions evolutions;
    Aliases *aliases;
    Vector(LoopAccess) accesses; /* in the order of the blocks */
    Value obstacle; /* the first other instruction that touches memory or has an effect */
} Nest;

/* Each pair of accesses of which one is a store, in their order; and each store with itself. */
#define for_each_pair_with_store(first, second, nest) \
    for_each (first, &(nest)->accesses)               \
        for_each (second, &(nest)->accesses)          \
            if (first <= second && (first->is_write || second->is_write))

/* Whether `p`, which may be null, is affine in the counters of `loop` and those around it. */
bool is_affine(Evolutions *evolutions, const Polynomial *p, const Loop *loop);

/* Takes over the evolutions, which may hold assumptions. */
Nest analyze_nest_with(Aliases *aliases, Evolutions evolutions);

/* The loops must have preheaders. */
static inline Nest analyze_nest(Aliases *aliases, const Loops *loops, const Loop *outermost)
{
    return analyze_nest_with(aliases, begin_evolutions(aliases->fn, loops, outermost, REACH_FAR));
}

/* Invariant polynomials that must not be negative, for a check at run time. */
typedef struct Assumptions {
    uint32_t count;
    const Polynomial *nonnegative[MAX_ASSUMPTIONS];
} Assumptions;

/* If two accesses meet, by how much the second's iteration is later than the first's: in each loop
 * around both, from the outermost. */
typedef struct Dependence {
    bool is_possible;
    bool is_known[MAX_NEST_DEPTH];
    int64_t distance[MAX_NEST_DEPTH];
} Dependence;

/* Holds under what it adds to `assumptions`; null means that nothing may be assumed. */
Dependence find_dependence(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                           Assumptions *assumptions);

/* A store may change the type of allocated memory (C17 6.5p6). So different types let a load move
 * ahead of a store, but no store ahead of any access. For that, these two take the places of
 * are_always_apart and find_dependence. */
bool never_share_memory(Aliases *aliases, const Footprint *a, const Footprint *b);
Dependence find_conflict(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                         Assumptions *assumptions);

/* The addresses from `low` up to, but without, `high`. */
typedef struct Extent {
    const Polynomial *low, *high;
} Extent;

/* All that an access touches during the whole nest. False if that is not known. */
bool find_extent(Nest *nest, const LoopAccess *access, Assumptions *assumptions, Extent *extent);

/* Whether the extent of an affine access is right in 64 bits too. One that is not made in every
 * iteration may have any stride. */
bool extent_cannot_wrap(Nest *nest, const LoopAccess *access, Assumptions *assumptions);

/* How often a loop repeats. All counts are of back edges: one less than the iterations. */
#pragma once

#include "middle/analysis/evolution.h"

/* How often the test of one exit lets the loop go on, if no other exit is taken first:
 *
 *     first GUARD bound ? distance / stride + adds_one : 0
 *
 * The distance is an unsigned number of `distance_type`, and the guard compares in `guard_type`. */
typedef struct ExitCount {
    LoopExit exit;
    const Polynomial *distance;
    uint64_t stride;
    bool adds_one;
    Opcode guard; /* OP_DELETED if it always holds */
    const Polynomial *first, *bound;
    Type distance_type, guard_type;
    uint64_t maximum;
} ExitCount;

typedef struct LoopCount {
    LoopExitList exits;
    Vector(ExitCount) counted; /* exits whose tests run in every iteration, in order */
    uint64_t maximum;          /* UINT64_MAX if unknown */
} LoopCount;

const LoopCount *count_loop(Evolutions *evolutions, const Loop *loop);

/* The count of the loop's only exit, if that is counted; or null. */
static inline const ExitCount *sole_exit_count(Evolutions *evolutions, const Loop *loop)
{
    const LoopCount *count = count_loop(evolutions, loop);
    return count->exits.count == 1 && count->counted.count == 1 ? count->counted.items : NULL;
}

/* The count as a polynomial, if it needs no guard, division or wrapping; or null. */
static inline const Polynomial *count_polynomial(const ExitCount *count)
{
    bool is_plain =
        count && !count->guard && count->stride == 1 && count->distance_type == TYPE_I64;
    return is_plain ? count->distance : NULL;
}

/* Whether the loop has a call, through which control might leave without taking an exit. */
bool may_leave_by_call(const Function *fn, const Loop *loop);

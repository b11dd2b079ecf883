/* What collapsing, interchange, tiling and unroll-and-jam ask of a nest, and the edits that they
 * share. */
#pragma once

#include "middle/loop/form.h"
#include "middle/loop/hazards.h"

/* A loop with one loop directly inside. It is counted, carries nothing but counters, leaves no
 * value behind, and has no effect but affine loads and stores. */
typedef struct CountedNest {
    Function *fn;
    Arena *arena;
    Loops *loops;
    const Loop *outer, *inner;
    Evolutions evolutions; /* for building code */
    Nest nest;
    const ExitCount *count;
    Hazards hazards;
} CountedNest;

/* Whether the visited loop is such a nest, and small enough to copy. Never under -Os. */
bool recognize_nest(const LoopVisit *visit, CountedNest *nest);

/* The count of a loop that ends at its latch, carries only counters and leaves nothing; or null. */
const ExitCount *plain_count(CountedNest *nest, const Loop *loop);

typedef enum Stride { STRIDE_NONE, STRIDE_SHORT, STRIDE_LONG } Stride;

/* How far an access moves with a loop: not at all, within a cache line, or beyond it. */
Stride stride_in(const CountedNest *nest, const LoopAccess *access, const Loop *loop);

/* Whether a transformation can keep a dependence between two accesses. */
typedef bool DependenceTest(CountedNest *nest, const LoopAccess *first, const LoopAccess *second,
                            const Dependence *dependence);

/* Whether each dependence passes the test, or can be ruled out by a hazard. */
bool check_dependences(CountedNest *nest, DependenceTest *is_harmless);

/* The inner loop's count, if the two loops can run in either order; or null. The outer loop must
 * only compute and load outside the inner one, and the inner one be like it in all else. */
const Polynomial *permutable_count(CountedNest *nest);

/* Finds the invariant branch around the inner loop, if there is one. False if there is any other,
 * or a phi that would need one. */
bool find_guard(const CountedNest *nest, Block **guard);

/* Before the nest: whether the guard would skip the inner loop, whose count then means nothing. */
Value test_guard(CountedNest *nest, const Block *guard);

/* Lets a copy of the nest run instead if `condition` or a hazard holds. Returns the block that now
 * jumps to the original. `condition` may be NO_VALUE. */
Block *keep_fallback(CountedNest *nest, Value condition);

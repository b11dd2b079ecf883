/* The frame around a vector loop: the checks before it, its counters and reductions, and the way on
 * to a narrower vector loop and to the original one, which does the iterations that remain. */
#pragma once

#include "middle/vector/emit/emit.h"

/* A chain of vector loops, which nothing enters until it is committed. */
typedef struct Chain {
    Plan *plan;
    uint32_t first_block;
    Block *entry;
    Builder builder;    /* where the iterations that are still to do begin */
    Value total, limit; /* iterations: in all, and that vector loops may do */
    Value done;
    Value *partial_results; /* of the carried variables */

    Block *finish;         /* where a vector loop goes that has done the last iteration */
    ValueList exit_values; /* in it, one for each phi behind the loop */
} Chain;

/* `lanes` is the most that a stage will have. */
Chain begin_chain(Plan *plan, unsigned lanes);

/* Returns the cost of one iteration of the new loop. */
unsigned add_stage(Chain *chain, unsigned lanes);

/* One of these ends a chain: it runs before the original loop, or is deleted. */
void commit_chain(Chain *chain);
void discard_chain(Chain *chain);

/* Whether vectors pay: prices.c prices the code, and policy.c decides. */
#pragma once

#include "middle/vector/emit/emit.h"

/* Of the loops inside a vectorized one. */
enum { MAX_VECTORIZED_HEIGHT = 2 };

/* Of one iteration, in simple instructions. */
unsigned scalar_cost(const Plan *plan);

/* The same for a vector loop in the blocks from number `first_block` up to `end_block`. Deletes
 * what is dead there. */
unsigned emitted_cost(Emitter *emitter, uint32_t first_block, uint32_t end_block);

/* Less than two if the loop is too short. */
unsigned choose_lanes(const Plan *plan);

/* The lanes of a second loop, for what the first leaves over; zero for none. */
unsigned choose_second_lanes(const Plan *plan, unsigned lanes);

/* If an innermost loop sums over a window, as in a convolution, the loop that moves the window; or
 * null. Windows tend to be too short for vectors. */
const Loop *find_sliding_loop(const Plan *plan);

/* Whether a loop with that cost for each round gains enough. */
bool is_cheaper(const Plan *plan, unsigned lanes, uint64_t vector_cost);

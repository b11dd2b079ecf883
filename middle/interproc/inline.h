/* The parts of the inliner: inline.c chooses, inline_cost.c weighs, inline_call.c copies. */
#pragma once

#include "middle/ir/function.h"

/* Why no call of a function that has a body can be inlined; or null. */
const char *find_inlining_obstacle(const Symbol *symbol);

/* What would remain of a callee at one call. */
typedef struct InlineEstimate {
    int cost;              /* in simple instructions, less those of the call itself */
    BlockList live_blocks; /* the entry first; incomplete if the cost is above the limit */
} InlineEstimate;

/* Simulates the callee on the call's constant arguments, until the cost passes `limit`. */
InlineEstimate estimate_inlining(const Function *caller, Value call, Function *callee, int limit);

/* Replaces the call by a copy of the callee's `live_blocks`. Appends the calls in the copy to
 * `new_calls`. */
void inline_call(Function *caller, Value call, const Function *callee, const BlockList *live_blocks,
                 ValueList *new_calls);

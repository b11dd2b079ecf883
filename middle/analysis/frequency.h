/* How often each block runs and each branch is taken, guessed from the shape of the code. */
#pragma once

#include "middle/ir/function.h"

typedef struct BlockEstimate {
    float frequency;   /* runs for each call of the function */
    float probability; /* that a branch at its end goes to successor 0 */
    bool is_cold;      /* every path from here ends the program or calls a cold function */
} BlockEstimate;

/* By block index. */
const BlockEstimate *estimates_of(Function *fn);

static inline float block_frequency(Function *fn, const Block *block)
{
    return estimates_of(fn)[block->index].frequency;
}

/* Restores SSA form after a value has got several definitions, as when its block was duplicated.
 *
 *     SsaRepair repair = begin_ssa_repair(fn, type_of(fn, value));
 *     define_at_end(&repair, block_of(fn, value), value);
 *     define_at_end(&repair, copied_block, copy);
 *     repair_uses(&repair, value);
 *
 * Phis are placed on demand, by a search backwards from each use (Braun et al., "Simple and
 * Efficient Construction of SSA Form"). It needs no dominator tree. */
#pragma once

#include "middle/ir/function.h"

typedef struct SsaRepair {
    Function *fn;
    Type type;
    Map definitions, entry_values; /* by block */
    Map replacements;              /* for the phis that proved needless */
} SsaRepair;

static inline SsaRepair begin_ssa_repair(Function *fn, Type type)
{
    return (SsaRepair){.fn = fn, .type = type};
}

/* All definitions come before the first question. */
void define_at_end(SsaRepair *repair, const Block *block, Value value);

/* Undefined where no definition reaches. */
Value value_at_start(SsaRepair *repair, Block *block);
Value value_at_end(SsaRepair *repair, Block *block);

/* Redirects each use of `original` outside its own block, and each use by a phi, to the definition
 * that reaches it. A block's definition is taken to come after the uses in that block. */
void repair_uses(SsaRepair *repair, Value original);

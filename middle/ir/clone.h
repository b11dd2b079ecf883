/* Copying code, inside one function or from one to another. */
#pragma once

#include "middle/ir/builder.h"

/* Which copy stands for which original. Set up `from` and `to`, and zero the rest. */
typedef struct Cloner {
    const Function *from;
    Function *to;
    Map values, blocks; /* in scratch memory, so a small copy is cheap in a large function */
} Cloner;

void map_value(Cloner *cloner, Value original, Value copy);

/* The copy of a value. One that has none is itself inside one function. Across functions,
 * constants, symbols and slots are made on demand, and anything else is NO_VALUE. */
Value mapped_value(Cloner *cloner, Value original);

void map_block(Cloner *cloner, const Block *original, Block *copy);

/* Null if the block has no copy. */
Block *mapped_block(const Cloner *cloner, const Block *original);

/* Copies an instruction that is no phi, with mapped operands, and maps it. Adds no edges. */
Value clone_instruction(Cloner *cloner, Builder *builder, Value original);

/* Copies `blocks` with the edges among them. A phi keeps only the operands of those edges; the
 * caller adds the ways in. Inside one function, an edge that leaves the set is copied too, with
 * mapped phi operands; across functions, its target must have been mapped beforehand. */
void clone_blocks(Cloner *cloner, Block *const *blocks, uint32_t count);

/* Once a block's copy in the same function has its edges: lets each use of the block's values
 * elsewhere see the original or the copy, whichever reaches it. */
void repair_copied_values(Cloner *cloner, const Block *block, const Block *copy);

/* After cloning into a new function: lets the debugger find the variables there too. */
void clone_debug_values(Cloner *cloner);

/* Rebuilds a function without what was deleted, its values numbered in block order.
 * Outdates every Value, Block and analysis. */
void compact_function(Function *fn);

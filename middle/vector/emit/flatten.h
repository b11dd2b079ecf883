/* What the builders of blocks and of inner loops share. */
#pragma once

#include "middle/vector/emit/masks.h"

/* The lanes that reach an original block, and that go on to each of its successors. */
typedef struct BlockMasks {
    Mask entering, leaving[2];
} BlockMasks;

BlockMasks *masks_of(Emitter *emitter, const Block *block);

/* The lanes that come from predecessor number `index`. */
Mask incoming_mask(Emitter *emitter, const Block *block, uint32_t index);

/* An operand of a phi, in the form that the phi has. */
Value phi_input(Emitter *emitter, Value phi, uint32_t index);

/* Builds all of a loop but its header's phis and its back edge. */
void emit_blocks(Emitter *emitter, const Loop *loop);

/* Builds all of it. */
void emit_inner_loop(Emitter *emitter, const Loop *loop);

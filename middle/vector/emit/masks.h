/* The algebra of masks, and branches around code that no lane needs. */
#pragma once

#include "middle/vector/emit/emit.h"

/* Either may be NO_VALUE, for true. */
Value both_conditions(Emitter *emitter, Value first, Value second);

/* The part of `mask` for which the original `condition` is `outcome`. */
Mask restrict_mask(Emitter *emitter, Mask mask, Value condition, bool outcome);

Mask unite_masks(Emitter *emitter, Mask first, Mask second);

/* One vector for both parts of the mask. */
Value mask_as_vector(Emitter *emitter, Mask mask);

Value invert_lanes(Emitter *emitter, Value lanes);

/* Whether the mask has an active lane; NO_VALUE if it surely has. */
Value any_active(Emitter *emitter, Mask mask);

/* A new block with the present weight. */
Block *create_weighted_block(Emitter *emitter);

/* Code that runs only if the emitter's mask has an active lane. */
typedef struct Detour {
    Block *after; /* null if it needs no branch */
    Mask mask;
    Value occupied;
} Detour;

Detour begin_detour(Emitter *emitter);
void end_detour(Emitter *emitter, const Detour *detour);

/* After the end: `value` if the detour was taken, else `otherwise`, which may be NO_VALUE. */
Value carry_out(Emitter *emitter, const Detour *detour, Value value, Value otherwise);

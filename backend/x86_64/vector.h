/* What the files that select vector operations offer each other. */
#pragma once

#include "backend/x86_64/shuffle.h"

/* Lanes of type `lane` that fill the register which holds a `type`. Packed instructions read a
 * whole register's worth of memory, so they always get such a type. */
static inline Type filled_with(Type lane, Type type)
{
    return vector_type(lane, MAX(type_size(type), XMM_SIZE) / type_size(lane));
}

static inline Type whole(Type type)
{
    return filled_with(lane_type(type), type);
}

/* Keeps sequences of several instructions readable. */
static inline Argument apply(Selector *selector, unsigned opcode, Type type, Argument left,
                             Argument right)
{
    return register_argument(emit(selector, opcode, type, left, right));
}

/* lanes.c */

Register x86_splat(Selector *selector, Type type, Value scalar);
Register x86_gather(Selector *selector, Value vector, unsigned first, unsigned count);
Register x86_extract(Selector *selector, Value vector, unsigned lane);
Register x86_insert(Selector *selector, Value vector, Value scalar, unsigned lane);
Register x86_move_lanes(Selector *selector, Value root);

/* What the files that select vector operations offer each other. */
#pragma once

#include "backend/x86_64/select.h"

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

static inline unsigned lane_size(Type type)
{
    return type_size(lane_type(type));
}

static inline Argument in_register(Selector *selector, Value value)
{
    return register_argument(register_of(selector, value));
}

/* lanes.c */

Register x86_splat(Selector *selector, Type type, Value scalar);
Register x86_gather(Selector *selector, Value vector, unsigned first, unsigned count);
Register x86_extract(Selector *selector, Value vector, unsigned lane);
Register x86_insert(Selector *selector, Value vector, Value scalar, unsigned lane);
Register x86_move_lanes(Selector *selector, Value root);

/* shuffle.c */

enum { ANY_BYTE = -1 };

/* For each byte of the result, a byte of the first source, one of the second counted from
 * YMM_SIZE, or ANY_BYTE. */
typedef struct Shuffle {
    Register sources[2];
    int16_t bytes[YMM_SIZE];
} Shuffle;

/* A shuffle that asks for nothing yet. */
Shuffle x86_open_shuffle(Register first, Register second);

/* Asks for `size` bytes from `from` on, to go to `to`. */
void x86_route_bytes(Shuffle *shuffle, unsigned to, unsigned from, unsigned size);

Register x86_shuffle(Selector *selector, Shuffle shuffle);

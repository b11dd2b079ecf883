/* Vectors that the vector legalizer holds in pieces, and cuts or joins as their users need. */
#pragma once

#include "middle/ir/builder.h"
#include "middle/legalize/vectors.h"

/* A vector as consecutive pieces of one legal type. */
typedef struct Pieces {
    Value *values;
    unsigned lanes; /* in each */
} Pieces;

typedef struct Legalizer {
    Function *fn;
    const Target *target;
    Builder builder;
    Pieces *pieces;     /* by Value, for those of an illegal type */
    ValueList illegal;  /* those values, which are deleted at the end */
    ValueList narrowed; /* loads that were made again in parts, and may be dead */
    Map splats;         /* by wide splat and type */
} Legalizer;

static inline bool is_legal_value(const Legalizer *legalizer, Value value)
{
    return is_legal_type(legalizer->target, type_of(legalizer->fn, value));
}

/* A vector of these scalars, or the one scalar. */
Value build_from_lanes(Legalizer *legalizer, const Value *lanes, unsigned count);

/* `count` lanes of two legal vectors or scalars of one type, as a shuffle numbers them. */
Value shuffle_legal(Legalizer *legalizer, Value first, Value second, const uint8_t *mask,
                    unsigned count);

/* Lanes `first` to `first + count - 1`, where `count` divides `first` and gives a legal type. */
Value slice_pieces(Legalizer *legalizer, Pieces pieces, unsigned first, unsigned count);

/* The same for any value. A scalar, such as a select's condition, stands for all lanes. */
Value slice_value(Legalizer *legalizer, Value value, unsigned first, unsigned count);

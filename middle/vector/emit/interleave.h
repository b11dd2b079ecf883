/* Vectors of one member from each of an array's records of two to four elements. */
#pragma once

#include "middle/vector/emit/emit.h"

typedef struct Interleaving {
    Emitter *emitter;
    Value address; /* of the first lane's record */
    Type element;
    unsigned factor; /* elements in a record */
    uint32_t alignment;
} Interleaving;

/* Reads the other members too, but only the first `readable` of the last lane's record. */
Value load_members(const Interleaving *layout, unsigned member, unsigned readable);

/* Stores `factor` vectors, lane by lane in turn. */
void store_interleaved(const Interleaving *layout, const Value *vectors);

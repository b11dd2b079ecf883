/* Vectors of every second, third or fourth element in memory. */
#pragma once

#include "middle/vector/emit.h"

typedef struct Interleaving {
    Emitter *emitter;
    Value address; /* of the first lane's element */
    Type element;
    unsigned factor; /* elements from one lane's to the next */
    uint32_t alignment;
} Interleaving;

/* Reads the gaps too, but nothing beyond the last lane's element. */
Value load_every_nth(const Interleaving *layout);

/* Stores `factor` vectors, lane by lane in turn. */
void store_interleaved(const Interleaving *layout, const Value *vectors);

/* Work stealing for loops. The pieces of a loop are numbered, and each thread starts with an equal
 * run of them in a cache line of its own. It takes pieces from the front of its run, and when that
 * is empty it steals the back half of another's. An even loop thus shares nothing until its end.
 *
 * Every access is relaxed: the numbers publish no data, and atomicity alone hands each out once. */
#pragma once

#include "runtime/base.h"

enum { MAX_PIECES = INT32_MAX };

typedef struct Range {
    OWN_LINE _Atomic uint64_t bounds; /* the next piece in the low half, the end in the high */
} Range;

/* Where the share of thread `number` begins, when the first `count % threads` get one more. */
static inline uint64_t even_share_start(uint64_t count, uint32_t threads, uint32_t number)
{
    return count / threads * number + MIN(number, count % threads);
}

void deal_ranges(Range *ranges, uint32_t threads, uint32_t piece_count);

bool steal_piece(Range *ranges, uint32_t threads, uint32_t number, uint32_t *piece);

/* Gives thread `number` its next piece. After false, the thread must not ask again. */
static inline bool take_piece(Range *ranges, uint32_t threads, uint32_t number, uint32_t *piece)
{
    uint64_t bounds = atomic_fetch_add_explicit(&ranges[number].bounds, 1, memory_order_relaxed);
    *piece = (uint32_t)bounds;
    return *piece < bounds >> 32 || steal_piece(ranges, threads, number, piece);
}

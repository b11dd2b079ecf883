/* Dealing out and stealing runs of loop pieces. */
#include "runtime/ranges.h"

static uint64_t pack(uint64_t next, uint64_t end)
{
    return end << 32 | next;
}

void deal_ranges(Range *ranges, uint32_t threads, uint32_t piece_count)
{
    for (uint32_t number = 0; number < threads; number++) {
        uint64_t bounds = pack(even_share_start(piece_count, threads, number),
                               even_share_start(piece_count, threads, number + 1));
        atomic_store_explicit(&ranges[number].bounds, bounds, memory_order_relaxed);
    }
}

static bool steal_half(Range *victim, Range *thief, uint32_t *piece)
{
    uint64_t bounds = atomic_load_explicit(&victim->bounds, memory_order_relaxed);
    for (;;) {
        uint32_t next = (uint32_t)bounds, end = bounds >> 32;
        if (next >= end)
            return false;
        uint32_t middle = next + (end - next) / 2;
        if (atomic_compare_exchange_weak_explicit(&victim->bounds, &bounds, pack(next, middle),
                                                  memory_order_relaxed, memory_order_relaxed)) {
            /* A plain store will do: nobody else changes an empty range. */
            atomic_store_explicit(&thief->bounds, pack(middle + 1, end), memory_order_relaxed);
            *piece = middle;
            return true;
        }
    }
}

bool steal_piece(Range *ranges, uint32_t threads, uint32_t number, uint32_t *piece)
{
    for (uint32_t distance = 1; distance < threads; distance++)
        if (steal_half(&ranges[(number + distance) % threads], &ranges[number], piece))
            return true;
    return false;
}

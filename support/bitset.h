/* Sets of small numbers, one bit each, with a size that is fixed at creation. */
#pragma once

#include "support/arena.h"

typedef struct BitSet {
    uint64_t *words;
    uint32_t size;
} BitSet;

static inline BitSet bitset_create(Arena *arena, uint32_t size)
{
    return (BitSet){arena_array(arena, uint64_t, size / 64 + 1), size};
}

/* False for a number beyond the set's size. */
static inline bool bitset_has(const BitSet *set, uint32_t number)
{
    return number < set->size && (set->words[number / 64] >> number % 64 & 1);
}

/* Returns whether `number` is new to the set. */
static inline bool bitset_add(BitSet *set, uint32_t number)
{
    require(number < set->size);
    bool is_new = !bitset_has(set, number);
    set->words[number / 64] |= UINT64_C(1) << number % 64;
    return is_new;
}

static inline void bitset_remove(BitSet *set, uint32_t number)
{
    if (number < set->size)
        set->words[number / 64] &= ~(UINT64_C(1) << number % 64);
}

/* The least member that is at least `from`, or the set's size if there is none. */
static inline uint32_t bitset_next(const BitSet *set, uint32_t from)
{
    for (; from < set->size; from = (from | 63) + 1) {
        uint64_t rest = set->words[from / 64] >> from % 64;
        if (rest)
            return from + __builtin_ctzll(rest);
    }
    return set->size;
}

#define for_each_bit(number, set)                                     \
    for (uint32_t number = bitset_next(set, 0); number < (set)->size; \
         number = bitset_next(set, number + 1))

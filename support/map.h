/* A hash map in an arena, from a 64-bit key (a number, a pointer or a hash) to a number or a
 * pointer. A zeroed Map is empty and ready; an absent key reads as zero. It cannot be iterated,
 * so that no output depends on addresses. */
#pragma once

#include "support/arena.h"

typedef union MapValue {
    uint64_t number;
    void *pointer;
} MapValue;

typedef struct MapEntry {
    uint64_t key; /* zero: unused */
    MapValue value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count, capacity;
    MapValue value_of_zero;
} Map;

MapValue map_get(const Map *map, uint64_t key);

/* The place of `key`'s value, added as zero if absent. Valid until the next addition. */
MapValue *map_place(Arena *arena, Map *map, uint64_t key);

static inline uint64_t pointer_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

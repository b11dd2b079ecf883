#include "support/vector.h"

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    require(needed <= UINT32_MAX / 2);
    size_t least = item_size <= 8 ? 4 : 2;
    size_t grown = MAX(MAX(needed, least), 2 * (size_t)*capacity);
    void *larger = arena_reserve(arena, grown * item_size);
    if (*capacity)
        memcpy(larger, items, *capacity * item_size);
    *capacity = grown;
    return larger;
}

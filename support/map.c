/* Open addressing with linear probing, at most half full. */
#include "support/map.h"

enum { FIRST_CAPACITY = 16 };

/* The entry that holds `key`, or the unused one where it belongs. */
static MapEntry *probe(const Map *map, uint64_t key)
{
    uint32_t mask = map->capacity - 1;
    uint32_t index = hash_combine(key >> 32, key) & mask;
    while (map->entries[index].key && map->entries[index].key != key)
        index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->entries = arena_array(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *probe(map, old.entries[i].key) = old.entries[i];
}

MapValue map_get(const Map *map, uint64_t key)
{
    if (!key)
        return map->value_of_zero;
    return map->count ? probe(map, key)->value : (MapValue){0};
}

MapValue *map_place(Arena *arena, Map *map, uint64_t key)
{
    if (!key)
        return &map->value_of_zero;
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = probe(map, key);
    map->count += !entry->key;
    entry->key = key;
    return &entry->value;
}

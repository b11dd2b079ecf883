/* Arenas: memory that is handed out by bumping a pointer and freed all at once.
 * A zeroed Arena is empty and ready. */
#pragma once

#include "support/common.h"

#include <string.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    char *next, *end;
    ArenaChunk *chunks; /* newest first */
} Arena;

enum { ARENA_ALIGNMENT = 16 };

/* Asks that the heap lie in huge pages, since page faults would be a fifth of a compilation.
 * Call it first, and free the result last: it is the gap up to the first such page. */
void *prefer_huge_pages(void);

void arena_add_chunk(Arena *arena, size_t least_size);

/* Uninitialized memory, aligned for any type. */
static inline void *arena_reserve(Arena *arena, size_t size)
{
    size = align_up(size, ARENA_ALIGNMENT);
    if (size >= (size_t)(arena->end - arena->next))
        arena_add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    return memory;
}

/* Zeroed memory. */
static inline void *arena_allocate(Arena *arena, size_t size)
{
    return memset(arena_reserve(arena, size), 0, size);
}

#define arena_new(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define arena_array(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (size_t)(count)))

void *arena_copy(Arena *arena, const void *memory, size_t size);

/* A copy of `length` bytes of `text`, with a terminating zero. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* Forgets every allocation, but keeps the newest chunk for the next round. */
void arena_reset(Arena *arena);

/* Returns all memory to the system and leaves the arena empty. */
void arena_free(Arena *arena);

/* Chunks double in size, so that a small arena stays small. The limit is low because the unused end
 * of a chunk takes memory too, in a huge page. */
#include "support/arena.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FIRST_CHUNK_SIZE = 4 << 10, LARGEST_CHUNK_SIZE = 32 << 10 };

enum { HUGE_PAGE_SIZE = 2 << 20, PREPARED_HEAP_SIZE = 256 << 20 };

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char memory[];
};

/* The block is never touched. What shrinking it gives back is where later requests go. */
void *prefer_huge_pages(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 2 * PREPARED_HEAP_SIZE);
    char *block = malloc(PREPARED_HEAP_SIZE);
    if (!block)
        return NULL;
    size_t misalignment = -(uintptr_t)block % HUGE_PAGE_SIZE;
    madvise(block + misalignment, PREPARED_HEAP_SIZE - HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return reallocate(block, misalignment);
}

void arena_add_chunk(Arena *arena, size_t least_size)
{
    size_t size = FIRST_CHUNK_SIZE;
    if (arena->chunks)
        size = MIN(2 * arena->chunks->size, (size_t)LARGEST_CHUNK_SIZE);
    size = MAX(size, least_size);

    ArenaChunk *chunk = reallocate(NULL, sizeof *chunk + size);
    chunk->older = arena->chunks;
    chunk->size = size;
    *arena = (Arena){chunk->memory, chunk->memory + size, chunk};
}

void *arena_copy(Arena *arena, const void *memory, size_t size)
{
    void *copy = arena_reserve(arena, size);
    return size ? memcpy(copy, memory, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_reserve(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_reserve(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static void free_chunks(ArenaChunk *chunk)
{
    while (chunk) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena)
{
    ArenaChunk *newest = arena->chunks;
    if (!newest)
        return;
    free_chunks(newest->older);
    newest->older = NULL;
    arena->next = newest->memory;
}

void arena_free(Arena *arena)
{
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}

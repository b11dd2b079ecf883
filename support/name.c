/* Open addressing with linear probing, at most half full. */
#include "support/name.h"

#include <endian.h>

enum { FIRST_CAPACITY = 8192 }; /* enough for a few system headers */

/* A 1 and then the bytes, fewer than eight, as a big-endian number. The loads overlap, as a loop's
 * end would be mispredicted. */
static inline uint64_t last_word(const unsigned char *bytes, size_t length)
{
    uint64_t word = UINT64_C(1) << 8 * length;
    if (length >= sizeof(uint32_t)) {
        uint32_t first, last;
        memcpy(&first, bytes, sizeof first);
        memcpy(&last, bytes + length - sizeof last, sizeof last);
        return word | (uint64_t)be32toh(first) << 8 * (length - sizeof first) | be32toh(last);
    }
    if (!length)
        return word;
    return word | bytes[0] << 8 * (length - 1) | bytes[length / 2] << 8 * ((length - 1) / 2) |
           bytes[length - 1];
}

inline uint64_t hash_bytes(const void *bytes, size_t length)
{
    const unsigned char *next = bytes;
    uint64_t hash = length, word = 0;
    for (; length >= sizeof word; next += sizeof word, length -= sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_combine(hash, word);
    }
    return hash_combine(hash, last_word(next, length));
}

static inline const Name **probe(const NameTable *table, uint32_t hash, const char *text,
                                 size_t length)
{
    uint32_t mask = table->capacity - 1;
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
        const Name *name = table->buckets[index];
        if (!name ||
            (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0))
            return &table->buckets[index];
    }
}

static void grow(NameTable *table)
{
    const Name **old = table->buckets;
    uint32_t old_capacity = table->capacity;
    table->capacity = old ? 4 * old_capacity : FIRST_CAPACITY;
    table->buckets = arena_array(&table->arena, const Name *, table->capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *probe(table, old[i]->hash, old[i]->text, old[i]->length) = old[i];
}

const Name *intern(NameTable *table, const char *text, size_t length)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    uint32_t hash = hash_bytes(text, length);
    const Name **bucket = probe(table, hash, text, length);
    if (*bucket)
        return *bucket;

    Name *name = arena_reserve(&table->arena, sizeof *name + length + 1);
    *name = (Name){table->count++, hash, length};
    memcpy(name->text, text, length);
    name->text[length] = '\0';
    return *bucket = name;
}

const Name *intern_string(NameTable *table, const char *text)
{
    return intern(table, text, strlen(text));
}

void name_table_free(NameTable *table)
{
    arena_free(&table->arena);
    *table = (NameTable){0};
}

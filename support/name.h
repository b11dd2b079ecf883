/* Interned strings: equal texts share one Name, so names compare by address. */
#pragma once

#include "support/arena.h"

typedef struct Name {
    uint32_t index; /* dense from zero, for side tables */
    uint32_t hash;  /* of the text alone: the same in every compilation */
    uint32_t length;
    char text[]; /* with a terminating zero */
} Name;

/* A zeroed table is empty and ready. */
typedef struct NameTable {
    Arena arena;
    const Name **buckets;
    uint32_t count, capacity;
} NameTable;

const Name *intern(NameTable *table, const char *text, size_t length);
const Name *intern_string(NameTable *table, const char *text);
void name_table_free(NameTable *table);

/* Frozen, with hash_combine: stored IR holds such hashes, as checksums and in type codes. */
uint64_t hash_bytes(const void *bytes, size_t length);

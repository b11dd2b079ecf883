/* Counts the words and word pairs of a text in a growing hash table with open addressing. */
#include "random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *key;
    uint32_t length, hash, count;
} Entry;

typedef struct {
    Entry *entries;
    uint32_t count, capacity;
} Table;

static uint32_t hash_text(const char *text, uint32_t length)
{
    uint32_t hash = 2166136261u;
    for (uint32_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    return hash;
}

static Entry *find(const Table *table, const char *key, uint32_t length, uint32_t hash)
{
    for (uint32_t index = hash;; index++) {
        Entry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->length == length &&
                            memcmp(entry->key, key, length) == 0))
            return entry;
    }
}

static void grow(Table *table)
{
    Table larger = {NULL, table->count, table->capacity ? table->capacity * 2 : 16};
    larger.entries = calloc(larger.capacity, sizeof(Entry));
    for (uint32_t i = 0; i < table->capacity; i++) {
        Entry entry = table->entries[i];
        if (entry.key)
            *find(&larger, entry.key, entry.length, entry.hash) = entry;
    }
    free(table->entries);
    *table = larger;
}

static void count(Table *table, const char *key, uint32_t length)
{
    if (table->count * 4 >= table->capacity * 3)
        grow(table);
    uint32_t hash = hash_text(key, length);
    Entry *entry = find(table, key, length, hash);
    if (!entry->key) {
        *entry = (Entry){key, length, hash, 0};
        table->count++;
    }
    entry->count++;
}

int main(void)
{
    static char text[200000];
    uint64_t checksum = 0;
    for (int round = 0; round < 35; round++) {
        fill_with_text(text, sizeof text, round);
        Table table = {0};
        const char *previous = text, *word = text;
        for (const char *next = text; *next; next++) {
            if (*next != ' ' && *next != '\n')
                continue;
            count(&table, word, next - word);
            count(&table, previous, next - previous);
            previous = word;
            word = next + 1;
        }
        for (uint32_t i = 0; i < table.capacity; i++)
            checksum = checksum * 31 + (uint64_t)table.entries[i].count * table.entries[i].length;
        free(table.entries);
    }
    printf("%llx\n", (unsigned long long)checksum);
    return 0;
}

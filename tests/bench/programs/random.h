/* Repeatable input for the benchmark's programs. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(*state >> 33);
}

/* Words of made-up syllables, some far more common than others. */
static inline void fill_with_text(char *text, size_t size, uint64_t seed)
{
    static const char consonants[] = "tnsrhldcmfpgwbvk", vowels[] = "eaoiu";
    size_t length = 0;
    while (length + 16 < size) {
        uint32_t limit = 1 + next_random(&seed) % 200;
        uint32_t word = 1 + next_random(&seed) % (limit * limit);
        for (; word; word /= 80) {
            text[length++] = consonants[word % 16];
            text[length++] = vowels[word / 16 % 5];
        }
        text[length++] = next_random(&seed) % 12 ? ' ' : '\n';
    }
    while (length + 1 < size)
        text[length++] = ' ';
    text[length] = '\0';
}

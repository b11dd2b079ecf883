/* LZ77 with hash chains and an adaptive binary range coder, there and back. */
#include "random.h"

#include <stdio.h>
#include <string.h>

enum { SIZE = 1 << 21, WINDOW = 1 << 15, SHORTEST = 4, LONGEST = 259, CHAIN = 24, ONE = 1 << 12 };

typedef struct {
    uint32_t low, high, code;
    uint8_t *next;
    int is_decoding;
    uint16_t is_match[2], literal[256][256], length[256], distance[2][256];
} Coder;

static int code_bit(Coder *coder, uint16_t *state, int bit)
{
    int probability = (*state + ONE / 2) & (ONE - 1);
    uint32_t middle = coder->low + ((coder->high - coder->low) >> 12) * probability;
    if (coder->is_decoding)
        bit = coder->code <= middle;
    if (bit) {
        coder->high = middle;
        *state += (ONE - probability) >> 4;
    } else {
        coder->low = middle + 1;
        *state -= probability >> 4;
    }
    while ((coder->low ^ coder->high) >> 24 == 0) {
        if (coder->is_decoding)
            coder->code = coder->code << 8 | *coder->next++;
        else
            *coder->next++ = coder->low >> 24;
        coder->low <<= 8;
        coder->high = coder->high << 8 | 255;
    }
    return bit;
}

static int code_byte(Coder *coder, uint16_t *tree, int byte)
{
    int node = 1;
    for (int shift = 7; shift >= 0; shift--)
        node = node * 2 + code_bit(coder, &tree[node], byte >> shift & 1);
    return node - 256;
}

static uint32_t hash_at(const uint8_t *bytes)
{
    return (bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24) * 2654435761u >>
           17;
}

static int longest_match(const uint8_t *input, int position, int candidate, const int *earlier,
                         int *distance)
{
    int best = 0, limit = SIZE - position < LONGEST ? SIZE - position : LONGEST;
    for (int tries = CHAIN; tries && candidate && position - candidate < WINDOW; tries--) {
        int length = 0;
        while (length < limit && input[candidate + length] == input[position + length])
            length++;
        if (length > best) {
            best = length;
            *distance = position - candidate;
        }
        candidate = earlier[candidate % WINDOW];
    }
    return best;
}

static void compress(Coder *coder, const uint8_t *input)
{
    static int latest[WINDOW], earlier[WINDOW];
    for (int position = 1, was_match = 0; position < SIZE;) {
        int distance = 0;
        int length =
            longest_match(input, position, latest[hash_at(input + position)], earlier, &distance);
        was_match = code_bit(coder, &coder->is_match[was_match], length >= SHORTEST);
        if (was_match) {
            code_byte(coder, coder->length, length - SHORTEST);
            code_byte(coder, coder->distance[0], distance >> 8);
            code_byte(coder, coder->distance[1], distance & 255);
        } else {
            code_byte(coder, coder->literal[input[position - 1]], input[position]);
            length = 1;
        }
        for (; length--; position++) {
            uint32_t hash = hash_at(input + position);
            earlier[position % WINDOW] = latest[hash];
            latest[hash] = position;
        }
    }
    for (int shift = 24; shift >= 0; shift -= 8)
        *coder->next++ = coder->low >> shift;
}

static void expand(Coder *coder, uint8_t *output)
{
    for (int i = 0; i < 4; i++)
        coder->code = coder->code << 8 | *coder->next++;
    for (int position = 1, was_match = 0; position < SIZE;) {
        if (!(was_match = code_bit(coder, &coder->is_match[was_match], 0))) {
            output[position] = code_byte(coder, coder->literal[output[position - 1]], 0);
            position++;
            continue;
        }
        int length = code_byte(coder, coder->length, 0) + SHORTEST;
        int distance = code_byte(coder, coder->distance[0], 0) << 8;
        distance |= code_byte(coder, coder->distance[1], 0);
        for (; length--; position++)
            output[position] = output[position - distance];
    }
}

int main(void)
{
    static uint8_t input[SIZE + 4], packed[2 * SIZE], output[SIZE];
    static Coder encoder, decoder;
    fill_with_text((char *)input + 1, SIZE - 1, 3);
    encoder.high = decoder.high = UINT32_MAX;
    encoder.next = decoder.next = packed;
    decoder.is_decoding = 1;
    compress(&encoder, input);
    expand(&decoder, output);
    printf("%td bytes\n", encoder.next - packed);
    return memcmp(input, output, SIZE) != 0;
}

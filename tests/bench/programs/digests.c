/* SHA-256 and CRC-32 of a text. The constants are computed from their definitions. */
#include "random.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    uint32_t state[8], constants[64];
} Sha256;

static uint32_t rotate(uint32_t word, int count)
{
    return word >> count | word << (32 - count);
}

static uint32_t fraction_bits(double number)
{
    return (uint32_t)((number - floor(number)) * 4294967296.0);
}

static void start(Sha256 *sha)
{
    for (int candidate = 2, found = 0; found < 64; candidate++) {
        int divisor = 2;
        while (candidate % divisor)
            divisor++;
        if (divisor < candidate)
            continue;
        if (found < 8)
            sha->state[found] = fraction_bits(sqrt(candidate));
        sha->constants[found++] = fraction_bits(cbrt(candidate));
    }
}

static void absorb(Sha256 *sha, const uint8_t *block)
{
    uint32_t words[64];
    for (int i = 0; i < 16; i++, block += 4)
        words[i] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (int i = 16; i < 64; i++) {
        uint32_t early = words[i - 15], late = words[i - 2];
        words[i] = words[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                   words[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    uint32_t *state = sha->state;
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int i = 0; i < 64; i++) {
        uint32_t first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) +
                         sha->constants[i] + words[i];
        uint32_t second =
            (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + first;
        d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static uint32_t crc32(uint32_t crc, const uint8_t *bytes, size_t size)
{
    static uint32_t table[256];
    for (uint32_t byte = 0; !table[255]; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder & 1 ? remainder >> 1 ^ 0xedb88320 : remainder >> 1;
        table[byte] = remainder;
    }
    crc = ~crc;
    while (size--)
        crc = table[(crc ^ *bytes++) & 255] ^ crc >> 8;
    return ~crc;
}

int main(void)
{
    static uint8_t text[1 << 20];
    fill_with_text((char *)text, sizeof text, 9);
    Sha256 sha;
    start(&sha);
    uint32_t crc = 0;
    for (int round = 0; round < 64; round++) {
        for (size_t offset = 0; offset < sizeof text; offset += 64)
            absorb(&sha, text + offset);
        crc = crc32(crc, text, sizeof text / 2);
    }
    printf("%08x %08x %08x\n", sha.state[0], sha.state[7], crc);
    return 0;
}

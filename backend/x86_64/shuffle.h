/* Any permutation of the bytes of two registers: describing one, reading it and selecting it. */
#pragma once

#include "backend/x86_64/select.h"

enum { WORD = 2, DOUBLEWORD = 4, QUADWORD = 8 };

enum { ANY_BYTE = -1, SECOND_SOURCE = YMM_SIZE, MOST_LANES = YMM_SIZE };

/* For each byte of the result, a byte of the first source, one of the second counted from
 * SECOND_SOURCE, or ANY_BYTE. */
typedef struct Shuffle {
    Register sources[2];
    int16_t bytes[YMM_SIZE];
} Shuffle;

Register x86_shuffle(Selector *selector, Shuffle shuffle);

/* For a shuffle of the sources' low 16 bytes. A `type` of 32 bytes repeats it in the upper half. */
Register x86_shuffle_narrow(Selector *selector, Type type, Shuffle shuffle);

/* A shuffle that asks for nothing yet. */
static inline Shuffle open_shuffle(Register first, Register second)
{
    Shuffle shuffle = {.sources = {first, second}};
    memset(shuffle.bytes, ANY_BYTE, sizeof shuffle.bytes);
    return shuffle;
}

/* Asks for `size` bytes from `from` on, to go to `to`. */
static inline void route_bytes(Shuffle *shuffle, unsigned to, unsigned from, unsigned size)
{
    for (unsigned index = 0; index < size; index++)
        shuffle->bytes[to + index] = from + index;
}

/* Whether a place that takes `taken` so far can take `wanted`. */
static inline bool is_open_to(int taken, int wanted)
{
    return taken == ANY_BYTE || taken == wanted;
}

/* Whether the shuffle moves only whole lanes of `size` bytes. If so, gives their sources, where
 * the second's count from SECOND_SOURCE / size. */
static inline bool get_lanes(const Shuffle *shuffle, int size, int16_t lanes[MOST_LANES])
{
    memset(lanes, ANY_BYTE, MOST_LANES * sizeof *lanes);
    for (int index = 0; index < YMM_SIZE; index++) {
        int byte = shuffle->bytes[index];
        if (byte == ANY_BYTE)
            continue;
        int16_t *lane = &lanes[index / size];
        if (byte % size != index % size || !is_open_to(*lane, byte / size))
            return false;
        *lane = byte / size;
    }
    return true;
}

static inline bool is_single(const Shuffle *shuffle)
{
    return shuffle->sources[0] == shuffle->sources[1];
}

/* Whether byte `index` of the result may come from `byte`. */
static inline bool accepts(const Shuffle *shuffle, int index, int byte)
{
    return is_open_to(shuffle->bytes[index], is_single(shuffle) ? byte % SECOND_SOURCE : byte);
}

/* What the shuffle takes from one source, as a shuffle of that alone. */
static inline Shuffle part_from(const Shuffle *shuffle, int side)
{
    Shuffle part = open_shuffle(shuffle->sources[side], shuffle->sources[side]);
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle->bytes[index] != ANY_BYTE &&
            (shuffle->bytes[index] / SECOND_SOURCE == side || is_single(shuffle)))
            part.bytes[index] = shuffle->bytes[index] % SECOND_SOURCE;
    return part;
}

/* If only one register matters, makes it both sources. */
static inline Shuffle normalized(Shuffle shuffle)
{
    bool is_used[2] = {false, false};
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle.bytes[index] != ANY_BYTE)
            is_used[shuffle.bytes[index] / SECOND_SOURCE] = true;
    return is_used[0] && is_used[1] && !is_single(&shuffle) ? shuffle
                                                            : part_from(&shuffle, is_used[1]);
}

/* The immediate that picks four lanes out of four. */
static inline Argument lane_choice(const int16_t *lanes)
{
    int bits = 0;
    for (int lane = 0; lane < 4; lane++)
        bits |= (lanes[lane] == ANY_BYTE ? lane : lanes[lane] % 4) << 2 * lane;
    return immediate_argument(bits);
}

static inline Argument source_of(const Shuffle *shuffle, int side)
{
    return register_argument(shuffle->sources[side]);
}

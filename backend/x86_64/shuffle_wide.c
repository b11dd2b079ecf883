/* Selecting shuffles that involve the upper half of a register. AVX2 repeats the SSE shuffles in
 * both halves, and has a few instructions that cross between them. A function named `try_` gives
 * NO_REGISTER if it fails. */
#include "backend/x86_64/shuffle.h"

static Type narrow_type(void)
{
    return vector_type(TYPE_I64, XMM_SIZE / QUADWORD);
}

static Type wide_type(void)
{
    return vector_type(TYPE_I64, YMM_SIZE / QUADWORD);
}

/* One shuffle within both halves, followed by an exchange of quadwords that is its own inverse. */
static Register try_mirrored(Selector *selector, const Shuffle *shuffle, const int16_t order[4])
{
    Shuffle half = open_shuffle(shuffle->sources[0], shuffle->sources[1]);
    for (int index = 0; index < YMM_SIZE; index++) {
        int byte = shuffle->bytes[index],
            before = order[index / QUADWORD] * QUADWORD + index % QUADWORD;
        if (byte == ANY_BYTE)
            continue;
        if ((byte ^ before) & XMM_SIZE || !accepts(&half, before % XMM_SIZE, byte & ~XMM_SIZE))
            return NO_REGISTER;
        half.bytes[before % XMM_SIZE] = byte & ~XMM_SIZE;
    }
    Register result = x86_shuffle_narrow(selector, wide_type(), half);
    if (order[1] == 1)
        return result;
    return emit(selector, VPERMQ, wide_type(), register_argument(result), lane_choice(order));
}

static Register choose_halves(Selector *selector, const Shuffle *shuffle, const int16_t halves[2])
{
    Argument first = source_of(shuffle, 0), second = source_of(shuffle, 1);
    if (halves[0] == 0 && halves[1] == SECOND_SOURCE / XMM_SIZE)
        return emit(selector, JOIN_HALVES, wide_type(), first, second);
    return emit(selector, VPERM2I128, wide_type(), first, second,
                immediate_argument(halves[0] | halves[1] << 4));
}

static Register try_whole_lanes(Selector *selector, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (!is_single(shuffle))
        return get_lanes(shuffle, XMM_SIZE, lanes) ? choose_halves(selector, shuffle, lanes)
                                                   : NO_REGISTER;
    if (get_lanes(shuffle, QUADWORD, lanes))
        return emit(selector, VPERMQ, wide_type(), source_of(shuffle, 0), lane_choice(lanes));
    if (!get_lanes(shuffle, DOUBLEWORD, lanes))
        return NO_REGISTER;
    uint8_t control[YMM_SIZE] = {0};
    for (int lane = 0; lane < YMM_SIZE / DOUBLEWORD; lane++)
        control[lane * DOUBLEWORD] = MAX(lanes[lane], 0);
    Register indices = x86_vector_constant(selector, wide_type(), control);
    return emit(selector, VPERMD, wide_type(), register_argument(indices), source_of(shuffle, 0));
}

/* Permutes the doublewords of each source, and blends the two. */
static Register try_blending(Selector *selector, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (is_single(shuffle) || !get_lanes(shuffle, DOUBLEWORD, lanes))
        return NO_REGISTER;
    int mask = 0;
    for (int lane = 0; lane < YMM_SIZE / DOUBLEWORD; lane++)
        mask |= (lanes[lane] >= SECOND_SOURCE / DOUBLEWORD) << lane;
    Argument first = register_argument(x86_shuffle(selector, part_from(shuffle, 0)));
    Argument second = register_argument(x86_shuffle(selector, part_from(shuffle, 1)));
    return emit(selector, VPBLENDD, wide_type(), first, second, immediate_argument(mask));
}

/* One half of the result, from the halves of the sources. `halves` holds those found so far. */
static Register assemble_half(Selector *selector, const Shuffle *shuffle, int start,
                              Register halves[4])
{
    Shuffle merged = open_shuffle(NO_REGISTER, NO_REGISTER);
    for (int half = 0; half < 4; half++) {
        Shuffle next = merged;
        bool is_needed = false;
        for (int index = 0; index < XMM_SIZE; index++) {
            int byte = shuffle->bytes[start + index];
            if (byte != ANY_BYTE && byte / XMM_SIZE == half) {
                is_needed = true;
                next.bytes[index] = SECOND_SOURCE + byte % XMM_SIZE;
            } else if (merged.bytes[index] != ANY_BYTE && !is_single(&merged)) {
                next.bytes[index] = index;
            }
        }
        if (!is_needed)
            continue;
        if (!halves[half])
            halves[half] =
                emit(selector, EXTRACT_HIGH, narrow_type(), source_of(shuffle, half / 2));
        next.sources[0] = is_single(&merged) ? merged.sources[0]
                                             : x86_shuffle_narrow(selector, narrow_type(), merged);
        next.sources[1] = halves[half];
        merged = normalized(next);
    }
    return merged.sources[0] ? x86_shuffle_narrow(selector, narrow_type(), merged) : halves[0];
}

Register x86_shuffle(Selector *selector, Shuffle shuffle)
{
    static const int16_t unchanged[] = {0, 1, 2, 3}, middle_swapped[] = {0, 2, 1, 3},
                         halves_swapped[] = {2, 3, 0, 1};
    shuffle = normalized(shuffle);
    Register halves[4] = {shuffle.sources[0], NO_REGISTER, shuffle.sources[1], NO_REGISTER};
    bool is_wide = false;
    for (int index = XMM_SIZE; index < YMM_SIZE; index++)
        is_wide |= shuffle.bytes[index] != ANY_BYTE;
    if (!is_wide)
        return assemble_half(selector, &shuffle, 0, halves);
    Register result =
        try_mirrored(selector, &shuffle, unchanged) ?: try_whole_lanes(selector, &shuffle);
    result = result ?: try_mirrored(selector, &shuffle, middle_swapped);
    result = result ?: try_mirrored(selector, &shuffle, halves_swapped);
    result = result ?: try_blending(selector, &shuffle);
    if (result)
        return result;
    Argument low = register_argument(assemble_half(selector, &shuffle, 0, halves));
    Argument high = register_argument(assemble_half(selector, &shuffle, XMM_SIZE, halves));
    return emit(selector, JOIN_HALVES, wide_type(), low, high);
}

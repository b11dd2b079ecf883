/* Selecting any permutation of the bytes of two registers. Each step tries the cheap patterns
 * first, and otherwise reduces the shuffle to simpler ones.
 *
 * AVX2 repeats the SSE shuffles in both halves of a register, so the `narrow` functions describe
 * one half and serve both widths. */
#include "backend/x86_64/vector.h"

enum { MOST_LANES = YMM_SIZE, ZERO_BYTE = 0x80 };

Shuffle x86_open_shuffle(Register first, Register second)
{
    Shuffle shuffle = {.sources = {first, second}};
    memset(shuffle.bytes, ANY_BYTE, sizeof shuffle.bytes);
    return shuffle;
}

void x86_route_bytes(Shuffle *shuffle, unsigned to, unsigned from, unsigned size)
{
    for (unsigned index = 0; index < size; index++)
        shuffle->bytes[to + index] = from + index;
}

/* Reading shuffles. */

/* Whether the shuffle moves only whole lanes of `size` bytes. If so, gives their sources, where
 * the second's count from YMM_SIZE / size. */
static bool get_lanes(const Shuffle *shuffle, int size, int16_t lanes[MOST_LANES])
{
    memset(lanes, ANY_BYTE, MOST_LANES * sizeof *lanes);
    for (int index = 0; index < YMM_SIZE; index++) {
        int byte = shuffle->bytes[index];
        if (byte == ANY_BYTE)
            continue;
        int16_t *lane = &lanes[index / size];
        if (byte % size != index % size || (*lane != ANY_BYTE && *lane != byte / size))
            return false;
        *lane = byte / size;
    }
    return true;
}

static bool is_single(const Shuffle *shuffle)
{
    return shuffle->sources[0] == shuffle->sources[1];
}

/* Whether byte `index` of the result may come from `byte`. */
static bool accepts(const Shuffle *shuffle, int index, int byte)
{
    int wanted = shuffle->bytes[index];
    return wanted == ANY_BYTE || wanted == (is_single(shuffle) ? byte % YMM_SIZE : byte);
}

static Shuffle swapped(Shuffle shuffle)
{
    SWAP(shuffle.sources[0], shuffle.sources[1]);
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle.bytes[index] != ANY_BYTE)
            shuffle.bytes[index] ^= YMM_SIZE;
    return shuffle;
}

/* What the shuffle takes from one source, as a shuffle of that alone. */
static Shuffle part_from(const Shuffle *shuffle, int side)
{
    Shuffle part = x86_open_shuffle(shuffle->sources[side], shuffle->sources[side]);
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle->bytes[index] != ANY_BYTE &&
            (shuffle->bytes[index] / YMM_SIZE == side || is_single(shuffle)))
            part.bytes[index] = shuffle->bytes[index] % YMM_SIZE;
    return part;
}

/* If only one register matters, makes it both sources. */
static Shuffle normalized(Shuffle shuffle)
{
    bool is_used[2] = {false, false};
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle.bytes[index] != ANY_BYTE)
            is_used[shuffle.bytes[index] / YMM_SIZE] = true;
    return is_used[0] && is_used[1] && !is_single(&shuffle) ? shuffle
                                                            : part_from(&shuffle, is_used[1]);
}

/* Whether every byte stays where it is, in whichever source. */
static bool is_in_place(const Shuffle *shuffle)
{
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle->bytes[index] != ANY_BYTE && shuffle->bytes[index] % YMM_SIZE != index)
            return false;
    return true;
}

/* The immediate that picks four lanes out of four. */
static Argument selector_of(const int16_t *lanes)
{
    int bits = 0;
    for (int lane = 0; lane < 4; lane++)
        bits |= (lanes[lane] == ANY_BYTE ? lane : lanes[lane] % 4) << 2 * lane;
    return immediate_argument(bits);
}

static Argument source(const Shuffle *shuffle, int side)
{
    return register_argument(shuffle->sources[side]);
}

/* Shuffles within 16 bytes. Those that can fail give NO_REGISTER. */

static Register shuffle_narrow(Selector *selector, Type type, Shuffle shuffle);

static Register try_interleave(Selector *selector, Type type, const Shuffle *shuffle)
{
    for (int form = PUNPCKHQDQ - PUNPCKLBW; form >= 0; form--) {
        int size = 1 << form % 4, start = form / 4 * XMM_SIZE / 2, index = 0;
        for (; index < XMM_SIZE; index++) {
            int lane = index / size;
            if (!accepts(shuffle, index,
                         lane % 2 * YMM_SIZE + start + lane / 2 * size + index % size))
                break;
        }
        if (index == XMM_SIZE)
            return emit(selector, PUNPCKLBW + form, type, source(shuffle, 0), source(shuffle, 1));
    }
    return NO_REGISTER;
}

/* shufps takes its low half from the first source and its high half from the second. */
static Register try_halves(Selector *selector, Type type, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (!get_lanes(shuffle, 4, lanes))
        return NO_REGISTER;
    for (int lane = 0; lane < 4; lane++)
        if (lanes[lane] != ANY_BYTE && lanes[lane] / (YMM_SIZE / 4) != lane / 2)
            return NO_REGISTER;
    return emit(selector, SHUFPS, type, source(shuffle, 0), source(shuffle, 1), selector_of(lanes));
}

/* Extends the even or odd half of each lane of `2 * size` bytes so that packing keeps it. */
static Argument isolate_halves(Selector *selector, Type type, Argument input, int size, bool is_odd)
{
    type = filled_with(integer_of_size(2 * size), type);
    Argument bits = immediate_argument(8 * size);
    if (size == 1 && !is_odd)
        return register_argument(
            emit(selector, PAND, type, input, x86_lane_constant(selector, type, UINT8_MAX)));
    if (!is_odd)
        input = register_argument(emit(selector, PSLL, type, input, bits));
    return register_argument(emit(selector, size == 1 ? PSRL : PSRA, type, input, bits));
}

/* The even or the odd bytes or words of both sources. */
static Register try_pack(Selector *selector, Type type, const Shuffle *shuffle)
{
    for (int form = 0; form < 4; form++) {
        int size = 1 + form / 2, is_odd = form % 2, index = 0;
        for (; index < XMM_SIZE; index++)
            if (!accepts(shuffle, index,
                         index / 8 * YMM_SIZE + (index % 8 / size * 2 + is_odd) * size +
                             index % size))
                break;
        if (index < XMM_SIZE)
            continue;
        Argument low = isolate_halves(selector, type, source(shuffle, 0), size, is_odd);
        Argument high = is_single(shuffle)
                            ? low
                            : isolate_halves(selector, type, source(shuffle, 1), size, is_odd);
        return emit(selector, size == 1 ? PACKUSWB : PACKSSDW, type, low, high);
    }
    return NO_REGISTER;
}

static Register try_shift(Selector *selector, Type type, const Shuffle *shuffle)
{
    int distance = shuffle->bytes[0];
    for (int index = 0; index < XMM_SIZE; index++)
        if (distance == ANY_BYTE || !accepts(shuffle, index, index + distance))
            return NO_REGISTER;
    return emit(selector, PSRLDQ, type, source(shuffle, 0), immediate_argument(distance));
}

/* Brings the two doublewords that each half needs into it, and then sorts each half's words. */
static Register try_words(Selector *selector, Type type, const Shuffle *shuffle,
                          const int16_t *words)
{
    Shuffle gathering = x86_open_shuffle(shuffle->sources[0], shuffle->sources[0]);
    int16_t doublewords[4] = {ANY_BYTE, ANY_BYTE, ANY_BYTE, ANY_BYTE}, local[8];
    bool is_moved[2] = {false, false};
    for (int word = 0; word < 8; word++) {
        local[word] = ANY_BYTE;
        if (words[word] == ANY_BYTE)
            continue;
        int wanted = words[word] / 2, place = word / 4 * 2 + wanted % 2;
        if (doublewords[place ^ 1] == wanted ||
            (doublewords[place] != ANY_BYTE && doublewords[place] != wanted))
            place ^= 1;
        if (doublewords[place] != ANY_BYTE && doublewords[place] != wanted)
            return NO_REGISTER;
        doublewords[place] = wanted;
        x86_route_bytes(&gathering, 4 * place, 4 * wanted, 4);
        local[word] = place % 2 * 2 + words[word] % 2;
        is_moved[word / 4] |= local[word] != word % 4;
    }
    Register result = shuffle_narrow(selector, type, gathering);
    for (int half = 0; half < 2; half++)
        if (is_moved[half])
            result = emit(selector, PSHUFLW + half, type, register_argument(result),
                          selector_of(local + 4 * half));
    return result;
}

static Register move_each_word(Selector *selector, Type type, const Shuffle *shuffle,
                               const int16_t *words)
{
    Register result = shuffle->sources[0];
    for (int word = 0; word < 8; word++) {
        if (words[word] == ANY_BYTE || words[word] == word)
            continue;
        Register scalar =
            emit(selector, PEXTRW, TYPE_I32, source(shuffle, 0), immediate_argument(words[word]));
        result = emit(selector, PINSR, filled_with(TYPE_I16, type), register_argument(result),
                      register_argument(scalar), immediate_argument(word));
    }
    return result;
}

/* Without pshufb, bytes move as words. */
static Register move_bytes_as_words(Selector *selector, Type type, const Shuffle *shuffle)
{
    Argument zero = register_argument(emit_bare(selector, VECTOR_CLEAR, type));
    Register low = emit(selector, PUNPCKLBW, type, source(shuffle, 0), zero);
    Register high = emit(selector, PUNPCKHBW, type, source(shuffle, 0), zero);
    Argument halves[2];
    for (int half = 0; half < 2; half++) {
        Shuffle words = x86_open_shuffle(low, high);
        for (int index = 0; index < 8; index++) {
            int byte = shuffle->bytes[8 * half + index];
            if (byte != ANY_BYTE)
                x86_route_bytes(&words, 2 * index, byte / 8 * YMM_SIZE + byte % 8 * 2, 2);
        }
        halves[half] = register_argument(shuffle_narrow(selector, type, words));
    }
    return emit(selector, PACKUSWB, type, halves[0], halves[1]);
}

/* A constant that repeats 16 bytes in each half of a `type`. */
static Argument repeated_constant(Selector *selector, Type type, uint8_t bytes[YMM_SIZE])
{
    memcpy(bytes + XMM_SIZE, bytes, XMM_SIZE);
    return address_argument(pooled_constant(selector, bytes, type_size(type)));
}

/* Clears the bytes that the shuffle leaves open. */
static Register pick_bytes(Selector *selector, Type type, const Shuffle *shuffle)
{
    uint8_t control[YMM_SIZE];
    for (int index = 0; index < XMM_SIZE; index++)
        control[index] = shuffle->bytes[index] == ANY_BYTE ? ZERO_BYTE : shuffle->bytes[index];
    return emit(selector, PSHUFB, type, source(shuffle, 0),
                repeated_constant(selector, type, control));
}

static Register permute_narrow(Selector *selector, Type type, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (is_in_place(shuffle))
        return shuffle->sources[0];
    if (get_lanes(shuffle, 4, lanes))
        return emit(selector, PSHUFD, type, source(shuffle, 0), selector_of(lanes));
    Register result = try_shift(selector, type, shuffle) ?: try_interleave(selector, type, shuffle);
    if (result)
        return result;
    if (supports(selector, FEATURE_SSSE3))
        return pick_bytes(selector, type, shuffle);
    if (!get_lanes(shuffle, 2, lanes))
        return try_pack(selector, type, shuffle) ?: move_bytes_as_words(selector, type, shuffle);
    return try_words(selector, type, shuffle, lanes)
               ?: try_pack(selector, type, shuffle) ?: move_each_word(selector, type, shuffle, lanes);
}

/* Takes each byte from its place in `first` or `second`, by the source that the shuffle names. */
static Register blend_narrow(Selector *selector, Type type, const Shuffle *shuffle, Register first,
                             Register second)
{
    uint8_t mask[YMM_SIZE];
    unsigned words[2] = {0, 0};
    for (int index = 0; index < XMM_SIZE; index++) {
        mask[index] = shuffle->bytes[index] >= YMM_SIZE ? UINT8_MAX : 0;
        if (shuffle->bytes[index] != ANY_BYTE)
            words[shuffle->bytes[index] / YMM_SIZE] |= 1u << index / 2;
    }
    Argument left = register_argument(first), right = register_argument(second);
    if (supports(selector, FEATURE_SSE4_1) && !(words[0] & words[1]))
        return emit(selector, PBLENDW, type, left, right, immediate_argument(words[1]));
    Register change = emit(selector, PXOR, type, right, left);
    change = emit(selector, PAND, type, register_argument(change),
                  repeated_constant(selector, type, mask));
    return emit(selector, PXOR, type, register_argument(change), left);
}

/* If each source gives at most two doublewords, one shufps collects them for a second shuffle. */
static Register try_collecting(Selector *selector, Type type, const Shuffle *shuffle)
{
    int16_t collected[4] = {ANY_BYTE, ANY_BYTE, ANY_BYTE, ANY_BYTE};
    Shuffle rest = x86_open_shuffle(NO_REGISTER, NO_REGISTER);
    for (int index = 0; index < XMM_SIZE; index++) {
        int byte = shuffle->bytes[index];
        if (byte == ANY_BYTE)
            continue;
        int place = byte / YMM_SIZE * 2;
        place += collected[place] != ANY_BYTE && collected[place] != byte / 4;
        if (collected[place] != ANY_BYTE && collected[place] != byte / 4)
            return NO_REGISTER;
        collected[place] = byte / 4;
        rest.bytes[index] = 4 * place + byte % 4;
    }
    rest.sources[0] = rest.sources[1] = emit(selector, SHUFPS, type, source(shuffle, 0),
                                             source(shuffle, 1), selector_of(collected));
    return permute_narrow(selector, type, &rest);
}

static Register shuffle_narrow(Selector *selector, Type type, Shuffle shuffle)
{
    shuffle = normalized(shuffle);
    if (is_single(&shuffle))
        return permute_narrow(selector, type, &shuffle);
    Shuffle orders[] = {shuffle, swapped(shuffle)};
    for (size_t order = 0; order < COUNT_OF(orders); order++) {
        Register result = try_interleave(selector, type, &orders[order])
                              ?: try_halves(selector, type, &orders[order]) ?: try_pack(selector, type, &orders[order]);
        if (result)
            return result;
    }
    Register result =
        is_in_place(&shuffle) ? NO_REGISTER : try_collecting(selector, type, &shuffle);
    if (result)
        return result;
    Shuffle parts[] = {part_from(&shuffle, 0), part_from(&shuffle, 1)};
    int16_t words[MOST_LANES];
    if (supports(selector, FEATURE_SSSE3) && !get_lanes(&shuffle, 2, words)) {
        Argument first = register_argument(pick_bytes(selector, type, &parts[0]));
        return emit(selector, POR, type, first,
                    register_argument(pick_bytes(selector, type, &parts[1])));
    }
    Register first = shuffle_narrow(selector, type, parts[0]);
    return blend_narrow(selector, type, &shuffle, first, shuffle_narrow(selector, type, parts[1]));
}

/* Shuffles that involve the upper half of a register. */

static Type narrow_type(void)
{
    return vector_type(TYPE_I64, XMM_SIZE / 8);
}

static Type wide_type(void)
{
    return vector_type(TYPE_I64, YMM_SIZE / 8);
}

/* One shuffle within both halves, followed by an exchange of quadwords that is its own inverse. */
static Register try_mirrored(Selector *selector, const Shuffle *shuffle, const int16_t order[4])
{
    Shuffle half = x86_open_shuffle(shuffle->sources[0], shuffle->sources[1]);
    for (int index = 0; index < YMM_SIZE; index++) {
        int byte = shuffle->bytes[index], before = order[index / 8] * 8 + index % 8;
        if (byte == ANY_BYTE)
            continue;
        if ((byte ^ before) & XMM_SIZE || !accepts(&half, before % XMM_SIZE, byte & ~XMM_SIZE))
            return NO_REGISTER;
        half.bytes[before % XMM_SIZE] = byte & ~XMM_SIZE;
    }
    Register result = shuffle_narrow(selector, wide_type(), half);
    if (order[1] == 1)
        return result;
    return emit(selector, VPERMQ, wide_type(), register_argument(result), selector_of(order));
}

static Register try_whole_lanes(Selector *selector, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (get_lanes(shuffle, XMM_SIZE, lanes) && !is_single(shuffle))
        return lanes[0] == 0 && lanes[1] == 2
                   ? emit(selector, JOIN_HALVES, wide_type(), source(shuffle, 0),
                          source(shuffle, 1))
                   : emit(selector, VPERM2I128, wide_type(), source(shuffle, 0), source(shuffle, 1),
                          immediate_argument(lanes[0] | lanes[1] << 4));
    if (!is_single(shuffle))
        return NO_REGISTER;
    if (get_lanes(shuffle, 8, lanes))
        return emit(selector, VPERMQ, wide_type(), source(shuffle, 0), selector_of(lanes));
    if (!get_lanes(shuffle, 4, lanes))
        return NO_REGISTER;
    uint8_t control[YMM_SIZE] = {0};
    for (int lane = 0; lane < YMM_SIZE / 4; lane++)
        control[4 * lane] = MAX(lanes[lane], 0);
    Register indices = x86_vector_constant(selector, wide_type(), control);
    return emit(selector, VPERMD, wide_type(), register_argument(indices), source(shuffle, 0));
}

/* Permutes the doublewords of each source, and blends the two. */
static Register try_blending(Selector *selector, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (is_single(shuffle) || !get_lanes(shuffle, 4, lanes))
        return NO_REGISTER;
    int mask = 0;
    for (int lane = 0; lane < YMM_SIZE / 4; lane++)
        mask |= (lanes[lane] >= YMM_SIZE / 4) << lane;
    Argument first = register_argument(x86_shuffle(selector, part_from(shuffle, 0)));
    Argument second = register_argument(x86_shuffle(selector, part_from(shuffle, 1)));
    return emit(selector, VPBLENDD, wide_type(), first, second, immediate_argument(mask));
}

/* One half of the result, from the halves of the sources. `halves` holds those found so far. */
static Register assemble_half(Selector *selector, const Shuffle *shuffle, int start,
                              Register halves[4])
{
    Shuffle merged = x86_open_shuffle(NO_REGISTER, NO_REGISTER);
    for (int half = 0; half < 4; half++) {
        Shuffle next = merged;
        bool is_needed = false;
        for (int index = 0; index < XMM_SIZE; index++) {
            int byte = shuffle->bytes[start + index];
            if (byte != ANY_BYTE && byte / XMM_SIZE == half) {
                is_needed = true;
                next.bytes[index] = YMM_SIZE + byte % XMM_SIZE;
            } else if (merged.bytes[index] != ANY_BYTE && !is_single(&merged)) {
                next.bytes[index] = index;
            }
        }
        if (!is_needed)
            continue;
        if (!halves[half])
            halves[half] = emit(selector, EXTRACT_HIGH, narrow_type(), source(shuffle, half / 2));
        next.sources[0] = is_single(&merged) ? merged.sources[0]
                                             : shuffle_narrow(selector, narrow_type(), merged);
        next.sources[1] = halves[half];
        merged = normalized(next);
    }
    return merged.sources[0] ? shuffle_narrow(selector, narrow_type(), merged) : halves[0];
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

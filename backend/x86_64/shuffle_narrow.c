/* Selecting shuffles within 16 bytes. Each step tries the cheap patterns first, and otherwise
 * reduces the shuffle to simpler ones. A function named `try_` gives NO_REGISTER if it fails. */
#include "backend/x86_64/vector.h"

/* In the control of pshufb. */
enum { ZERO_BYTE = 0x80 };

enum { HALF = XMM_SIZE / 2, WORD_COUNT = XMM_SIZE / WORD };

static Shuffle swapped(Shuffle shuffle)
{
    SWAP(shuffle.sources[0], shuffle.sources[1]);
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle.bytes[index] != ANY_BYTE)
            shuffle.bytes[index] ^= SECOND_SOURCE;
    return shuffle;
}

/* Whether every byte stays where it is, in whichever source. */
static bool is_in_place(const Shuffle *shuffle)
{
    for (int index = 0; index < YMM_SIZE; index++)
        if (shuffle->bytes[index] != ANY_BYTE && shuffle->bytes[index] % SECOND_SOURCE != index)
            return false;
    return true;
}

/* Whether an instruction that does `pattern` serves for the shuffle. */
static bool is_done_by(const Shuffle *shuffle, Shuffle pattern)
{
    for (int index = 0; index < XMM_SIZE; index++)
        if (!accepts(shuffle, index, pattern.bytes[index]))
            return false;
    return true;
}

/* Lanes of `size` bytes from both sources in turn, from byte `start` of each on. */
static Shuffle interleaving(int size, int start)
{
    Shuffle pattern = {0};
    for (int done = 0; done < HALF; done += size) {
        route_bytes(&pattern, 2 * done, start + done, size);
        route_bytes(&pattern, 2 * done + size, SECOND_SOURCE + start + done, size);
    }
    return pattern;
}

static Register try_interleave(Selector *selector, Type type, const Shuffle *shuffle)
{
    for (int start = HALF; start >= 0; start -= HALF)
        for (int size = QUADWORD; size; size /= 2)
            if (is_done_by(shuffle, interleaving(size, start)))
                return emit(selector, (start ? PUNPCKHBW : PUNPCKLBW) + floor_log2(size), type,
                            source_of(shuffle, 0), source_of(shuffle, 1));
    return NO_REGISTER;
}

/* shufps takes its low half from the first source and its high half from the second. */
static Register try_halves(Selector *selector, Type type, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (!get_lanes(shuffle, DOUBLEWORD, lanes))
        return NO_REGISTER;
    for (int lane = 0; lane < 4; lane++)
        if (lanes[lane] != ANY_BYTE && lanes[lane] / (SECOND_SOURCE / DOUBLEWORD) != lane / 2)
            return NO_REGISTER;
    return emit(selector, SHUFPS, type, source_of(shuffle, 0), source_of(shuffle, 1),
                lane_choice(lanes));
}

/* Every other lane of `size` bytes, from byte `start` on, of one source and then of the other. */
static Shuffle packing(int size, int start)
{
    Shuffle pattern = {0};
    for (int done = 0; done < HALF; done += size) {
        route_bytes(&pattern, done, start + 2 * done, size);
        route_bytes(&pattern, HALF + done, SECOND_SOURCE + start + 2 * done, size);
    }
    return pattern;
}

/* Extends those lanes over their neighbours, so that a saturating pack keeps them as they are. */
static Argument isolate_lanes(Selector *selector, Type type, Argument input, int size, int start)
{
    type = filled_with(integer_of_size(2 * size), type);
    Argument bits = immediate_argument(8 * size);
    if (size == 1 && !start)
        return apply(selector, PAND, type, input, x86_lane_constant(selector, type, UINT8_MAX));
    if (!start)
        input = apply(selector, PSLL, type, input, bits);
    return apply(selector, size == 1 ? PSRL : PSRA, type, input, bits);
}

/* The even or the odd bytes or words of both sources. */
static Register try_pack(Selector *selector, Type type, const Shuffle *shuffle)
{
    for (int size = 1; size <= WORD; size++) {
        for (int start = 0; start <= size; start += size) {
            if (!is_done_by(shuffle, packing(size, start)))
                continue;
            Argument low = isolate_lanes(selector, type, source_of(shuffle, 0), size, start),
                     high = low;
            if (!is_single(shuffle))
                high = isolate_lanes(selector, type, source_of(shuffle, 1), size, start);
            return emit(selector, size == 1 ? PACKUSWB : PACKSSDW, type, low, high);
        }
    }
    return NO_REGISTER;
}

static Register try_shift(Selector *selector, Type type, const Shuffle *shuffle)
{
    int distance = shuffle->bytes[0];
    for (int index = 0; index < XMM_SIZE; index++)
        if (distance == ANY_BYTE || !accepts(shuffle, index, index + distance))
            return NO_REGISTER;
    return emit(selector, PSRLDQ, type, source_of(shuffle, 0), immediate_argument(distance));
}

/* Brings the two doublewords that each half needs into it, and then sorts each half's words. */
static Register try_words(Selector *selector, Type type, const Shuffle *shuffle,
                          const int16_t *words)
{
    Shuffle gathering = open_shuffle(shuffle->sources[0], shuffle->sources[0]);
    int16_t doublewords[4] = {ANY_BYTE, ANY_BYTE, ANY_BYTE, ANY_BYTE}, local[WORD_COUNT];
    bool is_moved[2] = {false, false};
    for (int word = 0; word < WORD_COUNT; word++) {
        local[word] = ANY_BYTE;
        if (words[word] == ANY_BYTE)
            continue;
        int wanted = words[word] / 2, place = word / 4 * 2 + wanted % 2;
        if (doublewords[place ^ 1] == wanted || !is_open_to(doublewords[place], wanted))
            place ^= 1;
        if (!is_open_to(doublewords[place], wanted))
            return NO_REGISTER;
        doublewords[place] = wanted;
        route_bytes(&gathering, place * DOUBLEWORD, wanted * DOUBLEWORD, DOUBLEWORD);
        local[word] = place % 2 * 2 + words[word] % 2;
        is_moved[word / 4] |= local[word] != word % 4;
    }
    Register result = x86_shuffle_narrow(selector, type, gathering);
    for (int half = 0; half < 2; half++)
        if (is_moved[half])
            result = emit(selector, PSHUFLW + half, type, register_argument(result),
                          lane_choice(local + 4 * half));
    return result;
}

static Register move_each_word(Selector *selector, Type type, const Shuffle *shuffle,
                               const int16_t *words)
{
    Register result = shuffle->sources[0];
    for (int word = 0; word < WORD_COUNT; word++) {
        if (words[word] == ANY_BYTE || words[word] == word)
            continue;
        Register scalar = emit(selector, PEXTRW, TYPE_I32, source_of(shuffle, 0),
                               immediate_argument(words[word]));
        result = emit(selector, PINSR, filled_with(TYPE_I16, type), register_argument(result),
                      register_argument(scalar), immediate_argument(word));
    }
    return result;
}

/* Without pshufb, bytes move as words. */
static Register move_bytes_as_words(Selector *selector, Type type, const Shuffle *shuffle)
{
    Argument zero = register_argument(emit_bare(selector, VECTOR_CLEAR, type));
    Register low = emit(selector, PUNPCKLBW, type, source_of(shuffle, 0), zero);
    Register high = emit(selector, PUNPCKHBW, type, source_of(shuffle, 0), zero);
    Argument halves[2];
    for (int half = 0; half < 2; half++) {
        Shuffle words = open_shuffle(low, high);
        for (int index = 0; index < HALF; index++) {
            int byte = shuffle->bytes[half * HALF + index];
            if (byte != ANY_BYTE)
                route_bytes(&words, index * WORD, byte / HALF * SECOND_SOURCE + byte % HALF * WORD,
                            WORD);
        }
        halves[half] = register_argument(x86_shuffle_narrow(selector, type, words));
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
    return emit(selector, PSHUFB, type, source_of(shuffle, 0),
                repeated_constant(selector, type, control));
}

/* For a shuffle of a single source. */
static Register permute_narrow(Selector *selector, Type type, const Shuffle *shuffle)
{
    int16_t lanes[MOST_LANES];
    if (is_in_place(shuffle))
        return shuffle->sources[0];
    if (get_lanes(shuffle, DOUBLEWORD, lanes))
        return emit(selector, PSHUFD, type, source_of(shuffle, 0), lane_choice(lanes));
    Register result = try_shift(selector, type, shuffle) ?: try_interleave(selector, type, shuffle);
    if (result)
        return result;
    if (supports(selector, FEATURE_SSSE3))
        return pick_bytes(selector, type, shuffle);
    if (!get_lanes(shuffle, WORD, lanes))
        return try_pack(selector, type, shuffle) ?: move_bytes_as_words(selector, type, shuffle);
    result = try_words(selector, type, shuffle, lanes) ?: try_pack(selector, type, shuffle);
    return result ?: move_each_word(selector, type, shuffle, lanes);
}

/* Takes each byte from its place in `first` or `second`, by the source that the shuffle names. */
static Register blend_narrow(Selector *selector, Type type, const Shuffle *shuffle, Register first,
                             Register second)
{
    uint8_t mask[YMM_SIZE];
    unsigned words[2] = {0, 0};
    for (int index = 0; index < XMM_SIZE; index++) {
        mask[index] = shuffle->bytes[index] >= SECOND_SOURCE ? UINT8_MAX : 0;
        if (shuffle->bytes[index] != ANY_BYTE)
            words[shuffle->bytes[index] / SECOND_SOURCE] |= 1u << index / 2;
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
    Shuffle rest = open_shuffle(NO_REGISTER, NO_REGISTER);
    for (int index = 0; index < XMM_SIZE; index++) {
        int byte = shuffle->bytes[index];
        if (byte == ANY_BYTE)
            continue;
        int wanted = byte / DOUBLEWORD, place = byte / SECOND_SOURCE * 2;
        place += !is_open_to(collected[place], wanted);
        if (!is_open_to(collected[place], wanted))
            return NO_REGISTER;
        collected[place] = wanted;
        rest.bytes[index] = place * DOUBLEWORD + byte % DOUBLEWORD;
    }
    rest.sources[0] = rest.sources[1] = emit(selector, SHUFPS, type, source_of(shuffle, 0),
                                             source_of(shuffle, 1), lane_choice(collected));
    return permute_narrow(selector, type, &rest);
}

/* What takes the sources in this order only. */
static Register try_in_order(Selector *selector, Type type, Shuffle shuffle)
{
    Register result =
        try_interleave(selector, type, &shuffle) ?: try_halves(selector, type, &shuffle);
    return result ?: try_pack(selector, type, &shuffle);
}

/* Shuffles each source alone, and merges the two. */
static Register merge_parts(Selector *selector, Type type, const Shuffle *shuffle)
{
    Shuffle parts[] = {part_from(shuffle, 0), part_from(shuffle, 1)};
    int16_t words[MOST_LANES];
    if (supports(selector, FEATURE_SSSE3) && !get_lanes(shuffle, WORD, words)) {
        Argument first = register_argument(pick_bytes(selector, type, &parts[0]));
        return emit(selector, POR, type, first,
                    register_argument(pick_bytes(selector, type, &parts[1])));
    }
    Register first = permute_narrow(selector, type, &parts[0]);
    return blend_narrow(selector, type, shuffle, first, permute_narrow(selector, type, &parts[1]));
}

Register x86_shuffle_narrow(Selector *selector, Type type, Shuffle shuffle)
{
    shuffle = normalized(shuffle);
    if (is_single(&shuffle))
        return permute_narrow(selector, type, &shuffle);
    Register result =
        try_in_order(selector, type, shuffle) ?: try_in_order(selector, type, swapped(shuffle));
    if (!result && !is_in_place(&shuffle))
        result = try_collecting(selector, type, &shuffle);
    return result ?: merge_parts(selector, type, &shuffle);
}

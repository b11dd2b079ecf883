/* Selecting the operations that put lanes into a vector, take them out or move them. */
#include "backend/x86_64/vector.h"

/* A register with the scalar in its lowest lane. */
static Register in_lowest_lane(Selector *selector, Value scalar)
{
    Type type = type_of(selector->fn, scalar);
    if (is_float(type))
        return register_of(selector, scalar);
    return emit(selector, type == TYPE_I64 ? TO_VECTOR_64 : TO_VECTOR_32, whole(type),
                type >= TYPE_I32 ? value_argument(scalar) : in_register(selector, scalar));
}

Register x86_splat(Selector *selector, Type type, Value scalar)
{
    Register source = in_lowest_lane(selector, scalar);
    if (supports(selector, FEATURE_AVX2))
        return emit(selector, BROADCAST, whole(type), register_argument(source));
    if (lane_bits(type) == 8) {
        source = emit(selector, PUNPCKLBW, whole(type), register_argument(source),
                      register_argument(source));
        type = vector_type(TYPE_I16, lane_count(type) / 2);
    }
    Shuffle shuffle = open_shuffle(source, source);
    for (unsigned lane = 0; lane < lane_count(type); lane++)
        route_bytes(&shuffle, lane * lane_size(type), 0, lane_size(type));
    return x86_shuffle(selector, shuffle);
}

/* Whether one instruction moves such a scalar into any lane. */
static bool can_insert(const Selector *selector, Type lane)
{
    return lane == TYPE_I16 || (is_integer(lane) && supports(selector, FEATURE_SSE4_1));
}

static Register insert_directly(Selector *selector, Register vector, Value scalar, unsigned lane)
{
    Type type = whole(type_of(selector->fn, scalar));
    return emit(selector, lane_bits(type) == 64 ? PINSRQ : PINSR, type, register_argument(vector),
                value_argument(scalar), immediate_argument(lane));
}

static Register insert_each(Selector *selector, Value vector, unsigned first, unsigned count)
{
    const Function *fn = selector->fn;
    Register result = in_lowest_lane(selector, operand(fn, vector, first));
    for (unsigned lane = 1; lane < count; lane++)
        result = insert_directly(selector, result, operand(fn, vector, first + lane), lane);
    return result;
}

/* Joins `count` operands of a `vector`, from `first` on, by interleaving ever larger pieces. */
Register x86_gather(Selector *selector, Value vector, unsigned first, unsigned count)
{
    if (count == 1)
        return in_lowest_lane(selector, operand(selector->fn, vector, first));
    Type type = type_of(selector->fn, vector);
    unsigned half = count / 2 * lane_size(type);
    if (half < XMM_SIZE && can_insert(selector, lane_type(type)))
        return insert_each(selector, vector, first, count);
    Argument low = register_argument(x86_gather(selector, vector, first, count / 2));
    Argument high = register_argument(x86_gather(selector, vector, first + count / 2, count / 2));
    if (half == XMM_SIZE)
        return emit(selector, JOIN_HALVES, type, low, high);
    return emit(selector, PUNPCKLBW + floor_log2(half), whole(lane_type(type)), low, high);
}

Register x86_extract(Selector *selector, Value vector, unsigned lane)
{
    Type type = lane_type(type_of(selector->fn, vector));
    Register source = register_of(selector, vector);
    Shuffle shuffle = open_shuffle(source, source);
    route_bytes(&shuffle, 0, lane * type_size(type), type_size(type));
    source = x86_shuffle(selector, shuffle);
    if (is_float(type))
        return source;
    return emit(selector, type == TYPE_I64 ? FROM_VECTOR_64 : FROM_VECTOR_32, type,
                register_argument(source));
}

/* Without a blend, one shufps pairs a doubleword with its neighbour and another puts both back. */
static Register insert_doubleword(Selector *selector, Register vector, Register scalar,
                                  unsigned lane)
{
    enum { UPPER_HALF = XMM_SIZE / 2 };
    Shuffle pair = open_shuffle(scalar, vector);
    route_bytes(&pair, 0, 0, DOUBLEWORD);
    route_bytes(&pair, UPPER_HALF, SECOND_SOURCE + (lane ^ 1) * DOUBLEWORD, DOUBLEWORD);
    Shuffle result = open_shuffle(vector, x86_shuffle(selector, pair));
    route_bytes(&result, 0, 0, XMM_SIZE);
    route_bytes(&result, lane * DOUBLEWORD, SECOND_SOURCE, DOUBLEWORD);
    route_bytes(&result, (lane ^ 1) * DOUBLEWORD, SECOND_SOURCE + UPPER_HALF, DOUBLEWORD);
    return x86_shuffle(selector, result);
}

Register x86_insert(Selector *selector, Value vector, Value scalar, unsigned lane)
{
    Type type = type_of(selector->fn, vector);
    Register source = register_of(selector, vector);
    if (type_size(type) <= XMM_SIZE && can_insert(selector, lane_type(type)))
        return insert_directly(selector, source, scalar, lane);
    Register lowest = in_lowest_lane(selector, scalar);
    if (lane_bits(type) == 32 && lane_count(type) == 4 && !supports(selector, FEATURE_SSE4_1))
        return insert_doubleword(selector, source, lowest, lane);
    Shuffle shuffle = open_shuffle(source, lowest);
    if (opcode_of(selector->fn, vector) != OP_UNDEFINED)
        route_bytes(&shuffle, 0, 0, type_size(type));
    route_bytes(&shuffle, lane * lane_size(type), SECOND_SOURCE, lane_size(type));
    return x86_shuffle(selector, shuffle);
}

/* A byte of a value. */
typedef struct Byte {
    Value value;
    unsigned index;
} Byte;

static bool only_moves_bytes(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    return opcode == OP_SHUFFLE || opcode == OP_TRUNC ||
           (opcode == OP_BITCAST && is_vector(type_of(fn, operand(fn, value, 0))));
}

/* The byte of an operand that such an instruction puts there. */
static Byte origin_of(const Function *fn, Byte byte)
{
    Value first = operand(fn, byte.value, 0);
    Type from = type_of(fn, first);
    unsigned size = lane_size(type_of(fn, byte.value)), lane = byte.index / size;
    if (opcode_of(fn, byte.value) == OP_BITCAST)
        return (Byte){first, byte.index};
    if (opcode_of(fn, byte.value) == OP_TRUNC)
        return (Byte){first, lane * lane_size(from) + byte.index % size};
    lane = payload_of(fn, byte.value)->lanes[lane];
    return (Byte){operand(fn, byte.value, lane / lane_count(from)),
                  lane % lane_count(from) * size + byte.index % size};
}

/* Describes `root` and `depth` levels of like instructions below it as one shuffle, unless that
 * needs more than two sources. */
static bool trace_bytes(Selector *selector, Value root, int depth, Value sources[2],
                        Shuffle *shuffle)
{
    const Function *fn = selector->fn;
    sources[0] = sources[1] = NO_VALUE;
    *shuffle = open_shuffle(NO_REGISTER, NO_REGISTER);
    for (unsigned index = 0; index < type_size(type_of(fn, root)); index++) {
        Byte byte = origin_of(fn, (Byte){root, index});
        for (int level = 0;
             level < depth && only_moves_bytes(fn, byte.value) && can_absorb(selector, byte.value);
             level++)
            byte = origin_of(fn, byte);
        if (opcode_of(fn, byte.value) == OP_UNDEFINED)
            continue;
        int side = sources[0] && sources[0] != byte.value;
        if (sources[side] && sources[side] != byte.value)
            return false;
        sources[side] = byte.value;
        shuffle->bytes[index] = side * SECOND_SOURCE + byte.index;
    }
    return true;
}

/* The value that `root` merely takes back out of a shuffle which joined it to another. */
static Value rejoined_part(const Function *fn, Value root)
{
    Value part = NO_VALUE;
    for (unsigned index = 0; index < type_size(type_of(fn, root)); index++) {
        Byte byte = origin_of(fn, (Byte){root, index});
        if (!only_moves_bytes(fn, byte.value))
            return NO_VALUE;
        byte = origin_of(fn, byte);
        if (byte.index != index || (part && part != byte.value))
            return NO_VALUE;
        part = byte.value;
    }
    return part;
}

/* A shuffle or a truncation. Without pshufb, merging byte shuffles can make a much dearer one. */
Register x86_move_lanes(Selector *selector, Value root)
{
    enum { DEEPEST_MERGE = 2 };
    Value part = rejoined_part(selector->fn, root);
    if (part)
        return register_of(selector, part);
    Value sources[2];
    Shuffle shuffle;
    int depth = supports(selector, FEATURE_SSSE3) ? DEEPEST_MERGE
                                                  : opcode_of(selector->fn, root) == OP_SHUFFLE;
    while (!trace_bytes(selector, root, depth, sources, &shuffle))
        depth--;
    if (!sources[0])
        return undefined_register(selector, type_of(selector->fn, root));
    shuffle.sources[0] = register_of(selector, sources[0]);
    shuffle.sources[1] = sources[1] ? register_of(selector, sources[1]) : shuffle.sources[0];
    return x86_shuffle(selector, shuffle);
}

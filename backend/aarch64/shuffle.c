/* Shuffles: one permuting instruction where some view of the registers allows, else table lookups.
 *
 * A shuffle is taken as a choice of bytes. Each candidate instruction says where it takes each byte
 * from, and fits if the bytes of the result agree. */
#include "backend/aarch64/select.h"

/* For each byte of the result: the operand, and the byte within it. */
typedef struct ByteChoice {
    unsigned size;
    uint8_t operands[QUAD_WORD], bytes[QUAD_WORD];
} ByteChoice;

/* An instruction on `count` lanes of `lane_size` bytes. */
typedef struct Permutation {
    unsigned opcode, lane_size, count;
    unsigned immediate; /* a lane, or the lanes in each reversed group */
} Permutation;

static ByteChoice bytes_of(const Function *fn, Value shuffle)
{
    Type from = type_of(fn, operand(fn, shuffle, 0));
    unsigned size = lane_size(from);
    ByteChoice choice = {.size = type_size(type_of(fn, shuffle))};
    for (unsigned i = 0; i < choice.size; i++) {
        unsigned lane = payload_of(fn, shuffle)->lanes[i / size];
        choice.operands[i] =
            lane >= lane_count(from) && operand(fn, shuffle, 0) != operand(fn, shuffle, 1);
        choice.bytes[i] = lane % lane_count(from) * size + i % size;
    }
    return choice;
}

/* Which of its two inputs' joined lanes the instruction puts in lane `i`. */
static unsigned source_lane(Permutation permutation, unsigned i)
{
    unsigned count = permutation.count;
    switch (permutation.opcode) {
    case ZIP1:
    case ZIP2: return i / 2 + i % 2 * count + (permutation.opcode == ZIP2 ? count / 2 : 0);
    case UZP1:
    case UZP2: return 2 * i + (permutation.opcode == UZP2);
    case TRN1:
    case TRN2: return i - i % 2 + i % 2 * count + (permutation.opcode == TRN2);
    case EXT: return i + permutation.immediate;
    case REVERSE: return i ^ (permutation.immediate - 1);
    default: return permutation.immediate;
    }
}

/* On success, `inputs` holds the shuffle's operand for each input of the instruction. */
static bool fits(Permutation permutation, const ByteChoice *choice, int inputs[2])
{
    inputs[0] = inputs[1] = -1;
    for (unsigned i = 0; i < choice->size; i++) {
        unsigned lane = source_lane(permutation, i / permutation.lane_size);
        int *input = &inputs[lane / permutation.count];
        if (lane % permutation.count * permutation.lane_size + i % permutation.lane_size !=
                choice->bytes[i] ||
            (*input >= 0 && *input != choice->operands[i]))
            return false;
        *input = choice->operands[i];
    }
    inputs[1] = inputs[1] < 0 ? inputs[0] : inputs[1];
    return true;
}

static Register emit_permutation(Selector *selector, Permutation permutation, Value first,
                                 Value second)
{
    Type type = vector_type(integer_of_size(permutation.lane_size), permutation.count);
    Argument left = value_argument(first), right = value_argument(second);
    switch (permutation.opcode) {
    case EXT:
        if (!permutation.immediate)
            return register_of(selector, first);
        return emit(selector, EXT, type, left, right,
                    immediate_argument(permutation.immediate * permutation.lane_size));
    case REVERSE:
        return emit(selector, REVERSE, type, left,
                    immediate_argument(8 * permutation.immediate * permutation.lane_size));
    case DUP_LANE:
        return emit(selector, DUP_LANE, type, left, immediate_argument(permutation.immediate));
    default: return emit(selector, permutation.opcode, type, left, right);
    }
}

static Register permute_lanes(Selector *selector, Value shuffle, const ByteChoice *choice,
                              unsigned lane_size, unsigned count)
{
    static const unsigned opcodes[] = {EXT, DUP_LANE, ZIP1, ZIP2, UZP1, UZP2, TRN1, TRN2, REVERSE};
    unsigned first_lane = choice->bytes[0] / lane_size;
    bool can_reverse =
        first_lane && is_power_of_2(first_lane + 1) && (first_lane + 1) * lane_size <= DOUBLE_WORD;
    for (unsigned i = 0; first_lane < count && i < COUNT_OF(opcodes) - !can_reverse; i++) {
        Permutation permutation = {opcodes[i], lane_size, count,
                                   first_lane + (opcodes[i] == REVERSE)};
        int inputs[2];
        if (fits(permutation, choice, inputs))
            return emit_permutation(selector, permutation,
                                    operand(selector->fn, shuffle, inputs[0]),
                                    operand(selector->fn, shuffle, inputs[1]));
    }
    return NO_REGISTER;
}

/* An index out of range gives zero in tbl, and keeps the old byte in tbx. */
static Register look_up_bytes(Selector *selector, Value shuffle, const ByteChoice *choice)
{
    Type type = vector_type(TYPE_I8, QUAD_WORD);
    Register result = NO_REGISTER;
    for (unsigned source = 0; source < 2; source++) {
        if (!memchr(choice->operands, source, choice->size))
            continue;
        uint8_t indices[QUAD_WORD];
        for (unsigned i = 0; i < QUAD_WORD; i++)
            indices[i] =
                i < choice->size && choice->operands[i] == source ? choice->bytes[i] : UINT8_MAX;
        Argument table = value_argument(operand(selector->fn, shuffle, source));
        Argument index = register_argument(materialize_bytes(selector, type, indices));
        result = result ? emit(selector, TBX, type, register_argument(result), table, index)
                        : emit(selector, TBL, type, table, index);
    }
    return result;
}

Register select_permutation(Selector *selector, Value shuffle)
{
    ByteChoice choice = bytes_of(selector->fn, shuffle);
    for (unsigned size = QUAD_WORD; size >= MAX(choice.size, DOUBLE_WORD); size /= 2) {
        for (unsigned lane_size = MIN(size / 2, choice.size); lane_size; lane_size /= 2) {
            Register result =
                permute_lanes(selector, shuffle, &choice, lane_size, size / lane_size);
            if (result)
                return result;
        }
    }
    return look_up_bytes(selector, shuffle, &choice);
}

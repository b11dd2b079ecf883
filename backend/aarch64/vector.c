/* Selection for Advanced SIMD: the helpers of vector.rules. */
#include "backend/aarch64/select.h"

static uint32_t lane_of(const Function *fn, Value value)
{
    return payload_of(fn, value)->index;
}

static Type as_bytes(Type type)
{
    return vector_type(TYPE_I8, type_size(type));
}

/* Whether a shuffle takes consecutive lanes, from `first` on. */
static bool takes_run(const Function *fn, Value shuffle, unsigned first)
{
    for (unsigned i = 0; i < lane_count(type_of(fn, shuffle)); i++)
        if (payload_of(fn, shuffle)->lanes[i] != first + i)
            return false;
    return true;
}

static bool changes_size(const Function *fn, Value shuffle, unsigned from, unsigned to)
{
    return type_size(type_of(fn, operand(fn, shuffle, 0))) == from &&
           type_size(type_of(fn, shuffle)) == to;
}

static bool is_upper_half(const Function *fn, Value shuffle)
{
    return changes_size(fn, shuffle, QUAD_WORD, DOUBLE_WORD) &&
           takes_run(fn, shuffle, lane_count(type_of(fn, shuffle)));
}

static bool is_joining(const Function *fn, Value shuffle)
{
    return changes_size(fn, shuffle, DOUBLE_WORD, QUAD_WORD) && takes_run(fn, shuffle, 0);
}

static Register insert_lane(Selector *selector, Type type, Register vector, Value scalar,
                            unsigned lane)
{
    const Function *fn = selector->fn;
    Argument into = register_argument(vector), place = immediate_argument(lane);
    if (opcode_of(fn, scalar) == OP_EXTRACT && can_absorb(selector, scalar))
        return emit(selector, INS_LANE, type, into, value_argument(operand(fn, scalar, 0)), place,
                    immediate_argument(lane_of(fn, scalar)));
    if (is_float(lane_type(type)))
        return emit(selector, INS_LANE, type, into, value_argument(scalar), place,
                    immediate_argument(0));
    return emit(selector, INS, type, into, value_argument(scalar), place);
}

static Register gather_lanes(Selector *selector, Value vector)
{
    const Function *fn = selector->fn;
    Type type = type_of(fn, vector);
    Value first = operand(fn, vector, 0);
    Register result = is_float(lane_type(type)) ? emit(selector, DUP_LANE, type,
                                                       value_argument(first), immediate_argument(0))
                                                : emit(selector, DUP, type, value_argument(first));
    for (unsigned lane = 1; lane < lane_count(type); lane++) {
        Value scalar = operand(fn, vector, lane);
        if (scalar != first && opcode_of(fn, scalar) != OP_UNDEFINED)
            result = insert_lane(selector, type, result, scalar, lane);
    }
    return result;
}

/* The sum of the bytes in each half. */
static Register add_up_bytes(Selector *selector, Register sums)
{
    for (unsigned size = 2; size <= DOUBLE_WORD; size *= 2)
        sums = emit(selector, UADDLP, vector_type(integer_of_size(size), QUAD_WORD / size),
                    register_argument(sums));
    return sums;
}

static Register test_any_lane(Selector *selector, Value mask)
{
    unsigned size = type_size(type_of(selector->fn, mask));
    Argument bits = value_argument(mask);
    if (size == QUAD_WORD)
        bits = register_argument(emit(selector, UMAXP, vector_type(TYPE_I32, 4), bits, bits));
    Type type = integer_of_size(MIN(size, DOUBLE_WORD));
    Register word = emit(selector, UMOV, type, bits, immediate_argument(0));
    emit(selector, CMP, type, register_argument(word), immediate_argument(0));
    return emit(selector, CSET, TYPE_I1, condition_argument(NE));
}

#include "backend/aarch64/vector.rules.inc"

Register select_vector(Selector *selector, Value value)
{
    uint8_t bytes[LARGEST_CONSTANT];
    if (get_constant_bytes(selector->fn, value, bytes))
        return materialize_bytes(selector, type_of(selector->fn, value), bytes);
    return select_by_rule(selector, value);
}

/* Builds the vector form of each operation that touches no memory. */
#include "middle/vector/emit/emit.h"

enum { FLOAT_FLAGS = FLAG_REASSOCIATE | FLAG_CONTRACT | FLAG_FINITE };

/* A scalar copy of the instruction, for one lane of its operands. `accumulator`, if given, stands
 * for the operand that is an ordered sum. */
static Value copy_for_lane(Emitter *emitter, Value value, unsigned lane, Value accumulator)
{
    Function *fn = emitter->fn;
    uint32_t count = operand_count(fn, value);
    Value *operands = arena_array(emitter->plan->arena, Value, count);
    for (uint32_t index = 0; index < count; index++) {
        const ValuePlan *input = plan_of(emitter->plan, operand(fn, value, index));
        operands[index] = accumulator && input && input->role == ROLE_ORDERED
                              ? accumulator
                              : lane_of(emitter, operand(fn, value, index), lane);
    }
    Value copy = build_instruction(&emitter->builder, opcode_of(fn, value), type_of(fn, value),
                                   count, operands);
    *payload_of(fn, copy) = *payload_of(fn, value);
    bool is_speculated = emitter->mask.uniform || emitter->mask.lanes != emitter->occupied;
    return with_flags(fn, copy,
                      instruction_of(fn, value)->flags & (is_speculated ? FLOAT_FLAGS : ~0u));
}

static Value emit_ordered_sum(Emitter *emitter, Value value)
{
    Value sum = NO_VALUE;
    for (unsigned lane = 0; lane < emitter->lanes; lane++)
        sum = copy_for_lane(emitter, value, lane, sum);
    return sum;
}

/* The lowest bit of each lane; of a condition, zero or one. */
static Value low_bits(Emitter *emitter, Value original, Type lane)
{
    Value vector = vector_of(emitter, original, lane);
    return build_binary(&emitter->builder, OP_AND, vector, constant_vector(emitter, lane, 1));
}

static Value emit_resize(Emitter *emitter, Value value, Type lane)
{
    Function *fn = emitter->fn;
    Builder *builder = &emitter->builder;
    Value input = operand(fn, value, 0);
    Type from = type_of(fn, input);
    if (type_of(fn, value) == TYPE_I1) {
        Value bit = low_bits(emitter, input, lane);
        return build_binary(builder, OP_SUB, constant_vector(emitter, lane, 0), bit);
    }
    if (from == TYPE_I1 && opcode_of(fn, value) == OP_ZEXT)
        return low_bits(emitter, input, lane);
    if (lane <= from || from == TYPE_I1)
        return vector_of(emitter, input, lane);
    return resize_lanes(emitter, vector_of(emitter, input, from), lane,
                        opcode_of(fn, value) == OP_SEXT);
}

static Value emit_gep(Emitter *emitter, Value gep)
{
    Function *fn = emitter->fn;
    Builder *builder = &emitter->builder;
    int64_t scale = payload_of(fn, gep)->gep.scale, offset = payload_of(fn, gep)->gep.offset;
    Value sum = natural_vector(emitter, operand(fn, gep, 0));
    if (operand_count(fn, gep) > 1) {
        bool shifts = scale > 0 && is_power_of_2(scale);
        Value scaled = build_binary(
            builder, shifts ? OP_SHL : OP_MUL, natural_vector(emitter, operand(fn, gep, 1)),
            constant_vector(emitter, TYPE_I64, shifts ? floor_log2(scale) : scale));
        sum = build_binary(builder, OP_ADD, sum, scaled);
    }
    return offset ? build_binary(builder, OP_ADD, sum, constant_vector(emitter, TYPE_I64, offset))
                  : sum;
}

/* An unsigned 32-bit number, moved into the signed range and back. Each step is exact. */
static Value convert_unsigned_to_double(Emitter *emitter, Value input)
{
    Builder *builder = &emitter->builder;
    Value half = integer_constant(emitter->fn, TYPE_I64, sign_bit(TYPE_I32));
    Value moved = build_binary(builder, OP_XOR, vector_of(emitter, input, TYPE_I32),
                               constant_vector(emitter, TYPE_I32, INT32_MIN));
    Value back =
        splat(emitter, &emitter->setup, build_convert(&emitter->setup, OP_SITOF, TYPE_F64, half));
    return build_binary(builder, OP_FADD,
                        build_convert(builder, OP_SITOF, lanes_of_type(emitter, TYPE_F64), moved),
                        back);
}

/* An integer is converted from the narrowest lanes that targets convert from. */
static Value emit_conversion(Emitter *emitter, Value value, Type lane)
{
    const Function *fn = emitter->fn;
    Opcode opcode = opcode_of(fn, value);
    Value input = operand(fn, value, 0);
    const ValuePlan *known = plan_of(emitter->plan, input);
    Type from = type_of(fn, input);
    bool is_unsigned = opcode == OP_UITOF || (opcode == OP_SITOF && from == TYPE_I64);
    if (is_unsigned && lane == TYPE_F64 && known->range.high > INT32_MAX &&
        known->range.high <= UINT32_MAX)
        return convert_unsigned_to_double(emitter, input);
    if (opcode == OP_UITOF && known->range.high <= INT32_MAX && from >= TYPE_I32)
        opcode = OP_SITOF;
    if (opcode == OP_SITOF && from == TYPE_I64 && known->range.signed_low >= INT32_MIN &&
        known->range.signed_high <= INT32_MAX)
        from = TYPE_I32;
    Type type = lanes_of_type(emitter, lane);
    if (from == TYPE_I1 && opcode == OP_UITOF)
        return build_convert(&emitter->builder, OP_SITOF, type, low_bits(emitter, input, TYPE_I32));
    return build_convert(&emitter->builder, opcode, type,
                         vector_of(emitter, input, from == TYPE_I1 ? TYPE_I32 : from));
}

static Value emit_select(Emitter *emitter, Value select, Type lane)
{
    const Function *fn = emitter->fn;
    Value test = operand(fn, select, 0);
    Value mask = is_varying(emitter->plan, test)
                     ? result_of(emitter, test)
                     : vector_of(emitter, test, integer_of_size(type_size(lane)));
    Value if_true = vector_of(emitter, operand(fn, select, 1), lane);
    return blend(emitter, mask, if_true, vector_of(emitter, operand(fn, select, 2), lane));
}

static Value emit_arithmetic(Emitter *emitter, Value value, Type lane)
{
    Function *fn = emitter->fn;
    Opcode opcode = plan_of(emitter->plan, value)->opcode;
    Type from = type_of(fn, operand(fn, value, 0));
    uint32_t count = operand_count(fn, value);
    Value operands[3] = {0};
    for (uint32_t index = 0; index < count; index++)
        operands[index] =
            vector_of(emitter, operand(fn, value, index), is_float(from) ? from : lane);
    if (!is_speculatable(fn, value) && emitter->mask.lanes) /* inactive lanes divide by one */
        operands[1] =
            blend(emitter, emitter->mask.lanes, operands[1], constant_vector(emitter, lane, 1));
    Value result =
        build_instruction(&emitter->builder, opcode, lanes_of_type(emitter, lane), count, operands);
    return with_flags(fn, result, instruction_of(fn, value)->flags & FLOAT_FLAGS);
}

static Value emit_varying(Emitter *emitter, Value value)
{
    Type lane = plan_of(emitter->plan, value)->lane;
    Value result = NO_VALUE;
    switch (opcode_of(emitter->fn, value)) {
    case OP_GEP: return emit_gep(emitter, value);
    case OP_SELECT: return emit_select(emitter, value, lane);
    case OP_SEXT ... OP_TRUNC: return emit_resize(emitter, value, lane);
    case OP_FCONVERT ... OP_BITCAST: return emit_conversion(emitter, value, lane);
    case OP_ADD: result = emit_packed_sum(emitter, value); break;
    case OP_SDIV ... OP_UREM: result = emit_division(emitter, value); break;
    default: break;
    }
    return result ? result : emit_arithmetic(emitter, value, lane);
}

void emit_operation(Emitter *emitter, Value value)
{
    const ValuePlan *known = plan_of(emitter->plan, value);
    if (known->role == ROLE_ORDERED)
        set_result(emitter, value, emit_ordered_sum(emitter, value));
    else if (known->is_varying)
        set_result(emitter, value, emit_varying(emitter, value));
    else
        set_result(emitter, value, copy_for_lane(emitter, value, 0, NO_VALUE));
}

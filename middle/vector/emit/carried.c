/* Spreads the variables that a loop carries over the lanes, and passes them from round to round. */
#include "middle/vector/emit/carried.h"

/* A packed sum needs operands of this size. */
enum { MIN_PACKED_BYTES = 16 };

static Type operand_lane(Packing packing)
{
    return packing.opcode == OP_SUM_PRODUCTS ? TYPE_I16 : TYPE_I8;
}

/* The type of a sum's partial results, if it is packed with this many lanes; or TYPE_VOID. */
static Type packed_type(const Emitter *emitter, const Carried *sum)
{
    Type lane = sum->packing.opcode == OP_SUM_PRODUCTS ? TYPE_I32 : TYPE_I64;
    unsigned bytes = emitter->lanes * type_size(operand_lane(sum->packing));
    return sum->packing.opcode && bytes >= MIN_PACKED_BYTES
               ? vector_type(lane, bytes / type_size(lane))
               : TYPE_VOID;
}

Value emit_packed_sum(Emitter *emitter, Value original)
{
    Builder *builder = &emitter->builder;
    for_each (sum, &emitter->plan->carried) {
        Type type = sum->result == original ? packed_type(emitter, sum) : TYPE_VOID;
        if (!type)
            continue;
        Packing packing = sum->packing;
        Value operands[2];
        operands[0] = vector_of(emitter, packing.left, operand_lane(packing));
        operands[1] = vector_of(emitter, packing.right, operand_lane(packing));
        return build_binary(builder, OP_ADD, result_of(emitter, sum->phi),
                            build_instruction(builder, packing.opcode, type, 2, operands));
    }
    return NO_VALUE;
}

void emit_followers(Emitter *emitter, Value original)
{
    const Plan *plan = emitter->plan;
    if (plan_of(plan, original)->role == ROLE_PREVIOUS)
        return;
    for (Value phi; (phi = plan_of(plan, original)->follower); original = phi) {
        Value before = map_get(&emitter->carried, phi).number;
        Value now = natural_vector(emitter, original);
        set_result(emitter, phi,
                   slice_lanes(&emitter->builder, before, now, emitter->lanes - 1, emitter->lanes));
    }
}

Value identity_of(Function *fn, Opcode combine, Type type)
{
    static const uint64_t float_one = 0x3f800000, double_one = 0x3ff0000000000000;
    switch (combine) {
    case OP_ADD:
    case OP_XOR: return integer_constant(fn, type, 0);
    case OP_MUL: return integer_constant(fn, type, 1);
    case OP_FADD: return constant_from_bits(fn, type, sign_bit(integer_of_size(type_size(type))));
    case OP_FMUL: return constant_from_bits(fn, type, type == TYPE_F32 ? float_one : double_one);
    default: return NO_VALUE;
    }
}

static Value initial_value(Emitter *emitter, const Carried *carried, Value so_far)
{
    if (carried->kind == CARRY_ORDERED)
        return so_far;
    Value identity = identity_of(emitter->fn, carried->combine, type_of(emitter->fn, so_far));
    Type packed = packed_type(emitter, carried);
    if (!packed)
        return splat(emitter, &emitter->setup, identity ? identity : so_far);
    Value zero = integer_constant(emitter->fn, lane_type(packed), 0);
    return build_instruction(&emitter->setup, OP_SPLAT, packed, 1, &zero);
}

/* Times count from one, and zero stands for never. */
static Times start_times(Emitter *emitter, Block *header)
{
    const Plan *plan = emitter->plan;
    Type lane = plan->count->maximum < INT32_MAX ? TYPE_I32 : TYPE_I64;
    Value numbers[MAX_LANES];
    for (unsigned index = 0; index < emitter->lanes; index++)
        numbers[index] = integer_constant(emitter->fn, lane, index + 1);
    Value first = build_instruction(&emitter->setup, OP_VECTOR, lanes_of_type(emitter, lane),
                                    emitter->lanes, numbers);
    Times times = {start_phi(emitter->fn, header, first),
                   arena_array(plan->arena, Value, plan->choices.count)};
    for (uint32_t index = 0; index < plan->choices.count; index++)
        times.of_choice[index] = start_phi(emitter->fn, header, constant_vector(emitter, lane, 0));
    return times;
}

Times start_carried(Emitter *emitter, Block *header, const Value *so_far)
{
    const Plan *plan = emitter->plan;
    for_each (carried, &plan->carried) {
        Value phi = start_phi(emitter->fn, header, initial_value(emitter, carried, *so_far++));
        map_place(plan->arena, &emitter->carried, carried->phi)->number = phi;
        set_result(emitter, carried->phi, phi);
    }
    return plan->choices.count ? start_times(emitter, header) : (Times){0};
}

static void advance_times(Emitter *emitter, Times *times)
{
    Function *fn = emitter->fn;
    Value *time = times->of_choice;
    for_each (choice, &emitter->plan->choices) {
        Value phi = *time, test = natural_vector(emitter, choice->test);
        *time = choice->outcome ? blend(emitter, test, times->now, phi)
                                : blend(emitter, test, phi, times->now);
        set_operand(fn, phi, 1, *time++);
    }
    Value step = constant_vector(emitter, lane_type(type_of(fn, times->now)), emitter->lanes);
    set_operand(fn, times->now, 1, build_binary(&emitter->builder, OP_ADD, times->now, step));
}

void advance_carried(Emitter *emitter, Times *times)
{
    for_each (carried, &emitter->plan->carried)
        set_operand(emitter->fn, map_get(&emitter->carried, carried->phi).number, 1,
                    carried->kind == CARRY_PREVIOUS ? natural_vector(emitter, carried->result)
                                                    : result_of(emitter, carried->result));
    if (times->now)
        advance_times(emitter, times);
}

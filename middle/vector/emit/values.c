/* Converts between the forms of a value: a scalar, one lane, and vectors of any width. */
#include "middle/vector/emit/emit.h"

Value splat(Emitter *emitter, Builder *builder, Value scalar)
{
    return build_instruction(builder, OP_SPLAT,
                             lanes_of_type(emitter, type_of(emitter->fn, scalar)), 1, &scalar);
}

Value constant_vector(Emitter *emitter, Type lane, int64_t constant)
{
    return splat(emitter, &emitter->setup, integer_constant(emitter->fn, lane, constant));
}

Value slice_lanes(Builder *builder, Value low, Value high, unsigned first, unsigned count)
{
    uint8_t order[MAX_LANES];
    for (unsigned lane = 0; lane < count; lane++)
        order[lane] = first + lane;
    return build_shuffle(builder, low, high, count, order);
}

Value reverse_lanes(Builder *builder, Value vector)
{
    unsigned count = lane_count(type_of(builder->fn, vector));
    uint8_t order[MAX_LANES];
    for (unsigned lane = 0; lane < count; lane++)
        order[lane] = count - 1 - lane;
    return build_shuffle(builder, vector, vector, count, order);
}

Value resize_lanes(Emitter *emitter, Value vector, Type lane, bool is_signed)
{
    Type from = lane_type(type_of(emitter->fn, vector));
    if (from == lane)
        return vector;
    uint64_t key = ((uint64_t)vector * SCALAR_TYPE_COUNT + lane) * 2 + is_signed;
    MapValue *known = map_place(emitter->plan->arena, &emitter->conversions, key);
    if (block_of(emitter->fn, known->number) != emitter->builder.block) {
        Opcode opcode = lane < from ? OP_TRUNC : is_signed ? OP_SEXT : OP_ZEXT;
        known->number =
            build_convert(&emitter->builder, opcode, lanes_of_type(emitter, lane), vector);
    }
    return known->number;
}

Value resize_mask(Emitter *emitter, Value mask, Type lane)
{
    return resize_lanes(emitter, mask, integer_of_size(type_size(lane)), true);
}

static bool is_inversion(const Function *fn, Value mask)
{
    if (opcode_of(fn, mask) != OP_XOR || opcode_of(fn, operand(fn, mask, 1)) != OP_SPLAT)
        return false;
    Value lane = operand(fn, operand(fn, mask, 1), 0);
    return is_constant(fn, lane) && signed_value(fn, lane) == -1;
}

Value blend(Emitter *emitter, Value mask, Value if_set, Value if_clear)
{
    const Function *fn = emitter->fn;
    if (is_inversion(fn, mask)) {
        mask = operand(fn, mask, 0);
        SWAP(if_set, if_clear);
    }
    return build_select(&emitter->builder,
                        resize_mask(emitter, mask, lane_type(type_of(fn, if_set))), if_set,
                        if_clear);
}

Value vector_of(Emitter *emitter, Value original, Type lane)
{
    Function *fn = emitter->fn;
    const ValuePlan *known = plan_of(emitter->plan, original);
    lane = lane_type(lanes_of_type(emitter, lane));
    if (known && known->is_varying)
        return resize_lanes(emitter, result_of(emitter, original), lane, known->is_signed);
    Builder *builder = known ? &emitter->builder : &emitter->setup;
    Value scalar = scalar_of(emitter, original);
    if (type_of(fn, scalar) == TYPE_POINTER)
        scalar = build_convert(builder, OP_BITCAST, TYPE_I64, scalar);
    else if (is_integer_constant(fn, scalar))
        scalar = integer_constant(fn, lane, signed_value(fn, scalar));
    else if (is_integer(lane))
        scalar = build_resize(builder, lane, scalar, true);
    return splat(emitter, builder, scalar);
}

Value natural_vector(Emitter *emitter, Value original)
{
    Type type = type_of(emitter->fn, original);
    if (type != TYPE_I1)
        return vector_of(emitter, original, type);
    return is_varying(emitter->plan, original)
               ? result_of(emitter, original)
               : vector_of(emitter, original, integer_of_size(emitter->plan->widest));
}

Value lane_of(Emitter *emitter, Value original, unsigned lane)
{
    if (!is_varying(emitter->plan, original))
        return scalar_of(emitter, original);
    Builder *builder = &emitter->builder;
    const ValuePlan *known = plan_of(emitter->plan, original);
    Type type = type_of(emitter->fn, original);
    Value scalar =
        build_indexed(builder, OP_EXTRACT, known->lane, result_of(emitter, original), lane);
    if (type == TYPE_I1)
        return build_with_constant(builder, OP_NE, scalar, 0);
    if (type == TYPE_POINTER)
        return build_convert(builder, OP_BITCAST, type, scalar);
    return is_integer(type) ? build_resize(builder, type, scalar, known->is_signed) : scalar;
}

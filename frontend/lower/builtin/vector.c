/* The built-in functions on vectors. In the IR, a vector with one lane is a scalar. */
#include "frontend/lower/arithmetic.h"
#include "frontend/lower/builtin/builtin.h"
#include "frontend/lower/types.h"
#include "frontend/tree/constant.h"

static Value lane_of(Lowering *lowering, Value vector, uint32_t number)
{
    Type type = type_of(lowering->fn, vector);
    return is_vector(type)
               ? build_indexed(&lowering->builder, OP_EXTRACT, lane_type(type), vector, number)
               : vector;
}

static Value vector_of(Lowering *lowering, Type type, const Value *lanes)
{
    return is_vector(type)
               ? build_instruction(&lowering->builder, OP_VECTOR, type, lane_count(type), lanes)
               : lanes[0];
}

/* Each of `numbers` counts through the lanes of both `sources`. */
static Value pick_lanes(Lowering *lowering, Type type, const Value sources[2],
                        const uint32_t *numbers)
{
    Function *fn = lowering->fn;
    Type source_type = type_of(fn, sources[0]);
    uint32_t count = lane_count(type), first_count = lane_count(source_type);
    bool is_one_instruction = is_vector(type) && is_vector(source_type) &&
                              source_type == type_of(fn, sources[1]) &&
                              2 * first_count - 1 <= UINT8_MAX;
    if (is_one_instruction) {
        uint8_t *lanes = arena_array(&fn->module->arena, uint8_t, count);
        for (uint32_t i = 0; i < count; i++)
            lanes[i] = numbers[i];
        Value shuffle = build_instruction(&lowering->builder, OP_SHUFFLE, type, 2, sources);
        payload_of(fn, shuffle)->lanes = lanes;
        return shuffle;
    }
    Value *picked = arena_array(lowering->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_second = numbers[i] >= first_count;
        picked[i] = lane_of(lowering, sources[is_second], numbers[i] - is_second * first_count);
    }
    return vector_of(lowering, type, picked);
}

/* For lane numbers that are known only at run time. The mask follows the sources. */
static Value pick_from_memory(Lowering *lowering, Type type, const Value *sources,
                              uint32_t source_count)
{
    Builder *builder = &lowering->builder;
    Type lane = lane_type(type);
    uint32_t count = lane_count(type);
    Access access = plain_access(type_size(lane));
    Value table = create_slot(lowering->fn, source_count * type_size(type), access.alignment);
    for (uint32_t i = 0; i < source_count; i++)
        build_store(builder, build_offset(builder, table, i * type_size(type)), sources[i], access);
    Value *picked = arena_array(lowering->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        Value number =
            build_resize(builder, TYPE_I64, lane_of(lowering, sources[source_count], i), false);
        number = emit_with(lowering, OP_AND, number, source_count * count - 1);
        picked[i] = build_load(builder, lane, build_gep(builder, table, number, type_size(lane), 0),
                               access);
    }
    return vector_of(lowering, type, picked);
}

static Value lower_shuffle(Lowering *lowering, const Expression *call, const Value *arguments)
{
    Type type = lower_type(call->type);
    uint32_t count = lane_count(type), source_count = call->call.count - 1;
    uint32_t *numbers = arena_array(lowering->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        ConstantValue number;
        if (!evaluate_constant_element(call->call.arguments[source_count], i, &number) ||
            number.kind != CONSTANT_INTEGER)
            return pick_from_memory(lowering, type, arguments, source_count);
        numbers[i] = number.integer & (source_count * count - 1);
    }
    return pick_lanes(lowering, type, (Value[]){arguments[0], arguments[source_count - 1]},
                      numbers);
}

static Value lower_shuffle_vector(Lowering *lowering, const Expression *call,
                                  const Value *arguments)
{
    uint32_t count = call->type->length;
    uint32_t *numbers = arena_array(lowering->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = MAX((Int128)call->call.arguments[i + 2]->integer, 0); /* -1 means any lane */
    return pick_lanes(lowering, lower_type(call->type), arguments, numbers);
}

Value lower_vector_builtin(Lowering *lowering, const Expression *call, const Value *arguments)
{
    switch (call->builtin) {
    case BUILTIN_SHUFFLE: return lower_shuffle(lowering, call, arguments);
    case BUILTIN_SHUFFLE_VECTOR: return lower_shuffle_vector(lowering, call, arguments);
    default:
        return convert_lanes(lowering, arguments[0], call->call.arguments[0]->type->base,
                             call->type->base);
    }
}

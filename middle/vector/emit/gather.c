/* After a vector loop: makes scalars again of the variables that its lanes have carried. */
#include "middle/vector/emit/carried.h"
#include "middle/vector/emit/masks.h"

typedef struct Halves {
    Value low, high;
} Halves;

/* No vector has one lane: two lanes are paired with their exchange. */
static Halves halves_of(Builder *builder, Value vector)
{
    unsigned half = lane_count(type_of(builder->fn, vector)) / 2;
    if (half == 1)
        return (Halves){vector, reverse_lanes(builder, vector)};
    Value low = slice_lanes(builder, vector, vector, 0, half);
    return (Halves){low, slice_lanes(builder, vector, vector, half, half)};
}

static Value extract(Builder *builder, Value vector, unsigned lane)
{
    return build_indexed(builder, OP_EXTRACT, lane_type(type_of(builder->fn, vector)), vector,
                         lane);
}

static Value combine(Builder *builder, const Carried *carried, Value first, Value second)
{
    if (carried->combine != OP_SELECT)
        return build_binary(builder, carried->combine, first, second);
    Value is_less = build_binary(builder, OP_FLT, first, second);
    return is_minimum(builder->fn, carried->model) ? build_select(builder, is_less, first, second)
                                                   : build_select(builder, is_less, second, first);
}

/* Folds the upper half of the lanes onto the lower until one is left. */
static Value finish_partials(Emitter *emitter, const Carried *carried, Value so_far)
{
    Builder *builder = &emitter->builder;
    Value vector = result_of(emitter, carried->result);
    while (lane_count(type_of(emitter->fn, vector)) > 2) {
        Halves halves = halves_of(builder, vector);
        vector = combine(builder, carried, halves.low, halves.high);
    }
    Value first = extract(builder, vector, 0);
    Value total = combine(builder, carried, first, extract(builder, vector, 1));
    Type type = type_of(emitter->fn, so_far);
    total = build_convert(builder, OP_TRUNC, type, total); /* a packed sum may be wider */
    return identity_of(emitter->fn, carried->combine, type)
               ? combine(builder, carried, so_far, total)
               : total;
}

/* The flag is replaced if it has been in any lane. Else every lane still holds its value, which
 * `so_far` need not: if that is undefined, it may differ from use to use. */
static Value finish_flag(Emitter *emitter, const Carried *carried, Value so_far)
{
    const Function *fn = emitter->fn;
    Builder *builder = &emitter->builder;
    Value select = carried->result;
    Value replacement = chosen_operand(fn, select, operand(fn, select, 2) == carried->phi);
    Value lanes = result_of(emitter, select);
    Value differs = build_binary(builder, OP_NE, lanes, splat(emitter, builder, so_far));
    Value kept = is_constant(fn, so_far) ? so_far : extract(builder, lanes, 0);
    return build_select(builder, any_active(emitter, (Mask){.lanes = differs}), replacement, kept);
}

/* The lanes where a later iteration that offered `later` would replace the key `earlier`. */
static Value test_replacement(Builder *builder, const Choice *choice, Value later, Value earlier)
{
    const Function *fn = builder->fn;
    Opcode opcode = opcode_of(fn, choice->test);
    if (operand(fn, choice->test, 0) == choice->key)
        SWAP(later, earlier);
    return build_binary(builder, choice->outcome ? opcode : inverse_comparison(opcode), later,
                        earlier);
}

static Value select_lanes(Builder *builder, Value mask, Value if_set, Value if_clear)
{
    Type type = comparison_type(type_of(builder->fn, if_set));
    return build_select(builder, build_resize(builder, type, mask, true), if_set, if_clear);
}

/* The lanes where the upper half's choice prevails. `key` may be NO_VALUE. */
static Value play_round(Builder *builder, const Choice *choice, Halves times, Value key)
{
    Value is_later = build_binary(builder, OP_SGT, times.high, times.low);
    if (!key)
        return is_later;
    Halves keys = halves_of(builder, key);
    Value wins = test_replacement(builder, choice, keys.high, keys.low);
    Value loses = test_replacement(builder, choice, keys.low, keys.high);
    return select_lanes(builder, is_later, wins, build_with_constant(builder, OP_XOR, loses, -1));
}

/* A knock-out between the lanes. `values` has the vectors of the choice's variables, and gets
 * their scalars. */
static void finish_choice(Emitter *emitter, uint32_t number, Value time, Value *values)
{
    const Plan *plan = emitter->plan;
    Builder *builder = &emitter->builder;
    const Choice *choice = &plan->choices.items[number];
    Vector(Value *) variables = {0};
    const Value *key = &(Value){NO_VALUE};
    for_each (carried, &plan->carried) {
        if (carried->kind == CARRY_CHOSEN && carried->choice == number)
            vector_push(plan->arena, &variables, values);
        if (carried->phi == choice->key)
            key = values;
        values++;
    }
    for (unsigned left = emitter->lanes; left > 1; left /= 2) {
        Halves times = halves_of(builder, time);
        Value prevails = play_round(builder, choice, times, *key);
        time = select_lanes(builder, prevails, times.high, times.low);
        for_each (variable, &variables) {
            Halves halves = halves_of(builder, **variable);
            **variable = select_lanes(builder, prevails, halves.high, halves.low);
        }
    }
    for_each (variable, &variables)
        **variable = extract(builder, **variable, 0);
}

static Value finish_one(Emitter *emitter, const Carried *carried, Value so_far)
{
    switch (carried->kind) {
    case CARRY_PARTIALS: return finish_partials(emitter, carried, so_far);
    case CARRY_FLAG: return finish_flag(emitter, carried, so_far);
    case CARRY_PREVIOUS: return lane_of(emitter, carried->result, emitter->lanes - 1);
    default: return result_of(emitter, carried->result);
    }
}

Value *finish_carried(Emitter *emitter, const Times *times, const Value *so_far)
{
    const Plan *plan = emitter->plan;
    Value *values = arena_array(plan->arena, Value, plan->carried.count);
    for (uint32_t index = 0; index < plan->carried.count; index++)
        values[index] = finish_one(emitter, &plan->carried.items[index], so_far[index]);
    for (uint32_t index = 0; index < plan->choices.count; index++)
        finish_choice(emitter, index, times->of_choice[index], values);
    return values;
}

/* A mask keeps its uniform part apart, so that a branch on a scalar costs no vector operation. */
#include "middle/vector/emit/masks.h"

Value both_conditions(Emitter *emitter, Value first, Value second)
{
    if (!first || !second)
        return first ? first : second;
    if (is_vector(type_of(emitter->fn, first)))
        second = resize_mask(emitter, second, lane_type(type_of(emitter->fn, first)));
    return build_binary(&emitter->builder, OP_AND, first, second);
}

static Value either_condition(Emitter *emitter, Value first, Value second)
{
    if (!first || !second || first == second)
        return first == second ? first : NO_VALUE;
    if (is_vector(type_of(emitter->fn, first)))
        second = resize_mask(emitter, second, lane_type(type_of(emitter->fn, first)));
    return build_binary(&emitter->builder, OP_OR, first, second);
}

Value invert_lanes(Emitter *emitter, Value lanes)
{
    return build_binary(&emitter->builder, OP_XOR, lanes,
                        constant_vector(emitter, lane_type(type_of(emitter->fn, lanes)), -1));
}

Mask restrict_mask(Emitter *emitter, Mask mask, Value condition, bool outcome)
{
    if (is_varying(emitter->plan, condition)) {
        Value lanes = result_of(emitter, condition);
        mask.lanes =
            both_conditions(emitter, mask.lanes, outcome ? lanes : invert_lanes(emitter, lanes));
        return mask;
    }
    Value test = scalar_of(emitter, condition);
    mask.uniform =
        both_conditions(emitter, mask.uniform,
                        outcome ? test : build_with_constant(&emitter->builder, OP_XOR, test, 1));
    return mask;
}

Value mask_as_vector(Emitter *emitter, Mask mask)
{
    Type lane = mask.lanes ? lane_type(type_of(emitter->fn, mask.lanes))
                           : integer_of_size(emitter->plan->widest);
    if (!mask.uniform)
        return mask.lanes ? mask.lanes : constant_vector(emitter, lane, -1);
    Value all = splat(emitter, &emitter->builder,
                      build_convert(&emitter->builder, OP_SEXT, lane, mask.uniform));
    return both_conditions(emitter, mask.lanes, all);
}

Mask unite_masks(Emitter *emitter, Mask first, Mask second)
{
    Mask united = {either_condition(emitter, first.uniform, second.uniform), first.lanes};
    if (first.lanes == second.lanes)
        return united;
    if (first.uniform == second.uniform)
        first.uniform = second.uniform = NO_VALUE;
    Value lanes = mask_as_vector(emitter, first);
    united.lanes = either_condition(emitter, lanes, mask_as_vector(emitter, second));
    return united;
}

Value any_active(Emitter *emitter, Mask mask)
{
    if (!mask.lanes || mask.lanes == emitter->occupied)
        return mask.uniform;
    return both_conditions(
        emitter, mask.uniform,
        build_instruction(&emitter->builder, OP_ANY_LANE, TYPE_I1, 1, &mask.lanes));
}

Block *create_weighted_block(Emitter *emitter)
{
    Block *block = create_block(emitter->fn);
    map_place(emitter->plan->arena, &emitter->weights, block->index)->number = emitter->weight;
    return block;
}

Detour begin_detour(Emitter *emitter)
{
    Detour detour = {NULL, emitter->mask, emitter->occupied};
    Value condition = any_active(emitter, emitter->mask);
    if (condition) {
        Block *inside = create_weighted_block(emitter);
        detour.after = create_weighted_block(emitter);
        build_branch(&emitter->builder, condition, inside, detour.after);
        emitter->builder.block = inside;
    }
    emitter->mask.uniform = NO_VALUE;
    emitter->occupied = emitter->mask.lanes;
    return detour;
}

void end_detour(Emitter *emitter, const Detour *detour)
{
    if (detour->after) {
        build_jump(&emitter->builder, detour->after);
        emitter->builder.block = detour->after;
    }
    emitter->mask = detour->mask;
    emitter->occupied = detour->occupied;
}

Value carry_out(Emitter *emitter, const Detour *detour, Value value, Value otherwise)
{
    Function *fn = emitter->fn;
    if (!detour->after)
        return value;
    return merge_two(fn, detour->after,
                     otherwise ? otherwise : undefined_value(fn, type_of(fn, value)), value);
}

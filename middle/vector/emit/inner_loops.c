/* Builds a loop inside the vectorized one. It stays a loop, and repeats until its last lane has
 * left. What each lane takes out of it is kept from the moment that it leaves. */
#include "middle/vector/emit/flatten.h"

/* What a phi of the new header will get along the back edge. */
typedef struct Step {
    Value phi, next;
} Step;

typedef struct InnerLoop {
    const Loop *loop;
    LoopExitList exits;
    Block *header;
    Value entering, active; /* lanes: at the entry, and at the start of an iteration */
    Vector(Step) steps;
} InnerLoop;

static Mask *exit_mask(Emitter *emitter, LoopExit exit)
{
    return &masks_of(emitter, exit.from)->leaving[exit.index];
}

/* Where to note what a phi behind the loop gets along its edge number `index`. */
static MapValue *exit_value(Emitter *emitter, Value phi, uint32_t index)
{
    Use use = instruction_of(emitter->fn, phi)->operands + index;
    return map_place(emitter->plan->arena, &emitter->exit_values, use);
}

/* Notes a step, and returns `next`. */
static Value carry(Emitter *emitter, InnerLoop *inner, Value phi, Value next)
{
    vector_push(emitter->plan->arena, &inner->steps, (Step){phi, next});
    return next;
}

static void open_inner_loop(Emitter *emitter, InnerLoop *inner)
{
    Function *fn = emitter->fn;
    const Loop *loop = inner->loop;
    emitter->weight += INNER_LOOP_WEIGHT;
    inner->header = create_weighted_block(emitter);
    inner->header->loop_hints = LOOP_NO_VECTORIZE;
    inner->entering = inner->active = emitter->mask.lanes;
    emitter->builder.before = build_jump(&emitter->builder, inner->header);
    uint32_t entry = predecessor_index(loop->header, loop->preheader);
    for_each_phi (phi, fn, loop->header)
        if (plan_of(emitter->plan, phi)->is_needed)
            set_result(emitter, phi, start_phi(fn, inner->header, phi_input(emitter, phi, entry)));
    map_place(emitter->plan->arena, &emitter->counters, loop->index)->number =
        start_phi(emitter->fn, inner->header, integer_constant(fn, TYPE_I64, 0));
    if (is_divergent(emitter->plan, loop))
        inner->active =
            start_phi(emitter->fn, inner->header, mask_as_vector(emitter, emitter->mask));
    emitter->builder = builder_at_end(fn, inner->header, emitter->builder.origin);
    emitter->mask.lanes = emitter->occupied = inner->active;
}

/* Whether the loop ends as soon as the exit is taken, since all active lanes take it together. */
static bool is_final_exit(Emitter *emitter, const InnerLoop *inner, LoopExit exit)
{
    return !is_divergent(emitter->plan, inner->loop) ||
           exit_mask(emitter, exit)->lanes == inner->active;
}

/* A lane that has left keeps its values while the others go on. */
static void keep_exit_values(Emitter *emitter, InnerLoop *inner, LoopExit exit)
{
    Function *fn = emitter->fn;
    Edge edge = exit.from->successors.items[exit.index];
    for_each_phi (phi, fn, edge.block) {
        if (!plan_of(emitter->plan, phi)->is_needed)
            continue;
        Value value = phi_input(emitter, phi, edge.index);
        if (!is_final_exit(emitter, inner, exit) &&
            loop_defines(fn, emitter->plan->loops, inner->loop, operand(fn, phi, edge.index))) {
            Value kept =
                start_phi(emitter->fn, inner->header, undefined_value(fn, type_of(fn, value)));
            Value present = mask_as_vector(emitter, masks_of(emitter, exit.from)->entering);
            value = carry(emitter, inner, kept, blend(emitter, present, value, kept));
        }
        exit_value(emitter, phi, edge.index)->number = value;
    }
}

/* Gathers the lanes that take each exit over the iterations. One exit needs no account, as it gets
 * the lanes that remain: that one is returned, or null. */
static const LoopExit *keep_exit_masks(Emitter *emitter, InnerLoop *inner)
{
    const LoopExit *remaining = NULL;
    for_each (exit, &inner->exits) {
        Mask *mask = exit_mask(emitter, *exit);
        if (is_final_exit(emitter, inner, *exit)) {
            mask->lanes = inner->active;
        } else if (!remaining) {
            remaining = exit;
        } else {
            Value now = mask_as_vector(emitter, *mask);
            Value before =
                start_phi(emitter->fn, inner->header,
                          constant_vector(emitter, lane_type(type_of(emitter->fn, now)), 0));
            *mask = (Mask){.lanes = carry(emitter, inner, before,
                                          build_binary(&emitter->builder, OP_OR, before, now))};
        }
    }
    return remaining;
}

static void close_inner_loop(Emitter *emitter, InnerLoop *inner)
{
    Function *fn = emitter->fn;
    const Loop *loop = inner->loop;
    uint32_t back_edge = predecessor_index(loop->header, loop->latch);
    for_each_phi (phi, fn, loop->header)
        if (plan_of(emitter->plan, phi)->is_needed)
            carry(emitter, inner, result_of(emitter, phi), phi_input(emitter, phi, back_edge));
    Value counter = counter_for(emitter, loop->index);
    Value next = build_with_constant(&emitter->builder, OP_ADD, counter, 1);
    carry(emitter, inner, counter, with_flags(fn, next, FLAGS_NO_WRAP));
    Mask repeats = incoming_mask(emitter, loop->header, back_edge);
    if (is_divergent(emitter->plan, loop))
        carry(emitter, inner, inner->active,
              resize_mask(emitter, repeats.lanes, lane_type(type_of(fn, inner->active))));
    else
        repeats.lanes = NO_VALUE;

    emitter->weight -= INNER_LOOP_WEIGHT;
    Block *after = create_weighted_block(emitter);
    Value again = any_active(emitter, repeats);
    build_branch(&emitter->builder, again ? again : integer_constant(fn, TYPE_I1, true),
                 inner->header, after);
    emitter->builder.block = after;
    for_each (step, &inner->steps)
        set_operand(fn, step->phi, 1, step->next);
}

static void assign_remaining_lanes(Emitter *emitter, const InnerLoop *inner,
                                   const LoopExit *remaining)
{
    Value lanes = inner->entering;
    for_each (exit, &inner->exits)
        if (exit != remaining)
            lanes = both_conditions(
                emitter, lanes,
                invert_lanes(emitter, mask_as_vector(emitter, *exit_mask(emitter, *exit))));
    *exit_mask(emitter, *remaining) = (Mask){.lanes = lanes};
}

/* Brings an exit's values and mask past the branch that skips the loop when no lane enters it. */
static void carry_exit_out(Emitter *emitter, const InnerLoop *inner, const Detour *detour,
                           LoopExit exit)
{
    Function *fn = emitter->fn;
    Edge edge = exit.from->successors.items[exit.index];
    for_each_phi (phi, fn, edge.block) {
        MapValue *value = exit_value(emitter, phi, edge.index);
        if (value->number)
            value->number = carry_out(emitter, detour, value->number, NO_VALUE);
    }
    Mask *mask = exit_mask(emitter, exit);
    if (inner->exits.count == 1) {
        *mask = detour->mask;
        return;
    }
    mask->uniform = mask->uniform ? carry_out(emitter, detour, mask->uniform,
                                              integer_constant(fn, TYPE_I1, false))
                                  : detour->mask.uniform;
    if (mask->lanes != inner->entering)
        mask->lanes = carry_out(emitter, detour, mask->lanes,
                                constant_vector(emitter, lane_type(type_of(fn, mask->lanes)), 0));
}

void emit_inner_loop(Emitter *emitter, const Loop *loop)
{
    InnerLoop inner = {loop, .exits = loop_exits(emitter->fn, emitter->plan->loops, loop)};
    emitter->mask = masks_of(emitter, loop->preheader)->leaving[0];
    Detour detour = begin_detour(emitter);
    open_inner_loop(emitter, &inner);
    emit_blocks(emitter, loop);
    for_each (exit, &inner.exits)
        keep_exit_values(emitter, &inner, *exit);
    const LoopExit *remaining = keep_exit_masks(emitter, &inner);
    close_inner_loop(emitter, &inner);
    if (remaining)
        assign_remaining_lanes(emitter, &inner, remaining);
    end_detour(emitter, &detour);
    for_each (exit, &inner.exits)
        carry_exit_out(emitter, &inner, &detour, *exit);
}

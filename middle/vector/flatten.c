/* Turns the control flow of a loop's body into masks.
 *
 * The blocks are built one after another, each under the mask of the lanes that would have reached
 * it, and phis become selects. An inner loop stays a loop, and repeats until its last lane has
 * left; what each lane takes out of it is kept from the moment that it leaves. */
#include "middle/vector/masks.h"

enum { BLOCK_ENTRY = 2, MIN_SKIPPED_SIZE = 24, SLOW_OPERATION_SIZE = 12 };

/* `place` is the number of a successor, or BLOCK_ENTRY. */
static Mask *mask_at(Emitter *emitter, const Block *block, uint32_t place)
{
    MapValue *known = map_place(emitter->plan->arena, &emitter->masks, block->index);
    if (!known->pointer)
        known->pointer = arena_array(emitter->plan->arena, Mask, BLOCK_ENTRY + 1);
    return (Mask *)known->pointer + place;
}

static Mask incoming_mask(Emitter *emitter, const Block *block, uint32_t index)
{
    Edge edge = block->predecessors.items[index];
    return *mask_at(emitter, edge.block, edge.index);
}

/* Whether all that enters `above` goes on to `block`, in the same iteration of their loop. */
static bool always_leads_to(const Plan *plan, const Block *above, const Block *block)
{
    const Loop *loop = loop_of(plan->loops, block);
    uint32_t end = position_of(plan, block);
    for (uint32_t position = position_of(plan, above); position < end; position++)
        for_each (edge, &plan->loop->blocks.items[position]->successors)
            if (edge->block == loop->header || !loop_contains(plan->loops, loop, edge->block) ||
                position_of(plan, edge->block) > end)
                return false;
    return loop_of(plan->loops, above) == loop;
}

static Mask find_block_mask(Emitter *emitter, const Block *block)
{
    const Plan *plan = emitter->plan;
    const Block *header = loop_of(plan->loops, block)->header;
    for (const Block *above = block; above != header;) {
        above = immediate_dominator(plan->loops->dominators, above);
        if (always_leads_to(plan, above, block))
            return *mask_at(emitter, above, BLOCK_ENTRY);
    }
    Mask mask = incoming_mask(emitter, block, 0);
    for (uint32_t index = 1; index < block->predecessors.count; index++)
        mask = unite_masks(emitter, mask, incoming_mask(emitter, block, index));
    return mask;
}

/* An operand of a phi, in the form that the phi has. */
static Value phi_input(Emitter *emitter, Value phi, uint32_t index)
{
    const Function *fn = emitter->fn;
    const ValuePlan *known = plan_of(emitter->plan, phi);
    Value left_loop =
        map_get(&emitter->exit_values, instruction_of(fn, phi)->operands + index).number;
    if (left_loop)
        return left_loop;
    Value input = operand(fn, phi, index);
    return known->is_varying ? vector_of(emitter, input, known->lane) : scalar_of(emitter, input);
}

static void emit_join(Emitter *emitter, Value phi)
{
    const Block *block = block_of(emitter->fn, phi);
    Value joined = phi_input(emitter, phi, 0);
    for (uint32_t index = 1; index < block->predecessors.count; index++) {
        Mask mask = incoming_mask(emitter, block, index);
        Value input = phi_input(emitter, phi, index);
        if (!is_varying(emitter->plan, phi)) {
            joined =
                mask.uniform ? build_select(&emitter->builder, mask.uniform, input, joined) : input;
            continue;
        }
        if (mask.uniform == emitter->mask.uniform)
            mask.uniform = NO_VALUE;
        joined = blend(emitter, mask_as_vector(emitter, mask), input, joined);
    }
    set_result(emitter, phi, joined);
}

static bool is_emitted(const Plan *plan, Value value)
{
    const ValuePlan *known = plan_of(plan, value);
    Opcode opcode = opcode_of(plan->fn, value);
    return known->is_needed && known->role != ROLE_INDUCTION && opcode != OP_PHI &&
           opcode != OP_BRANCH;
}

/* A mask shields the lanes of a vector, but no scalar, and no vector from a uniform condition.
 * A long block is also worth a branch, and so is a masked store. */
static bool needs_detour(const Emitter *emitter, const Block *block)
{
    const Function *fn = emitter->fn;
    bool may_be_empty = emitter->mask.lanes != emitter->occupied;
    unsigned size = 0;
    for_each_instruction (value, fn, block) {
        const ValuePlan *known = plan_of(emitter->plan, value);
        Opcode opcode = opcode_of(fn, value);
        if (!is_emitted(emitter->plan, value))
            continue;
        size += opcode == OP_FDIV || opcode == OP_SQRT ? SLOW_OPERATION_SIZE : 1;
        if (is_speculatable(fn, value) || (opcode == OP_LOAD && known->ignores_mask))
            continue;
        bool is_masked_store = opcode == OP_STORE && !known->ignores_mask;
        if (emitter->mask.uniform || (may_be_empty && (!known->is_varying || is_masked_store)))
            return true;
    }
    return size >= MIN_SKIPPED_SIZE;
}

static void emit_instruction(Emitter *emitter, Value value)
{
    const Function *fn = emitter->fn;
    emitter->builder.origin = instruction_of(fn, value)->origin;
    if (opcode_of(fn, value) == OP_LOAD || opcode_of(fn, value) == OP_STORE)
        emit_access(emitter, value);
    else
        emit_operation(emitter, value);
}

static void emit_instructions(Emitter *emitter, const Block *block)
{
    const Function *fn = emitter->fn;
    bool has_detour = needs_detour(emitter, block);
    Detour detour =
        has_detour ? begin_detour(emitter) : (Detour){NULL, emitter->mask, emitter->occupied};
    for_each_instruction (value, fn, block) {
        if (is_emitted(emitter->plan, value))
            emit_instruction(emitter, value);
        emit_followers(emitter, value);
    }
    end_detour(emitter, &detour);
    for_each_instruction (value, fn, block)
        if (is_emitted(emitter->plan, value) && result_of(emitter, value))
            set_result(emitter, value,
                       carry_out(emitter, &detour, result_of(emitter, value), NO_VALUE));
}

/* A header comes with its mask set and its phis built. */
static void emit_block(Emitter *emitter, const Block *block)
{
    const Function *fn = emitter->fn;
    if (!is_loop_header(emitter->plan->loops, block)) {
        emitter->mask = find_block_mask(emitter, block);
        for_each_phi (phi, fn, block)
            if (plan_of(emitter->plan, phi)->is_needed)
                emit_join(emitter, phi);
    }
    *mask_at(emitter, block, BLOCK_ENTRY) = emitter->mask;
    emit_instructions(emitter, block);
    if (opcode_of(fn, block->last) == OP_JUMP)
        *mask_at(emitter, block, 0) = emitter->mask;
    else if (block != emitter->plan->loop->latch)
        for (uint32_t index = 0; index < block->successors.count; index++)
            *mask_at(emitter, block, index) =
                restrict_mask(emitter, emitter->mask, operand(fn, block->last, 0), index == 0);
}

/* Inner loops. */

typedef struct InnerLoop {
    const Loop *loop;
    LoopExitList exits;
    Block *header;
    Value entering, active; /* lanes: at the entry, and at the start of an iteration */
    ValueList carried;      /* pairs of a phi of the new header and its next value */
} InnerLoop;

static void emit_blocks(Emitter *emitter, const Loop *loop);

static Value carry(Emitter *emitter, InnerLoop *inner, Value phi, Value next)
{
    vector_push(emitter->plan->arena, &inner->carried, phi);
    vector_push(emitter->plan->arena, &inner->carried, next);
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
           mask_at(emitter, exit.from, exit.index)->lanes == inner->active;
}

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
            Value present = mask_as_vector(emitter, *mask_at(emitter, exit.from, BLOCK_ENTRY));
            value = carry(emitter, inner, kept, blend(emitter, present, value, kept));
        }
        map_place(emitter->plan->arena, &emitter->exit_values,
                  instruction_of(fn, phi)->operands + edge.index)
            ->number = value;
    }
}

/* Gathers the lanes that take each exit over the iterations. One exit needs no account, as it gets
 * the lanes that remain: that one is returned, or null. */
static const LoopExit *keep_exit_masks(Emitter *emitter, InnerLoop *inner)
{
    const LoopExit *remaining = NULL;
    for_each (exit, &inner->exits) {
        Mask *mask = mask_at(emitter, exit->from, exit->index);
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
    Value counter = map_get(&emitter->counters, loop->index).number;
    carry(
        emitter, inner, counter,
        with_flags(fn, build_with_constant(&emitter->builder, OP_ADD, counter, 1), FLAGS_NO_WRAP));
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
    for (uint32_t index = 0; index < inner->carried.count; index += 2)
        set_operand(fn, inner->carried.items[index], 1, inner->carried.items[index + 1]);
}

static void assign_remaining_lanes(Emitter *emitter, const InnerLoop *inner,
                                   const LoopExit *remaining)
{
    Value lanes = inner->entering;
    for_each (exit, &inner->exits)
        if (exit != remaining)
            lanes = both_conditions(
                emitter, lanes,
                invert_lanes(emitter,
                             mask_as_vector(emitter, *mask_at(emitter, exit->from, exit->index))));
    *mask_at(emitter, remaining->from, remaining->index) = (Mask){.lanes = lanes};
}

static void carry_exit_out(Emitter *emitter, const InnerLoop *inner, const Detour *detour,
                           LoopExit exit)
{
    Function *fn = emitter->fn;
    Edge edge = exit.from->successors.items[exit.index];
    for_each_phi (phi, fn, edge.block) {
        MapValue *value = map_place(emitter->plan->arena, &emitter->exit_values,
                                    instruction_of(fn, phi)->operands + edge.index);
        if (value->number)
            value->number = carry_out(emitter, detour, value->number, NO_VALUE);
    }
    Mask *mask = mask_at(emitter, exit.from, exit.index);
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

static void emit_inner_loop(Emitter *emitter, const Loop *loop)
{
    InnerLoop inner = {loop, .exits = loop_exits(emitter->fn, emitter->plan->loops, loop)};
    emitter->mask = *mask_at(emitter, loop->preheader, 0);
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

static void emit_blocks(Emitter *emitter, const Loop *loop)
{
    for (uint32_t position = 0; position < loop->blocks.count;) {
        const Loop *own = loop_of(emitter->plan->loops, loop->blocks.items[position]);
        if (own == loop)
            emit_block(emitter, loop->blocks.items[position]);
        else
            emit_inner_loop(emitter, own);
        position += own == loop ? 1 : own->blocks.count;
    }
}

void emit_body(Emitter *emitter)
{
    emit_blocks(emitter, emitter->plan->loop);
}

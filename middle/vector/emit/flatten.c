/* Turns the control flow of a loop's body into masks. The blocks are built one after another, each
 * under the mask of the lanes that would have reached it, and phis become selects. */
#include "middle/vector/emit/flatten.h"

enum {
    MIN_SKIPPED_SIZE = 24, /* of a block that is worth a branch around it, in instructions */
    SLOW_OPERATION_SIZE = 12,
};

BlockMasks *masks_of(Emitter *emitter, const Block *block)
{
    MapValue *known = map_place(emitter->plan->arena, &emitter->masks, block->index);
    if (!known->pointer)
        known->pointer = arena_new(emitter->plan->arena, BlockMasks);
    return known->pointer;
}

Mask incoming_mask(Emitter *emitter, const Block *block, uint32_t index)
{
    Edge edge = block->predecessors.items[index];
    return masks_of(emitter, edge.block)->leaving[edge.index];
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
            return masks_of(emitter, above)->entering;
    }
    Mask mask = incoming_mask(emitter, block, 0);
    for (uint32_t index = 1; index < block->predecessors.count; index++)
        mask = unite_masks(emitter, mask, incoming_mask(emitter, block, index));
    return mask;
}

Value phi_input(Emitter *emitter, Value phi, uint32_t index)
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
    masks_of(emitter, block)->entering = emitter->mask;
    emit_instructions(emitter, block);
    if (opcode_of(fn, block->last) == OP_JUMP)
        masks_of(emitter, block)->leaving[0] = emitter->mask;
    else if (block != emitter->plan->loop->latch)
        for (uint32_t index = 0; index < block->successors.count; index++)
            masks_of(emitter, block)->leaving[index] =
                restrict_mask(emitter, emitter->mask, operand(fn, block->last, 0), index == 0);
}

void emit_blocks(Emitter *emitter, const Loop *loop)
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

/* How the addresses of each access lie across the lanes, and whether it needs its mask. */
#include "middle/vector/plan.h"

static bool has_uniform_atoms(const Plan *plan, const Polynomial *address)
{
    for_each_term (term, address)
        for_each_factor (atom, term)
            if (atom_kind(*atom) != ATOM_COUNTER && is_varying(plan, atom_number(*atom)))
                return false;
    return !is_varying(plan, address->base);
}

static Spread spread_for_stride(const Polynomial *stride, int64_t size)
{
    if (!is_constant_polynomial(stride))
        return SPREAD_STRIDED;
    if (stride->constant == size)
        return SPREAD_CONSECUTIVE;
    if (stride->constant == -size)
        return SPREAD_REVERSED;
    if (stride->constant > 0 && stride->constant <= MAX_INTERLEAVED * size &&
        stride->constant % size == 0)
        return SPREAD_INTERLEAVED;
    return stride->constant ? SPREAD_STRIDED : SPREAD_NONE;
}

static void find_spread(Plan *plan, const LoopAccess *access)
{
    const Function *fn = plan->fn;
    ValuePlan *known = plan_of(plan, access->instruction);
    Value pointer = operand(fn, access->instruction, 0);
    const Polynomial *address = accessed_address(&plan->evolutions, access->instruction);
    const Polynomial *stride = counter_stride(plan->arena, address, plan->loop);
    if (!stride || !has_uniform_atoms(plan, address)) {
        if (is_varying(plan, pointer)) {
            known->spread = SPREAD_SCATTERED;
            return;
        }
        address = address_polynomial(plan->arena, pointer);
        stride = constant_polynomial(plan->arena, 0);
    }
    known->address = address;
    known->stride = stride;
    known->spread = spread_for_stride(stride, access->footprint.size);
}

/* Where another access must lie to vouch for one. */
typedef enum Side { SIDE_BELOW = -1, SIDE_SAME, SIDE_ABOVE } Side;

/* Whether `other` touches the same place, or one on that side at a constant distance, and writes
 * if `access` does. */
static bool vouches_for(const Plan *plan, const LoopAccess *other, const LoopAccess *access,
                        Side side)
{
    const Polynomial *own = plan_of(plan, access->instruction)->address;
    const Polynomial *theirs = plan_of(plan, other->instruction)->address;
    if (other->loop != plan->loop || (access->is_write && !other->is_write) ||
        other->footprint.size < access->footprint.size || !differ_by_constant(theirs, own))
        return false;
    return theirs->constant == own->constant ||
           side == (theirs->constant < own->constant ? SIDE_BELOW : SIDE_ABOVE);
}

/* Whether each path through an iteration makes such an access. */
static bool is_covered(const Plan *plan, const LoopAccess *access, Side side)
{
    const BlockList *blocks = &plan->loop->blocks;
    uint64_t covered = 0; /* by position: each path from the block's start does */
    for_each (other, &plan->nest.accesses)
        if (vouches_for(plan, other, access, side))
            covered |= UINT64_C(1) << position_of(plan, block_of(plan->fn, other->instruction));
    for (uint32_t position = blocks->count - 1; position--;) {
        bool all_are_covered = true;
        for_each (edge, &blocks->items[position]->successors)
            all_are_covered &= position_of(plan, edge->block) > position &&
                               covered >> position_of(plan, edge->block) & 1;
        covered |= (uint64_t)all_are_covered << position;
    }
    return covered & 1;
}

/* Whether all that the access could touch lies in one object of known size. */
static bool stays_in_object(Plan *plan, const LoopAccess *access)
{
    Extent extent;
    if (!find_extent(&plan->nest, access, NULL, &extent) || extent.low->count || extent.high->count)
        return false;
    Footprint all = {.base = extent.low->base,
                     .offset = extent.low->constant,
                     .size = (uint64_t)extent.high->constant - extent.low->constant};
    return is_dereferenceable(plan->fn, &all);
}

/* A store may rewrite what each iteration writes anyway. A load may read between what it reads. */
static bool can_ignore_mask(Plan *plan, const LoopAccess *access)
{
    if (access->is_write)
        return is_covered(plan, access, SIDE_SAME);
    return (is_covered(plan, access, SIDE_BELOW) && is_covered(plan, access, SIDE_ABOVE)) ||
           stays_in_object(plan, access);
}

/* Whether the block of `load` also accesses the element that is `distance` away. */
static bool has_neighbour(const Plan *plan, const LoopAccess *load, int distance)
{
    const Function *fn = plan->fn;
    const Polynomial *address = add_constant(plan->arena, plan_of(plan, load->instruction)->address,
                                             distance * (int64_t)load->footprint.size);
    for_each (other, &plan->nest.accesses)
        if (block_of(fn, other->instruction) == block_of(fn, load->instruction) &&
            other->footprint.size == load->footprint.size &&
            plan_of(plan, other->instruction)->ignores_mask ==
                plan_of(plan, load->instruction)->ignores_mask &&
            polynomials_equal(plan_of(plan, other->instruction)->address, address))
            return true;
    return false;
}

/* Loads of the members of one record can then share their vectors. */
static void find_record(Plan *plan, const LoopAccess *load)
{
    ValuePlan *known = plan_of(plan, load->instruction);
    int count = known->stride->constant / load->footprint.size;
    for (int member = count - 1; member >= 0 && !known->reads_record; member--) {
        known->reads_record =
            has_neighbour(plan, load, -member) && has_neighbour(plan, load, count - 1 - member);
        known->member = member;
    }
}

bool plan_spreads(Plan *plan)
{
    const Function *fn = plan->fn;
    for_each (access, &plan->nest.accesses)
        find_spread(plan, access);
    for_each (access, &plan->nest.accesses) {
        ValuePlan *known = plan_of(plan, access->instruction);
        known->ignores_mask = can_ignore_mask(plan, access);
        if (known->spread == SPREAD_NONE && known->is_varying) {
            const Block *block = block_of(fn, access->instruction);
            if (!access->is_write)
                known->spread = SPREAD_STRIDED;
            else if (access->loop != plan->loop ||
                     !runs_every_iteration(plan->loops, plan->loop, block))
                return give_up(plan, access->instruction,
                               "several iterations may store to one place");
        }
        plan->works_lane_by_lane |= known->spread >= SPREAD_STRIDED;
    }
    for_each (access, &plan->nest.accesses)
        if (!access->is_write && plan_of(plan, access->instruction)->spread == SPREAD_INTERLEAVED)
            find_record(plan, access);
    return true;
}

Value gather_gep(const Plan *plan, Value access)
{
    const Function *fn = plan->fn;
    Value gep = operand(fn, access, 0);
    bool is_indexed = opcode_of(fn, gep) == OP_GEP && operand_count(fn, gep) > 1;
    return is_indexed && !is_varying(plan, operand(fn, gep, 0)) ? gep : NO_VALUE;
}

Value gather_index(const Plan *plan, Value gep)
{
    const Function *fn = plan->fn;
    Value index = operand(fn, gep, 1);
    bool is_extended = extends_integer(opcode_of(fn, index));
    return is_extended && type_of(fn, operand(fn, index, 0)) != TYPE_I1 ? operand(fn, index, 0)
                                                                        : index;
}

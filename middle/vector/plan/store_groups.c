/* Finds the interleaved stores that together write every element, and can be made as one.
 *
 *     out[2 * i] = x; out[2 * i + 1] = y;    =>    shuffles of x and y, and whole stores */
#include "middle/vector/plan.h"

/* Whether `store` can wait until after `last`, whatever lies between them. */
static bool can_wait(Plan *plan, const LoopAccess *store, const LoopAccess *last)
{
    for (const LoopAccess *other = store + 1; other < last; other++)
        if ((other->is_write ? find_conflict : find_dependence)(&plan->nest, store, other, NULL)
                .is_possible &&
            !require_disjoint(&plan->nest, &plan->hazards, store, other))
            return false;
    return true;
}

/* The store that writes the element `place` after the one that `lowest` does, or null. */
static const LoopAccess *find_neighbour(const Plan *plan, const LoopAccess *lowest, unsigned place)
{
    const Function *fn = plan->fn;
    const Polynomial *address = add_constant(
        plan->arena, plan_of(plan, lowest->instruction)->address, place * lowest->footprint.size);
    for_each (other, &plan->nest.accesses) {
        const ValuePlan *known = plan_of(plan, other->instruction);
        if (other->is_write && !known->group && polynomials_equal(known->address, address) &&
            block_of(fn, other->instruction) == block_of(fn, lowest->instruction) &&
            type_of(fn, operand(fn, other->instruction, 1)) ==
                type_of(fn, operand(fn, lowest->instruction, 1)))
            return other;
    }
    return NULL;
}

static void form_group(Plan *plan, const LoopAccess *lowest)
{
    unsigned count = plan_of(plan, lowest->instruction)->stride->constant / lowest->footprint.size;
    const LoopAccess *members[MAX_INTERLEAVED], *last = lowest;
    for (unsigned place = 0; place < count; place++) {
        if (!(members[place] = find_neighbour(plan, lowest, place)))
            return;
        last = MAX(last, members[place]);
    }
    for (unsigned place = 0; place < count; place++)
        if (!can_wait(plan, members[place], last))
            return;
    Value *group = arena_array(plan->arena, Value, count);
    for (unsigned place = 0; place < count; place++) {
        group[place] = members[place]->instruction;
        plan_of(plan, group[place])->group = group;
        plan_of(plan, group[place])->last_of_group = last->instruction;
    }
}

void plan_store_groups(Plan *plan)
{
    for_each (access, &plan->nest.accesses)
        if (access->is_write && plan_of(plan, access->instruction)->spread == SPREAD_INTERLEAVED)
            form_group(plan, access);
    for_each (access, &plan->nest.accesses) {
        const ValuePlan *known = plan_of(plan, access->instruction);
        plan->works_lane_by_lane |=
            access->is_write && known->spread == SPREAD_INTERLEAVED && !known->group;
    }
}

/* A variable that holds what the iteration before computed, without having a part in that.
 *
 *     x = a[i]; b[i] = x - last; last = x;
 *
 * Its vector is that of `x`, moved up by one lane, with the last lane of the round before in front.
 * So all that reads it must come after `x`. */
#include "middle/vector/plan.h"

enum { MAX_DELAY = 4 }; /* iterations, as in older = old; old = x; */

/* The value that reaches `phi`, perhaps through other such phis; or NO_VALUE. */
static Value find_source(Plan *plan, Value phi)
{
    const Function *fn = plan->fn;
    Value source = phi;
    for (int delay = 0; delay < MAX_DELAY; delay++) {
        source = phi_operand_from(fn, source, plan->loop->latch);
        Recurrence counter;
        if (loop_of(plan->loops, block_of(fn, source)) != plan->loop)
            return NO_VALUE;
        if (!is_header_phi(plan, source) ||
            find_recurrence(&plan->evolutions, source, plan->loop, &counter))
            return source;
    }
    return NO_VALUE;
}

static bool feeds_header(const Plan *plan, Value value)
{
    for_each_use (use, plan->fn, value)
        if (is_header_phi(plan, user_of(plan->fn, use)))
            return true;
    return false;
}

/* Lists what depends on `phi` but does not come after `source`. False if that cannot move there. */
static bool find_early_users(const Plan *plan, Value phi, Value source, ValueList *early)
{
    const Function *fn = plan->fn;
    Map depends = {0};
    map_place(plan->arena, &depends, phi)->number = true;
    for_each_in_loop (value, fn, plan->loop) {
        bool is_phi = opcode_of(fn, value) == OP_PHI, is_user = false;
        if (!is_phi && opcode_of(fn, source) == OP_PHI &&
            block_of(fn, value) == block_of(fn, source))
            return true;
        if (is_header_phi(plan, value))
            continue;
        for_each_operand (input, fn, value)
            is_user |= map_get(&depends, input).number;
        if (value == source && !is_phi)
            return !is_user;
        if (!is_user)
            continue;
        if (is_phi || block_of(fn, value) != block_of(fn, source) || !is_speculatable(fn, value) ||
            feeds_header(plan, value))
            return false;
        map_place(plan->arena, &depends, value)->number = true;
        vector_push(plan->arena, early, value);
    }
    return false;
}

bool accept_previous(Plan *plan, Carried *carried)
{
    Function *fn = plan->fn;
    Value source = find_source(plan, carried->phi);
    ValueList early = {0};
    if (!source || plan_of(plan, carried->result)->follower ||
        !find_early_users(plan, carried->phi, source, &early))
        return false;
    Value position = instruction_of(fn, source)->next;
    for_each (value, &early)
        place_before(fn, *value, position);
    carried->kind = CARRY_PREVIOUS;
    plan_of(plan, carried->result)->follower = carried->phi;
    plan_of(plan, carried->phi)->role = ROLE_PREVIOUS;
    plan_of(plan, carried->phi)->is_varying = true;
    return true;
}

/* Which values vary across the lanes.
 *
 * Variation starts at the header's phis and spreads to users. It also spreads through control: to
 * the phis where the two sides of a varying branch meet, and to those behind an inner loop that
 * the lanes leave at different times. */
#include "middle/vector/plan.h"

static bool has_varying_branch(const Plan *plan, uint32_t first, uint32_t end)
{
    for (uint32_t position = first; position < end; position++)
        if (is_varying(plan, plan->loop->blocks.items[position]->last))
            return true;
    return false;
}

static bool diverges(const Plan *plan, const Loop *inner)
{
    uint32_t first = position_of(plan, inner->header);
    LoopExitList exits = loop_exits(plan->fn, plan->loops, inner);
    for_each (exit, &exits)
        if (is_varying(plan, exit->from->last) ||
            (!runs_every_iteration(plan->loops, inner, exit->from) &&
             has_varying_branch(plan, first, first + inner->blocks.count)))
            return true;
    return false;
}

/* Lanes that leave at different times can take different exits, though each test is uniform. */
static bool leaves_divergent_loop(const Plan *plan, const Block *from, const Block *to)
{
    for (const Loop *loop = loop_of(plan->loops, from); !loop_contains(plan->loops, loop, to);
         loop = loop->parent)
        if (is_divergent(plan, loop))
            return true;
    return false;
}

/* Whether lanes can reach the block by different edges, or at different times. */
static bool is_varying_join(const Plan *plan, const Block *block)
{
    if (is_loop_header(plan->loops, block))
        return false;
    const Loop *from = loop_of(plan->loops, predecessor(block, 0));
    if (from != loop_of(plan->loops, block))
        return is_divergent(plan, from);
    const Block *fork = immediate_dominator(plan->loops->dominators, block);
    return block->predecessors.count > 1 &&
           (leaves_divergent_loop(plan, fork, block) ||
            has_varying_branch(plan, position_of(plan, fork), position_of(plan, block)));
}

static bool should_vary(const Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    for_each_operand (input, fn, value)
        if (is_varying(plan, input))
            return true;
    return opcode_of(fn, value) == OP_PHI && is_varying_join(plan, block_of(fn, value));
}

/* Returns whether that is news. */
static bool mark_divergent(Plan *plan, const Loop *inner)
{
    return !map_place(plan->arena, &plan->divergent, inner->index)->number++;
}

void plan_varying(Plan *plan)
{
    for (bool changed = true; changed;) {
        changed = false;
        for_each_in_loop (value, plan->fn, plan->loop) {
            ValuePlan *known = plan_of(plan, value);
            if (!known->is_varying && known->role == ROLE_PLAIN && should_vary(plan, value))
                known->is_varying = changed = true;
        }
        for_each_inner_loop (inner, plan->loops, plan->loop)
            if (diverges(plan, *inner))
                changed |= mark_divergent(plan, *inner);
        if (!plan->loop->first_child)
            break; /* nothing flows backwards */
    }
}

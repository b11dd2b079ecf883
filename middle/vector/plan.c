/* Makes a plan: each stage builds on those before it. */
#include "middle/vector/plan.h"

#include "middle/loop/form.h"

static void start_plan(Plan *plan)
{
    for (uint32_t index = plan->loop->end; index-- > plan->loop->index;)
        close_loop(plan->fn, plan->loops, plan->loops->all.items[index]);
    for (uint32_t position = 0; position < plan->loop->blocks.count; position++)
        map_place(plan->arena, &plan->positions, plan->loop->blocks.items[position]->index)
            ->number = position;
    for_each_in_loop (value, plan->fn, plan->loop)
        map_place(plan->arena, &plan->values, value)->pointer = arena_new(plan->arena, ValuePlan);
}

static bool check_count(Plan *plan)
{
    plan->evolutions = begin_evolutions(plan->fn, plan->loops, plan->loop, REACH_NEAR);
    plan->count = sole_exit_count(&plan->evolutions, plan->loop);
    return plan->count ||
           give_up(plan, NO_VALUE, "its number of iterations is not known in advance");
}

static bool find_accesses(Plan *plan, Aliases *aliases)
{
    Evolutions far = begin_evolutions(plan->fn, plan->loops, plan->loop, REACH_FAR);
    assume_unwrapped_subscripts(plan, &far);
    plan->nest = analyze_nest_with(aliases, far);
    return !plan->nest.obstacle ||
           give_up(plan, plan->nest.obstacle,
                   "it has a volatile or atomic access, a local array or a copy of a whole object");
}

bool make_plan(Plan *plan, Aliases *aliases)
{
    if (!check_control_flow(plan))
        return false;
    start_plan(plan);
    if (!check_count(plan) || !check_header_phis(plan) || !find_accesses(plan, aliases))
        return false;
    plan_varying(plan);
    if (!plan_spreads(plan) || !check_lane_dependences(plan))
        return false;
    plan_store_groups(plan);
    plan_demand(plan);
    plan_widths(plan);
    return true;
}

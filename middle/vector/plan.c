/* Checks that a loop has a form that can be vectorized, and runs the stages of its plan. */
#include "middle/vector/plan.h"

#include "middle/loop/form.h"

enum { MAX_BLOCKS = 48, MAX_INSTRUCTIONS = 600 };

static bool has_lanes(Type type)
{
    return type == TYPE_VOID || type == TYPE_I1 || has_evolution(type) || type == TYPE_F32 ||
           type == TYPE_F64;
}

static bool check_instruction(Plan *plan, Value value)
{
    const Function *fn = plan->fn;
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_CALL)
        return give_up(plan, value, "it calls a function");
    if (opcode_has(opcode, OPCODE_TERMINATES) && opcode != OP_JUMP && opcode != OP_BRANCH)
        return give_up(plan, value, "it holds a switch");
    bool are_types_known = has_lanes(type_of(fn, value));
    for_each_operand (input, fn, value)
        are_types_known &= has_lanes(type_of(fn, input));
    if (type_of(fn, value) == TYPE_I1 && opcode >= OP_ADD && opcode <= OP_BSWAP)
        are_types_known &= opcode >= OP_AND && opcode <= OP_XOR;
    return are_types_known || give_up(plan, value, "it uses a type that no vector holds");
}

static bool check_inner_loop(Plan *plan, const Loop *inner)
{
    LoopExitList exits = loop_exits(plan->fn, plan->loops, inner);
    bool is_simple = has_canonical_form(plan->fn, inner) && exits.count;
    for_each (exit, &exits)
        is_simple &= loop_of(plan->loops, exit->from) == inner &&
                     loop_of(plan->loops, exit_target(*exit)) == inner->parent;
    return is_simple || give_up(plan, inner->header->last, "a jump leaves several loops at once");
}

static bool check_form(Plan *plan)
{
    const Loop *loop = plan->loop;
    if (!has_canonical_form(plan->fn, loop))
        return give_up(plan, NO_VALUE, "its control flow is too irregular");
    if (loop->blocks.count > MAX_BLOCKS || loop_size(plan->fn, loop) > MAX_INSTRUCTIONS)
        return give_up(plan, NO_VALUE, "it is too large");
    for_each_in_loop (value, plan)
        if (!check_instruction(plan, value))
            return false;
    LoopExitList exits = loop_exits(plan->fn, plan->loops, loop);
    if (exits.count != 1 || exits.items[0].from != loop->latch)
        return give_up(plan, NO_VALUE, "it can be left in the middle of an iteration");
    for (uint32_t index = loop->index + 1; index < loop->end; index++)
        if (!check_inner_loop(plan, plan->loops->all.items[index]))
            return false;
    return true;
}

static bool check_count(Plan *plan)
{
    plan->evolutions = begin_evolutions(plan->fn, plan->loops, plan->loop, REACH_NEAR);
    plan->count = sole_exit_count(count_loop(&plan->evolutions, plan->loop));
    return plan->count ||
           give_up(plan, NO_VALUE, "its number of iterations is not known in advance");
}

static void start_plan(Plan *plan)
{
    for (uint32_t index = plan->loop->end; index-- > plan->loop->index;)
        close_loop(plan->fn, plan->loops, plan->loops->all.items[index]);
    for (uint32_t position = 0; position < plan->loop->blocks.count; position++)
        map_place(plan->arena, &plan->positions, plan->loop->blocks.items[position]->index)
            ->number = position;
    for_each_in_loop (value, plan)
        map_place(plan->arena, &plan->values, value)->pointer = arena_new(plan->arena, ValuePlan);
}

bool make_plan(Plan *plan, Aliases *aliases)
{
    if (!check_form(plan))
        return false;
    start_plan(plan);
    if (!check_count(plan) || !plan_header_phis(plan))
        return false;
    Evolutions far = begin_evolutions(plan->fn, plan->loops, plan->loop, REACH_FAR);
    plan_subscripts(plan, &far);
    plan->nest = analyze_nest_with(aliases, far);
    if (plan->nest.obstacle)
        return give_up(
            plan, plan->nest.obstacle,
            "it has a volatile or atomic access, a local array or a copy of a whole object");
    plan_shapes(plan);
    if (!plan_accesses(plan) || !plan_hazards(plan))
        return false;
    plan_store_groups(plan);
    plan_demand(plan);
    plan_widths(plan);
    return true;
}

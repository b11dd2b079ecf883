/* Whether a loop's control flow and types can be vectorized at all. */
#include "middle/loop/form.h"
#include "middle/vector/plan.h"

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
    if (opcode == OP_ASM)
        return give_up(plan, value, "it holds an 'asm' statement");
    if (opcode_has(opcode, OPCODE_TERMINATES) && opcode != OP_JUMP && opcode != OP_BRANCH)
        return give_up(plan, value, "it holds a switch");
    bool are_types_known = has_lanes(type_of(fn, value));
    for_each_operand (input, fn, value)
        are_types_known &= has_lanes(type_of(fn, input));
    if (type_of(fn, value) == TYPE_I1 && opcode >= OP_ADD && opcode <= OP_BSWAP)
        are_types_known &= opcode >= OP_AND && opcode <= OP_XOR; /* masks have only these */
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

bool check_control_flow(Plan *plan)
{
    const Loop *loop = plan->loop;
    if (!has_canonical_form(plan->fn, loop))
        return give_up(plan, NO_VALUE, "its control flow is too irregular");
    if (loop->blocks.count > MAX_BLOCKS || loop_size(plan->fn, loop) > MAX_INSTRUCTIONS)
        return give_up(plan, NO_VALUE, "it is too large");
    for_each_in_loop (value, plan->fn, plan->loop)
        if (!check_instruction(plan, value))
            return false;
    if (!ends_only_at_latch(plan->fn, plan->loops, loop))
        return give_up(plan, NO_VALUE, "it can be left in the middle of an iteration");
    for_each_inner_loop (inner, plan->loops, loop)
        if (!check_inner_loop(plan, *inner))
            return false;
    return true;
}

/* Sorts the phis of the loop's header into inductions, reductions and the other kinds of Carrying.
 *
 * A reduction is a cycle of one kind of operation, perhaps through selects and phis, that nothing
 * else in the loop looks at. Each lane can then gather a partial result of its own. */
#include "middle/vector/plan.h"

typedef struct Cycle {
    Plan *plan;
    Carried reduction;
    ValueList members; /* the phi, and all in the loop that depends on it */
    Map is_member;
    bool must_keep_order;
} Cycle;

static bool is_member(const Cycle *cycle, Value value)
{
    return map_get(&cycle->is_member, value).number;
}

static void add_member(Cycle *cycle, Value value)
{
    if (!map_place(cycle->plan->arena, &cycle->is_member, value)->number++)
        vector_push(cycle->plan->arena, &cycle->members, value);
}

/* False if something after the loop uses a value from the middle of the cycle. */
static bool gather_members(Cycle *cycle)
{
    const Plan *plan = cycle->plan;
    add_member(cycle, cycle->reduction.phi);
    for (uint32_t index = 0; index < cycle->members.count; index++) {
        Value member = cycle->members.items[index];
        for_each_use (use, plan->fn, member) {
            if (plan_of(plan, user_of(plan->fn, use)))
                add_member(cycle, user_of(plan->fn, use));
            else if (member != cycle->reduction.result)
                return false;
        }
    }
    return is_member(cycle, cycle->reduction.result);
}

/* One bit for each operand that is in the cycle. */
static unsigned member_operands(const Cycle *cycle, Value value)
{
    const Function *fn = cycle->plan->fn;
    unsigned bits = 0;
    for (uint32_t index = 0; index < operand_count(fn, value); index++)
        bits |= is_member(cycle, operand(fn, value, index)) << index;
    return bits;
}

enum { FIRST = 1 << 0, SECOND = 1 << 1, THIRD = 1 << 2 };

/* The operation that merges partial results of `value`, or OP_DELETED if it does not accumulate. */
static Opcode combining_opcode(const Cycle *cycle, Value value)
{
    Opcode opcode = opcode_of(cycle->plan->fn, value);
    unsigned inputs = member_operands(cycle, value);
    if (opcode == OP_SUB && inputs == FIRST)
        return OP_ADD;
    if ((opcode == OP_FSUB && inputs == FIRST) || (opcode == OP_FMA && inputs == THIRD))
        return OP_FADD;
    bool accumulates = opcode_has(opcode, OPCODE_ASSOCIATES) || opcode == OP_FADD ||
                       opcode == OP_FMUL || opcode == OP_FMIN || opcode == OP_FMAX;
    return accumulates && (inputs == FIRST || inputs == SECOND) ? opcode : OP_DELETED;
}

/* Whether a select chooses between the two floats that its condition compares. */
static bool is_float_extreme(const Function *fn, Value select)
{
    if (opcode_of(fn, select) != OP_SELECT)
        return false;
    Value test = operand(fn, select, 0), first = operand(fn, select, 1),
          second = operand(fn, select, 2);
    if ((opcode_of(fn, test) != OP_FLT && opcode_of(fn, test) != OP_FLE) || !is_used_once(fn, test))
        return false;
    return has_operands(fn, test, first, second);
}

/* The order of a minimum or maximum shows only in which of two equal zeros it keeps, and in NaNs.
 * Neither matters if a candidate must win outright, and cannot be a negative zero. */
static bool is_exact_extreme(const Cycle *cycle, Value select)
{
    const Function *fn = cycle->plan->fn;
    Value candidate = operand(fn, select, 1);
    Opcode opcode = opcode_of(fn, candidate);
    bool is_square = opcode == OP_FMUL && operand(fn, candidate, 0) == operand(fn, candidate, 1);
    return opcode_of(fn, operand(fn, select, 0)) == OP_FLT && !is_member(cycle, candidate) &&
           (opcode == OP_FABS || opcode == OP_SITOF || opcode == OP_UITOF || is_square);
}

static bool accept_float_extreme(Cycle *cycle, Value select)
{
    const Function *fn = cycle->plan->fn;
    Carried *reduction = &cycle->reduction;
    unsigned loose = FLAG_REASSOCIATE | FLAG_FINITE, inputs = member_operands(cycle, select);
    cycle->must_keep_order |= !has_flag(fn, select, loose) &&
                              !has_flag(fn, operand(fn, select, 0), loose) &&
                              !is_exact_extreme(cycle, select);
    bool agrees = !reduction->combine ||
                  (reduction->model && is_minimum(fn, reduction->model) == is_minimum(fn, select));
    reduction->combine = OP_SELECT;
    reduction->model = select;
    return agrees && (inputs == (FIRST | SECOND) || inputs == (FIRST | THIRD));
}

/* Whether `value` may be part of a reduction, and combines as the members before it do. */
static bool accept_member(Cycle *cycle, Value value)
{
    const Function *fn = cycle->plan->fn;
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_PHI) {
        for_each_operand (input, fn, value)
            if (!is_member(cycle, input))
                return false;
        return true;
    }
    if (opcode == OP_SELECT && member_operands(cycle, value) == (SECOND | THIRD))
        return true;
    if (is_comparison(opcode))
        return is_used_once(fn, value) &&
               is_float_extreme(fn, user_of(fn, instruction_of(fn, value)->first_use));
    if (is_float_extreme(fn, value))
        return accept_float_extreme(cycle, value);
    Opcode combine = combining_opcode(cycle, value), before = cycle->reduction.combine;
    cycle->reduction.combine = combine;
    cycle->must_keep_order |=
        (combine == OP_FADD || combine == OP_FMUL) && !has_flag(fn, value, FLAG_REASSOCIATE);
    return combine && (!before || before == combine);
}

static bool is_reduction(Cycle *cycle)
{
    if (!gather_members(cycle))
        return false;
    for (uint32_t index = 1; index < cycle->members.count; index++)
        if (!accept_member(cycle, cycle->members.items[index]))
            return false;
    return cycle->reduction.combine;
}

static void adopt_reduction(Cycle *cycle)
{
    Plan *plan = cycle->plan;
    cycle->reduction.kind = cycle->must_keep_order ? CARRY_ORDERED : CARRY_PARTIALS;
    for_each (member, &cycle->members) {
        plan_of(plan, *member)->role = cycle->must_keep_order ? ROLE_ORDERED : ROLE_REDUCTION;
        plan_of(plan, *member)->is_varying = !cycle->must_keep_order;
    }
    plan->works_lane_by_lane |= cycle->must_keep_order;
    vector_push(plan->arena, &plan->carried, cycle->reduction);
}

static bool accept_carried(Plan *plan, Value phi)
{
    static const char *const needs_last = "each iteration needs a value from the one before";
    Carried carried = {.phi = phi, .result = phi_operand_from(plan->fn, phi, plan->loop->latch)};
    Type type = type_of(plan->fn, phi);
    if (type == TYPE_I1 || type == TYPE_POINTER)
        return give_up(plan, carried.result, needs_last);
    Cycle cycle = {plan, .reduction = carried};
    bool reduces = is_reduction(&cycle);
    bool is_single_sum = cycle.members.count == 2 && cycle.reduction.combine == OP_FADD;
    if (reduces && (!cycle.must_keep_order || is_single_sum))
        adopt_reduction(&cycle);
    else if (accept_chosen(plan, &carried) || accept_previous(plan, &carried))
        vector_push(plan->arena, &plan->carried, carried);
    else
        return give_up(plan, carried.result,
                       reduces ? "it would reorder a floating-point reduction; 'parallel for', "
                                 "'omp simd' and -ffast-math allow that"
                               : needs_last);
    return true;
}

bool check_header_phis(Plan *plan)
{
    Evolutions *evolutions = &plan->evolutions;
    for_each_phi (phi, plan->fn, plan->loop->header) {
        ValuePlan *known = plan_of(plan, phi);
        if (find_recurrence(evolutions, phi, plan->loop, &known->recurrence)) {
            known->role = ROLE_INDUCTION;
            known->is_varying = true;
        } else if (!accept_carried(plan, phi)) {
            return false;
        }
    }
    return true;
}

/* Which values the vector loop must compute, and which of them it steps as inductions.
 *
 * Demand starts at the stores, the branches and what outlives an iteration, and spreads to
 * operands. An affine address is built from its polynomial, so it demands only that one's atoms. */
#include "middle/vector/plan.h"

/* Up to here, a double counts exactly. */
#define EXACT_DOUBLE_LIMIT (INT64_C(1) << 52)

/* Whether a counter stays where a double is exact, if need be by a check before the loop. */
static bool counts_exactly(Plan *plan, Recurrence counter)
{
    const Polynomial *steps = count_polynomial(plan->count);
    if (!steps || !is_constant_polynomial(counter.step) ||
        !fits_signed(counter.step->constant, lane_bits(TYPE_I32)))
        return false;
    const Polynomial *last =
        add_multiple(plan->arena, counter.start, steps, counter.step->constant);
    const Polynomial *ends[] = {counter.start, last};
    for (size_t index = 0; index < COUNT_OF(ends); index++) {
        Interval bounds = interval_of(&plan->evolutions, ends[index]);
        if (bounds.low >= -EXACT_DOUBLE_LIMIT && bounds.high <= EXACT_DOUBLE_LIMIT)
            continue;
        for (int sign = -1; sign <= 1; sign += 2) {
            const Polynomial *room = add_constant(
                plan->arena, scale_polynomial(plan->arena, ends[index], sign), EXACT_DOUBLE_LIMIT);
            if (!require_nonnegative(plan->arena, &plan->hazards, room))
                return false;
        }
    }
    return true;
}

/* Whether stepping the value is cheaper than computing it, as it changes width or multiplies. */
static bool find_induction(Plan *plan, Value value, Recurrence *recurrence)
{
    const Function *fn = plan->fn;
    Evolutions *evolutions = &plan->evolutions;
    switch (opcode_of(fn, value)) {
    case OP_TRUNC:
    case OP_SEXT:
    case OP_ZEXT:
    case OP_MUL: return find_recurrence(evolutions, value, plan->loop, recurrence);
    case OP_SITOF:
        return type_of(fn, value) == TYPE_F64 && type_of(fn, operand(fn, value, 0)) == TYPE_I64 &&
               as_recurrence(evolutions, accessed_address(evolutions, value), plan->loop,
                             recurrence) &&
               counts_exactly(plan, *recurrence);
    default: return false;
    }
}

static void demand(Plan *plan, ValueList *pending, Value value)
{
    ValuePlan *known = plan_of(plan, value);
    if (known && !known->is_needed) {
        known->is_needed = true;
        vector_push(plan->arena, pending, value);
    }
}

static void demand_address(Plan *plan, ValueList *pending, Value access)
{
    const Polynomial *address = plan_of(plan, access)->address;
    Value gep = address ? NO_VALUE : gather_gep(plan, access);
    if (address) {
        demand(plan, pending, address->base);
        for_each_term (term, address)
            for_each_factor (atom, term)
                if (atom_kind(*atom) != ATOM_COUNTER)
                    demand(plan, pending, atom_number(*atom));
    } else if (gep) {
        demand(plan, pending, operand(plan->fn, gep, 0));
        demand(plan, pending, gather_index(plan, gep));
    } else {
        demand(plan, pending, operand(plan->fn, access, 0));
    }
}

static void demand_operands(Plan *plan, ValueList *pending, Value value)
{
    const Function *fn = plan->fn;
    ValuePlan *known = plan_of(plan, value);
    Opcode opcode = opcode_of(fn, value);
    if (known->role == ROLE_PLAIN && known->is_varying &&
        find_induction(plan, value, &known->recurrence))
        known->role = ROLE_INDUCTION;
    if (opcode == OP_LOAD || opcode == OP_STORE) {
        demand_address(plan, pending, value);
        if (opcode == OP_STORE)
            demand(plan, pending, operand(fn, value, 1));
    } else if (known->role != ROLE_INDUCTION) {
        for_each_operand (input, fn, value)
            demand(plan, pending, input);
    }
}

void plan_demand(Plan *plan)
{
    const Function *fn = plan->fn;
    Evolutions *evolutions = &plan->evolutions;
    ValueList pending = {0};
    for_each_in_loop (value, fn, plan->loop)
        if (opcode_of(fn, value) == OP_STORE ||
            (opcode_of(fn, value) == OP_BRANCH && value != plan->loop->latch->last))
            demand(plan, &pending, value);
    for_each (carried, &plan->carried)
        demand(plan, &pending, carried->phi);
    for_each (choice, &plan->choices)
        demand(plan, &pending, choice->test);
    for_each_phi (phi, fn, exit_target(plan->count->exit)) {
        Recurrence last;
        if (!find_recurrence(evolutions, operand(fn, phi, 0), plan->loop, &last))
            demand(plan, &pending, operand(fn, phi, 0));
    }
    while (pending.count)
        demand_operands(plan, &pending, vector_pop(&pending));
}

/* Recognizes variables that a condition replaces, and that nothing else in the loop reads.
 *
 *     if (a[i] < least) { least = a[i]; place = i; }
 *
 * Each lane can search its own iterations, and note in which it last chose. Those times put the
 * lanes back in order at the end, so that ties, zeros and NaNs come out as in the scalar loop. */
#include "middle/vector/plan.h"

/* Whether in the loop only `phi` uses `result`, as its next value. */
static bool only_feeds(const Plan *plan, Value result, Value phi)
{
    for_each_use (use, plan->fn, result)
        if (user_of(plan->fn, use) != phi && plan_of(plan, user_of(plan->fn, use)))
            return false;
    return is_header_phi(plan, phi) && phi_operand_from(plan->fn, phi, plan->loop->latch) == result;
}

/* Whether `select` makes the choice for a variable that has no other user. */
static bool follows_choice(const Plan *plan, Value select, Choice choice)
{
    const Function *fn = plan->fn;
    if (opcode_of(fn, select) != OP_SELECT || operand(fn, select, 0) != choice.test)
        return false;
    Value kept = kept_operand(fn, select, choice.outcome);
    return is_used_once(fn, kept) && only_feeds(plan, select, kept);
}

/* The comparison that is the only user of the phi besides its result, or NO_VALUE. */
static Value find_comparison(const Function *fn, const Carried *carried)
{
    Value test = NO_VALUE;
    for_each_use (use, fn, carried->phi) {
        Value user = user_of(fn, use);
        if (user == carried->result)
            continue;
        if (test || !is_comparison(opcode_of(fn, user)))
            return NO_VALUE;
        test = user;
    }
    return test;
}

/* Whether the key's result is the other side of the test if that wins, and the key if not. Sets
 * the outcome that stands for winning. */
static bool keeps_winner(const Function *fn, Value result, Choice *choice)
{
    bool key_is_left = operand(fn, choice->test, 0) == choice->key;
    Value candidate = operand(fn, choice->test, key_is_left);
    Opcode test = opcode_of(fn, choice->test), opcode = opcode_of(fn, result);
    if (test == OP_FLT || test == OP_FLE) {
        choice->outcome = true;
        return opcode == OP_SELECT && operand(fn, result, 0) == choice->test &&
               operand(fn, result, 1) == candidate && operand(fn, result, 2) == choice->key;
    }
    if (test < OP_SLT || test > OP_ULE || opcode < OP_SMIN || opcode > OP_UMAX)
        return false;
    bool wants_less = opcode == OP_SMIN || opcode == OP_UMIN;
    bool holds_if_less = is_less_comparison(test) != key_is_left; /* of the candidate */
    choice->outcome = holds_if_less == wants_less;
    bool is_signed = opcode == OP_SMIN || opcode == OP_SMAX;
    return is_signed_comparison(test) == is_signed &&
           has_operands(fn, result, choice->key, candidate);
}

/* A lane's own key decides its tests, so they may serve nothing but the choice. */
static bool is_key(const Plan *plan, const Carried *carried, Choice *choice)
{
    const Function *fn = plan->fn;
    *choice = (Choice){find_comparison(fn, carried), .key = carried->phi};
    if (!plan_of(plan, choice->test) || !keeps_winner(fn, carried->result, choice) ||
        !only_feeds(plan, carried->result, carried->phi))
        return false;
    for_each_use (use, fn, choice->test)
        if (user_of(fn, use) != carried->result && !follows_choice(plan, user_of(fn, use), *choice))
            return false;
    return true;
}

/* Whether the variable takes a new value when some test says so, and has no part in that test. */
static bool is_follower(const Plan *plan, const Carried *carried, Choice *choice)
{
    const Function *fn = plan->fn;
    if (opcode_of(fn, carried->result) != OP_SELECT)
        return false;
    *choice = (Choice){operand(fn, carried->result, 0),
                       .outcome = operand(fn, carried->result, 2) == carried->phi};
    return kept_operand(fn, carried->result, choice->outcome) == carried->phi &&
           follows_choice(plan, carried->result, *choice);
}

/* Variables that one test replaces share a choice. */
static uint32_t number_choice(Plan *plan, Choice choice)
{
    for_each (known, &plan->choices) {
        if (known->test == choice.test && known->outcome == choice.outcome) {
            known->key = choice.key ? choice.key : known->key;
            return known - plan->choices.items;
        }
    }
    vector_push(plan->arena, &plan->choices, choice);
    return plan->choices.count - 1;
}

bool accept_chosen(Plan *plan, Carried *carried)
{
    const Function *fn = plan->fn;
    Choice choice;
    if (!plan_of(plan, carried->result) ||
        (!is_follower(plan, carried, &choice) && !is_key(plan, carried, &choice)))
        return false;
    bool is_flag = !choice.key && is_word(type_of(fn, carried->phi)) &&
                   !plan_of(plan, chosen_operand(fn, carried->result, choice.outcome));
    carried->kind = is_flag ? CARRY_FLAG : CARRY_CHOSEN;
    if (!is_flag)
        carried->choice = number_choice(plan, choice);
    plan_of(plan, carried->phi)->role = plan_of(plan, carried->result)->role = ROLE_REDUCTION;
    plan_of(plan, carried->phi)->is_varying = plan_of(plan, carried->result)->is_varying = true;
    return true;
}

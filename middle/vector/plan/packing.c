/* Sums of narrow numbers, which targets can add in groups without widening each of them first:
 * bytes, their absolute differences, and products of halfwords. */
#include "middle/vector/plan.h"

static bool is_byte(const Plan *plan, Value value)
{
    return range_in_lanes(plan, value).high <= UINT8_MAX &&
           (!is_varying(plan, value) || plan_of(plan, value)->lane == TYPE_I8);
}

static bool is_halfword(const Plan *plan, Value value)
{
    Range range = range_in_lanes(plan, value);
    return range.signed_low >= INT16_MIN && range.signed_high <= INT16_MAX;
}

/* Whether `negative` is 0 - `value`, or the same subtraction the other way round. */
static bool is_opposite(const Function *fn, Value negative, Value value)
{
    if (opcode_of(fn, negative) != OP_SUB || opcode_of(fn, value) != OP_SUB)
        return false;
    Value left = operand(fn, negative, 0), right = operand(fn, negative, 1);
    return (is_zero(fn, left) && right == value) ||
           (left == operand(fn, value, 1) && right == operand(fn, value, 0));
}

/* The subtraction of two bytes whose absolute value `term` is, or NO_VALUE. */
static Value find_byte_difference(const Plan *plan, Value term)
{
    const Function *fn = plan->fn;
    if (opcode_of(fn, term) != OP_SMAX || type_of(fn, term) == TYPE_I8)
        return NO_VALUE;
    for (uint32_t side = 0; side < 2; side++) {
        Value difference = operand(fn, term, side);
        if (is_opposite(fn, operand(fn, term, !side), difference) &&
            is_byte(plan, operand(fn, difference, 0)) && is_byte(plan, operand(fn, difference, 1)))
            return difference;
    }
    return NO_VALUE;
}

static void mark_packed(const Plan *plan, Value value)
{
    if (plan_of(plan, value))
        plan_of(plan, value)->is_packed = true;
}

/* How `term` can be added to a sum of type `sum` in groups; the opcode is OP_DELETED if it cannot.
 */
static Packing find_packing(const Plan *plan, Value term, Type sum)
{
    Function *fn = plan->fn;
    if (is_byte(plan, term))
        return (Packing){OP_SUM_DIFFERENCES, term, integer_constant(fn, type_of(fn, term), 0)};
    bool is_extended = extends_integer(opcode_of(fn, term));
    Value narrow = is_extended ? operand(fn, term, 0) : term;
    Value difference = find_byte_difference(plan, narrow);
    if (difference) {
        mark_packed(plan, term);
        mark_packed(plan, narrow);
        for_each_operand (input, fn, narrow)
            mark_packed(plan, input);
        return (Packing){OP_SUM_DIFFERENCES, operand(fn, difference, 0),
                         operand(fn, difference, 1)};
    }
    if (sum != TYPE_I32 || opcode_of(fn, term) != OP_MUL ||
        !is_halfword(plan, operand(fn, term, 0)) || !is_halfword(plan, operand(fn, term, 1)))
        return (Packing){0};
    mark_packed(plan, term);
    return (Packing){OP_SUM_PRODUCTS, operand(fn, term, 0), operand(fn, term, 1)};
}

void plan_packing(Plan *plan)
{
    const Function *fn = plan->fn;
    for_each (sum, &plan->carried) {
        Value add = sum->result;
        if (sum->kind != CARRY_PARTIALS || opcode_of(fn, add) != OP_ADD ||
            type_of(fn, add) < TYPE_I32 || !is_used_once(fn, sum->phi) ||
            user_of(fn, instruction_of(fn, sum->phi)->first_use) != add)
            continue;
        Value term = operand(fn, add, operand(fn, add, 0) == sum->phi);
        if (!is_varying(plan, term))
            continue;
        sum->packing = find_packing(plan, term, type_of(fn, add));
        plan_of(plan, sum->phi)->is_packed = plan_of(plan, add)->is_packed =
            sum->packing.opcode != OP_DELETED;
    }
}

/* The helpers of float.rules, which serve scalars and vectors alike. */
#include "backend/x86_64/select.h"

bool x86_is_two(const Function *fn, Value value)
{
    if (opcode_of(fn, value) == OP_SPLAT)
        value = operand(fn, value, 0);
    /* In both formats only the top bit of the exponent is set. */
    return is_constant(fn, value) &&
           unsigned_value(fn, value) == UINT64_C(1) << (lane_bits(type_of(fn, value)) - 2);
}

bool x86_is_less(const Function *fn, Value condition, Value left, Value right)
{
    return opcode_of(fn, condition) == OP_FLT && type_of(fn, left) != TYPE_F80 &&
           operand(fn, condition, 0) == left && operand(fn, condition, 1) == right;
}

/* Looks through a negation, and returns whether there was one. */
static bool absorb_negation(const Selector *selector, Value *value)
{
    if (!is_absorbed(selector, *value, OP_FNEG))
        return false;
    *value = operand(selector->fn, *value, 0);
    return true;
}

/* The result overwrites the addend if that dies here, and otherwise a factor. */
static bool overwrites_addend(const Selector *selector, Value addend, Value last_factor)
{
    if (is_foldable_load(selector, addend))
        return is_foldable_load(selector, last_factor);
    return opcode_of(selector->fn, addend) == OP_PHI || can_absorb(selector, addend);
}

Register x86_select_fma(Selector *selector, Type type, MultiplyAdd terms)
{
    if (absorb_negation(selector, &terms.left) != absorb_negation(selector, &terms.right))
        terms.signs ^= NEGATED_PRODUCT;
    if (absorb_negation(selector, &terms.addend))
        terms.signs ^= NEGATED_ADDEND;
    if (is_foldable_load(selector, terms.left))
        SWAP(terms.left, terms.right);
    Argument left = value_argument(terms.left), right = value_argument(terms.right);
    if (overwrites_addend(selector, terms.addend, terms.right))
        return emit(selector, FMADD_231 + terms.signs, type, value_argument(terms.addend), left,
                    right);
    return emit(selector, FMADD_213 + terms.signs, type, right, left, value_argument(terms.addend));
}

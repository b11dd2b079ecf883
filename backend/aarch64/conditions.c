/* Comparisons, chains of them, and branches. A comparison is emitted right before each of its
 * users, so that the flags are never live for long. */
#include "backend/aarch64/select.h"

#include "middle/ir/edit.h"

enum { LONGEST_CHAIN = 4 };

/* After fcmp, an unordered result fails mi and ls as it must. */
static const Condition conditions[] = {
    [OP_EQ] = EQ,  [OP_NE] = NE,  [OP_SLT] = LT, [OP_SGE] = GE, [OP_SGT] = GT,
    [OP_SLE] = LE, [OP_ULT] = LO, [OP_UGE] = HS, [OP_UGT] = HI, [OP_ULE] = LS,
    [OP_FEQ] = EQ, [OP_FNE] = NE, [OP_FLT] = MI, [OP_FLE] = LS, [OP_FUNORDERED] = VS,
};

enum { FLAG_V = 1, FLAG_C = 2, FLAG_Z = 4, FLAG_N = 8 };

/* Flags under which each condition holds. */
static const uint8_t satisfying_flags[LE + 1] = {
    [EQ] = FLAG_Z, [HS] = FLAG_C, [MI] = FLAG_N, [VS] = FLAG_V,
    [HI] = FLAG_C, [LT] = FLAG_N, [LE] = FLAG_Z,
};

typedef struct Comparison {
    Opcode opcode;
    Value left, right;
} Comparison;

/* x < 4097 is x <= 4096, whose constant fits in the instruction. */
static Comparison with_nearby_constant(Function *fn, Comparison comparison)
{
    static const struct {
        Opcode opcode;
        int step;
    } neighbours[] = {
        [OP_SLT] = {OP_SLE, -1}, [OP_SGE] = {OP_SGT, -1}, [OP_SGT] = {OP_SGE, 1},
        [OP_SLE] = {OP_SLT, 1},  [OP_ULT] = {OP_ULE, -1}, [OP_UGE] = {OP_UGT, -1},
        [OP_UGT] = {OP_UGE, 1},  [OP_ULE] = {OP_ULT, 1},
    };
    int64_t value = signed_value(fn, comparison.right);
    int64_t nearby = (uint64_t)value + neighbours[comparison.opcode].step;
    if (is_arithmetic_immediate(value) || !is_arithmetic_immediate(nearby))
        return comparison;
    return (Comparison){neighbours[comparison.opcode].opcode, comparison.left,
                        integer_constant(fn, type_of(fn, comparison.right), nearby)};
}

/* With the operand that can be an immediate, or be shifted, on the right. */
static Comparison integer_comparison(Selector *selector, Value value)
{
    Function *fn = selector->fn;
    Comparison comparison = {opcode_of(fn, value), operand(fn, value, 0), operand(fn, value, 1)};
    if (is_constant(fn, comparison.right))
        return with_nearby_constant(fn, comparison);
    if (is_constant(fn, comparison.left) ||
        (fold_operand(selector, CMP, comparison.left).modifier &&
         !fold_operand(selector, CMP, comparison.right).modifier))
        return (Comparison){commuted_opcode(comparison.opcode), comparison.right, comparison.left};
    return comparison;
}

static Argument test_bits(Selector *selector, Value left, Value right, Opcode comparison)
{
    emit_folding(selector, TST, type_of(selector->fn, left),
                 value_argument(masked_operand(selector, left, right)), value_argument(right));
    return condition_argument(conditions[comparison]);
}

static Condition compare_integers(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    Comparison comparison = integer_comparison(selector, value);
    Value left = comparison.left;
    if (comparison.opcode <= OP_NE && is_zero(fn, comparison.right) &&
        is_absorbed(selector, left, OP_AND))
        test_bits(selector, operand(fn, left, 0), operand(fn, left, 1), comparison.opcode);
    else
        emit_folding(selector, CMP, type_of(fn, left), value_argument(left),
                     value_argument(comparison.right));
    return conditions[comparison.opcode];
}

static Condition compare_floats(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, value);
    Value left = operand(fn, value, 0), right = operand(fn, value, 1);
    if (is_zero(fn, left)) {
        emit(selector, FCMP0, type_of(fn, left), value_argument(right));
        return opcode == OP_FLT ? GT : opcode == OP_FLE ? GE : conditions[opcode];
    }
    if (is_zero(fn, right))
        emit(selector, FCMP0, type_of(fn, left), value_argument(left));
    else
        emit(selector, FCMP, type_of(fn, left), value_argument(left), value_argument(right));
    return conditions[opcode];
}

/* Which operand of a chain is the comparison that ends it. */
static unsigned last_link(const Selector *selector, Value chain)
{
    return is_repeated_comparison(selector, operand(selector->fn, chain, 1));
}

bool is_comparison_chain(const Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    for (unsigned length = 1; length < LONGEST_CHAIN; length++) {
        if (type_of(fn, value) != TYPE_I1 ||
            (opcode_of(fn, value) != OP_AND && opcode_of(fn, value) != OP_OR))
            return false;
        unsigned last = last_link(selector, value);
        if (!is_repeated_comparison(selector, operand(fn, value, last)))
            return false;
        value = operand(fn, value, !last);
        if (is_repeated_comparison(selector, value))
            return true;
        if (!can_absorb(selector, value))
            return false;
    }
    return false;
}

/* The last comparison is made only if the others leave the result open. */
static Condition compare_chain(Selector *selector, Value chain)
{
    const Function *fn = selector->fn;
    unsigned last = last_link(selector, chain);
    bool is_and = opcode_of(fn, chain) == OP_AND;
    Condition is_open = compute_flags(selector, operand(fn, chain, !last)) ^ !is_and;
    Value link = operand(fn, chain, last), left = operand(fn, link, 0);
    Condition result = conditions[opcode_of(fn, link)];
    emit(selector, is_float(type_of(fn, left)) ? FCCMP : CCMP, type_of(fn, left),
         value_argument(left), value_argument(operand(fn, link, 1)),
         immediate_argument(satisfying_flags[result ^ is_and]), condition_argument(is_open));
    return result;
}

Condition compute_flags(Selector *selector, Value value)
{
    Opcode opcode = opcode_of(selector->fn, value);
    if (is_integer_comparison(opcode))
        return compare_integers(selector, value);
    return is_comparison(opcode) ? compare_floats(selector, value) : compare_chain(selector, value);
}

static bool computes_flags(const Selector *selector, Value value)
{
    return is_repeated_comparison(selector, value) ||
           (can_absorb(selector, value) && is_comparison_chain(selector, value));
}

Condition set_flags_for(Selector *selector, Value value)
{
    bool is_negated = strip_negations(selector->fn, &value);
    if (computes_flags(selector, value))
        return compute_flags(selector, value) ^ is_negated;
    emit(selector, CMP, TYPE_I32, value_argument(value), immediate_argument(0));
    return NE ^ is_negated;
}

static Argument if_zero(bool is_taken)
{
    return condition_argument(is_taken ? ZERO : NOT_ZERO);
}

static unsigned sign_bit(const Function *fn, Value value)
{
    return lane_bits(type_of(fn, value)) - 1;
}

#include "backend/aarch64/conditions.rules.inc"

Register select_conditional_branch(Selector *selector, Value condition)
{
    bool is_negated = strip_negations(selector->fn, &condition);
    if (!computes_flags(selector, condition))
        emit(selector, TEST_ZERO, TYPE_I32, value_argument(condition),
             condition_argument(NOT_ZERO));
    else if (!branch_on_register(selector, condition))
        emit(selector, BRANCH, TYPE_VOID, condition_argument(compute_flags(selector, condition)));
    last_emitted(selector)->condition ^= is_negated;
    return NO_REGISTER;
}

/* Simplifying with value ranges and with the conditions of the branches above.
 *
 *     branch i > 0 ... j = srem i, 8; branch i < 0    =>    j = and i, 7; jump
 *
 * The ranges pass also gives arithmetic the no-wrap flags that it has earned. The extensions pass
 * runs once the loop passes no longer need signs, and makes extensions cheaper as well. */
#include "middle/analysis/facts.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

typedef struct Simplifier {
    Function *fn;
    PassId pass;
    Facts facts;
    bool changed;
} Simplifier;

/* Whether cutting a value in `range` to `type`, and extending it again, gives it back. */
static bool survives_truncation(Range range, Type type, Opcode extension)
{
    Range bounds = full_range(type);
    if (extension == OP_ZEXT)
        return range.high <= bounds.high;
    return range.signed_low >= bounds.signed_low && range.signed_high <= bounds.signed_high;
}

/* The extension of a truncation that lost nothing is the original. */
static Value simplify_extension(Simplifier *simplifier, Value value)
{
    Function *fn = simplifier->fn;
    Builder builder = builder_before(fn, value);
    Value input = operand(fn, value, 0);
    Opcode extension = opcode_of(fn, value);
    if (opcode_of(fn, input) == OP_TRUNC && is_word(type_of(fn, operand(fn, input, 0)))) {
        Value wide = operand(fn, input, 0);
        if (survives_truncation(range_of(&simplifier->facts, wide), type_of(fn, input), extension))
            return fold_resize(&builder, extension, type_of(fn, value), wide);
    }
    if (simplifier->pass == PASS_EXTENSIONS && extension == OP_SEXT &&
        range_of(&simplifier->facts, input).signed_low >= 0)
        return fold_convert(&builder, OP_ZEXT, type_of(fn, value), input);
    return NO_VALUE;
}

/* The same operands and flags under another opcode, folded. */
static Value with_opcode(Function *fn, Value value, Opcode opcode)
{
    Builder builder = builder_before(fn, value);
    Value twin = build_binary(&builder, opcode, operand(fn, value, 0), operand(fn, value, 1));
    return folded(fn, with_flags(fn, twin, instruction_of(fn, value)->flags));
}

/* The operand that a minimum or maximum is bound to give, or NO_VALUE. */
static Value pick_extremum(const Simplifier *simplifier, Value value, Opcode keeps_left)
{
    Value left = operand(simplifier->fn, value, 0), right = operand(simplifier->fn, value, 1);
    if (decide_comparison(&simplifier->facts, keeps_left, left, right) == TRUTH_TRUE)
        return left;
    return decide_comparison(&simplifier->facts, keeps_left, right, left) == TRUTH_TRUE ? right
                                                                                        : NO_VALUE;
}

/* Whether a branch above has found the dividend's low bits clear, as in `x % 2 == 0`. */
static bool divides_evenly(const Simplifier *simplifier, Value dividend, Range divisor)
{
    const Function *fn = simplifier->fn;
    if (divisor.low != divisor.high || !is_power_of_2(divisor.low) || divisor.signed_low < 0)
        return false;
    for_a_few_users (user, fn, dividend)
        if (is_by_constant(fn, user, OP_AND) &&
            !(~unsigned_value(fn, operand(fn, user, 1)) & (divisor.low - 1)) &&
            range_of(&simplifier->facts, user).high == 0)
            return true;
    return false;
}

/* Whether the range holds one value alone, and that is a run of ones from bit 0 up. */
static bool is_low_mask(Range range)
{
    return range.low == range.high && !(range.low & (range.low + 1));
}

static Value simplify_binary(Simplifier *simplifier, Value value)
{
    Function *fn = simplifier->fn;
    Instruction *instruction = instruction_of(fn, value);
    Value left = operand(fn, value, 0);
    Range a = range_of(&simplifier->facts, left),
          b = range_of(&simplifier->facts, operand(fn, value, 1));
    bool are_positive = a.signed_low >= 0 && b.signed_low >= 0;
    switch (instruction->opcode) {
    case OP_ADD ... OP_MUL:
    case OP_SHL:
        instruction->flags |= proven_flags(instruction->opcode, instruction->type, a, b);
        return NO_VALUE;
    case OP_SDIV:
        if (!are_positive && divides_evenly(simplifier, left, b))
            return with_opcode(fn, with_flags(fn, value, FLAG_EXACT), OP_SDIV);
        return are_positive ? with_opcode(fn, value, OP_UDIV) : NO_VALUE;
    case OP_SREM: return are_positive ? with_opcode(fn, value, OP_UREM) : NO_VALUE;
    case OP_UREM: return a.high < b.low ? left : NO_VALUE;
    case OP_AND: return is_low_mask(b) && a.high <= b.low ? left : NO_VALUE;
    case OP_SMIN: return pick_extremum(simplifier, value, OP_SLE);
    case OP_SMAX: return pick_extremum(simplifier, value, OP_SGE);
    case OP_UMIN: return pick_extremum(simplifier, value, OP_ULE);
    case OP_UMAX: return pick_extremum(simplifier, value, OP_UGE);
    default: return NO_VALUE;
    }
}

/* What replaces a pure instruction on integers, or NO_VALUE. */
static Value simplify(Simplifier *simplifier, Value value)
{
    Function *fn = simplifier->fn;
    Opcode opcode = opcode_of(fn, value);
    Range range = range_of(&simplifier->facts, value);
    if (range.low == range.high)
        return integer_constant(fn, type_of(fn, value), range.low);
    if (extends_integer(opcode))
        return simplify_extension(simplifier, value);
    return opcode >= OP_ADD && opcode <= OP_UMAX ? simplify_binary(simplifier, value) : NO_VALUE;
}

/* Returns whether any operand is bound to one value here, and has been replaced by it. */
static bool substitute_constants(Simplifier *simplifier, Value user)
{
    Function *fn = simplifier->fn;
    bool changed = false;
    for (uint32_t index = 0; index < operand_count(fn, user); index++) {
        Value input = operand(fn, user, index);
        if (!is_word(type_of(fn, input)) || !is_constrained(&simplifier->facts, input))
            continue;
        Range range = range_of(&simplifier->facts, input);
        if (range.low == range.high && !is_constant(fn, input)) {
            set_operand(fn, user, index, integer_constant(fn, type_of(fn, input), range.low));
            changed = true;
        }
    }
    return changed;
}

static void visit_instruction(Simplifier *simplifier, Value value)
{
    Function *fn = simplifier->fn;
    if (opcode_of(fn, value) == OP_PHI)
        return;
    if (substitute_constants(simplifier, value)) {
        simplifier->changed = true;
        if (fold_and_prune(fn, value, &simplifier->changed) != value)
            return;
    }
    if (!is_word(type_of(fn, value)) || !opcode_has(opcode_of(fn, value), OPCODE_PURE))
        return;
    learn_result(&simplifier->facts, value);
    Value replacement = simplify(simplifier, value);
    if (!replacement)
        return;
    if (!is_constant(fn, replacement) && !is_constrained(&simplifier->facts, replacement))
        assume_range(&simplifier->facts, replacement, range_of(&simplifier->facts, value));
    replace_and_prune(fn, value, replacement);
    simplifier->changed = true;
}

static bool simplify_with_ranges(Function *fn, PassId pass)
{
    Simplifier simplifier = {fn, pass, .facts = begin_facts(fn)};
    for_each (item, &simplifier.facts.tree->preorder) {
        Block *block = *item;
        if (delete_if_cut_off(fn, simplifier.facts.tree, block))
            continue;
        gather_facts(&simplifier.facts, block);
        for_each_instruction (value, fn, block)
            visit_instruction(&simplifier, value);
        int taken = block->successors.count > 1 ? decide_successor(&simplifier.facts, block) : -1;
        if (taken >= 0) {
            keep_only_successor(fn, block, taken);
            simplifier.changed = true;
        }
        pass_on_facts(&simplifier.facts, block);
    }
    return simplifier.changed;
}

bool run_ranges(Function *fn)
{
    return simplify_with_ranges(fn, PASS_RANGES);
}

bool run_extensions(Function *fn)
{
    return simplify_with_ranges(fn, PASS_EXTENSIONS);
}

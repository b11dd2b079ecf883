/* Learning facts from instructions and edges, and answering from them. They are kept on a stack, so
 * that leaving a subtree restores what held before it. */
#include "middle/analysis/facts.h"

#include "middle/ir/edit.h"

enum { MAX_CONDITION_DEPTH = 4 };

/* How two values can stand to each other, as signed and as unsigned numbers. */
enum {
    EQUAL = 1 << 0,
    LESS_BELOW = 1 << 1,
    LESS_ABOVE = 1 << 2,
    GREATER_BELOW = 1 << 3,
    GREATER_ABOVE = 1 << 4,
    ALL_ORDERS = (1 << 5) - 1,
};

static unsigned orders_allowed_by(Opcode comparison)
{
    switch (comparison) {
    case OP_EQ: return EQUAL;
    case OP_SLT: return LESS_BELOW | LESS_ABOVE;
    case OP_SGT: return GREATER_BELOW | GREATER_ABOVE;
    case OP_ULT: return LESS_BELOW | GREATER_BELOW;
    case OP_UGT: return LESS_ABOVE | GREATER_ABOVE;
    default: return ALL_ORDERS & ~orders_allowed_by(inverse_comparison(comparison));
    }
}

/* The key of two values. Turns the comparison to suit it. */
static uint64_t pair_key(Opcode *comparison, Value left, Value right)
{
    if (left > right)
        *comparison = commuted_opcode(*comparison);
    return (uint64_t)MIN(left, right) << 32 | MAX(left, right);
}

void assume_range(Facts *facts, Value value, Range range)
{
    vector_extend(scratch_of(facts->fn), &facts->latest, value + 1);
    vector_push(scratch_of(facts->fn), &facts->stack,
                (Fact){value, facts->latest.items[value], .range = range});
    facts->latest.items[value] = facts->stack.count - 1;
}

void forget_facts(Facts *facts, uint32_t mark)
{
    while (facts->stack.count > mark) {
        const Fact *fact = &vector_pop(&facts->stack);
        if (fact->value)
            facts->latest.items[fact->value] = fact->hidden;
        else
            map_place(scratch_of(facts->fn), &facts->excluded_orders, fact->pair)->number =
                fact->hidden;
    }
}

static uint32_t latest_fact(const Facts *facts, Value value)
{
    return value < facts->latest.count ? facts->latest.items[value] : 0;
}

Range recorded_range(const Facts *facts, Value value)
{
    const Instruction *instruction = instruction_of(facts->fn, value);
    if (instruction->opcode == OP_CONSTANT)
        return single_range(instruction->type, instruction->payload.bits.low);
    uint32_t place = latest_fact(facts, value);
    return place ? facts->stack.items[place].range : full_range(instruction->type);
}

/* Whether `value` follows from its first operand alone, in a way that can be undone. */
static bool is_reversible(const Function *fn, Value value)
{
    return extends_integer(opcode_of(fn, value)) || is_by_constant(fn, value, OP_ADD);
}

static Range range_from_operands(const Facts *facts, Value value)
{
    const Function *fn = facts->fn;
    return range_of_result(fn, value, recorded_range(facts, operand(fn, value, 0)),
                           recorded_range(facts, operand(fn, value, operand_count(fn, value) - 1)));
}

/* A branch may have taught more about the operand since the value was computed. */
Range range_of(const Facts *facts, Value value)
{
    const Function *fn = facts->fn;
    Range range = recorded_range(facts, value);
    if (is_reversible(fn, value) &&
        latest_fact(facts, operand(fn, value, 0)) > latest_fact(facts, value))
        range = intersect_ranges(type_of(fn, value), range, range_from_operands(facts, value));
    return range;
}

Truth decide_comparison(const Facts *facts, Opcode comparison, Value left, Value right)
{
    const Function *fn = facts->fn;
    if (is_word(type_of(fn, left))) {
        Truth truth = compare_ranges(comparison, range_of(facts, left), range_of(facts, right));
        if (truth != TRUTH_UNKNOWN)
            return truth;
    }
    uint64_t key = pair_key(&comparison, left, right);
    unsigned possible = ALL_ORDERS & ~map_get(&facts->excluded_orders, key).number;
    if (!(possible & orders_allowed_by(comparison)))
        return TRUTH_FALSE;
    return possible & ~orders_allowed_by(comparison) ? TRUTH_UNKNOWN : TRUTH_TRUE;
}

/* A difference that cannot wrap has the sign that the order of its operands gives it. */
static Range range_of_difference(const Facts *facts, Value value, Range range)
{
    const Function *fn = facts->fn;
    Type type = type_of(fn, value);
    Value left = operand(fn, value, 0), right = operand(fn, value, 1);
    if (range.signed_low >= 0 || !has_flag(fn, value, FLAG_NO_SIGNED_WRAP) ||
        decide_comparison(facts, OP_SGE, left, right) != TRUTH_TRUE)
        return range;
    return constrain_range(type, OP_SGE, range, single_range(type, 0));
}

static Range range_of_select(const Facts *facts, Value select)
{
    const Function *fn = facts->fn;
    Range condition = recorded_range(facts, operand(fn, select, 0));
    Range if_true = range_of(facts, operand(fn, select, 1));
    Range if_false = range_of(facts, operand(fn, select, 2));
    return unite_ranges(condition.high ? if_true : if_false, condition.low ? if_true : if_false);
}

void learn_result(Facts *facts, Value value)
{
    const Function *fn = facts->fn;
    const Instruction *instruction = instruction_of(fn, value);
    if (!is_word(instruction->type) || !opcode_has(instruction->opcode, OPCODE_PURE))
        return;
    Value first = operand(fn, value, 0);
    if (is_integer_comparison(instruction->opcode)) {
        Truth truth = decide_comparison(facts, instruction->opcode, first, operand(fn, value, 1));
        if (truth != TRUTH_UNKNOWN)
            assume_range(facts, value, single_range(TYPE_I1, truth));
    } else if (instruction->opcode == OP_SELECT) {
        assume_range(facts, value, range_of_select(facts, value));
    } else if (is_word(type_of(fn, first))) {
        Value last = operand(fn, value, instruction->operand_count - 1);
        Range range = range_of_result(fn, value, range_of(facts, first), range_of(facts, last));
        if (instruction->opcode == OP_SUB)
            range = range_of_difference(facts, value, range);
        assume_range(facts, value, range);
    }
}

int decide_successor(const Facts *facts, const Block *block)
{
    Function *fn = facts->fn;
    Opcode opcode = opcode_of(fn, block->last);
    if (!is_branch_or_switch(opcode))
        return opcode == OP_JUMP ? 0 : -1;
    Value input = operand(fn, block->last, 0);
    if (!is_word(type_of(fn, input)))
        return -1;
    Range range = range_of(facts, input);
    if (range.low == range.high)
        return taken_successor(fn, block->last,
                               integer_constant(fn, type_of(fn, input), range.low));
    if (opcode == OP_SWITCH || !is_integer_comparison(opcode_of(fn, input)))
        return -1;
    Truth truth = decide_comparison(facts, opcode_of(fn, input), operand(fn, input, 0),
                                    operand(fn, input, 1));
    return truth == TRUTH_UNKNOWN ? -1 : truth == TRUTH_FALSE;
}

/* Learning from edges. */

/* Bounds `value`, and through it the operand that it is an extension or an offset of. */
static void narrow_range(Facts *facts, Value value, Range range)
{
    const Function *fn = facts->fn;
    if (is_constant(fn, value))
        return;
    if (is_reversible(fn, value)) {
        Value source = operand(fn, value, 0);
        Type type = type_of(fn, source);
        Int128 added = opcode_of(fn, value) == OP_ADD ? signed_value(fn, operand(fn, value, 1)) : 0;
        Range implied = signed_range(type, range.signed_low - added, range.signed_high - added);
        if (opcode_of(fn, value) == OP_ZEXT)
            implied = unsigned_range(type, range.low, range.high);
        assume_range(facts, source, intersect_ranges(type, recorded_range(facts, source), implied));
    }
    assume_range(facts, value, range);
}

static void assume_comparison(Facts *facts, Opcode comparison, Value left, Value right)
{
    const Function *fn = facts->fn;
    Type type = type_of(fn, left);
    if (is_word(type)) {
        Range a = range_of(facts, left), b = range_of(facts, right);
        narrow_range(facts, left, constrain_range(type, comparison, a, b));
        if (!is_constant(fn, right))
            narrow_range(facts, right, constrain_range(type, commuted_opcode(comparison), b, a));
        else if (comparison != OP_NE)
            return;
    }
    uint64_t key = pair_key(&comparison, left, right);
    MapValue *excluded = map_place(scratch_of(fn), &facts->excluded_orders, key);
    vector_push(scratch_of(fn), &facts->stack, (Fact){NO_VALUE, excluded->number, .pair = key});
    excluded->number |= ALL_ORDERS & ~orders_allowed_by(comparison);
}

static void assume_condition(Facts *facts, Value condition, bool holds, int depth)
{
    const Function *fn = facts->fn;
    Opcode opcode = opcode_of(fn, condition);
    assume_range(facts, condition, single_range(TYPE_I1, holds));
    if (is_integer_comparison(opcode)) {
        assume_comparison(facts, holds ? opcode : inverse_comparison(opcode),
                          operand(fn, condition, 0), operand(fn, condition, 1));
    } else if (opcode == (holds ? OP_AND : OP_OR) && depth < MAX_CONDITION_DEPTH) {
        for_each_operand (part, fn, condition)
            assume_condition(facts, part, holds, depth + 1);
    }
}

void assume_edge(Facts *facts, const Block *from, uint32_t index)
{
    const Function *fn = facts->fn;
    Opcode opcode = opcode_of(fn, from->last);
    if (opcode == OP_BRANCH)
        assume_condition(facts, operand(fn, from->last, 0), index == 0, 0);
    if (opcode != OP_SWITCH || index == 0 || !is_word(type_of(fn, operand(fn, from->last, 0))))
        return;
    Value input = operand(fn, from->last, 0);
    SwitchCase taken = payload_of(fn, from->last)->cases[index - 1];
    narrow_range(facts, input, signed_range(type_of(fn, input), taken.low, taken.high));
}

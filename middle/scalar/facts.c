/* Facts are kept on a stack, so that leaving a subtree restores what held before it. Loops are not
 * iterated: a phi in a header is bounded by a guess that one round of the loop confirms. */
#include "middle/scalar/facts.h"

#include "middle/ir/edit.h"

enum { MAX_CONDITION_DEPTH = 4, MAX_INDUCTION_STEPS = 24 };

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

Facts begin_facts(Function *fn)
{
    Facts facts = {.fn = fn, .tree = dominators_of(fn)};
    facts.is_left = arena_array(scratch_of(fn), bool, fn->blocks.count);
    facts.is_header = find_headers(fn);
    vector_extend(scratch_of(fn), &facts.stack, 1);
    vector_extend(scratch_of(fn), &facts.latest, fn->value_count);
    return facts;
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

static Range recorded_range(const Facts *facts, Value value)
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
    if (range.signed_low >= 0 || !has_flag(fn, value, FLAG_NO_SIGNED_WRAP) ||
        decide_comparison(facts, OP_SGE, operand(fn, value, 0), operand(fn, value, 1)) !=
            TRUTH_TRUE)
        return range;
    return constrain_range(type, OP_SGE, range, single_range(type, 0));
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
        Range condition = recorded_range(facts, first);
        assume_range(facts, value,
                     unite_ranges(range_of(facts, operand(fn, value, condition.high ? 1 : 2)),
                                  range_of(facts, operand(fn, value, condition.low ? 1 : 2))));
    } else if (is_word(type_of(fn, first))) {
        Value last = operand(fn, value, instruction->operand_count - 1);
        Range range = range_of_result(fn, value, range_of(facts, first), range_of(facts, last));
        assume_range(facts, value,
                     instruction->opcode == OP_SUB ? range_of_difference(facts, value, range)
                                                   : range);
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

/* Bounds `value`, and through it the operand that it is an extension or a shift of. */
static void narrow_range(Facts *facts, Value value, Range range)
{
    const Function *fn = facts->fn;
    if (is_constant(fn, value))
        return;
    if (is_reversible(fn, value)) {
        Value source = operand(fn, value, 0);
        Type type = type_of(fn, source);
        Int128 added = opcode_of(fn, value) == OP_ADD ? signed_value(fn, operand(fn, value, 1)) : 0;
        Range implied =
            opcode_of(fn, value) == OP_ZEXT
                ? unsigned_range(type, range.low, range.high)
                : signed_range(type, range.signed_low - added, range.signed_high - added);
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

/* Phis. */

/* A guess at a header's phi, under which the values of the loop are bounded. */
typedef struct Induction {
    const Facts *facts;
    Value phi;
    Range guess;
    int budget;
} Induction;

static Range range_in_loop(Induction *induction, Value value);

/* The union of the operands from `index` on. */
static Range range_of_choice(Induction *induction, Value choice, uint32_t index)
{
    const Function *fn = induction->facts->fn;
    Range range = range_in_loop(induction, operand(fn, choice, index));
    while (++index < operand_count(fn, choice))
        range = unite_ranges(range, range_in_loop(induction, operand(fn, choice, index)));
    return range;
}

static Range range_in_loop(Induction *induction, Value value)
{
    const Function *fn = induction->facts->fn;
    const Instruction *instruction = instruction_of(fn, value);
    if (value == induction->phi)
        return induction->guess;
    if (!instruction->block || induction->facts->is_left[instruction->block->index])
        return recorded_range(induction->facts, value);
    int count = instruction->operand_count;
    induction->budget -= count;
    if (induction->budget < 0 || !count)
        return full_range(instruction->type);
    if (instruction->opcode == OP_PHI || instruction->opcode == OP_SELECT)
        return range_of_choice(induction, value, instruction->opcode == OP_SELECT);
    if (!opcode_has(instruction->opcode, OPCODE_PURE) ||
        !is_word(type_of(fn, operand(fn, value, 0))))
        return full_range(instruction->type);
    Range first = range_in_loop(induction, operand(fn, value, 0));
    Range second = count > 1 ? range_in_loop(induction, operand(fn, value, 1)) : first;
    return range_of_result(fn, value, first, second);
}

/* What one back edge brings, given the test that it may have passed. */
static Range range_on_back_edge(Induction *induction, uint32_t index)
{
    const Function *fn = induction->facts->fn;
    Value input = operand(fn, induction->phi, index);
    Edge edge = block_of(fn, induction->phi)->predecessors.items[index];
    Range range = range_in_loop(induction, input);
    Value test =
        opcode_of(fn, edge.block->last) == OP_BRANCH ? operand(fn, edge.block->last, 0) : NO_VALUE;
    Opcode comparison = opcode_of(fn, test);
    if (!is_integer_comparison(comparison) || operand(fn, test, 0) != input)
        return range;
    return constrain_range(type_of(fn, input),
                           edge.index ? inverse_comparison(comparison) : comparison, range,
                           range_in_loop(induction, operand(fn, test, 1)));
}

/* What all edges bring, if the phi lay in `guess` in the round before. */
static Range next_round(const Facts *facts, Value phi, Range guess)
{
    const Block *block = block_of(facts->fn, phi);
    Induction induction = {facts, phi, guess, MAX_INDUCTION_STEPS};
    Range range = *facts->arriving.items[phi];
    for (uint32_t index = 0; index < block->predecessors.count; index++)
        if (!facts->is_left[predecessor(block, index)->index])
            range = unite_ranges(range, range_on_back_edge(&induction, index));
    return range;
}

/* A guess holds if the next round stays within it. Nothing guessed always holds. */
static Range range_of_phi(const Facts *facts, Value phi)
{
    Type type = type_of(facts->fn, phi);
    Range full = full_range(type);
    if (phi >= facts->arriving.count || !facts->arriving.items[phi])
        return full;
    Range start = *facts->arriving.items[phi];
    if (!facts->is_header[block_of(facts->fn, phi)->index])
        return start;
    Range rising = signed_range(type, MIN(start.signed_low, 0), full.signed_high);
    Range range = next_round(facts, phi, rising);
    if (range.signed_low >= rising.signed_low)
        return range;
    range = next_round(facts, phi, signed_range(type, full.signed_low, start.signed_high));
    return range.signed_high <= start.signed_high ? range : next_round(facts, phi, full);
}

void gather_facts(Facts *facts, Block *block)
{
    const Function *fn = facts->fn;
    const DominatorNode *node = dominator_node(facts->tree, block);
    while (facts->scopes.count && vector_last(&facts->scopes).subtree_end <= node->enter)
        forget_facts(facts, vector_pop(&facts->scopes).first_fact);
    vector_push(scratch_of(fn), &facts->scopes, (FactScope){node->exit, mark_facts(facts)});

    /* A loop's header inherits from the one edge that enters the loop. */
    const Edge *entry = NULL;
    uint32_t entry_count = 0;
    for_each (edge, &block->predecessors) {
        if (!dominates(facts->tree, block, edge->block)) {
            entry = edge;
            entry_count++;
        }
    }
    if (entry_count == 1)
        assume_edge(facts, entry->block, entry->index);
    for_each_phi (phi, fn, block)
        if (is_word(type_of(fn, phi)))
            assume_range(facts, phi, range_of_phi(facts, phi));
}

static void add_arrival(Facts *facts, Value phi, Range range)
{
    Arena *scratch = scratch_of(facts->fn);
    vector_extend(scratch, &facts->arriving, facts->fn->value_count);
    Range **arriving = &facts->arriving.items[phi];
    if (*arriving)
        **arriving = unite_ranges(**arriving, range);
    else
        *arriving = arena_copy(scratch, &range, sizeof range);
}

void pass_on_facts(Facts *facts, Block *block)
{
    const Function *fn = facts->fn;
    facts->is_left[block->index] = true;
    for (uint32_t index = 0; index < block->successors.count; index++) {
        Edge edge = block->successors.items[index];
        if (opcode_of(fn, edge.block->first) != OP_PHI || facts->is_left[edge.block->index])
            continue;
        uint32_t mark = mark_facts(facts);
        assume_edge(facts, block, index);
        for_each_phi (phi, fn, edge.block)
            if (is_word(type_of(fn, phi)))
                add_arrival(facts, phi, range_of(facts, operand(fn, phi, edge.index)));
        forget_facts(facts, mark);
    }
}

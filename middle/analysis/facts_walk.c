/* Carrying facts from block to block, and bounding phis. Loops are not iterated: a phi in a header
 * is bounded by a guess that one round of the loop confirms. */
#include "middle/analysis/facts.h"

enum { MAX_INDUCTION_STEPS = 24 };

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

Facts begin_facts(Function *fn)
{
    Facts facts = {.fn = fn, .tree = dominators_of(fn)};
    facts.is_left = arena_array(scratch_of(fn), bool, fn->blocks.count);
    facts.is_header = find_headers(fn);
    vector_extend(scratch_of(fn), &facts.stack, 1);
    vector_extend(scratch_of(fn), &facts.latest, fn->value_count);
    return facts;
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

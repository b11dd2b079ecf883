/* Static branch prediction after Ball and Larus, "Branch Prediction for Free", and block
 * frequencies after Wu and Larus, "Static Branch Frequency and Program Profile Analysis": each
 * loop, innermost first, is solved for the chance of another iteration. */
#include "middle/analysis/frequency.h"

#include "middle/analysis/loops.h"

/* What each observation multiplies an edge's weight by. */
static const float COLD_ODDS = 1.0f / 2000;
static const float UNLIKELY_ODDS = 1.0f / 50;
static const float LOOP_EXIT_ODDS = 1.0f / 15;
static const float LOOP_ENTRY_ODDS = 2.5f;
static const float CALL_ODDS = 0.5f;
static const float EQUAL_POINTER_ODDS = 0.4f;
static const float EQUAL_ODDS = 0.55f;
static const float NEGATIVE_ODDS = 0.3f;
static const float NAN_ODDS = 1.0f / 100;

static const float MOST_ITERATIONS = 1024;
static const float LEAST_FREQUENCY = 1e-12f, MOST_FREQUENCY = 1e15f;

typedef struct BlockFacts {
    bool has_call;
    float iterations;     /* of the loop that it heads, for each entry; otherwise 1 */
    float *probabilities; /* by successor */
    uint32_t position;    /* in the loops' order */
} BlockFacts;

typedef struct Estimator {
    Function *fn;
    const Loops *loops;
    BlockEstimate *estimates;
    BlockFacts *facts;
} Estimator;

static void inspect_block(Estimator *estimator, const Block *block)
{
    const Function *fn = estimator->fn;
    Opcode ending = opcode_of(fn, block->last);
    bool is_cold = ending != OP_RETURN;
    for_each (edge, &block->successors)
        is_cold &= estimator->estimates[edge->block->index].is_cold;
    for_each_instruction (value, fn, block) {
        if (opcode_of(fn, value) != OP_CALL)
            continue;
        const Symbol *callee = direct_callee(fn, value);
        estimator->facts[block->index].has_call = true;
        is_cold |= callee && (callee->flags & SYMBOL_COLD);
    }
    estimator->estimates[block->index].is_cold = is_cold;
}

/* The odds that `condition` holds. */
static float condition_odds(const Function *fn, Value condition)
{
    Opcode opcode = opcode_of(fn, condition);
    if (!is_comparison(opcode))
        return 1;
    Value right = operand(fn, condition, 1);
    float equal = type_of(fn, right) == TYPE_POINTER ? EQUAL_POINTER_ODDS : EQUAL_ODDS;
    bool tests_sign = is_integer_constant(fn, right) && signed_value(fn, right) >= -1 &&
                      signed_value(fn, right) <= 1;
    switch (opcode) {
    case OP_EQ:
    case OP_FEQ: return equal;
    case OP_NE:
    case OP_FNE: return 1 / equal;
    case OP_SLT:
    case OP_SLE: return tests_sign ? NEGATIVE_ODDS : 1;
    case OP_SGT:
    case OP_SGE: return tests_sign ? 1 / NEGATIVE_ODDS : 1;
    case OP_FUNORDERED: return NAN_ODDS;
    default: return 1;
    }
}

static bool leaves_loop(const Loops *loops, const Block *from, const Block *to)
{
    const Loop *loop = loop_of(loops, from);
    return loop && !loop_contains(loops, loop, to);
}

static bool enters_loop(const Loops *loops, const Block *from, const Block *to)
{
    if (to->successors.count == 1 && !is_loop_header(loops, to))
        to = successor(to, 0);
    return is_loop_header(loops, to) && !loop_contains(loops, loop_of(loops, to), from);
}

static float edge_weight(const Estimator *estimator, const Block *from, const Block *to)
{
    if (estimator->estimates[to->index].is_cold)
        return COLD_ODDS;
    if (leaves_loop(estimator->loops, from, to))
        return LOOP_EXIT_ODDS;
    if (from->successors.count > 2)
        return 1;
    if (opcode_of(estimator->fn, to->last) == OP_JUMP_TABLE && to->predecessors.count == 1)
        return to->successors.count;
    if (enters_loop(estimator->loops, from, to))
        return LOOP_ENTRY_ODDS;
    return estimator->facts[to->index].has_call && to->predecessors.count == 1 ? CALL_ODDS : 1;
}

/* Adjusts the weights of a two-way branch for its condition. */
static void weigh_condition(const Estimator *estimator, const Block *block, float *weights)
{
    const Function *fn = estimator->fn;
    if (has_flag(fn, block->last, FLAG_LIKELY | FLAG_UNLIKELY)) {
        bool rare = has_flag(fn, block->last, FLAG_LIKELY);
        weights[rare] = MIN(weights[rare], UNLIKELY_ODDS);
        weights[!rare] = 1;
    } else if (leaves_loop(estimator->loops, block, successor(block, 0)) ==
               leaves_loop(estimator->loops, block, successor(block, 1))) {
        weights[0] *= condition_odds(fn, operand(fn, block->last, 0));
    }
}

static void predict_edges(Estimator *estimator, const Block *block)
{
    uint32_t count = block->successors.count;
    if (!count)
        return;
    float *weights = arena_array(scratch_of(estimator->fn), float, count);
    for (uint32_t index = 0; index < count; index++)
        weights[index] = count == 1 ? 1 : edge_weight(estimator, block, successor(block, index));
    if (opcode_of(estimator->fn, block->last) == OP_BRANCH)
        weigh_condition(estimator, block, weights);
    float total = 0;
    for (uint32_t index = 0; index < count; index++)
        total += weights[index];
    for (uint32_t index = 0; index < count; index++)
        weights[index] /= total;
    estimator->facts[block->index].probabilities = weights;
    estimator->estimates[block->index].probability = weights[0];
}

typedef enum Heading { FORWARD, BACKWARD } Heading;

/* The flow into `block` along the edges of one heading. */
static float inflow(const Estimator *estimator, const Block *block, Heading wanted)
{
    float total = 0;
    for_each (edge, &block->predecessors) {
        const BlockFacts *source = &estimator->facts[edge->block->index];
        bool goes_back = source->position >= estimator->facts[block->index].position;
        if (source->probabilities && (goes_back ? BACKWARD : FORWARD) == wanted)
            total += estimator->estimates[edge->block->index].frequency *
                     source->probabilities[edge->index];
    }
    return total;
}

/* Spreads one run of the first block over the others. */
static void propagate(Estimator *estimator, const BlockList *blocks)
{
    estimator->estimates[blocks->items[0]->index].frequency = 1;
    for (uint32_t position = 1; position < blocks->count; position++) {
        const Block *block = blocks->items[position];
        float frequency =
            inflow(estimator, block, FORWARD) * estimator->facts[block->index].iterations;
        estimator->estimates[block->index].frequency =
            MAX(MIN(frequency, MOST_FREQUENCY), LEAST_FREQUENCY);
    }
}

static void solve_loop(Estimator *estimator, const Loop *loop)
{
    propagate(estimator, &loop->blocks);
    float leaving = 1 - inflow(estimator, loop->header, BACKWARD);
    estimator->facts[loop->header->index].iterations = 1 / MAX(leaving, 1 / MOST_ITERATIONS);
}

const BlockEstimate *estimates_of(Function *fn)
{
    if (fn->analyses.estimates)
        return fn->analyses.estimates;
    Estimator estimator = {
        .fn = fn,
        .loops = loops_of(fn),
        .estimates = arena_array(&fn->analysis_arena, BlockEstimate, fn->blocks.count),
        .facts = arena_array(scratch_of(fn), BlockFacts, fn->blocks.count),
    };
    const BlockList *order = &estimator.loops->order;
    for (uint32_t position = order->count; position-- > 0;) {
        const Block *block = order->items[position];
        estimator.facts[block->index] = (BlockFacts){.iterations = 1, .position = position};
        inspect_block(&estimator, block);
    }
    for_each (block, order)
        predict_edges(&estimator, *block);
    for_each_reversed (loop, &estimator.loops->all)
        solve_loop(&estimator, *loop);
    propagate(&estimator, order);
    return fn->analyses.estimates = estimator.estimates;
}

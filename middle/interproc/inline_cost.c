/* What inlining a call would add: the callee's instructions, less those that the call's constant
 * arguments decide, and less the blocks that they rule out. */
#include "middle/interproc/inline.h"
#include "middle/scalar/fold/evaluate.h"

enum {
    CALL_COST = 3,           /* and one for each argument */
    KNOWN_CALLEE_BONUS = 20, /* for an indirect call that becomes direct */
    RECURSION_PENALTY = 30,  /* copying the top of a recursion saves one call among many */
};

typedef struct Simulation {
    Function *fn; /* the callee */
    Map known;    /* by value: a constant, or `opaque_*` for an address of the caller's */
    Value opaque_slot, opaque_symbol;
    Map is_live; /* by block index */
} Simulation;

static Value known_value(const Simulation *simulation, Value value)
{
    if (is_constant(simulation->fn, value))
        return value;
    return simulation->known.count ? map_get(&simulation->known, value).number : NO_VALUE;
}

static void learn(Simulation *simulation, Value value, Value known)
{
    if (known)
        map_place(scratch_of(simulation->fn), &simulation->known, value)->number = known;
}

static void learn_arguments(Simulation *simulation, const Function *caller, Value call)
{
    Function *fn = simulation->fn;
    for (uint32_t index = 0; index < fn->parameters.count; index++) {
        Value argument = operand(caller, call, index + 1), parameter = fn->parameters.items[index];
        if (is_constant(caller, argument))
            learn(simulation, parameter,
                  constant_from_bits(fn, type_of(fn, parameter), constant_bits(caller, argument)));
        else if (opcode_of(caller, argument) == OP_SLOT ||
                 fn->signature->parameters[index].aggregate)
            learn(simulation, parameter, simulation->opaque_slot);
        else if (opcode_of(caller, argument) == OP_SYMBOL &&
                 payload_of(caller, argument)->symbol->body)
            learn(simulation, parameter, simulation->opaque_symbol);
    }
}

/* Whether the arguments make a constant of the instruction, which is then learned. */
static bool is_decided(Simulation *simulation, Value value)
{
    Function *fn = simulation->fn;
    uint32_t count = operand_count(fn, value);
    if (!simulation->known.count || !opcode_has(opcode_of(fn, value), OPCODE_PURE) || !count)
        return false;
    Value inputs[] = {known_value(simulation, operand(fn, value, 0)),
                      known_value(simulation, operand(fn, value, count - 1))};
    Value result = evaluate(fn, opcode_of(fn, value), type_of(fn, value), inputs);
    if (opcode_of(fn, value) == OP_GEP && inputs[0] == simulation->opaque_slot && inputs[1])
        result = simulation->opaque_slot;
    learn(simulation, value, result);
    return result || (opcode_of(fn, value) == OP_SELECT && inputs[0]);
}

static int call_cost(const Simulation *simulation, Value call)
{
    const Function *fn = simulation->fn;
    int cost = CALL_COST + operand_count(fn, call) - 1;
    if (direct_callee(fn, call) == fn->symbol)
        return cost + RECURSION_PENALTY;
    bool becomes_direct =
        known_value(simulation, operand(fn, call, 0)) == simulation->opaque_symbol;
    return becomes_direct ? cost - KNOWN_CALLEE_BONUS : cost;
}

static int instruction_cost(Simulation *simulation, Value value)
{
    const Function *fn = simulation->fn;
    if (is_decided(simulation, value))
        return 0;
    Value first =
        operand_count(fn, value) ? known_value(simulation, operand(fn, value, 0)) : NO_VALUE;
    switch (opcode_of(fn, value)) {
    case OP_PHI:
    case OP_JUMP:
    case OP_RETURN:
    case OP_UNREACHABLE:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_BITCAST:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return 0;
    case OP_GEP: return operand_count(fn, value) - 1;
    case OP_LOAD:
    case OP_STORE: return first != simulation->opaque_slot; /* the slot may be promoted */
    case OP_COPY:
    case OP_FILL: return CALL_COST;
    case OP_BRANCH:
    case OP_SWITCH: return first ? 0 : block_of(fn, value)->successors.count - 1;
    case OP_CALL: return call_cost(simulation, value);
    default: return 1;
    }
}

static void mark_live(Simulation *simulation, InlineEstimate *estimate, Block *block)
{
    Arena *scratch = scratch_of(simulation->fn);
    if (!map_place(scratch, &simulation->is_live, block->index)->number++)
        vector_push(scratch, &estimate->live_blocks, block);
}

static void follow_edges(Simulation *simulation, InlineEstimate *estimate, const Block *block)
{
    const Function *fn = simulation->fn;
    if (is_branch_or_switch(opcode_of(fn, block->last))) {
        Value known = known_value(simulation, operand(fn, block->last, 0));
        if (is_constant(fn, known)) {
            mark_live(simulation, estimate,
                      successor(block, taken_successor(fn, block->last, known)));
            return;
        }
    }
    for_each (edge, &block->successors)
        mark_live(simulation, estimate, edge->block);
}

InlineEstimate estimate_inlining(const Function *caller, Value call, Function *callee, int limit)
{
    Simulation simulation = {
        .fn = callee,
        .opaque_slot = undefined_value(callee, TYPE_POINTER),
        .opaque_symbol = symbol_address(callee, callee->symbol),
    };
    learn_arguments(&simulation, caller, call);
    InlineEstimate estimate = {.cost = -CALL_COST - (int)callee->parameters.count};
    mark_live(&simulation, &estimate, entry_block(callee));

    /* Breadth first, so a block comes after those that dominate it. */
    for (uint32_t index = 0; index < estimate.live_blocks.count; index++) {
        const Block *block = estimate.live_blocks.items[index];
        for_each_instruction (value, callee, block) {
            estimate.cost += instruction_cost(&simulation, value);
            if (estimate.cost > limit)
                return estimate;
        }
        follow_edges(&simulation, &estimate, block);
    }
    return estimate;
}

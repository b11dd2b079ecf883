/* Sparse conditional constant propagation (Wegman and Zadeck): assume that blocks never run and
 * that values never vary, until shown otherwise. Unlike folding, it sees through loops.
 *
 *     x = phi 1, y; branch x == 1, keep, change ... y = phi x, 2    =>    x and y are 1
 *
 * Any floating value counts as a constant here, so function pointers travel too. */
#include "middle/pass.h"
#include "middle/scalar/fold/evaluate.h"
#include "middle/scalar/fold/fold.h"

typedef struct Propagator {
    Function *fn;
    Value *states;        /* by instruction: NO_VALUE so far, then a constant, then itself */
    bool *is_reached;     /* by block index */
    uint32_t *first_edge; /* by block index: where its predecessors are in `is_taken` */
    bool *is_taken;
    ValueList changed_values;
    BlockList new_blocks;
} Propagator;

static Value state_of(const Propagator *propagator, Value value)
{
    return block_of(propagator->fn, value) ? propagator->states[value] : value;
}

/* Lets `value` also be `input`, which is a state. */
static void meet(Propagator *propagator, Value value, Value input)
{
    Value old = propagator->states[value];
    if (!input || old == input || old == value)
        return;
    propagator->states[value] = old || block_of(propagator->fn, input) ? value : input;
    vector_push(scratch_of(propagator->fn), &propagator->changed_values, value);
}

static bool *edge_mark(const Propagator *propagator, const Block *target, uint32_t index)
{
    return &propagator->is_taken[propagator->first_edge[target->index] + index];
}

static void take_edge(Propagator *propagator, Edge edge)
{
    Function *fn = propagator->fn;
    if (*edge_mark(propagator, edge.block, edge.index))
        return;
    *edge_mark(propagator, edge.block, edge.index) = true;
    for_each_phi (phi, fn, edge.block)
        meet(propagator, phi, state_of(propagator, operand(fn, phi, edge.index)));
    if (!propagator->is_reached[edge.block->index]) {
        propagator->is_reached[edge.block->index] = true;
        vector_push(scratch_of(fn), &propagator->new_blocks, edge.block);
    }
}

static void visit_terminator(Propagator *propagator, Value terminator)
{
    Function *fn = propagator->fn;
    Block *block = block_of(fn, terminator);
    if (is_branch_or_switch(opcode_of(fn, terminator))) {
        Value state = state_of(propagator, operand(fn, terminator, 0));
        if (is_constant(fn, state))
            take_edge(propagator, block->successors.items[taken_successor(fn, terminator, state)]);
        if (!state || is_constant(fn, state))
            return;
    }
    for_each (edge, &block->successors)
        take_edge(propagator, *edge);
}

static void visit_select(Propagator *propagator, Value select)
{
    Function *fn = propagator->fn;
    Value condition = state_of(propagator, operand(fn, select, 0));
    if (!condition)
        return;
    if (!is_zero(fn, condition))
        meet(propagator, select, state_of(propagator, operand(fn, select, 1)));
    if (is_zero(fn, condition) || !is_constant(fn, condition))
        meet(propagator, select, state_of(propagator, operand(fn, select, 2)));
}

static void visit(Propagator *propagator, Value value)
{
    Function *fn = propagator->fn;
    const Instruction *instruction = instruction_of(fn, value);
    uint32_t count = instruction->operand_count;
    if (opcode_has(instruction->opcode, OPCODE_TERMINATES)) {
        visit_terminator(propagator, value);
    } else if (instruction->opcode == OP_SELECT) {
        visit_select(propagator, value);
    } else if (!opcode_has(instruction->opcode, OPCODE_PURE) || count < 1 || count > 2) {
        meet(propagator, value, value);
    } else {
        Value inputs[] = {state_of(propagator, operand(fn, value, 0)),
                          state_of(propagator, operand(fn, value, count - 1))};
        if (!inputs[0] || !inputs[1])
            return;
        Value constant = evaluate(fn, instruction->opcode, instruction->type, inputs);
        meet(propagator, value, constant ? constant : value);
    }
}

static void visit_users(Propagator *propagator, Value value)
{
    Function *fn = propagator->fn;
    for_each_use (use, fn, value) {
        Value user = user_of(fn, use);
        const Block *block = block_of(fn, user);
        if (!propagator->is_reached[block->index] || propagator->states[user] == user)
            continue;
        if (opcode_of(fn, user) != OP_PHI)
            visit(propagator, user);
        else if (*edge_mark(propagator, block, operand_index(fn, use)))
            meet(propagator, user, propagator->states[value]);
    }
}

static void solve(Propagator *propagator)
{
    Function *fn = propagator->fn;
    propagator->is_reached[0] = true;
    vector_push(scratch_of(fn), &propagator->new_blocks, entry_block(fn));
    while (propagator->new_blocks.count) {
        Block *block = vector_pop(&propagator->new_blocks);
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) != OP_PHI)
                visit(propagator, value);
        while (propagator->changed_values.count)
            visit_users(propagator, vector_pop(&propagator->changed_values));
    }
}

static bool apply_states(const Propagator *propagator, uint32_t value_count)
{
    Function *fn = propagator->fn;
    bool changed = false;
    for (Value value = NO_VALUE + 1; value < value_count; value++) {
        if (propagator->states[value] && propagator->states[value] != value) {
            replace_instruction(fn, value, propagator->states[value]);
            changed = true;
        }
    }
    for_each_block (block, fn)
        changed |= fold_terminator(fn, block);
    return changed;
}

bool run_sccp(Function *fn)
{
    Arena *scratch = scratch_of(fn);
    uint32_t value_count = fn->value_count, edge_count = 0;
    Propagator propagator = {
        .fn = fn,
        .states = arena_array(scratch, Value, value_count),
        .is_reached = arena_array(scratch, bool, fn->blocks.count),
        .first_edge = arena_array(scratch, uint32_t, fn->blocks.count),
    };
    for_each_block (block, fn) {
        propagator.first_edge[block->index] = edge_count;
        edge_count += block->predecessors.count;
    }
    propagator.is_taken = arena_array(scratch, bool, edge_count);
    solve(&propagator);
    return apply_states(&propagator, value_count);
}

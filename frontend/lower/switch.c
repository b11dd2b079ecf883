/* `switch` and its labels. The middle end chooses between tables and comparisons. */
#include "frontend/lower/switch.h"

#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/jump.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/statement.h"

/* The IR's switches are at most 64 bits wide, so a wider one tests its cases in turn. */
static void dispatch_by_comparing(Lowering *lowering, const Statement *statement, Value input,
                                  const JumpTargets *targets)
{
    Function *fn = lowering->fn;
    for_each (label, &statement->cases) {
        Uint128 low = (*label)->low->integer, span = (*label)->high->integer - low;
        Value distance = emit(lowering, OP_SUB, input, constant_from_bits(fn, TYPE_I128, low));
        Value matches = emit(lowering, OP_ULE, distance, constant_from_bits(fn, TYPE_I128, span));
        Block *next = create_block(fn);
        branch_to(lowering, matches, targets->on_case[(*label)->index], next);
        start_block(lowering, next);
    }
    jump_to(lowering, targets->on_default);
}

/* Ends the current block with a switch, whose cases are signed ranges. */
static void dispatch(Lowering *lowering, const Statement *statement, Value input,
                     const JumpTargets *targets)
{
    unsigned bits = lane_bits(type_of(lowering->fn, input));
    int64_t largest = low_bits_mask(bits - 1);
    Vector(SwitchCase) cases = {0};
    BlockList blocks = {0};
    for_each (label, &statement->cases) {
        Block *block = targets->on_case[(*label)->index];
        SwitchCase range = {sign_extend((*label)->low->integer, bits),
                            sign_extend((*label)->high->integer, bits)};
        if (range.low > range.high) { /* an unsigned range across the sign bit */
            vector_push(lowering->arena, &cases, (SwitchCase){range.low, largest});
            vector_push(lowering->arena, &blocks, block);
            range.low = -largest - 1;
        }
        vector_push(lowering->arena, &cases, range);
        vector_push(lowering->arena, &blocks, block);
    }
    if (cases.count) {
        build_switch(&lowering->builder, input, targets->on_default, cases.count, cases.items,
                     blocks.items);
        lowering->builder.block = NULL;
    }
    jump_to(lowering, targets->on_default);
}

/* Gives each case a block, which adjacent ones share. */
static void create_case_blocks(Lowering *lowering, const Statement *statement, JumpTargets *targets)
{
    Block **blocks = targets->on_case =
        arena_array(lowering->arena, Block *, statement->cases.count);
    for_each (label, &statement->cases) {
        const Statement *last = *label;
        while (!blocks[last->index] && last->next && last->next->kind == STATEMENT_CASE)
            last = last->next;
        Block *block = block_in(lowering, &blocks[last->index]);
        for (const Statement *each = *label; each != last; each = each->next)
            blocks[each->index] = block;
    }
    block_in(lowering, &targets->on_default);
    if (!statement->default_case)
        targets->on_break = targets->on_default;
}

void lower_switch(Lowering *lowering, const Statement *statement)
{
    Value input = lower_scalar(lowering, statement->expression);
    JumpTargets targets = {0};
    create_case_blocks(lowering, statement, &targets);
    if (type_of(lowering->fn, input) == TYPE_I128)
        dispatch_by_comparing(lowering, statement, input, &targets);
    else
        dispatch(lowering, statement, input, &targets);
    set_jump_targets(lowering, statement, &targets);
    lower_statement(lowering, statement->body);
    start_if_needed(lowering, targets.on_break);
}

void lower_case(Lowering *lowering, const Statement *label)
{
    const JumpTargets *targets = jump_targets_of(lowering, label->target);
    note_sideways_entry(lowering, targets->nesting.scope);
    Block *block =
        label->kind == STATEMENT_CASE ? targets->on_case[label->index] : targets->on_default;
    if (block != lowering->builder.block)
        start_block(lowering, block);
}

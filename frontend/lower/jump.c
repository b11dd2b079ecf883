/* Labels, and the statements that jump. Each jump first ends the scopes that it leaves. */
#include "frontend/lower/jump.h"

#include "frontend/lower/block.h"
#include "frontend/lower/call.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/scope.h"

/* ---- break and continue ---- */

void set_jump_targets(Lowering *lowering, const Statement *statement, JumpTargets *targets)
{
    targets->nesting = current_nesting(lowering);
    map_place(lowering->arena, &lowering->targets, pointer_key(statement))->pointer = targets;
}

JumpTargets *jump_targets_of(const Lowering *lowering, const Statement *statement)
{
    return map_get(&lowering->targets, pointer_key(statement)).pointer;
}

/* Without optimization, a debugger can stop at a jump that the source spells. */
static void jump_as_written(Lowering *lowering, Block *target)
{
    Block *block = lowering->builder.block;
    jump_to(lowering, target);
    if (!lowering->options.is_optimizing)
        with_flags(lowering->fn, block->last, FLAG_STATEMENT);
}

void lower_break_or_continue(Lowering *lowering, const Statement *jump)
{
    JumpTargets *targets = jump_targets_of(lowering, jump->target);
    leave_scopes(lowering, targets->nesting);
    bool is_break = jump->kind == STATEMENT_BREAK;
    jump_as_written(lowering,
                    block_in(lowering, is_break ? &targets->on_break : &targets->on_continue));
}

/* ---- Labels ---- */

static Block *label_block(Lowering *lowering, const Label *label)
{
    return block_in(lowering, &lowering->labels[label->index].block);
}

void lower_label(Lowering *lowering, const Label *label)
{
    note_sideways_entry(lowering, NULL);
    lowering->labels[label->index].is_placed = true;
    lowering->has_met_label = true;
    start_block(lowering, label_block(lowering, label));
}

void lower_goto(Lowering *lowering, const Label *label)
{
    leave_scopes(lowering, nesting_at_label(lowering, label));
    jump_as_written(lowering, label_block(lowering, label));
}

Symbol *label_symbol(Lowering *lowering, const Label *label)
{
    Function *fn = lowering->fn;
    LoweredLabel *lowered = &lowering->labels[label->index];
    if (!lowered->symbol) {
        lowered->symbol = create_unique_symbol(fn->module, "label", SYMBOL_LABEL, LINKAGE_PRIVATE);
        vector_push(&fn->arena, &fn->labels, lowered->symbol);
    }
    return lowered->symbol;
}

/* All computed gotos meet in one block, so that their edges number jumps plus labels, not jumps
 * times labels. */
void lower_computed_goto(Lowering *lowering, const Statement *jump)
{
    RValue address = lower_value(lowering, jump->expression);
    RValue target = scalar_value(lowering->computed_target);
    Block *block = target.value ? block_of(lowering->fn, target.value) : create_block(lowering->fn);
    jump_with_value(lowering, block, &target, address);
    lowering->computed_target = target.value;
}

/* A label's address is that of a block of its own, which only the indirect jump leads to. */
static void add_landing(Lowering *lowering, Block *dispatcher, const LoweredLabel *label)
{
    Block *landing = create_block(lowering->fn);
    landing->label = label->symbol;
    add_edge(lowering->fn, dispatcher, landing);
    start_block(lowering, landing);
    if (label->is_placed)
        build_jump(&lowering->builder, label->block);
    else
        build_instruction(&lowering->builder, OP_TRAP, TYPE_VOID, 0, NULL);
    lowering->builder.block = NULL;
}

void finish_computed_gotos(Lowering *lowering)
{
    if (!lowering->computed_target)
        return;
    Function *fn = lowering->fn;
    Block *dispatcher = block_of(fn, lowering->computed_target);
    set_location(lowering, NO_LOCATION);
    start_block(lowering, dispatcher);
    if (fn->labels.count)
        build_instruction(&lowering->builder, OP_INDIRECT_JUMP, TYPE_VOID, 1,
                          &lowering->computed_target);
    else
        build_unreachable(&lowering->builder);
    lowering->builder.block = NULL;
    for_each (label, &lowering->definition->labels)
        if (lowering->labels[(*label)->index].symbol)
            add_landing(lowering, dispatcher, &lowering->labels[(*label)->index]);
}

/* ---- return ---- */

static void return_aggregate(Lowering *lowering, const Expression *expression)
{
    Value destination = lowering->fn->parameters.items[0];
    RValue value = expression->kind == EXPRESSION_CALL
                       ? lower_call(lowering, expression, destination)
                       : lower_value(lowering, expression);
    LValue result = lvalue_at(lowering, destination, expression->type);
    result.is_punned = true;
    result.access.alignment = lowering->fn->signature->parameters[0].aggregate->alignment;
    if (value.value != destination)
        store_plainly(lowering, result, value);
}

void lower_return(Lowering *lowering, const Statement *statement)
{
    const Signature *signature = lowering->fn->signature;
    const Expression *expression = statement->expression;
    Value result = NO_VALUE;
    if (expression && signature->returns_aggregate)
        return_aggregate(lowering, expression);
    else if (expression && signature->result_count)
        result = lower_scalar(lowering, expression);
    else if (expression)
        lower_effects(lowering, expression);
    else if (signature->result_count)
        result = undefined_value(lowering->fn, signature->results[0].type);
    run_cleanups(lowering, 0);
    set_location(lowering, statement->location);
    build_return(&lowering->builder, result);
    lowering->builder.block = NULL;
}

/* Statements. A loop tests at its top, as written; the middle end rotates it. */
#include "frontend/lower/statement.h"

#include "frontend/lower/assembly.h"
#include "frontend/lower/block.h"
#include "frontend/lower/call.h"
#include "frontend/lower/condition.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/primitive.h"
#include "frontend/lower/scope.h"

/* The block in `*place`, made on first use. */
static Block *block_in(Lowering *lowering, Block **place)
{
    if (!*place)
        *place = create_block(lowering->fn);
    return *place;
}

/* Goes on in `block`, if anything has asked for it. */
static void start_if_needed(Lowering *lowering, Block *block)
{
    if (block)
        start_block(lowering, block);
}

static void lower_list(Lowering *lowering, const Statement *first)
{
    for (const Statement *statement = first; statement; statement = statement->next)
        lower_statement(lowering, statement);
}

static void lower_block(Lowering *lowering, const Statement *block)
{
    OpenScope scope;
    begin_scope(lowering, &scope, block->scope);
    lower_list(lowering, block->body);
    set_location(lowering, block->end);
    end_scope(lowering);
}

RValue lower_statement_expression(Lowering *lowering, const Expression *expression)
{
    OpenScope scope;
    begin_scope(lowering, &scope, expression->block->scope);
    lower_list(lowering, expression->block->body);
    ensure_block(lowering);
    RValue result = expression->result ? lower_value(lowering, expression->result) : (RValue){0};
    if (ctype_is_record(expression->type)) /* it may lie in a variable that ends here */
        result = store_plainly(lowering, create_temporary(lowering, expression->type), result);
    end_scope(lowering);
    return result;
}

static void lower_if(Lowering *lowering, const Statement *statement)
{
    Block *join = NULL;
    for (; statement && statement->kind == STATEMENT_IF; statement = statement->otherwise) {
        Block *then = create_block(lowering->fn);
        Block *otherwise =
            statement->otherwise ? create_block(lowering->fn) : block_in(lowering, &join);
        set_location(lowering, statement->location);
        lower_branch(lowering, statement->expression, then, otherwise);
        start_block(lowering, then);
        lower_statement(lowering, statement->body);
        if (lowering->builder.block)
            jump_to(lowering, block_in(lowering, &join));
        if (statement->otherwise)
            start_block(lowering, otherwise);
    }
    if (statement)
        lower_statement(lowering, statement);
    start_if_needed(lowering, join);
}

static void lower_body(Lowering *lowering, const Statement *statement, JumpTargets *targets)
{
    targets->nesting = current_nesting(lowering);
    map_place(lowering->arena, &lowering->targets, pointer_key(statement))->pointer = targets;
    lower_statement(lowering, statement->body);
}

/* Lowers the body of `loop` up to where `continue` leads. Returns where `break` leads: `on_break`,
 * or if that is null, a new block if one is needed. */
static Block *lower_loop_body(Lowering *lowering, const Statement *loop, Block *on_break)
{
    JumpTargets targets = {.on_break = on_break};
    lower_body(lowering, loop, &targets);
    start_if_needed(lowering, targets.on_continue);
    return targets.on_break;
}

static bool is_literally(const Expression *condition, bool truth)
{
    return condition->kind == EXPRESSION_INTEGER && (condition->integer != 0) == truth;
}

/* For `while`, and for `for` after its first clause. */
static void lower_loop(Lowering *lowering, const Statement *loop, const Expression *step)
{
    Block *header = create_block(lowering->fn), *exit = NULL;
    start_block(lowering, header);
    if (loop->expression && !is_literally(loop->expression, true)) {
        Block *body = create_block(lowering->fn);
        lower_branch(lowering, loop->expression, body, block_in(lowering, &exit));
        start_block(lowering, body);
    }
    exit = lower_loop_body(lowering, loop, exit);
    set_location(lowering, loop->location);
    if (step) {
        ensure_block(lowering);
        lower_effects(lowering, step);
    }
    jump_to(lowering, header);
    start_if_needed(lowering, exit);
}

static void lower_for(Lowering *lowering, const Statement *loop)
{
    OpenScope scope;
    begin_scope(lowering, &scope, loop->scope);
    lower_list(lowering, loop->initial);
    lower_loop(lowering, loop, loop->step);
    end_scope(lowering);
}

static void lower_do(Lowering *lowering, const Statement *loop)
{
    Block *header = is_literally(loop->expression, false) ? NULL : create_block(lowering->fn);
    start_if_needed(lowering, header);
    Block *exit = lower_loop_body(lowering, loop, NULL);
    if (header) {
        ensure_block(lowering);
        set_location(lowering, loop->expression->location);
        lower_branch(lowering, loop->expression, header, block_in(lowering, &exit));
    }
    start_if_needed(lowering, exit);
}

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

static void lower_switch(Lowering *lowering, const Statement *statement)
{
    Value input = lower_scalar(lowering, statement->expression);
    JumpTargets targets = {0};
    create_case_blocks(lowering, statement, &targets);
    if (type_of(lowering->fn, input) == TYPE_I128)
        dispatch_by_comparing(lowering, statement, input, &targets);
    else
        dispatch(lowering, statement, input, &targets);
    lower_body(lowering, statement, &targets);
    start_if_needed(lowering, targets.on_break);
}

static JumpTargets *targets_of(const Lowering *lowering, const Statement *jump)
{
    return map_get(&lowering->targets, pointer_key(jump->target)).pointer;
}

static void lower_case(Lowering *lowering, const Statement *label)
{
    const JumpTargets *targets = targets_of(lowering, label);
    note_sideways_entry(lowering, targets->nesting.scope);
    Block *block =
        label->kind == STATEMENT_CASE ? targets->on_case[label->index] : targets->on_default;
    if (block != lowering->builder.block)
        start_block(lowering, block);
}

/* Without optimization, a debugger can stop at a jump that the source spells. */
static void jump_as_written(Lowering *lowering, Block *target)
{
    Block *block = lowering->builder.block;
    jump_to(lowering, target);
    if (!lowering->options.is_optimizing)
        with_flags(lowering->fn, block->last, FLAG_STATEMENT);
}

static void lower_break_or_continue(Lowering *lowering, const Statement *jump)
{
    JumpTargets *targets = targets_of(lowering, jump);
    leave_scopes(lowering, targets->nesting);
    bool is_break = jump->kind == STATEMENT_BREAK;
    jump_as_written(lowering,
                    block_in(lowering, is_break ? &targets->on_break : &targets->on_continue));
}

static Block *label_block(Lowering *lowering, const Label *label)
{
    return block_in(lowering, &lowering->labels[label->index].block);
}

static void lower_label(Lowering *lowering, const Label *label)
{
    note_sideways_entry(lowering, NULL);
    lowering->labels[label->index].is_placed = true;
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

static void lower_computed_goto(Lowering *lowering, const Statement *jump)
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

static void lower_return(Lowering *lowering, const Statement *statement)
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

/* A statement that starts by executing something. */
static void lower_action(Lowering *lowering, const Statement *statement)
{
    ensure_block(lowering);
    switch (statement->kind) {
    case STATEMENT_EXPRESSION: lower_effects(lowering, statement->expression); break;
    case STATEMENT_DECLARATION: lower_declaration(lowering, statement->declaration); break;
    case STATEMENT_IF: lower_if(lowering, statement); break;
    case STATEMENT_WHILE: lower_loop(lowering, statement, NULL); break;
    case STATEMENT_DO: lower_do(lowering, statement); break;
    case STATEMENT_FOR: lower_for(lowering, statement); break;
    case STATEMENT_SWITCH: lower_switch(lowering, statement); break;
    case STATEMENT_GOTO: lower_goto(lowering, statement->label); break;
    case STATEMENT_COMPUTED_GOTO: lower_computed_goto(lowering, statement); break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE: lower_break_or_continue(lowering, statement); break;
    case STATEMENT_RETURN: lower_return(lowering, statement); break;
    case STATEMENT_ASM: lower_assembly(lowering, statement); break;
    case STATEMENT_PRIMITIVE: lower_primitive(lowering, statement); break;
    default: internal_error("statement of kind %d cannot be lowered", statement->kind);
    }
}

void lower_statement(Lowering *lowering, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_EMPTY: break;
    case STATEMENT_BLOCK: lower_block(lowering, statement); break;
    case STATEMENT_CASE:
    case STATEMENT_DEFAULT: lower_case(lowering, statement); break;
    case STATEMENT_LABEL: lower_label(lowering, statement->label); break;
    default: set_location(lowering, statement->location); lower_action(lowering, statement);
    }
}

/* Blocks, `if` and loops. A loop tests at its top, as written; the middle end rotates it. */
#include "frontend/lower/statement.h"

#include "frontend/lower/assembly.h"
#include "frontend/lower/block.h"
#include "frontend/lower/condition.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/jump.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/primitive.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/switch.h"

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

/* Lowers the body of `loop` up to where `continue` leads. Returns where `break` leads: `on_break`,
 * or if that is null, a new block if one is needed. */
static Block *lower_loop_body(Lowering *lowering, const Statement *loop, Block *on_break)
{
    JumpTargets targets = {.on_break = on_break};
    set_jump_targets(lowering, loop, &targets);
    lower_statement(lowering, loop->body);
    start_if_needed(lowering, targets.on_continue);
    return targets.on_break;
}

/* For `while`, and for `for` after its first clause. */
static void lower_loop(Lowering *lowering, const Statement *loop, const Expression *step)
{
    Block *header = create_block(lowering->fn), *exit = NULL;
    start_block(lowering, header);
    if (loop->expression && !is_constant_with_truth(loop->expression, true)) {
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
    Block *header =
        is_constant_with_truth(loop->expression, false) ? NULL : create_block(lowering->fn);
    start_if_needed(lowering, header);
    Block *exit = lower_loop_body(lowering, loop, NULL);
    if (header) {
        ensure_block(lowering);
        set_location(lowering, loop->expression->location);
        lower_branch(lowering, loop->expression, header, block_in(lowering, &exit));
    }
    start_if_needed(lowering, exit);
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

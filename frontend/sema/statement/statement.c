/* Blocks, expression statements, `if`, loops and `return` (C17 6.8). */
#include "frontend/sema/statement/statement.h"

#include "frontend/parallel/directive.h"
#include "frontend/sema/declaration/attribute.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/statement/jump.h"
#include "frontend/sema/warning/warning.h"

Statement *new_statement(Sema *sema, StatementKind kind, Location location)
{
    Statement *statement = arena_reserve(&sema->temporary, sizeof *statement);
    *statement = (Statement){.kind = kind, .location = location, .end = location};
    return statement;
}

Statement *enter_statement(Sema *sema, StatementKind kind, Location location)
{
    FunctionState *function = &sema->function;
    Enclosing *enclosing = arena_reserve(&sema->temporary, sizeof *enclosing);
    *enclosing = function->enclosing ? *function->enclosing : (Enclosing){0};
    enclosing->statement = new_statement(sema, kind, location);
    enclosing->outer = function->enclosing;
    enclosing->barrier = function->barrier;
    enclosing->gives_value = false;
    function->enclosing = enclosing;
    open_scope(sema);
    return enclosing->statement;
}

Statement *enter_scoped_statement(Sema *sema, StatementKind kind, Location location)
{
    Statement *statement = enter_statement(sema, kind, location);
    statement->scope = arena_reserve(&sema->temporary, sizeof *statement->scope);
    *statement->scope = (Scope){.parent = sema->function.scope, .begin = location};
    sema->function.scope = statement->scope;
    return statement;
}

Statement *leave_statement(Sema *sema, Location end)
{
    FunctionState *function = &sema->function;
    Statement *statement = function->enclosing->statement;
    close_scope(sema);
    statement->end = end;
    if (statement->scope) {
        statement->scope->end = end;
        function->scope = statement->scope->parent ?: statement->scope;
    }
    close_barriers(sema, function->enclosing->barrier);
    function->enclosing = function->enclosing->outer;
    return statement;
}

void begin_body(Sema *sema)
{
    Enclosing *enclosing = sema->function.enclosing;
    enclosing->break_target = enclosing->statement;
    if (enclosing->statement->kind == STATEMENT_SWITCH)
        enclosing->innermost_switch = enclosing;
    else
        enclosing->continue_target = enclosing->statement;
}

void end_body(Sema *sema)
{
    Enclosing *enclosing = sema->function.enclosing;
    enclosing->break_target = enclosing->outer->break_target;
    enclosing->continue_target = enclosing->outer->continue_target;
}

Statement *evaluation_statement(Sema *sema, Expression *expression)
{
    Statement *statement = new_statement(sema, STATEMENT_EXPRESSION, expression->begin);
    statement->expression = expression;
    statement->end = expression->end;
    return statement;
}

Statement *check_expression_statement(Sema *sema, Expression *expression, Location end)
{
    bool may_be_used = sema->function.enclosing->gives_value;
    Statement *statement = evaluation_statement(
        sema, may_be_used ? value_of(sema, expression) : check_discarded(sema, expression));
    statement->end = end;
    return statement;
}

/* As in gcc, a wrong `return` is reported even without -Wreturn-type. */
static Warning return_warning(Sema *sema, Location location)
{
    return warning_is_enabled(sema->context, WARNING_RETURN_TYPE, location) ? WARNING_RETURN_TYPE
                                                                            : WARNING_OTHER;
}

static Expression *check_returned_value(Sema *sema, Expression *value, Location location)
{
    const FunctionDefinition *function = &sema->function.definition;
    const CType *type = function->type->base;
    if (type->kind != CTYPE_VOID) {
        value = check_conversion(sema, value, type, (Purpose){.kind = FOR_RETURN});
        warn_about_returned_value(sema, value);
        return value;
    }
    value = value_of(sema, value);
    if (ctype_has_values(value->type)) {
        highlight(sema->context, range_of(value));
        warning_at(sema->context, return_warning(sema, location), location,
                   "'%s' is a void function, so it should not return a value",
                   function->declaration->name->text);
    }
    return convert_to(sema, value, type);
}

Statement *check_return(Sema *sema, Expression *value, Location location)
{
    Statement *statement = new_statement(sema, STATEMENT_RETURN, location);
    const FunctionDefinition *function = &sema->function.definition;
    const CType *type = function->type->base;
    const char *name = function->declaration->name->text;
    if (function->declaration->attributes & ATTRIBUTE_NORETURN)
        warning_at(sema->context, WARNING_OTHER, location, "'%s' is declared never to return",
                   name);
    if (value)
        statement->expression = check_returned_value(sema, value, location);
    else if (ctype_has_values(type) && sema->options->standard != STANDARD_C89)
        warning_at(sema->context, return_warning(sema, location), location,
                   "'%s' should return a value of type %s", name, quoted_type(sema, type));
    return statement;
}

Statement *labelled_statement(Sema *sema, StatementList labels, Statement *statement)
{
    append_statements(&labels, single_statement(statement));
    enter_scoped_statement(sema, STATEMENT_BLOCK, labels.first->location);
    return finish_block(sema, labels, statement->end);
}

Statement *attributed_statement(Sema *sema, const Attribute *attributes, Statement *statement)
{
    AttributeSet set = {0};
    read_attributes(sema, attributes, &set);
    Label *label = sema->function.latest_label;
    if (set.flags & ATTRIBUTE_UNUSED && label)
        label->may_be_unused = true;
    return statement;
}

Statement *finish_block(Sema *sema, StatementList statements, Location closing_brace)
{
    Statement *block = leave_statement(sema, closing_brace);
    block->body = statements.first;
    warn_about_indentation(sema, block);
    return block;
}

Statement *finish_if(Sema *sema, Expression *condition, Statement *body, Statement *otherwise,
                     Location end)
{
    Statement *statement = leave_statement(sema, end);
    statement->expression = condition;
    statement->body = body;
    statement->otherwise = otherwise;
    warn_about_if(sema, statement);
    return statement;
}

Statement *finish_loop(Sema *sema, Expression *condition, Statement *body, Location end)
{
    Statement *loop = leave_statement(sema, end);
    loop->expression = condition;
    loop->body = body;
    return loop;
}

void set_for_clauses(Sema *sema, Statement *initial, Expression *step)
{
    Statement *loop = sema->function.enclosing->statement;
    loop->initial = initial;
    loop->step = step ? check_discarded(sema, step) : NULL;
    for_each (variable, &loop->scope->variables) {
        if ((*variable)->storage != STORAGE_AUTOMATIC && sema->options->standard < STANDARD_C23)
            error_at(sema->context, (*variable)->location,
                     "a 'for' loop cannot declare a static variable");
    }
    begin_body(sema);
}

Statement *begin_statement_expression(Sema *sema, Location location)
{
    if (!is_inside_function(sema) || sema->function.awaits_body)
        fatal_at(sema->context, location,
                 "a statement expression is allowed only inside a function");
    Statement *block = enter_scoped_statement(sema, STATEMENT_BLOCK, location);
    sema->function.enclosing->gives_value = true;
    add_statement_barrier(sema, "a statement expression", location);
    return block;
}

Expression *finish_statement_expression(Sema *sema, StatementList statements, SourceRange range)
{
    Statement *block = finish_block(sema, statements, range.last);
    Expression *expression =
        new_expression(sema, EXPRESSION_STATEMENT, basic_type(sema, CTYPE_VOID), range);
    expression->block = block;
    expression->has_side_effects = true;
    Statement **last = NULL;
    for (Statement **link = &block->body; *link; link = &(*link)->next) {
        if ((*link)->kind != STATEMENT_EMPTY)
            last = link;
    }
    if (last && (*last)->kind == STATEMENT_EXPRESSION &&
        (*last)->expression->type->kind != CTYPE_VOID) {
        expression->result = adopt(sema, expression, (*last)->expression);
        expression->type = expression->result->type;
        *last = NULL;
    }
    return expression;
}

Statement *begin_parallel_statement(Sema *sema, StatementKind kind, Location location)
{
    Statement *statement = enter_scoped_statement(sema, kind, location);
    add_statement_barrier(
        sema, kind == STATEMENT_DIRECTIVE ? "an OpenMP construct" : "a 'parallel for'", location);
    return statement;
}

Statement *begin_directive_statement(Sema *sema, const TokenList *tokens)
{
    Statement *statement =
        begin_parallel_statement(sema, STATEMENT_DIRECTIVE, tokens->items[0].location);
    begin_directive(sema, statement, tokens);
    return statement;
}

Statement *finish_directive_statement(Sema *sema, Statement *statement, Statement *body)
{
    Location end = body ? body->end : statement->location;
    statement->body = body;
    statement->end = end;
    if (statement->kind == STATEMENT_DIRECTIVE)
        finish_directive(sema, statement);
    else
        check_parallel_for(sema, statement);
    return leave_statement(sema, end);
}

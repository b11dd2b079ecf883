/* Warnings that follow the paths through a function, in one walk in the order of evaluation.
 *
 * A read is uninitialized if no assignment comes before it in the text, and none after it in a
 * loop (or below a label) that could bring control back. It is sometimes uninitialized if only
 * the branches of an `if` without `else` assign, and straight-line code leads from there to the
 * read. Anything less clear gets no warning. */

#include "frontend/parallel/primitive.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/warning/warning.h"
#include "frontend/tree/constant.h"

/* A moment of the walk. It advances wherever paths part or join. */
typedef uint32_t Time;

typedef struct VariableFlow {
    bool is_unset; /* declared without a value, and not assigned so far */
    Time declared_at;
    const Expression *suspect_read;
    Time read_at;
    bool is_below_label; /* that read */

    /* An `if` that held the first assignment, and when it ended. */
    const Statement *condition;
    Time condition_ended_at;
} VariableFlow;

/* A loop or switch that the walk is in. */
typedef struct OpenStatement {
    const Statement *statement;
    Time started_at;
    bool is_reachable, is_left, is_continued;
} OpenStatement;

typedef struct Flow {
    Sema *sema;
    bool is_reachable;
    Time now, last_label_at, innermost_loop_at;
    VariableFlow *variables; /* by Declaration.index */
    Vector(uint32_t) first_assigned;
    Vector(OpenStatement) open;
    Map open_positions; /* by statement: its place in `open`, from 1 */
} Flow;

static void walk_statement(Flow *flow, const Statement *statement);
static void walk_expression(Flow *flow, const Expression *expression);

/* ---- Variables ---- */

static VariableFlow *tracked(Flow *flow, const Expression *designator)
{
    if (designator->kind != EXPRESSION_NAME ||
        designator->declaration->storage != STORAGE_AUTOMATIC)
        return NULL;
    return &flow->variables[designator->declaration->index];
}

static void track_variable(Flow *flow, const Declaration *variable)
{
    const CType *type = variable->type;
    flow->variables[variable->index] = (VariableFlow){
        .is_unset = !variable->initializer && variable->name && !variable->is_implicit &&
                    !variable->assembly_name && ctype_is_scalar(type) &&
                    type->kind != CTYPE_COMPLEX && !(type->qualifiers & QUALIFIER_VOLATILE),
        .declared_at = flow->now,
    };
}

static void note_read(Flow *flow, const Expression *designator)
{
    VariableFlow *variable = tracked(flow, designator);
    if (!variable || !flow->is_reachable)
        return;
    if (variable->is_unset && !variable->suspect_read) {
        variable->suspect_read = designator;
        variable->read_at = flow->now;
        variable->is_below_label = flow->last_label_at > variable->declared_at;
    } else if (variable->condition && variable->condition_ended_at == flow->now) {
        Context *context = flow->sema->context;
        warning_at(context, WARNING_MAYBE_UNINITIALIZED, designator->location,
                   "'%s' may be used before it is given a value",
                   designator->declaration->name->text);
        highlight(context, range_of(variable->condition->expression));
        note_at(context, variable->condition->location, "it has none when this condition is false");
        variable->condition = NULL;
    }
}

/* Whether a loop that is still open began between the variable's declaration and its read. */
static bool can_loop_back(const Flow *flow, const VariableFlow *variable)
{
    for_each_reversed (open, &flow->open) {
        if (open->started_at <= variable->declared_at)
            break;
        if (open->statement->kind != STATEMENT_SWITCH && open->started_at <= variable->read_at)
            return true;
    }
    return variable->is_below_label;
}

static void note_assignment(Flow *flow, const Expression *designator)
{
    VariableFlow *variable = tracked(flow, designator);
    if (!variable)
        return;
    variable->condition = NULL;
    if (!variable->is_unset)
        return;
    variable->is_unset = false;
    if (variable->suspect_read && can_loop_back(flow, variable))
        variable->suspect_read = NULL;
    else if (!variable->suspect_read)
        vector_push(&flow->sema->temporary, &flow->first_assigned, designator->declaration->index);
}

/* ---- Expressions ---- */

/* Whether control can go on when `condition`, which may be NULL, is `wanted`. */
static bool can_be(const Expression *condition, bool wanted)
{
    bool truth = true;
    return (condition && !evaluate_condition(condition, &truth)) || truth == wanted;
}

/* Walks one of several alternatives, and returns whether its end can be reached. */
static bool walk_branch(Flow *flow, bool is_reachable, const Expression *expression,
                        const Statement *statement)
{
    flow->is_reachable = is_reachable;
    flow->now++;
    walk_expression(flow, expression);
    walk_statement(flow, statement);
    flow->now++;
    return flow->is_reachable;
}

static void walk_access(Flow *flow, const Expression *designator)
{
    walk_expression(flow, designator);
    while (designator->kind == EXPRESSION_MEMBER)
        designator = designator->operand;
    if (designator->kind == EXPRESSION_DEREFERENCE && flow->is_reachable)
        warn_about_subscript(flow->sema, designator);
}

static bool never_returns(const Expression *call)
{
    if (call->kind == EXPRESSION_BUILTIN)
        return call->builtin == BUILTIN_TRAP || call->builtin == BUILTIN_UNREACHABLE ||
               call->builtin == BUILTIN_LONGJMP;
    /* A pointer to a function may have the attribute too, or its typedef. */
    const Expression *callee = call->call.callee;
    const Declaration *typedef_name = callee->type->typedef_name;
    if (callee->kind == EXPRESSION_ADDRESS || callee->kind == EXPRESSION_LOAD)
        callee = callee->operand;
    return (callee->kind == EXPRESSION_NAME &&
            callee->declaration->attributes & ATTRIBUTE_NORETURN) ||
           (typedef_name && typedef_name->attributes & ATTRIBUTE_NORETURN);
}

static void walk_call(Flow *flow, const Expression *call)
{
    walk_expression(flow, call->call.callee);
    for (uint32_t i = 0; i < call->call.count; i++)
        walk_expression(flow, call->call.arguments[i]);
    if (never_returns(call))
        flow->is_reachable = false;
}

static void walk_initializer(Flow *flow, const Initializer *initializer)
{
    if (!initializer)
        return;
    for_each (item, &initializer->items)
        walk_expression(flow, item->value);
}

static void walk_choice(Flow *flow, const Expression *choice)
{
    bool is_conditional = choice->kind == EXPRESSION_CONDITIONAL;
    const Expression *condition = is_conditional ? choice->condition : choice->left;
    walk_expression(flow, condition);
    bool reaches_right = flow->is_reachable, reaches_other = flow->is_reachable;
    /* Only plain constants: evaluating every link of a chain of `&&` would take quadratic time. */
    if (condition->kind == EXPRESSION_INTEGER) {
        bool chooses_right = (condition->integer != 0) == (choice->kind == EXPRESSION_LOGICAL_AND);
        reaches_right &= chooses_right;
        reaches_other &= !chooses_right;
    }
    bool reaches_end = walk_branch(flow, reaches_other, is_conditional ? choice->left : NULL, NULL);
    reaches_end |= walk_branch(flow, reaches_right, choice->right, NULL);
    flow->is_reachable = reaches_end;
}

static void walk_expression(Flow *flow, const Expression *expression)
{
    if (!expression)
        return;
    switch (expression->kind) {
    case EXPRESSION_NAME:
    case EXPRESSION_STRING:
    case EXPRESSION_INTEGER:
    case EXPRESSION_REAL:
    case EXPRESSION_LABEL_ADDRESS:
    case EXPRESSION_ERROR: break;
    case EXPRESSION_COMPOUND_LITERAL:
        walk_initializer(flow, expression->declaration->initializer);
        break;
    case EXPRESSION_LOAD:
        walk_access(flow, expression->operand);
        note_read(flow, expression->operand);
        break;
    case EXPRESSION_CONVERT:
        if (expression->type->kind == CTYPE_VOID && !expression->has_side_effects)
            break; /* `(void)x` only silences warnings */
        /* fall through */
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_MEMBER:
    case EXPRESSION_SPLAT:
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
    case EXPRESSION_NOT:
    case EXPRESSION_VA_ARG: walk_expression(flow, expression->operand); break;
    case EXPRESSION_ADDRESS:
        walk_expression(flow, expression->operand);
        note_assignment(flow, expression->operand);
        break;
    case EXPRESSION_ELEMENT:
        walk_expression(flow, expression->operand);
        walk_expression(flow, expression->index);
        break;
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR:
    case EXPRESSION_CONDITIONAL: walk_choice(flow, expression); break;
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE:
        walk_expression(flow, expression->right);
        walk_access(flow, expression->left);
        if (expression->kind == EXPRESSION_UPDATE)
            note_read(flow, expression->left);
        else
            note_assignment(flow, expression->left);
        break;
    case EXPRESSION_CALL:
    case EXPRESSION_BUILTIN: walk_call(flow, expression); break;
    case EXPRESSION_STATEMENT:
        walk_statement(flow, expression->block);
        walk_expression(flow, expression->result);
        break;
    default:
        walk_expression(flow, expression->left);
        walk_expression(flow, expression->right);
        break;
    }
}

/* ---- Statements ---- */

/* `last` is an `if` without `else`, alone or at the end of a chain of `else if`. */
static void note_conditional_assignments(Flow *flow, const Statement *last, uint32_t first)
{
    for (uint32_t i = first; i < flow->first_assigned.count; i++) {
        VariableFlow *variable = &flow->variables[flow->first_assigned.items[i]];
        if (MAX(flow->innermost_loop_at, flow->last_label_at) <= variable->declared_at) {
            variable->condition = last;
            variable->condition_ended_at = flow->now;
        }
    }
}

static void walk_if(Flow *flow, const Statement *choice)
{
    walk_expression(flow, choice->expression);
    uint32_t first_assignment = flow->first_assigned.count;
    bool reaches_end = false, only_bodies_assign = true;
    for (;;) {
        bool before = flow->is_reachable;
        reaches_end |=
            walk_branch(flow, before && can_be(choice->expression, true), NULL, choice->body);
        flow->is_reachable = before && can_be(choice->expression, false);
        if (!choice->otherwise || choice->otherwise->kind != STATEMENT_IF)
            break;
        choice = choice->otherwise;
        only_bodies_assign &= !choice->expression->has_side_effects;
        walk_expression(flow, choice->expression);
    }
    bool can_skip_all = !choice->otherwise && flow->is_reachable;
    flow->is_reachable =
        walk_branch(flow, flow->is_reachable, NULL, choice->otherwise) || reaches_end;
    if (can_skip_all && only_bodies_assign)
        note_conditional_assignments(flow, choice, first_assignment);
}

static void walk_list(Flow *flow, const Statement *first)
{
    for (; first; first = first->next)
        walk_statement(flow, first);
}

static void open_statement(Flow *flow, const Statement *statement)
{
    OpenStatement open = {statement, ++flow->now, .is_reachable = flow->is_reachable};
    Arena *arena = &flow->sema->temporary;
    vector_push(arena, &flow->open, open);
    map_place(arena, &flow->open_positions, pointer_key(statement))->number = flow->open.count;
}

/* NULL for a loop that a parallel construct has replaced. */
static OpenStatement *find_open(Flow *flow, const Statement *target)
{
    uint64_t position = map_get(&flow->open_positions, pointer_key(target)).number;
    return position ? &flow->open.items[position - 1] : NULL;
}

static void walk_loop(Flow *flow, const Statement *loop)
{
    bool tests_first = loop->kind != STATEMENT_DO;
    Time outer_loop_at = flow->innermost_loop_at;
    walk_list(flow, loop->kind == STATEMENT_FOR ? loop->initial : NULL);
    open_statement(flow, loop);
    flow->innermost_loop_at = flow->now;
    walk_expression(flow, tests_first ? loop->expression : NULL);
    bool reaches_test = tests_first && flow->is_reachable;
    walk_branch(flow, flow->is_reachable && (!tests_first || can_be(loop->expression, true)), NULL,
                loop->body);
    flow->is_reachable |= vector_last(&flow->open).is_continued;
    walk_expression(flow, loop->kind == STATEMENT_FOR ? loop->step : NULL);
    walk_expression(flow, tests_first ? NULL : loop->expression);
    reaches_test |= flow->is_reachable;
    flow->is_reachable =
        vector_pop(&flow->open).is_left || (reaches_test && can_be(loop->expression, false));
    flow->innermost_loop_at = outer_loop_at;
    flow->now++;
}

static void walk_switch(Flow *flow, const Statement *choice)
{
    walk_expression(flow, choice->expression);
    open_statement(flow, choice);
    walk_branch(flow, false, NULL, choice->body);
    OpenStatement open = vector_pop(&flow->open);
    /* A switch on an enum is trusted to cover it; -Wswitch reports the ones that do not. */
    bool is_exhaustive = choice->default_case ||
                         without_implicit_conversions(choice->expression)->type->kind == CTYPE_ENUM;
    flow->is_reachable |= open.is_left || (open.is_reachable && !is_exhaustive);
}

static void walk_assembly(Flow *flow, const AsmStatement *assembly)
{
    for_each (input, &assembly->inputs)
        walk_expression(flow, input->expression);
    for_each (output, &assembly->outputs)
        note_assignment(flow, output->expression);
}

/* Other threads, or other runs of the body, may assign at any time. */
static void walk_parallel(Flow *flow, const Statement *statement)
{
    flow->last_label_at = ++flow->now;
    if (statement->kind == STATEMENT_PRIMITIVE) {
        for_each (argument, &statement->primitive->arguments)
            walk_expression(flow, *argument);
    }
    walk_statement(flow, statement->body);
    flow->now++;
}

static void walk_jump(Flow *flow, const Statement *jump)
{
    walk_expression(flow, jump->expression);
    bool has_target = jump->kind == STATEMENT_BREAK || jump->kind == STATEMENT_CONTINUE;
    OpenStatement *target = has_target ? find_open(flow, jump->target) : NULL;
    if (target && jump->kind == STATEMENT_BREAK)
        target->is_left |= flow->is_reachable;
    else if (target)
        target->is_continued |= flow->is_reachable;
    flow->is_reachable = false;
}

static void walk_statement(Flow *flow, const Statement *statement)
{
    if (!statement)
        return;
    switch (statement->kind) {
    case STATEMENT_EMPTY: break;
    case STATEMENT_EXPRESSION: walk_expression(flow, statement->expression); break;
    case STATEMENT_DECLARATION:
        track_variable(flow, statement->declaration);
        walk_initializer(flow, statement->declaration->initializer);
        break;
    case STATEMENT_BLOCK: walk_list(flow, statement->body); break;
    case STATEMENT_IF: walk_if(flow, statement); break;
    case STATEMENT_WHILE:
    case STATEMENT_DO:
    case STATEMENT_FOR: walk_loop(flow, statement); break;
    case STATEMENT_SWITCH: walk_switch(flow, statement); break;
    case STATEMENT_CASE:
    case STATEMENT_DEFAULT:
        flow->is_reachable |= find_open(flow, statement->target)->is_reachable;
        flow->now++;
        break;
    case STATEMENT_LABEL:
        flow->is_reachable |= statement->label->is_referenced;
        flow->last_label_at = ++flow->now;
        break;
    case STATEMENT_GOTO:
    case STATEMENT_COMPUTED_GOTO:
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
    case STATEMENT_RETURN: walk_jump(flow, statement); break;
    case STATEMENT_ASM: walk_assembly(flow, statement->assembly); break;
    default: walk_parallel(flow, statement);
    }
}

static void report_suspect_reads(const Flow *flow)
{
    Context *context = flow->sema->context;
    for_each (local, &flow->sema->function.definition.locals) {
        const Expression *read = flow->variables[(*local)->index].suspect_read;
        if (!read)
            continue;
        warning_at(context, WARNING_UNINITIALIZED, read->location,
                   "'%s' is used before it is given a value", (*local)->name->text);
        note_at(context, (*local)->location, "it is declared here, without an initializer");
    }
}

void warn_about_flow(Sema *sema)
{
    static const Warning warnings[] = {WARNING_UNINITIALIZED, WARNING_MAYBE_UNINITIALIZED,
                                       WARNING_RETURN_TYPE, WARNING_ARRAY_BOUNDS};
    const FunctionDefinition *definition = &sema->function.definition;
    const Declaration *function = definition->declaration;
    bool is_wanted = false;
    for (size_t i = 0; i < COUNT_OF(warnings); i++)
        is_wanted |= warning_is_enabled(sema->context, warnings[i], definition->body->location);
    if (!is_wanted)
        return;

    Flow flow = {.sema = sema, .is_reachable = true};
    flow.variables = arena_array(&sema->temporary, VariableFlow, definition->locals.count);
    walk_statement(&flow, definition->body);
    report_suspect_reads(&flow);
    const CType *result = definition->type->base;
    if (flow.is_reachable && ctype_has_values(result) &&
        !(function->attributes & ATTRIBUTE_NORETURN) && strcmp(function->name->text, "main") != 0)
        warning_at(sema->context, WARNING_RETURN_TYPE, definition->body->end,
                   "'%s' can reach its end without returning a value of type %s",
                   function->name->text, quoted_type(sema, result));
}

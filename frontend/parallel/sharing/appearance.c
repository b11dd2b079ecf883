/* Listing the places where a loop's body names shared variables. */
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"

typedef struct Collector {
    Walker walker;
    Arena *arena;
    Directive *directive, *innermost;
    Map updates, writes; /* by designator */
    Appearance context;  /* its flags hold for what is being visited */
    bool has_skipped;    /* a `continue` or `goto` has been met */
    bool has_excluded;   /* one that may let only one iteration pass, or a lock */
    AppearanceList appearances;
} Collector;

static void note_update(Collector *collector, Update *update)
{
    if (!update)
        return;
    Expression *designators[] = {update->target, update->read, update->reread};
    for (size_t i = 0; i < COUNT_OF(designators); i++)
        if (designators[i])
            map_place(collector->arena, &collector->updates, pointer_key(designators[i]))->pointer =
                update;
}

static void note_discarded(Collector *collector, Expression *expression)
{
    if (!expression)
        return;
    switch (expression->kind) {
    case EXPRESSION_CONVERT: note_discarded(collector, expression->operand); break;
    case EXPRESSION_COMMA:
    case EXPRESSION_CONDITIONAL:
        note_discarded(collector, expression->left);
        note_discarded(collector, expression->right);
        break;
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR: note_discarded(collector, expression->right); break;
    case EXPRESSION_STATEMENT: note_discarded(collector, expression->result); break;
    default: note_update(collector, match_update(collector->arena, expression));
    }
}

static bool is_shared(const Collector *collector, const Declaration *variable)
{
    const Directive *directive = collector->directive;
    if (variable->is_thread_local || is_local_to(variable, directive->statement->scope))
        return false;
    /* Only a private copy that is not handed back hides the original. */
    for (const Directive *inner = collector->innermost; inner != directive; inner = inner->outer)
        if (privatizes(inner, variable) && !find_listing(inner, CLAUSE_REDUCTION, variable) &&
            !find_listing(inner, CLAUSE_LASTPRIVATE, variable))
            return false;
    return true;
}

static void note_appearance(Collector *collector, Declaration *variable, Expression *designator)
{
    Appearance appearance = collector->context;
    appearance.variable = variable;
    appearance.designator = designator;
    appearance.write = map_get(&collector->writes, pointer_key(designator)).pointer;
    appearance.update = map_get(&collector->updates, pointer_key(designator)).pointer;
    appearance.is_conditional |= collector->has_skipped;
    appearance.may_be_exclusive |= collector->has_excluded;
    if (is_shared(collector, variable))
        vector_push(collector->arena, &collector->appearances, appearance);
}

/* Whether a condition may single out one iteration or one thread, as `i == 0` and `i < 1` do. */
static bool may_single_out(const Collector *collector, Expression *condition)
{
    switch (condition->kind) {
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR:
        return may_single_out(collector, condition->left) ||
               may_single_out(collector, condition->right);
    case EXPRESSION_NOT:
    case EXPRESSION_CONVERT: return may_single_out(collector, condition->operand);
    case EXPRESSION_COMPARE:
        if (condition->operation <= OPERATOR_NOT_EQUAL)
            return may_single_out(collector, condition->left) ||
                   may_single_out(collector, condition->right);
        return variable_of(without_conversions(condition->left)) ==
               collector->directive->loops.items->variable;
    case EXPRESSION_CALL: return condition->call.count == 0;
    default: return variable_of(condition);
    }
}

static Appearance enter_branch(Collector *collector, Expression *condition)
{
    walk_expression(&collector->walker, condition);
    Appearance outside = collector->context;
    collector->context.is_conditional = true;
    collector->context.may_be_exclusive |= may_single_out(collector, condition);
    return outside;
}

/* A guess, which can only keep a warning back. */
static bool may_take_lock(const Expression *call)
{
    if (call->kind == EXPRESSION_BUILTIN)
        return call->builtin >= FIRST_ATOMIC_BUILTIN;
    const Declaration *function = called_function(call->call.callee);
    const char *name = function ? function->name->text : "";
    return strstr(name, "lock") || strstr(name, "wait") || strstr(name, "acquire");
}

static void walk_subscripts(Walker *walker, const Expression *designator)
{
    for (const Expression *part = designator; part; part = enclosing_designator(part)) {
        if (part->kind == EXPRESSION_DEREFERENCE)
            walk_expression(walker, subscript_of(part));
        else if (part->kind == EXPRESSION_ELEMENT)
            walk_expression(walker, part->index);
    }
}

/* `second` may be NULL. */
static void walk_choice(Collector *collector, Expression *condition, Expression *first,
                        Expression *second)
{
    Appearance outside = enter_branch(collector, condition);
    walk_expression(&collector->walker, first);
    walk_expression(&collector->walker, second);
    collector->context = outside;
}

static bool visit_expression(Walker *walker, Expression *expression)
{
    Collector *collector = (Collector *)walker;
    Declaration *variable = is_designator(expression) ? containing_variable(expression) : NULL;
    if (variable) {
        note_appearance(collector, variable, expression);
        walk_subscripts(walker, expression);
        return false;
    }
    switch (expression->kind) {
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UPDATE:
        map_place(collector->arena, &collector->writes, pointer_key(expression->left))->pointer =
            expression;
        return true;
    case EXPRESSION_COMMA:
        /* An operand without effects, as in `sizeof` of a variable-length array, uses nothing. */
        if (expression->left->has_side_effects) {
            note_discarded(collector, expression->left);
            walk_expression(walker, expression->left);
        }
        walk_expression(walker, expression->right);
        return false;
    case EXPRESSION_CALL:
    case EXPRESSION_BUILTIN: collector->has_excluded |= may_take_lock(expression); return true;
    case EXPRESSION_CONDITIONAL:
        walk_choice(collector, expression->condition, expression->left, expression->right);
        return false;
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR:
        walk_choice(collector, expression->left, expression->right, NULL);
        return false;
    default: return true;
    }
}

static void visit_directive(Collector *collector, Statement *statement)
{
    Directive *innermost = collector->innermost;
    Appearance outside = collector->context;
    collector->innermost = statement->directive;
    collector->context.is_nested = true;
    collector->context.is_guarded |=
        (statement->directive->constructs &
         (CONSTRUCT_ATOMIC | CONSTRUCT_CRITICAL | CONSTRUCT_ORDERED)) != 0;
    walk_statement_parts(&collector->walker, statement);
    collector->innermost = innermost;
    collector->context = outside;
}

static bool visit_statement(Walker *walker, Statement *statement)
{
    Collector *collector = (Collector *)walker;
    switch (statement->kind) {
    case STATEMENT_EXPRESSION: note_discarded(collector, statement->expression); return true;
    case STATEMENT_FOR: note_discarded(collector, statement->step); return true;
    case STATEMENT_CONTINUE:
    case STATEMENT_GOTO:
        collector->has_skipped = true;
        collector->has_excluded |= collector->context.may_be_exclusive;
        return true;
    case STATEMENT_IF:
    case STATEMENT_SWITCH: {
        note_update(collector, match_conditional_update(collector->arena, statement));
        Appearance outside = enter_branch(collector, statement->expression);
        walk_statement(walker, statement->body);
        walk_statement(walker, statement->kind == STATEMENT_IF ? statement->otherwise : NULL);
        collector->context = outside;
        return false;
    }
    case STATEMENT_DIRECTIVE:
    case STATEMENT_PARALLEL_FOR: visit_directive(collector, statement); return false;
    default: return true;
    }
}

static void link_by_variable(Arena *arena, AppearanceList *appearances)
{
    Map latest = {0};
    for_each (appearance, appearances) {
        MapValue *place = map_place(arena, &latest, pointer_key(appearance->variable));
        Appearance *previous = place->pointer;
        appearance->first = previous ? previous->first : appearance;
        if (previous)
            previous->next = appearance;
        place->pointer = appearance;
    }
}

AppearanceList find_appearances(Arena *arena, Directive *directive)
{
    Collector collector = {
        {visit_statement, visit_expression}, arena, directive, .innermost = directive};
    walk_statement(&collector.walker, vector_last(&directive->loops).statement->body);
    link_by_variable(arena, &collector.appearances);
    return collector.appearances;
}

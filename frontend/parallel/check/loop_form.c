/* The form of a loop whose iterations can be counted before it runs (OpenMP 5.1, 2.11.1). */
#include "frontend/parallel/check/check.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"
#include "frontend/tree/constant.h"

static bool is_loop_variable(Expression *expression, const LoopForm *form)
{
    return variable_of(without_implicit_conversions(expression)) == form->variable;
}

static bool match_start(const Statement *initial, LoopForm *form)
{
    if (initial && initial->next && initial->kind == STATEMENT_EXPRESSION) {
        form->sizes = initial->expression;
        initial = initial->next;
    }
    if (!initial || initial->next)
        return false;
    if (initial->kind == STATEMENT_DECLARATION) {
        const Initializer *initializer = initial->declaration->initializer;
        form->variable = initial->declaration;
        form->first =
            initializer && initializer->items.count == 1 ? initializer->items.items->value : NULL;
    } else if (initial->kind == STATEMENT_EXPRESSION &&
               initial->expression->kind == EXPRESSION_ASSIGN) {
        form->variable = variable_of(initial->expression->left);
        form->first = initial->expression->right;
    }
    return form->variable && form->first && !find_mention(form->first, form->variable);
}

static Operator mirrored(Operator relation)
{
    switch (relation) {
    case OPERATOR_LESS: return OPERATOR_GREATER;
    case OPERATOR_LESS_EQUAL: return OPERATOR_GREATER_EQUAL;
    case OPERATOR_GREATER: return OPERATOR_LESS;
    case OPERATOR_GREATER_EQUAL: return OPERATOR_LESS_EQUAL;
    default: return relation;
    }
}

static bool match_condition(const Expression *condition, LoopForm *form)
{
    if (!condition || condition->kind != EXPRESSION_COMPARE ||
        condition->operation == OPERATOR_EQUAL)
        return false;
    bool is_mirrored = !is_loop_variable(condition->left, form);
    form->relation = is_mirrored ? mirrored(condition->operation) : condition->operation;
    form->limit = is_mirrored ? condition->left : condition->right;
    return (!is_mirrored || is_loop_variable(condition->right, form)) &&
           form->limit->type->kind != CTYPE_COMPLEX && !find_mention(form->limit, form->variable);
}

static bool match_step(Expression *step, LoopForm *form)
{
    if (!step || !is_assignment(step) || variable_of(step->left) != form->variable)
        return false;
    const Expression *sum = step;
    if (step->kind == EXPRESSION_ASSIGN) {
        sum = without_implicit_conversions(step->right);
        if (sum->kind != EXPRESSION_ARITHMETIC && sum->kind != EXPRESSION_POINTER_OFFSET)
            return false;
    }
    form->is_decrement = sum->operation == OPERATOR_SUBTRACT;
    if (is_loop_variable(sum->left, form))
        form->step = sum->right;
    else if (!form->is_decrement && is_loop_variable(sum->right, form))
        form->step = sum->left;
    return sum->operation <= OPERATOR_SUBTRACT && form->step &&
           ctype_is_integer(form->step->type) && !find_mention(form->step, form->variable);
}

static bool steps_the_wrong_way(const LoopForm *form)
{
    Uint128 step;
    if (!evaluate_integer(without_implicit_conversions(form->step), &step))
        return false;
    if (form->relation == OPERATOR_NOT_EQUAL || step == 0)
        return step == 0;
    /* A negative constant may have been converted to an unsigned type already. */
    bool is_negative = sign_extend(step, 8 * MIN(ctype_size(form->step->type), 8)) < 0;
    bool is_spelled_right = form->is_decrement != counts_upward(form);
    return is_spelled_right ? is_negative && ctype_is_signed(form->step->type) : !is_negative;
}

const char *match_loop(Statement *statement, LoopForm *form, Location *location)
{
    *form = (LoopForm){.statement = statement};
    *location = statement->location;
    if (statement->kind != STATEMENT_FOR)
        return "a 'for' loop";
    if (!match_start(statement->initial, form))
        return "a loop that starts one variable, as in 'int i = 0'";
    const CType *type = form->variable->type;
    *location = form->variable->location;
    if (type->kind == CTYPE_BOOL || (!ctype_is_integer(type) && type->kind != CTYPE_POINTER))
        return "a loop variable that is an integer or a pointer";
    *location = statement->expression ? statement->expression->location : statement->location;
    if (!match_condition(statement->expression, form))
        return "a condition that compares the loop variable with a bound, by <, <=, >, >= or !=";
    *location = statement->step ? statement->step->location : statement->location;
    if (!match_step(statement->step, form))
        return "a step that changes the loop variable by a fixed integer, by ++, --, += or -=";
    return steps_the_wrong_way(form) ? "a step that leads towards the bound" : NULL;
}

/* Looks for something that a part of the loop's head reads and its body assigns. */
typedef struct ChangeSearch {
    Walker walker;
    Statement *body;
    Expression *read, *write;
} ChangeSearch;

static bool look_for_change(Walker *walker, Expression *expression)
{
    ChangeSearch *search = (ChangeSearch *)walker;
    const Declaration *variable =
        expression->kind == EXPRESSION_LOAD ? containing_variable(expression->operand) : NULL;
    if (!search->write && variable && variable->name) {
        search->read = expression->operand;
        search->write = find_write(search->body, search->read);
    }
    return !search->write;
}

static bool check_unchanged(Sema *sema, const LoopForm *form, Expression *part, const char *role)
{
    ChangeSearch search = {{.visit_expression = look_for_change}, .body = form->statement->body};
    walk_expression(&search.walker, part);
    if (search.write) {
        reject(sema, search.write, "the body of 'parallel for' must not change '%s'",
               path_spelling(sema->tree, search.read));
        note_at(sema->context, search.read->location, "the loop's %s is evaluated only once", role);
    }
    return !search.write;
}

/* The variable must belong to the loop alone. */
static bool check_variable(Sema *sema, const Directive *directive, const LoopForm *form)
{
    Declaration *variable = form->variable;
    Expression name = {.kind = EXPRESSION_NAME, .type = variable->type, .declaration = variable};
    Expression *write = find_write(form->statement->body, &name);
    if (write) {
        reject(sema, write, "the body of %s must not change the loop variable '%s'",
               directive_title(sema, directive), variable->name->text);
        return false;
    }
    if (find_listing(directive, CLAUSE_FIRSTPRIVATE, variable) ||
        find_listing(directive, CLAUSE_REDUCTION, variable) || variable->is_thread_local) {
        error_at(sema->context, form->statement->initial->location,
                 "the loop variable '%s' cannot be firstprivate, threadprivate or a reduction",
                 variable->name->text);
        return false;
    }
    return true;
}

static bool is_malformed(const Statement *loop)
{
    return loop->kind == STATEMENT_FOR && ((loop->expression && is_erroneous(loop->expression)) ||
                                           (loop->step && is_erroneous(loop->step)));
}

static bool check_loop(Sema *sema, Directive *directive, Statement *statement)
{
    LoopForm form;
    Location location;
    const char *need = match_loop(statement, &form, &location);
    bool is_mini_c = directive->constructs == CONSTRUCT_PARALLEL_FOR;
    if (!need && is_mini_c && !is_local_to(form.variable, statement->scope)) {
        need = "a loop that declares its variable, as in 'int i = 0'";
        location = statement->initial->location;
    }
    if (need) {
        /* An error in the loop's head is explanation enough. */
        if (!is_malformed(statement))
            error_at(sema->context, location, "%s needs %s", directive_title(sema, directive),
                     need);
        return false;
    }
    if (!check_variable(sema, directive, &form))
        return false;
    vector_push(sema->tree, &directive->loops, form);
    return !is_mini_c || (check_unchanged(sema, &form, form.limit, "bound") &&
                          check_unchanged(sema, &form, form.step, "step"));
}

bool check_loop_nest(Sema *sema, Directive *directive)
{
    const Clause *collapse = find_clause(directive, CLAUSE_COLLAPSE);
    Statement *statement = directive->statement->body;
    for (Uint128 depth = collapse ? collapse->value->integer : 1;; depth--) {
        if (!check_loop(sema, directive, statement))
            return false;
        if (depth == 1)
            return true;
        statement = sole_statement(statement->body);
        if (statement->kind != STATEMENT_FOR) {
            error_at(sema->context, statement->location,
                     "'collapse' needs another loop here, with nothing around it");
            return false;
        }
    }
}

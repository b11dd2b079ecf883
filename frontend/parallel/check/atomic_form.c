/* The statements that may follow `#pragma omp atomic` (OpenMP 5.1, 2.19.7). */
#include "frontend/parallel/check/check.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"

bool is_atomic_object(const Expression *expression, const Expression *object)
{
    return expression == object ||
           (is_designator(expression) && are_same_expressions(expression, object));
}

static bool loads(Expression *value, const Expression *object)
{
    value = without_conversions(value);
    return value->kind == EXPRESSION_LOAD && is_atomic_object(value->operand, object);
}

static bool is_comparison_with(const Expression *condition, const Expression *object)
{
    return condition->kind == EXPRESSION_COMPARE &&
           (loads(condition->left, object) || loads(condition->right, object));
}

/* x op= e, x++, x = x op e, x = e op x; with `compare`, x = x < e ? e : x and its like. */
static bool is_update(Expression *change, bool compares)
{
    if (change->kind != EXPRESSION_ASSIGN)
        return change->kind == EXPRESSION_UPDATE && !compares;
    Expression *value = without_conversions(change->right);
    if (compares)
        return value->kind == EXPRESSION_CONDITIONAL &&
               is_comparison_with(value->condition, change->left);
    /* `x = x + a + b` is `x + (a + b)` to the reader. */
    while (value->kind == EXPRESSION_ARITHMETIC || value->kind == EXPRESSION_POINTER_OFFSET) {
        if (loads(value->left, change->left) || loads(value->right, change->left))
            return true;
        value = without_conversions(value->left);
    }
    return false;
}

static Expression *assignment_in(Statement *statement)
{
    statement = sole_statement(statement);
    Expression *expression = statement->kind == STATEMENT_EXPRESSION ? statement->expression : NULL;
    return expression && is_assignment(expression) ? expression : NULL;
}

static Expression *plain_assignment_in(Statement *statement)
{
    Expression *assignment = assignment_in(statement);
    return assignment && assignment->kind == EXPRESSION_ASSIGN ? assignment : NULL;
}

/* The `x` of `v = x`, or NULL. */
static Expression *object_read_by(Statement *statement)
{
    Expression *assignment = plain_assignment_in(statement);
    if (!assignment)
        return NULL;
    Expression *value = without_conversions(assignment->right);
    return value->kind == EXPRESSION_LOAD ? value->operand : NULL;
}

static bool captures(Statement *statement, const Expression *object)
{
    Expression *read = object_read_by(statement);
    return read && is_atomic_object(read, object);
}

/* The assignment to `x` in an update, or with `compare` in `if (x < e) x = e;` too. */
static Expression *change_in(Statement *statement, bool compares)
{
    statement = sole_statement(statement);
    bool is_if = compares && statement->kind == STATEMENT_IF;
    Expression *change = assignment_in(is_if ? statement->body : statement);
    if (!change || !is_if)
        return change && is_update(change, compares) ? change : NULL;
    return is_comparison_with(statement->expression, change->left) ? change : NULL;
}

/* { r = x == e; if (r) x = d; } with perhaps `else v = x;` */
static Expression *change_after_test(Statement *first, Statement *second)
{
    Expression *test = assignment_in(first);
    Expression *change = second->kind == STATEMENT_IF ? assignment_in(second->body) : NULL;
    bool matches = test && change && loads(second->expression, test->left) &&
                   is_comparison_with(without_conversions(test->right), change->left);
    return matches ? change : NULL;
}

static Expression *captured_change_in(Statement *statement, bool compares)
{
    statement = sole_statement(statement);
    Expression *assignment = assignment_in(statement), *change;
    if (assignment) {
        change = without_conversions(assignment->right);
        return assignment->kind == EXPRESSION_ASSIGN && is_update(change, compares) ? change : NULL;
    }
    if (statement->kind == STATEMENT_IF) {
        change = change_in(statement, compares);
        return change && statement->otherwise && captures(statement->otherwise, change->left)
                   ? change
                   : NULL;
    }
    Statement *first = statement->kind == STATEMENT_BLOCK ? statement->body : NULL;
    if (!first || first->next->next)
        return NULL;
    if ((change = change_in(first, compares)) && captures(first->next, change->left))
        return change;
    change = compares ? change_in(first->next, true) : assignment_in(first->next);
    if (change && captures(first, change->left))
        return change;
    return compares ? change_after_test(first, first->next) : NULL;
}

/* The `v` of a final `else v = x;`, or NULL. */
static Expression *conditional_capture(Statement *body)
{
    body = sole_statement(body);
    if (body->kind == STATEMENT_BLOCK)
        body = body->body->next;
    Expression *capture =
        body->kind == STATEMENT_IF && body->otherwise ? assignment_in(body->otherwise) : NULL;
    return capture ? capture->left : NULL;
}

AtomicForm match_atomic(const Directive *directive)
{
    Statement *body = directive->statement->body;
    AtomicForm form = {.is_captured = find_clause(directive, CLAUSE_CAPTURE),
                       .is_conditional = find_clause(directive, CLAUSE_COMPARE)};
    if (find_clause(directive, CLAUSE_READ))
        return (AtomicForm){.object = object_read_by(body)};
    if (find_clause(directive, CLAUSE_WRITE))
        form.change = plain_assignment_in(body);
    else if (form.is_captured)
        form.change = captured_change_in(body, form.is_conditional);
    else
        form.change = change_in(body, form.is_conditional);
    if (form.change) {
        form.object = form.change->left;
        form.captured_on_failure = conditional_capture(body);
    }
    return form;
}

static const char *example_of(const Directive *directive)
{
    if (find_clause(directive, CLAUSE_READ))
        return "v = x;";
    if (find_clause(directive, CLAUSE_WRITE))
        return "x = e;";
    if (find_clause(directive, CLAUSE_COMPARE))
        return "if (x < e) x = e;";
    return find_clause(directive, CLAUSE_CAPTURE) ? "v = x++;" : "x += e;";
}

bool check_atomic(Sema *sema, const Directive *directive)
{
    Statement *body = directive->statement->body;
    AtomicForm form = match_atomic(directive);
    if (!form.object && !(body->expression && is_erroneous(body->expression)))
        error_at(sema->context, body->location,
                 "this '#pragma omp atomic' needs a statement such as '%s'", example_of(directive));
    else if (form.object && !ctype_is_scalar(form.object->type))
        reject(sema, form.object, "'#pragma omp atomic' needs a scalar, not %s",
               quoted_type(sema, form.object->type));
    return form.object && ctype_is_scalar(form.object->type);
}

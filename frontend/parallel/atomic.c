/* `#pragma omp atomic` (OpenMP 5.1, 2.19.7).
 *
 * All forms are treated alike. Whatever does not involve the atomic object `x` is computed first.
 * The statement then runs on a variable that stands for `x`, either in a compare-and-exchange loop
 * or after one instruction that has had the same effect. */
#include "frontend/parallel/expand.h"
#include "frontend/parallel/walk.h"

Ordering ordering_of(const Directive *directive, Ordering unspecified)
{
    static const ClauseKind clauses[] = {
        [ORDER_RELAXED] = CLAUSE_RELAXED,    [ORDER_ACQUIRE] = CLAUSE_ACQUIRE,
        [ORDER_RELEASE] = CLAUSE_RELEASE,    [ORDER_ACQUIRE_RELEASE] = CLAUSE_ACQ_REL,
        [ORDER_SEQUENTIAL] = CLAUSE_SEQ_CST,
    };
    for (size_t ordering = 0; ordering < COUNT_OF(clauses); ordering++)
        if (find_clause(directive, clauses[ordering]))
            return ordering;
    return unspecified;
}

bool is_lock_free(const CType *type)
{
    return type->kind != CTYPE_COMPLEX && ctype_size(type) <= sizeof(uint64_t);
}

/* ---- The forms ---- */

typedef struct AtomicForm {
    Expression *object; /* x */
    Expression *change; /* the assignment to x, or NULL */
    bool is_captured, is_conditional;
} AtomicForm;

/* Whether the two designators are one `x`. That may have side effects if it is spelled once. */
static bool is_object(const Expression *expression, const Expression *object)
{
    return expression == object ||
           (is_designator(expression) && are_same_expressions(expression, object));
}

static bool loads(Expression *value, const Expression *object)
{
    value = without_conversions(value);
    return value->kind == EXPRESSION_LOAD && is_object(value->operand, object);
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
    bool assigns = expression &&
                   (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_UPDATE);
    return assigns ? expression : NULL;
}

/* The `x` of `v = x`, or NULL. */
static Expression *object_read_by(Statement *statement)
{
    Expression *assignment = assignment_in(statement);
    if (!assignment || assignment->kind != EXPRESSION_ASSIGN)
        return NULL;
    Expression *value = without_conversions(assignment->right);
    return value->kind == EXPRESSION_LOAD ? value->operand : NULL;
}

static bool captures(Statement *statement, const Expression *object)
{
    Expression *read = object_read_by(statement);
    return read && is_object(read, object);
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

static AtomicForm match_atomic(const Directive *directive)
{
    Statement *body = directive->statement->body;
    AtomicForm form = {.is_captured = find_clause(directive, CLAUSE_CAPTURE),
                       .is_conditional = find_clause(directive, CLAUSE_COMPARE)};
    if (find_clause(directive, CLAUSE_READ))
        return (AtomicForm){.object = object_read_by(body)};
    if (find_clause(directive, CLAUSE_WRITE))
        form.change = assignment_in(body) && assignment_in(body)->kind == EXPRESSION_ASSIGN
                          ? assignment_in(body)
                          : NULL;
    else
        form.change =
            (form.is_captured ? captured_change_in : change_in)(body, form.is_conditional);
    form.object = form.change ? form.change->left : NULL;
    return form;
}

bool check_atomic(Sema *sema, const Directive *directive)
{
    Statement *body = directive->statement->body;
    AtomicForm form = match_atomic(directive);
    const char *example = find_clause(directive, CLAUSE_READ)    ? "v = x;"
                          : find_clause(directive, CLAUSE_WRITE) ? "x = e;"
                          : form.is_conditional                  ? "if (x < e) x = e;"
                          : form.is_captured                     ? "v = x++;"
                                                                 : "x += e;";
    if (!form.object && !(body->expression && is_erroneous(body->expression)))
        error_at(sema->context, body->location,
                 "this '#pragma omp atomic' needs a statement such as '%s'", example);
    else if (form.object && !ctype_is_scalar(form.object->type))
        reject(sema, form.object, "'#pragma omp atomic' needs a scalar, not %s",
               quoted_type(sema, form.object->type));
    return form.object && ctype_is_scalar(form.object->type);
}

/* ---- Expansion ---- */

typedef struct Rewriter {
    Walker walker;
    Writer *writer;
    ExpressionList objects; /* each place where `x` stands */
    Expression *object;
} Rewriter;

static bool find_objects(Walker *walker, Expression *expression)
{
    Rewriter *rewriter = (Rewriter *)walker;
    if (!is_object(expression, rewriter->object))
        return true;
    vector_push(rewriter->writer->sema->tree, &rewriter->objects, expression);
    return false;
}

static bool involves_object(const Rewriter *rewriter, Expression *expression)
{
    Rewriter search = {
        {.visit_expression = find_objects}, rewriter->writer, .object = rewriter->object};
    walk_expression(&search.walker, expression);
    return search.objects.count;
}

/* Computes beforehand each greatest value that does not involve `x`. */
static bool hoist_value(Walker *walker, Expression *expression)
{
    Rewriter *rewriter = (Rewriter *)walker;
    if (is_object(expression, rewriter->object))
        return false;
    if (is_designator(expression) || involves_object(rewriter, expression))
        return true;
    Writer *writer = rewriter->writer;
    Expression *original = arena_copy(writer->sema->tree, expression, sizeof *expression);
    overwrite_expression(expression, value_of(writer->sema, write_once(writer, original)));
    return false;
}

/* The `r` of `if (r)` has only just been assigned. */
static bool keep_conditions_in_place(Walker *walker, Statement *statement)
{
    if (statement->kind != STATEMENT_IF || statement->expression->kind == EXPRESSION_COMPARE)
        return true;
    walk_statement(walker, statement->body);
    walk_statement(walker, statement->otherwise);
    return false;
}

static Mark write_access(Writer *writer, PrimitiveKind kind, Ordering ordering, Expression *object,
                         Expression *operand, Expression *result)
{
    Primitive primitive = {kind, .ordering = ordering,
                           .result = result ? result->declaration : NULL};
    return write_primitive(writer, primitive,
                           (Expression *[]){make_address(writer, object), operand, NULL});
}

Mark write_atomic_update(Writer *writer, Expression *object, Ordering ordering, Expression **value)
{
    *value = make_variable(writer, object->type);
    return write_access(writer, PRIMITIVE_ATOMIC_UPDATE, ordering, object, NULL, *value);
}

/* What an integer update adds to `x`, or NULL. */
static Expression *addend_of(Writer *writer, const Rewriter *rewriter, Expression *change)
{
    const CType *type = change->left->type;
    if (change->kind != EXPRESSION_UPDATE || change->operation > OPERATOR_SUBTRACT ||
        type->kind == CTYPE_BOOL || !ctype_is_integer(type) ||
        !ctype_is_integer(change->computation_type) || involves_object(rewriter, change->right))
        return NULL;
    Expression *amount = make_cast(writer, change->right, count_type(writer));
    return make_cast(writer, make_binary(writer, make_count(writer, 0), change->operation, amount),
                     type);
}

/* An attempt that fails must leave no `else v = x;` behind, so each begins by putting `v` back. */
static Expression *conditional_capture(Statement *body)
{
    body = sole_statement(body);
    if (body->kind == STATEMENT_BLOCK)
        body = body->body->next;
    Expression *capture =
        body->kind == STATEMENT_IF && body->otherwise ? assignment_in(body->otherwise) : NULL;
    return capture ? capture->left : NULL;
}

static void expand_lock_free(Writer *writer, const AtomicForm *form, const Rewriter *rewriter)
{
    Statement *body = writer->directive->statement->body;
    Ordering ordering = ordering_of(writer->directive, ORDER_RELAXED);
    Expression *object = arena_copy(writer->sema->tree, form->object, sizeof *object);
    Expression *change = form->change,
               *addend = change ? addend_of(writer, rewriter, change) : NULL;
    bool overwrites = change && !form->is_conditional && change->kind == EXPRESSION_ASSIGN &&
                      !involves_object(rewriter, change->right);
    Expression *capture = conditional_capture(body),
               *before = capture ? write_variable(writer, capture) : NULL;
    Expression *value = make_variable(writer, object->type);

    Mark after;
    if (!change)
        after = write_access(writer, PRIMITIVE_ATOMIC_LOAD, ordering, object, NULL, value);
    else if (overwrites)
        after = write_access(writer, PRIMITIVE_ATOMIC_EXCHANGE, ordering, object, change->right,
                             form->is_captured ? value : NULL);
    else if (addend)
        after = write_access(writer, PRIMITIVE_ATOMIC_ADD, ordering, object, addend, value);
    else
        after = write_access(writer, PRIMITIVE_ATOMIC_UPDATE, ordering, object, NULL, value);
    if (capture)
        write_assignment(writer, capture, before);
    for_each (place, &rewriter->objects)
        overwrite_expression(*place, value);
    write_statement(writer, body);
    go_back(writer, after);
}

void expand_atomic(Writer *writer)
{
    Statement *body = writer->directive->statement->body;
    AtomicForm form = match_atomic(writer->directive);
    Rewriter rewriter = {{keep_conditions_in_place, hoist_value}, writer, .object = form.object};
    walk_statement(&rewriter.walker, body);
    rewriter.walker = (Walker){.visit_expression = find_objects};
    walk_statement(&rewriter.walker, body);

    const CType *type = form.object->type;
    bool is_packed =
        form.object->kind == EXPRESSION_MEMBER && form.object->member->alignment < ctype_size(type);
    if (is_lock_free(type) && !bit_field_of(form.object) && !is_packed) {
        expand_lock_free(writer, &form, &rewriter);
        return;
    }
    /* The address may come from a call, which must not run under the lock. */
    walk_expression_parts(
        &(Rewriter){{.visit_expression = hoist_value}, writer, .object = form.object}.walker,
        form.object);
    write_call(writer, "GOMP_atomic_start");
    write_statement(writer, body);
    write_call(writer, "GOMP_atomic_end");
}

/* Expanding `#pragma omp atomic`.
 *
 * All forms are treated alike. Whatever does not involve the atomic object `x` is computed first.
 * The statement then runs on a variable that stands for `x`, either in a compare-and-exchange loop
 * or after one instruction that has had the same effect. */
#include "frontend/parallel/check/check.h"
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"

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

typedef struct Rewriter {
    Walker walker;
    Writer *writer;
    ExpressionList objects; /* each place where `x` stands */
    Expression *object;
} Rewriter;

static bool find_objects(Walker *walker, Expression *expression)
{
    Rewriter *rewriter = (Rewriter *)walker;
    if (!is_atomic_object(expression, rewriter->object))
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
    if (is_atomic_object(expression, rewriter->object))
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

static void expand_lock_free(Writer *writer, const AtomicForm *form, const Rewriter *rewriter)
{
    Statement *body = writer->directive->statement->body;
    Ordering ordering = ordering_of(writer->directive, ORDER_RELAXED);
    Expression *object = arena_copy(writer->sema->tree, form->object, sizeof *object);
    Expression *change = form->change;
    Expression *addend = change ? addend_of(writer, rewriter, change) : NULL;
    bool overwrites = change && !form->is_conditional && change->kind == EXPRESSION_ASSIGN &&
                      !involves_object(rewriter, change->right);
    /* An attempt that fails must leave no `else v = x;` behind, so each begins by restoring `v`. */
    Expression *capture = form->captured_on_failure;
    Expression *before = capture ? write_variable(writer, capture) : NULL;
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

/* Whether it may lie at an address that its size does not divide. */
static bool is_packed(const Expression *object)
{
    for (const Expression *part = object; part; part = enclosing_designator(part))
        if (part->kind == EXPRESSION_MEMBER && part->member->alignment < ctype_size(object->type))
            return true;
    return false;
}

void expand_atomic(Writer *writer)
{
    Statement *body = writer->directive->statement->body;
    AtomicForm form = match_atomic(writer->directive);
    Rewriter rewriter = {{keep_conditions_in_place, hoist_value}, writer, .object = form.object};
    walk_statement(&rewriter.walker, body);
    rewriter.walker = (Walker){.visit_expression = find_objects};
    walk_statement(&rewriter.walker, body);

    if (is_lock_free(form.object->type) && !bit_field_of(form.object) && !is_packed(form.object)) {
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

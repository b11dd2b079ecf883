/* OpenMP's private variables: making the copies, starting them, and handing results back. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"

static const Clause *listing(const Writer *writer, ClauseKind kind, const PrivateCopy *item)
{
    return find_listing(writer->directive, kind, item->original);
}

static PrivateCopy *add_private(Writer *writer, Privates *privates, Declaration *original)
{
    for_each (item, privates)
        if (item->original == original)
            return item;
    vector_push(writer->sema->tree, privates,
                (PrivateCopy){.original = original, .source = make_name(writer, original)});
    return &vector_last(privates);
}

/* A construct that shares work out hands results to one original, or starts from one. */
static void check_originals_are_shared(Writer *writer)
{
    Directive *directive = writer->directive;
    if (!(directive->constructs & CONSTRUCTS_SHARING_WORK) ||
        !enclosing_directive(directive, CONSTRUCT_PARALLEL))
        return;
    for_each (clause, &directive->clauses)
        if (clause->kind != CLAUSE_PRIVATE && makes_private(clause->kind) &&
            !is_shared_by_team(directive, clause->variable) &&
            !(clause->length && clause->variable->type->kind == CTYPE_POINTER))
            error_at(writer->sema->context, clause->location,
                     "'%s' must be shared by the team for this clause, but each thread has its own",
                     clause->variable->name->text);
}

Privates plan_privates(Writer *writer)
{
    Sema *sema = writer->sema;
    Directive *directive = writer->directive;
    Privates privates = {0};
    check_originals_are_shared(writer);
    for_each (clause, &directive->clauses)
        if (makes_private(clause->kind))
            add_private(writer, &privates, clause->variable);

    Map replacements = {0};
    sema->function.scope = directive->statement->scope;
    for_each (form, &directive->loops) {
        Declaration *original = form->variable;
        if (is_local_to(original, directive->statement->scope))
            continue;
        form->variable = make_stand_in(writer, original, original->type, false);
        add_private(writer, &privates, original)->copy = form->variable;
        map_place(sema->tree, &replacements, pointer_key(original))->pointer = form->variable;
    }
    sema->function.scope = directive->outer_scope;
    replace_variables(directive->statement->body, &replacements);
    return privates;
}

/* ---- Reductions ---- */

typedef struct Substitution {
    Walker walker;
    const Formula *formula;
    Expression *target, *source;
} Substitution;

static bool substitute_operand(Walker *walker, Expression *expression)
{
    const Substitution *substitution = (Substitution *)walker;
    if (expression->kind != EXPRESSION_NAME)
        return true;
    if (expression->declaration == substitution->formula->target)
        overwrite_expression(expression, substitution->target);
    else if (expression->declaration == substitution->formula->source)
        overwrite_expression(expression, substitution->source);
    return false;
}

static void write_formula(Writer *writer, const Formula *formula, Expression *target,
                          Expression *source)
{
    Substitution substitution = {{.visit_expression = substitute_operand}, formula, target, source};
    walk_expression(&substitution.walker, formula->expression);
    write_expression(writer, formula->expression);
}

/* A variable that is its only element is named directly, so that it can stay in a register. */
static Expression *element_of(Writer *writer, const PrivateCopy *item, bool of_copy,
                              Expression *index)
{
    if (!item->private_elements)
        return make_name(writer, of_copy ? item->copy : item->original);
    return make_element(writer, of_copy ? item->private_elements : item->original_elements,
                        item->element, index);
}

/* The copy of an array section holds only that section, at the subscripts that it has. */
static void write_section(Writer *writer, PrivateCopy *item, const Clause *clause)
{
    const CType *type = item->original->type, *pointer = pointer_type(writer->sema, item->element);
    Expression *start = write_once(writer, clause->value);
    item->count = write_once(writer, make_cast(writer, clause->length, count_type(writer)));
    item->original_elements =
        make_sum(writer, make_cast(writer, make_name(writer, item->original), pointer), start);
    Expression *size = make_product(writer, item->count, make_size(writer, item->element));
    item->private_elements = write_buffer(writer, size, ctype_alignment(item->element));

    /* By way of integers, as the result may lie outside the buffer. */
    Expression *base =
        make_difference(writer, make_cast(writer, item->private_elements, count_type(writer)),
                        make_product(writer, start, make_size(writer, item->element)));
    base = start->kind == EXPRESSION_INTEGER && !start->integer ? item->private_elements
                                                                : make_cast(writer, base, pointer);
    item->copy = make_stand_in(writer, item->original, type, type->kind == CTYPE_ARRAY);
    if (type->kind == CTYPE_ARRAY)
        write_placement(writer, item->copy, base);
    else
        write_assignment(writer, make_name(writer, item->copy), base);
}

static void write_start_values(Writer *writer, const PrivateCopy *item, const Clause *clause)
{
    Expression *index;
    Mark after = write_count_loop(writer, item->count, &index);
    Expression *element = element_of(writer, item, true, index);
    if (clause->initializer.expression)
        write_formula(writer, &clause->initializer, element,
                      element_of(writer, item, false, index));
    else if (clause->choice != REDUCTION_DECLARED)
        write_assignment(writer, element, make_identity(writer, clause->choice, item->element));
    else
        write_expression(writer,
                         make_call(writer, CTYPE_POINTER, "memset", make_address(writer, element),
                                   make_constant(writer, CTYPE_INT, 0),
                                   make_size(writer, item->element)));
    go_back(writer, after);
}

static void write_storage(Writer *writer, PrivateCopy *item)
{
    const CType *type = item->original->type;
    item->copy = make_stand_in(writer, item->original, type, type->is_variable_length);
    if (type->is_variable_length)
        write_allocation(writer, item->copy, make_size(writer, type));
}

static void write_reduction_copy(Writer *writer, PrivateCopy *item, const Clause *clause)
{
    const CType *type = item->original->type;
    item->element =
        unqualified_type(writer->sema, innermost_element(clause->length ? type->base : type));
    if (clause->length) {
        write_section(writer, item, clause);
    } else {
        write_storage(writer, item);
        item->count =
            make_quotient(writer, make_size(writer, type), make_size(writer, item->element));
        if (type->kind == CTYPE_ARRAY) {
            item->original_elements = make_name(writer, item->original);
            item->private_elements = make_name(writer, item->copy);
        }
    }
    /* The formulas may take addresses, which they did of stand-ins until now. */
    if (clause->choice == REDUCTION_DECLARED)
        item->copy->is_address_taken = item->original->is_address_taken = true;
    write_start_values(writer, item, clause);
}

static void write_merge(Writer *writer, const PrivateCopy *item, const Clause *clause)
{
    Expression *index;
    Mark after = write_count_loop(writer, item->count, &index);
    Expression *original = element_of(writer, item, false, index);
    Expression *copy = element_of(writer, item, true, index);
    if (clause->choice == REDUCTION_DECLARED)
        write_formula(writer, &clause->combiner, original, copy);
    else
        write_combination(writer, clause->choice, original, copy);
    go_back(writer, after);
}

static bool needs_lock(const PrivateCopy *item, const Clause *clause)
{
    return item->private_elements || clause->choice == REDUCTION_DECLARED ||
           !is_lock_free(item->element);
}

void write_merges(Writer *writer, const Privates *privates)
{
    bool has_rivals = writer->directive->constructs != CONSTRUCT_SIMD, is_locked = false;
    for_each (item, privates) {
        const Clause *clause = listing(writer, CLAUSE_REDUCTION, item);
        is_locked |= has_rivals && clause && needs_lock(item, clause);
    }
    if (is_locked)
        write_call(writer, "GOMP_atomic_start");
    for_each (item, privates) {
        const Clause *clause = listing(writer, CLAUSE_REDUCTION, item);
        if (clause && has_rivals && !is_locked) {
            Expression *value;
            Mark after = write_atomic_update(writer, make_name(writer, item->original),
                                             ORDER_RELAXED, &value);
            write_combination(writer, clause->choice, value, make_name(writer, item->copy));
            go_back(writer, after);
        } else if (clause) {
            write_merge(writer, item, clause);
        }
    }
    if (is_locked)
        write_call(writer, "GOMP_atomic_end");
}

/* ---- All copies ---- */

static void write_private(Writer *writer, PrivateCopy *item)
{
    const Clause *reduction = listing(writer, CLAUSE_REDUCTION, item);
    const Clause *linear = listing(writer, CLAUSE_LINEAR, item);
    if (reduction) {
        write_reduction_copy(writer, item, reduction);
        return;
    }
    write_storage(writer, item);
    if (listing(writer, CLAUSE_FIRSTPRIVATE, item))
        write_copy(writer, make_name(writer, item->copy), item->source);
    if (linear) {
        item->linear_start = write_variable(writer, item->source);
        item->linear_step =
            linear->value ? write_once(writer, linear->value) : make_count(writer, 1);
    }
}

/* Whether the original is read at the start and written at the end. */
static bool makes_round_trip(const Writer *writer, const PrivateCopy *item)
{
    const Clause *reduction = listing(writer, CLAUSE_REDUCTION, item);
    if (reduction)
        return find_mention(reduction->initializer.expression, reduction->initializer.source);
    return listing(writer, CLAUSE_LINEAR, item) || (listing(writer, CLAUSE_FIRSTPRIVATE, item) &&
                                                    listing(writer, CLAUSE_LASTPRIVATE, item));
}

void write_privates(Writer *writer, Privates *privates)
{
    Directive *directive = writer->directive;
    Statement *body = directive->loops.count ? vector_last(&directive->loops).statement->body
                                             : directive->statement->body;
    Map replacements = {0};
    bool needs_barrier = false;
    for_each (item, privates) {
        if (item->copy)
            continue;
        needs_barrier |= makes_round_trip(writer, item);
        write_private(writer, item);
        map_place(writer->sema->tree, &replacements, pointer_key(item->original))->pointer =
            item->copy;
    }
    if (directive->constructs & CONSTRUCT_SIMD)
        allow_regrouping(writer->sema, directive);
    replace_variables(body, &replacements);
    /* No thread may finish and write an original before all have read it. */
    bool is_for_team = directive->constructs & (CONSTRUCT_PARALLEL | CONSTRUCTS_SHARING_WORK);
    if (needs_barrier && is_for_team && !(directive->constructs & CONSTRUCT_TASKLOOP))
        write_call(writer, "GOMP_barrier");
}

/* ---- Last values ---- */

static const LoopForm *loop_of(const Writer *writer, const PrivateCopy *item)
{
    for_each (form, &writer->directive->loops)
        if (form->variable == item->copy)
            return form;
    return NULL;
}

static bool keeps_last_value(const Writer *writer, const PrivateCopy *item)
{
    bool is_simd_counter =
        (writer->directive->constructs & CONSTRUCT_SIMD) && loop_of(writer, item);
    return listing(writer, CLAUSE_LASTPRIVATE, item) || listing(writer, CLAUSE_LINEAR, item) ||
           (is_simd_counter && !listing(writer, CLAUSE_PRIVATE, item));
}

void write_last_values(Writer *writer, const Privates *privates)
{
    for_each (item, privates) {
        if (!keeps_last_value(writer, item))
            continue;
        const LoopForm *form = loop_of(writer, item);
        Expression *copy = make_name(writer, item->copy);
        /* The outer loops of a nest have not taken their last step. */
        if (form && form != &vector_last(&writer->directive->loops))
            copy = make_next(writer, form, copy, form->step);
        write_copy(writer, make_name(writer, item->original), copy);
    }
}

void write_private_chunk(Writer *writer, const Privates *privates, const Nest *nest,
                         Expression *begin, Expression *end)
{
    bool has_last_values = false;
    for_each (item, privates) {
        has_last_values |= keeps_last_value(writer, item);
        if (item->linear_start)
            write_assignment(writer, make_name(writer, item->copy),
                             make_sum(writer, item->linear_start,
                                      make_product(writer, begin, item->linear_step)));
    }
    write_chunk(writer, nest, begin, end);
    if (has_last_values) {
        Mark after = write_if(writer, make_binary(writer, end, OPERATOR_EQUAL, nest->count));
        write_last_values(writer, privates);
        go_back(writer, after);
    }
}

/* OpenMP's private variables: making the copies, starting them, and handing results back. */
#include "frontend/parallel/expand.h"
#include "frontend/parallel/sharing.h"
#include "frontend/parallel/walk.h"

static const Clause *listing(const Writer *writer, ClauseKind kind, const PrivateCopy *private)
{
    return find_listing(writer->directive, kind, private->original);
}

static PrivateCopy *add_private(Writer *writer, Privates *privates, Declaration *original)
{
    for_each (private, privates)
        if (private->original == original)
            return private;
    vector_push(writer->sema->tree, privates,
                (PrivateCopy){.original = original, .source = make_name(writer, original)});
    return &vector_last(privates);
}

Privates plan_privates(Writer *writer)
{
    Sema *sema = writer->sema;
    Directive *directive = writer->directive;
    Privates privates = {0};
    for_each (clause, &directive->clauses)
        if (clause->kind <= CLAUSE_LINEAR)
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
static Expression *element_of(Writer *writer, const PrivateCopy *private, bool of_copy,
                              Expression *index)
{
    if (!private->private_elements)
        return make_name(writer, of_copy ? private->copy : private->original);
    return make_element(writer, of_copy ? private->private_elements : private->original_elements,
                        private->element, index);
}

/* The copy of an array section holds only that section, at the subscripts that it has. */
static void write_section(Writer *writer, PrivateCopy *private, const Clause *clause)
{
    const CType *type = private->original->type,
                *pointer = pointer_type(writer->sema, private->element);
    Expression *start = write_once(writer, clause->value);
    private->count = write_once(writer, make_cast(writer, clause->length, count_type(writer)));
    private->original_elements =
        make_binary(writer, make_cast(writer, make_name(writer, private->original), pointer),
                    OPERATOR_ADD, start);
    Expression *size =
        make_binary(writer, private->count, OPERATOR_MULTIPLY, make_size(writer, private->element));
    private->private_elements = write_buffer(writer, size, ctype_alignment(private->element));

    /* By way of integers, as the result may lie outside the buffer. */
    Expression *base = make_binary(
        writer, make_cast(writer, private->private_elements, count_type(writer)), OPERATOR_SUBTRACT,
        make_binary(writer, start, OPERATOR_MULTIPLY, make_size(writer, private->element)));
    base = start->kind == EXPRESSION_INTEGER && !start->integer ? private->private_elements
                                                                : make_cast(writer, base, pointer);
    private->copy = make_stand_in(writer, private->original, type, type->kind == CTYPE_ARRAY);
    if (type->kind == CTYPE_ARRAY)
        write_placement(writer, private->copy, base);
    else
        write_assignment(writer, make_name(writer, private->copy), base);
}

static void write_start_values(Writer *writer, const PrivateCopy *private, const Clause *clause)
{
    Expression *index;
    Mark after = write_count_loop(writer, private->count, &index);
    Expression *element = element_of(writer, private, true, index);
    if (clause->initializer.expression)
        write_formula(writer, &clause->initializer, element,
                      element_of(writer, private, false, index));
    else if (clause->choice != REDUCTION_DECLARED)
        write_assignment(writer, element, make_identity(writer, clause->choice, private->element));
    else
        write_expression(writer,
                         make_call(writer, CTYPE_POINTER, "memset", make_address(writer, element),
                                   make_constant(writer, CTYPE_INT, 0),
                                   make_size(writer, private->element)));
    go_back(writer, after);
}

static void write_storage(Writer *writer, PrivateCopy *private)
{
    const CType *type = private->original->type;
    private->copy = make_stand_in(writer, private->original, type, type->is_variable_length);
    if (type->is_variable_length)
        write_allocation(writer, private->copy, make_size(writer, type));
}

static void write_reduction_copy(Writer *writer, PrivateCopy *private, const Clause *clause)
{
    const CType *type = private->original->type;
    private->element =
        unqualified_type(writer->sema, innermost_element(clause->length ? type->base : type));
    if (clause->length) {
        write_section(writer, private, clause);
    } else {
        write_storage(writer, private);
        private->count = make_binary(writer, make_size(writer, type), OPERATOR_DIVIDE,
                                     make_size(writer, private->element));
        if (type->kind == CTYPE_ARRAY) {
            private->original_elements = make_name(writer, private->original);
            private->private_elements = make_name(writer, private->copy);
        }
    }
    /* The formulas may take addresses, which they did of stand-ins until now. */
    if (clause->choice == REDUCTION_DECLARED)
    private->copy->is_address_taken = private->original->is_address_taken = true;
    write_start_values(writer, private, clause);
}

static void write_merge(Writer *writer, const PrivateCopy *private, const Clause *clause)
{
    Expression *index;
    Mark after = write_count_loop(writer, private->count, &index);
    Expression *original = element_of(writer, private, false, index);
    Expression *copy = element_of(writer, private, true, index);
    if (clause->choice == REDUCTION_DECLARED)
        write_formula(writer, &clause->combiner, original, copy);
    else
        write_combination(writer, clause->choice, original, copy);
    go_back(writer, after);
}

static bool needs_lock(const PrivateCopy *private, const Clause *clause)
{
    return private->private_elements || clause->choice == REDUCTION_DECLARED ||
           !is_lock_free(private->element);
}

void write_merges(Writer *writer, const Privates *privates)
{
    bool has_rivals = writer->directive->constructs != CONSTRUCT_SIMD, is_locked = false;
    for_each (private, privates) {
        const Clause *clause = listing(writer, CLAUSE_REDUCTION, private);
        is_locked |= has_rivals && clause && needs_lock(private, clause);
    }
    if (is_locked)
        write_call(writer, "GOMP_atomic_start");
    for_each (private, privates) {
        const Clause *clause = listing(writer, CLAUSE_REDUCTION, private);
        if (clause && has_rivals && !is_locked) {
            Expression *value;
            Mark after = write_atomic_update(writer, make_name(writer, private->original),
                                             ORDER_RELAXED, &value);
            write_combination(writer, clause->choice, value, make_name(writer, private->copy));
            go_back(writer, after);
        } else if (clause) {
            write_merge(writer, private, clause);
        }
    }
    if (is_locked)
        write_call(writer, "GOMP_atomic_end");
}

/* ---- All copies ---- */

static void write_private(Writer *writer, PrivateCopy *private)
{
    const Clause *reduction = listing(writer, CLAUSE_REDUCTION, private);
    const Clause *linear = listing(writer, CLAUSE_LINEAR, private);
    if (reduction) {
        write_reduction_copy(writer, private, reduction);
        return;
    }
    write_storage(writer, private);
    if (listing(writer, CLAUSE_FIRSTPRIVATE, private))
        write_copy(writer, make_name(writer, private->copy), private->source);
    if (linear) {
        private->linear_start = write_variable(writer, private->source);
        private->linear_step =
            linear->value ? write_once(writer, linear->value) : make_count(writer, 1);
    }
}

/* Whether the original is read at the start and written at the end. */
static bool makes_round_trip(const Writer *writer, const PrivateCopy *private)
{
    const Clause *reduction = listing(writer, CLAUSE_REDUCTION, private);
    if (reduction)
        return find_mention(reduction->initializer.expression, reduction->initializer.source);
    return listing(writer, CLAUSE_LINEAR, private) ||
           (listing(writer, CLAUSE_FIRSTPRIVATE, private) &&
            listing(writer, CLAUSE_LASTPRIVATE, private));
}

void write_privates(Writer *writer, Privates *privates)
{
    Directive *directive = writer->directive;
    Statement *body = directive->loops.count ? vector_last(&directive->loops).statement->body
                                             : directive->statement->body;
    Map replacements = {0};
    bool needs_barrier = false;
    for_each (private, privates) {
        if (private->copy)
            continue;
        needs_barrier |= makes_round_trip(writer, private);
        write_private(writer, private);
        map_place(writer->sema->tree, &replacements, pointer_key(private->original))->pointer =
            private->copy;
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

static const LoopForm *loop_of(const Writer *writer, const PrivateCopy *private)
{
    for_each (form, &writer->directive->loops)
        if (form->variable == private->copy)
            return form;
    return NULL;
}

static bool keeps_last_value(const Writer *writer, const PrivateCopy *private)
{
    bool is_simd_counter =
        (writer->directive->constructs & CONSTRUCT_SIMD) && loop_of(writer, private);
    return listing(writer, CLAUSE_LASTPRIVATE, private) ||
           listing(writer, CLAUSE_LINEAR, private) ||
           (is_simd_counter && !listing(writer, CLAUSE_PRIVATE, private));
}

void write_last_values(Writer *writer, const Privates *privates)
{
    for_each (private, privates) {
        if (!keeps_last_value(writer, private))
            continue;
        const LoopForm *form = loop_of(writer, private);
        Expression *copy = make_name(writer, private->copy);
        /* The outer loops of a nest have not taken their last step. */
        if (form && form != &vector_last(&writer->directive->loops))
            copy = make_binary(writer, copy, form->is_decrement ? OPERATOR_SUBTRACT : OPERATOR_ADD,
                               form->step);
        write_copy(writer, make_name(writer, private->original), copy);
    }
}

void write_private_chunk(Writer *writer, const Privates *privates, const Nest *nest,
                         Expression *begin, Expression *end)
{
    bool has_last_values = false;
    for_each (private, privates) {
        has_last_values |= keeps_last_value(writer, private);
        if (private->linear_start)
            write_assignment(
                writer, make_name(writer, private->copy),
                make_binary(writer, private->linear_start, OPERATOR_ADD,
                            make_binary(writer, begin, OPERATOR_MULTIPLY, private->linear_step)));
    }
    write_chunk(writer, nest, begin, end);
    if (has_last_values) {
        Mark after = write_if(writer, make_binary(writer, end, OPERATOR_EQUAL, nest->count));
        write_last_values(writer, privates);
        go_back(writer, after);
    }
}

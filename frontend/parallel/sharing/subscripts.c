/* Which of the arrays that a `parallel for` updates are reductions, and how much of each is copied.
 *
 * An array is one if two iterations may update the same element, so it pays to see that `a[i] += e`
 * and `c[i * n + j] += e` keep them apart. This is part of the language's meaning and must not
 * depend on the optimizer, so it reads the tree. It diagnoses nothing: in doubt, the array is a
 * reduction. */
#include "frontend/parallel/check/check.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"
#include "frontend/tree/constant.h"

/* coefficient * factor * counter, where either of the last two may be absent. */
typedef struct Term {
    int64_t coefficient;
    Expression *factor;      /* the same in all iterations */
    const LoopForm *counter; /* the variable of this loop */
} Term;

enum { MAX_TERMS = 8, MAX_DEPTH = 16, MAX_COEFFICIENT = INT32_MAX };

typedef struct Sum {
    Term terms[MAX_TERMS];
    unsigned count;
} Sum;

struct LoopFacts {
    Walker walker;
    Arena *arena;
    const Directive *directive;
    const LoopForm *loop;
    Map counters;     /* LoopForms, by variable */
    Map write_counts; /* by variable */
};

static void count_write(LoopFacts *facts, const Declaration *variable)
{
    map_place(facts->arena, &facts->write_counts, pointer_key(variable))->number++;
}

static uint64_t write_count(const LoopFacts *facts, const Declaration *variable)
{
    return map_get(&facts->write_counts, pointer_key(variable)).number;
}

static bool note_statement(Walker *walker, Statement *statement)
{
    LoopFacts *facts = (LoopFacts *)walker;
    LoopForm form;
    Location location;
    if (statement->kind == STATEMENT_FOR && !match_loop(statement, &form, &location) &&
        statement->initial->kind == STATEMENT_DECLARATION)
        map_place(facts->arena, &facts->counters, pointer_key(form.variable))->pointer =
            arena_copy(facts->arena, &form, sizeof form);
    /* The name of a variable that a directive makes private stands for more than one. */
    if (statement->kind == STATEMENT_DIRECTIVE)
        for_each (clause, &statement->directive->clauses)
            if (makes_private(clause->kind))
                count_write(facts, clause->variable);
    return true;
}

static bool note_expression(Walker *walker, Expression *expression)
{
    if (is_assignment(expression))
        count_write((LoopFacts *)walker, containing_variable(expression->left));
    return true;
}

LoopFacts *find_loop_facts(Arena *arena, const Directive *directive)
{
    LoopFacts *facts = arena_new(arena, LoopFacts);
    *facts = (LoopFacts){
        {note_statement, note_expression}, arena, directive, .loop = directive->loops.items};
    walk_statement(&facts->walker, facts->loop->statement->body);
    return facts;
}

static bool has_write_count(const LoopFacts *facts, const Declaration *variable, uint64_t count)
{
    return !variable->is_address_taken && write_count(facts, variable) == count;
}

/* The loop that `variable` counts the iterations of, or NULL. */
static const LoopForm *counted_loop(const LoopFacts *facts, const Declaration *variable)
{
    if (variable == facts->loop->variable)
        return facts->loop;
    return has_write_count(facts, variable, 1)
               ? map_get(&facts->counters, pointer_key(variable)).pointer
               : NULL;
}

static bool is_invariant(const LoopFacts *facts, const Expression *expression)
{
    if (expression->has_side_effects)
        return false;
    switch (expression->kind) {
    case EXPRESSION_INTEGER: return true;
    case EXPRESSION_NAME:
        return !expression->declaration->is_thread_local &&
               !write_count(facts, expression->declaration) &&
               !is_local_to(expression->declaration, facts->directive->statement->scope);
    case EXPRESSION_LOAD:
    case EXPRESSION_MEMBER:
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_ADDRESS:
    case EXPRESSION_CONVERT: return is_invariant(facts, expression->operand);
    case EXPRESSION_POINTER_OFFSET:
    case EXPRESSION_ARITHMETIC:
        return is_invariant(facts, expression->left) && is_invariant(facts, expression->right);
    default: return false;
    }
}

static bool add_term(Sum *sum, Term term)
{
    if (sum->count == MAX_TERMS || term.coefficient > MAX_COEFFICIENT ||
        term.coefficient < -MAX_COEFFICIENT)
        return false;
    sum->terms[sum->count++] = term;
    return true;
}

/* Multiplies `*term` by an invariant `factor`. */
static bool scale_term(const LoopFacts *facts, Term *term, Expression *factor)
{
    if (factor->kind == EXPRESSION_INTEGER)
        return !__builtin_mul_overflow(term->coefficient, (Int128)factor->integer,
                                       &term->coefficient);
    if (term->factor || !is_invariant(facts, factor))
        return false;
    term->factor = without_conversions(factor);
    return true;
}

/* What a variable of the body stands for, if it keeps its first value. */
static Expression *definition_of(const LoopFacts *facts, const Declaration *variable)
{
    bool is_fixed = variable->initializer && variable->initializer->items.count == 1 &&
                    has_write_count(facts, variable, 0) &&
                    is_local_to(variable, facts->directive->statement->scope);
    return is_fixed ? variable->initializer->items.items->value : NULL;
}

static bool add_expression(const LoopFacts *facts, Sum *sum, Expression *expression, Term scale,
                           unsigned depth);

static bool add_arithmetic(const LoopFacts *facts, Sum *sum, Expression *expression, Term scale,
                           unsigned depth)
{
    Expression *left = expression->left, *right = expression->right;
    if (expression->operation == OPERATOR_MULTIPLY) {
        if (!is_invariant(facts, right))
            SWAP(left, right);
        return scale_term(facts, &scale, right) && add_expression(facts, sum, left, scale, depth);
    }
    if (expression->operation > OPERATOR_SUBTRACT ||
        !add_expression(facts, sum, left, scale, depth))
        return false;
    if (expression->operation == OPERATOR_SUBTRACT)
        scale.coefficient = -scale.coefficient;
    return add_expression(facts, sum, right, scale, depth);
}

/* Adds `scale` times `expression` to `sum`. False if it is not linear. */
static bool add_expression(const LoopFacts *facts, Sum *sum, Expression *expression, Term scale,
                           unsigned depth)
{
    if (++depth > MAX_DEPTH || !ctype_is_integer(expression->type))
        return false;
    if (expression->kind == EXPRESSION_CONVERT && ctype_size(expression->type) >= sizeof(int32_t))
        return add_expression(facts, sum, expression->operand, scale, depth);
    if (is_invariant(facts, expression))
        return scale_term(facts, &scale, expression) && add_term(sum, scale);
    if (expression->kind == EXPRESSION_ARITHMETIC)
        return add_arithmetic(facts, sum, expression, scale, depth);
    const Declaration *variable = variable_of(expression);
    if (!variable)
        return false;
    scale.counter = counted_loop(facts, variable);
    if (scale.counter)
        return add_term(sum, scale);
    Expression *definition = definition_of(facts, variable);
    return definition && add_expression(facts, sum, definition, scale, depth);
}

/* A subscript as stride * i + shift + something in [low, high], or in [0, stride) if `is_row`. */
typedef struct Subscript {
    Term stride, shift;
    int64_t low, high;
    bool is_row;
} Subscript;

static bool small_constant(const Expression *expression, int64_t *value)
{
    *value = (int64_t)expression->integer;
    return expression->kind == EXPRESSION_INTEGER && (Int128)expression->integer == (int32_t)*value;
}

static bool add_constant_range(Subscript *subscript, const Term *term)
{
    const LoopForm *loop = term->counter;
    int64_t first, limit;
    if (!small_constant(loop->first, &first) || !small_constant(loop->limit, &limit) ||
        loop->relation == OPERATOR_NOT_EQUAL)
        return false;
    limit += (loop->relation == OPERATOR_GREATER) - (loop->relation == OPERATOR_LESS);
    return !__builtin_add_overflow(subscript->low,
                                   MIN(first * term->coefficient, limit * term->coefficient),
                                   &subscript->low) &&
           !__builtin_add_overflow(subscript->high,
                                   MAX(first * term->coefficient, limit * term->coefficient),
                                   &subscript->high);
}

/* for (int j = 0; j < width; j++), perhaps with margins. */
static bool stays_in_row(const LoopForm *loop, const Expression *width)
{
    int64_t first, margin;
    Expression *limit = without_conversions(loop->limit);
    if (limit->kind == EXPRESSION_ARITHMETIC && limit->operation == OPERATOR_SUBTRACT &&
        small_constant(limit->right, &margin) && margin >= 0 && !are_same_expressions(limit, width))
        limit = without_conversions(limit->left);
    return loop->relation == OPERATOR_LESS && small_constant(loop->first, &first) && first >= 0 &&
           are_same_expressions(limit, width);
}

static bool add_to_subscript(Subscript *subscript, const Term *term)
{
    if (!term->counter && term->factor) {
        bool is_first = !subscript->shift.factor;
        subscript->shift = *term;
        return is_first;
    }
    if (!term->counter) {
        subscript->low += term->coefficient;
        subscript->high += term->coefficient;
        return true;
    }
    if (term->factor)
        return false;
    if (!subscript->stride.factor)
        return add_constant_range(subscript, term);
    bool is_first = !subscript->is_row;
    subscript->is_row = true;
    return is_first && term->coefficient == 1 &&
           stays_in_row(term->counter, subscript->stride.factor);
}

static bool read_subscript(const LoopFacts *facts, Expression *expression, Subscript *subscript)
{
    Sum sum = {0};
    *subscript = (Subscript){0};
    if (!expression || !add_expression(facts, &sum, expression, (Term){.coefficient = 1}, 0))
        return false;
    unsigned strides = 0;
    for (unsigned i = 0; i < sum.count; i++) {
        if (sum.terms[i].counter == facts->loop) {
            subscript->stride = sum.terms[i];
            strides++;
        }
    }
    for (unsigned i = 0; i < sum.count; i++)
        if (sum.terms[i].counter != facts->loop && !add_to_subscript(subscript, &sum.terms[i]))
            return false;
    /* A stride that is not constant may be zero, unless a row of that width has an element. */
    return strides == 1 && (!subscript->stride.factor || subscript->is_row);
}

static bool are_same_terms(const Term *a, const Term *b)
{
    return a->coefficient == b->coefficient &&
           (a->factor && b->factor ? are_same_expressions(a->factor, b->factor)
                                   : a->factor == b->factor);
}

/* Whether the subscripts `level` selections from the end keep all iterations apart. */
static bool separates(const LoopFacts *facts, const AppearanceGroup *group, unsigned level)
{
    Subscript all = {0}, one;
    for_each (appearance, group) {
        const Expression *element = (*appearance)->designator;
        for (unsigned i = 0; i < level; i++)
            element = enclosing_designator(element);
        if (element->kind != EXPRESSION_DEREFERENCE ||
            !read_subscript(facts, subscript_of(element), &one))
            return false;
        if (appearance == group->items)
            all = one;
        if (!are_same_terms(&all.stride, &one.stride) || !are_same_terms(&all.shift, &one.shift))
            return false;
        all.low = MIN(all.low, one.low);
        all.high = MAX(all.high, one.high);
    }
    int64_t step;
    if (!small_constant(facts->loop->step, &step))
        step = 1;
    Int128 width = (Int128)all.high - all.low, distance = all.stride.coefficient * step;
    return all.stride.factor ? width == 0 && distance != 0 : width < MAX(distance, -distance);
}

bool can_collide(const LoopFacts *facts, const AppearanceGroup *group)
{
    unsigned level = 0;
    for (const Expression *part = group->items[0]->designator; part;
         part = enclosing_designator(part))
        if (separates(facts, group, level++))
            return false;
    return true;
}

static bool is_zero_subscript(const Expression *subscript)
{
    return !subscript || is_constant_with_truth(subscript, false);
}

static bool is_fixed_subscript(const LoopFacts *facts, const Expression *subscript,
                               const Expression *model)
{
    return subscript && model
               ? is_invariant(facts, subscript) && are_same_expressions(subscript, model)
               : is_zero_subscript(subscript) && is_zero_subscript(model);
}

uint64_t find_varying_subscripts(const LoopFacts *facts, const AppearanceGroup *group)
{
    uint64_t varying = 0;
    for_each (appearance, group) {
        const Expression *part = (*appearance)->designator, *model = group->items[0]->designator;
        bool may_leave_row = false;
        for (uint64_t bit = 1; part; bit <<= 1) {
            if (part->kind != EXPRESSION_DEREFERENCE) {
                may_leave_row = false;
            } else if (may_leave_row ||
                       !is_fixed_subscript(facts, subscript_of(part), subscript_of(model))) {
                varying |= bit;
                may_leave_row |= is_respelled(subscript_of(part));
            }
            part = enclosing_designator(part);
            model = enclosing_designator(model);
        }
    }
    return varying;
}

/* Counting the iterations of one loop, and finding its variable's value in any of them.
 *
 * Counts and positions are unsigned and distances are taken modulo their range, so nothing
 * overflows at the ends of the loop variable's type. */
#include "frontend/parallel/expand/expand.h"

static const CType *unsigned_type(Writer *writer, uint64_t size)
{
    return integer_type_of_size(writer->sema, size, false);
}

/* The type in which positions in the loop are computed. */
static const CType *distance_type(Writer *writer, const LoopForm *form)
{
    return unsigned_type(writer, MAX(ctype_size(form->variable->type), sizeof(uint64_t)));
}

static Expression *make_negation(Writer *writer, Expression *value)
{
    return make_difference(writer, make_cast(writer, make_count(writer, 0), value->type), value);
}

Expression *make_next(Writer *writer, const LoopForm *form, Expression *value, Expression *step)
{
    return make_binary(writer, value, form->is_decrement ? OPERATOR_SUBTRACT : OPERATOR_ADD, step);
}

/* Moves `whole` by `amount` for as long as the result has that `relation` to `limit`. */
static void write_slide(Writer *writer, Expression *whole, int amount, Operator relation,
                        Expression *limit)
{
    Expression *next = make_sum(writer, whole, make_constant(writer, CTYPE_LONG, amount));
    go_back(writer, write_loop(writer, make_binary(writer, next, relation, limit),
                               make_assignment(writer, whole, next)));
}

/* The integer that stops the loop where the floating `limit` does. The comparison rounds the
 * variable, so `i < 1e8f` fails four short of 100000000. */
static Expression *round_limit(Writer *writer, const LoopForm *form, Expression *first,
                               Expression *limit)
{
    const CType *type = basic_type(writer->sema, CTYPE_LONG);
    Operator relation = form->relation;
    /* The limit of a loop that does not run may be NaN, or too great to convert. */
    int past = (relation == OPERATOR_GREATER_EQUAL) - (relation == OPERATOR_LESS_EQUAL);
    Expression *whole = write_variable(writer, make_cast(writer, first, type));
    write_increment(writer, whole, make_constant(writer, CTYPE_LONG, past));
    Mark after = write_if(writer, make_binary(writer, first, relation, limit));
    write_assignment(writer, whole, limit);
    if (relation == OPERATOR_LESS || relation == OPERATOR_GREATER_EQUAL) {
        write_increment(writer, whole, make_less(writer, whole, limit));
        write_slide(writer, whole, -1, OPERATOR_GREATER_EQUAL, limit);
    } else if (relation != OPERATOR_NOT_EQUAL) {
        write_increment(writer, whole, make_negation(writer, make_less(writer, limit, whole)));
        write_slide(writer, whole, 1, OPERATOR_LESS_EQUAL, limit);
    }
    go_back(writer, after);
    return whole;
}

/* high - low, in elements for pointers, and modulo the range of `type`. */
static Expression *make_distance(Writer *writer, Expression *low, Expression *high,
                                 const CType *type)
{
    if (low->type->kind != CTYPE_POINTER) {
        low = make_cast(writer, low, type);
        high = make_cast(writer, high, type);
    }
    return make_cast(writer, make_difference(writer, high, low), type);
}

/* A variable that steps over its limit may wrap around and still come to it. */
static void count_by_stepping(Writer *writer, const LoopForm *form, const Span *span,
                              Expression *limit)
{
    Expression *value = write_variable(writer, span->first);
    write_loop(writer, make_binary(writer, value, OPERATOR_NOT_EQUAL, limit),
               make_assignment(writer, value, make_next(writer, form, value, span->step)));
    write_expression(writer, make_step(writer, span->count));
}

static bool can_wrap(const CType *type)
{
    return ctype_is_integer(type) && (!ctype_is_signed(type) || ctype_size(type) < sizeof(int32_t));
}

/* With `!=`, the sign of the step tells the direction, and the variable may wrap around. */
static void count_until_equal(Writer *writer, const LoopForm *form, Span *span, Expression *limit)
{
    const CType *wide = distance_type(writer, form);
    const CType *signed_step =
        integer_type_of_size(writer->sema, ctype_size(span->step->type), true);
    const CType *range = unsigned_type(writer, ctype_size(form->variable->type));
    Expression *step = make_cast(writer, span->step, signed_step);
    Expression *is_upward =
        make_binary(writer, step, form->is_decrement ? OPERATOR_LESS : OPERATOR_GREATER,
                    make_constant(writer, CTYPE_INT, 0));
    step = make_cast(writer, step, wide);
    span->stride = write_once(writer, form->is_decrement ? make_negation(writer, step) : step);
    Expression *distance =
        make_choice(writer, is_upward, make_distance(writer, span->first, limit, range),
                    make_distance(writer, limit, span->first, range));
    Expression *magnitude =
        make_choice(writer, is_upward, span->stride, make_negation(writer, span->stride));
    distance = make_cast(writer, distance, wide);
    span->count = make_quotient(writer, distance, magnitude);
    if (!can_wrap(form->variable->type) ||
        (magnitude->kind == EXPRESSION_INTEGER && magnitude->integer == 1))
        return;
    Expression *quotient = span->count;
    span->count = write_variable(writer, make_count(writer, 0));
    Mark after = write_if(writer, make_binary(writer, distance, OPERATOR_REMAINDER, magnitude));
    count_by_stepping(writer, form, span, limit);
    write_else(writer, after);
    write_assignment(writer, span->count, quotient);
    go_back(writer, after);
}

static void count_until_past(Writer *writer, const LoopForm *form, Span *span, Expression *limit)
{
    const CType *wide = distance_type(writer, form);
    bool is_upward = counts_upward(form);
    Expression *step =
        make_cast(writer, span->step, unsigned_type(writer, ctype_size(span->step->type)));
    if (is_upward == form->is_decrement)
        step = make_negation(writer, step);
    Expression *magnitude = write_once(writer, make_cast(writer, step, wide));
    span->stride = is_upward ? magnitude : make_negation(writer, magnitude);

    Expression *first = make_cast(writer, span->first, limit->type), *one = make_count(writer, 1);
    Expression *distance = is_upward ? make_distance(writer, first, limit, wide)
                                     : make_distance(writer, limit, first, wide);
    if (form->relation == OPERATOR_LESS || form->relation == OPERATOR_GREATER)
        distance = make_difference(writer, distance, one);
    Expression *steps = make_quotient(writer, distance, magnitude);
    span->count = make_choice(writer, make_binary(writer, first, form->relation, limit),
                              make_sum(writer, steps, one), make_count(writer, 0));
}

Span measure_loop(Writer *writer, const LoopForm *form)
{
    if (form->sizes)
        write_expression(writer, form->sizes);
    Span span = {.first = write_once(writer, form->first)};
    Expression *limit = write_once(writer, form->limit);
    span.step = write_once(writer, form->step);
    if (ctype_is_floating(limit->type))
        limit = round_limit(writer, form, span.first, limit);
    else if (limit->type->kind == CTYPE_POINTER)
        limit = make_cast(writer, limit, span.first->type);
    if (form->relation == OPERATOR_NOT_EQUAL)
        count_until_equal(writer, form, &span, limit);
    else
        count_until_past(writer, form, &span, limit);
    span.count = write_once(writer, make_cast(writer, span.count, count_type(writer)));
    return span;
}

static bool is_never_negative(const LoopForm *form, const Span *span)
{
    return ctype_is_signed(form->variable->type) && counts_upward(form) &&
           span->first->kind == EXPRESSION_INTEGER && (Int128)span->first->integer >= 0;
}

void write_position(Writer *writer, const LoopForm *form, const Span *span, Expression *number)
{
    const CType *type = form->variable->type, *wide = distance_type(writer, form);
    Expression *first =
        type->kind == CTYPE_POINTER ? span->first : make_cast(writer, span->first, wide);
    Expression *value = make_sum(writer, first, make_product(writer, number, span->stride));
    /* Clearing the sign bit changes nothing, but tells the optimizer what it saw in the source. */
    if (is_never_negative(form, span) && ctype_size(type) <= sizeof(uint64_t))
        value = make_binary(writer, value, OPERATOR_AND,
                            make_count(writer, low_bits_mask(8 * ctype_size(type) - 1)));
    write_assignment(writer, make_name(writer, form->variable), value);
}

/* Counting the iterations of a loop nest, and running any range of them.
 *
 * Counts and positions are unsigned and distances are taken modulo their range, so nothing
 * overflows at the ends of the loop variable's type. The innermost loop stays a plain loop that
 * steps its variable as the program did, so that it is optimized as well as a serial one. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/walk.h"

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

/* The integer that stops the loop where the floating `limit` does. */
static Expression *round_limit(Writer *writer, const LoopForm *form, Expression *limit)
{
    Expression *whole =
        write_variable(writer, make_cast(writer, limit, basic_type(writer->sema, CTYPE_LONG)));
    if (form->relation == OPERATOR_LESS || form->relation == OPERATOR_GREATER_EQUAL)
        write_increment(writer, whole, make_less(writer, whole, limit));
    else
        write_increment(writer, whole,
                        make_negation(writer, make_binary(writer, whole, OPERATOR_GREATER, limit)));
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
    span->count = make_quotient(writer, make_cast(writer, distance, wide), magnitude);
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

static Span measure_loop(Writer *writer, const LoopForm *form)
{
    Span span = {.first = write_once(writer, form->first)};
    Expression *limit = write_once(writer, form->limit);
    span.step = write_once(writer, form->step);
    if (ctype_is_floating(limit->type))
        limit = round_limit(writer, form, limit);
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

/* Gives the loop's variable its value in iteration `number`. */
static void write_position(Writer *writer, const LoopForm *form, const Span *span,
                           Expression *number)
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

static bool is_triangular(const Directive *directive)
{
    for_each (inner, &directive->loops)
        for (const LoopForm *outer = directive->loops.items; outer < inner; outer++)
            if (find_mention(inner->first, outer->variable) ||
                find_mention(inner->limit, outer->variable) ||
                find_mention(inner->step, outer->variable))
                return true;
    return false;
}

/* Runs all loops but the outermost and the innermost, and measures the innermost inside them. */
static Span write_middle_loops(Writer *writer)
{
    const Directive *directive = writer->directive;
    for (const LoopForm *form = directive->loops.items + 1;; form++) {
        Span span = measure_loop(writer, form);
        if (form == &vector_last(&directive->loops))
            return span;
        Expression *number;
        write_count_loop(writer, span.count, &number);
        write_position(writer, form, &span, number);
    }
}

static Expression *count_triangular_nest(Writer *writer, const Span *outermost)
{
    Expression *total = write_variable(writer, make_count(writer, 0)), *row;
    Mark after = write_block(writer, NULL);
    /* The loops' own variables may belong to a region that has not begun. */
    for_each (form, &writer->directive->loops) {
        Expression *stand_in = make_variable(writer, form->variable->type);
        write_placement(writer, form->variable, make_address(writer, stand_in));
        stand_in->declaration->is_address_taken = false;
    }
    write_count_loop(writer, outermost->count, &row);
    write_position(writer, writer->directive->loops.items, outermost, row);
    write_increment(writer, total, write_middle_loops(writer).count);
    go_back(writer, after);
    return total;
}

Nest measure_nest(Writer *writer)
{
    const Directive *directive = writer->directive;
    Nest nest = {.spans = arena_array(writer->sema->tree, Span, directive->loops.count),
                 .is_triangular = is_triangular(directive)};
    nest.spans[0] = measure_loop(writer, directive->loops.items);
    if (nest.is_triangular) {
        nest.count = count_triangular_nest(writer, nest.spans);
        return nest;
    }
    nest.count = nest.spans[0].count;
    for (uint32_t i = 1; i < directive->loops.count; i++) {
        nest.spans[i] = measure_loop(writer, &directive->loops.items[i]);
        nest.count = write_once(writer, make_product(writer, nest.count, nest.spans[i].count));
    }
    return nest;
}

void begin_nest(Writer *writer, Nest *nest)
{
    if (nest->is_triangular) {
        nest->row = write_variable(writer, make_count(writer, 0));
        nest->row_start = write_variable(writer, make_count(writer, 0));
    }
}

/* Goes on inside a mark that lets the race check see all `count` iterations of a loop, and not only
 * those from `*begin` up to `*end`. */
static Mark mark_part_of_loop(Writer *writer, const Nest *nest, Expression *count,
                              Expression **begin, Expression **end)
{
    if (!nest->is_checked)
        return write_block(writer, NULL);
    OpenRegion region = begin_region(writer, (Primitive){.region = {.kind = nest->checked_as}},
                                     NULL, (Expression *[]){count, *begin, *end, NULL});
    *begin = add_input(writer, &region, count_type(writer));
    *end = add_input(writer, &region, count_type(writer));
    return region.after;
}

/* Turns the program's innermost `for` into one over its iterations from `begin` up to `end`. It
 * stays the same statement, so that `continue` finds it. */
static void write_innermost_loop(Writer *writer, const Nest *nest, const Span *span,
                                 Expression *begin, Expression *end)
{
    const LoopForm *form = &vector_last(&writer->directive->loops);
    Statement *loop = form->statement;
    Mark after = mark_part_of_loop(writer, nest, span->count, &begin, &end);
    Expression *number = write_variable(writer, begin),
               *variable = make_name(writer, form->variable);
    if (nest->is_independent)
        write_hints(writer, LOOP_INDEPENDENT);
    write_body(writer, loop);

    writer->next = &loop->initial;
    write_position(writer, form, span, number);
    loop->expression = make_less(writer, number, end);

    Expression *next_value = make_binary(
        writer, variable, form->is_decrement ? OPERATOR_SUBTRACT : OPERATOR_ADD, span->step);
    loop->step = sequence(writer->sema, make_step(writer, number),
                          make_assignment(writer, variable, next_value));
    go_back(writer, after);
}

/* Gives the outer loops' variables their values in `row`, which is one run of the innermost loop.
 */
static void write_row_position(Writer *writer, const Nest *nest, Expression *row)
{
    const LoopForm *forms = writer->directive->loops.items;
    for (uint32_t i = writer->directive->loops.count - 2; i > 0; i--) {
        Expression *count = nest->spans[i].count;
        write_position(writer, &forms[i], &nest->spans[i],
                       make_binary(writer, row, OPERATOR_REMAINDER, count));
        row = write_variable(writer, make_quotient(writer, row, count));
    }
    write_position(writer, forms, nest->spans, row);
}

static void write_rectangular_chunk(Writer *writer, const Nest *nest, Expression *begin,
                                    Expression *end)
{
    const Span *innermost = &nest->spans[writer->directive->loops.count - 1];
    Expression *width = innermost->count, *one = make_count(writer, 1), *rows = one;
    for (const Span *span = nest->spans; span < innermost; span++)
        rows = make_product(writer, rows, span->count);
    /* Only a `simd` loop comes here without iterations. */
    Mark after = write_if(writer, make_less(writer, begin, end));
    Expression *first_row = make_quotient(writer, begin, width);
    Expression *last_row = make_quotient(writer, make_difference(writer, end, one), width);
    Expression *end_row = write_variable(writer, make_sum(writer, last_row, one));
    mark_part_of_loop(writer, nest, rows, &first_row, &end_row);

    Expression *row = write_variable(writer, first_row);
    write_loop(writer, make_less(writer, row, end_row), make_step(writer, row));
    write_row_position(writer, nest, row);
    Expression *start = write_variable(writer, make_product(writer, row, width));
    Expression *from = make_difference(writer, begin, make_minimum(writer, begin, start));
    Expression *to = make_minimum(writer, make_difference(writer, end, start), width);
    write_innermost_loop(writer, nest, innermost, from, write_variable(writer, to));
    go_back(writer, after);
}

/* Walks the outer loops, and runs the part of each innermost one that lies in the chunk. A thread's
 * chunks mostly ascend, so it starts from the iteration of the outermost loop that it last saw. */
static void write_triangular_chunk(Writer *writer, const Nest *nest, Expression *begin,
                                   Expression *end)
{
    Expression *zero = make_count(writer, 0);
    Mark after = write_if(writer, make_less(writer, begin, nest->row_start));
    write_assignment(writer, nest->row, zero);
    write_assignment(writer, nest->row_start, zero);
    go_back(writer, after);

    Expression *position = write_variable(writer, nest->row_start),
               *row = write_variable(writer, nest->row);
    after = write_loop(writer, make_less(writer, position, end), make_step(writer, row));
    write_assignment(writer, nest->row, row);
    write_assignment(writer, nest->row_start, position);
    write_position(writer, writer->directive->loops.items, nest->spans, row);
    Span span = write_middle_loops(writer);
    Expression *start = write_variable(writer, position);
    write_increment(writer, position, span.count);
    Expression *from =
        write_variable(writer, make_choice(writer, make_less(writer, start, begin), begin, start));
    Expression *to = write_variable(writer, make_minimum(writer, position, end));
    write_if(writer, make_less(writer, from, to));
    write_innermost_loop(writer, nest, &span, make_difference(writer, from, start),
                         write_variable(writer, make_difference(writer, to, start)));
    go_back(writer, after);
}

void write_chunk(Writer *writer, const Nest *nest, Expression *begin, Expression *end)
{
    if (nest->is_triangular)
        write_triangular_chunk(writer, nest, begin, end);
    else if (writer->directive->loops.count > 1)
        write_rectangular_chunk(writer, nest, begin, end);
    else
        write_innermost_loop(writer, nest, nest->spans, begin, end);
}

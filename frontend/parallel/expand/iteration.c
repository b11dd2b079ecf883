/* Numbering the iterations of a loop nest, and running any range of them.
 *
 * The innermost loop stays a plain loop that steps its variable as the program did, so that it is
 * optimized as well as a serial one. */
#include "frontend/parallel/expand/expand.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"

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

void measure_nest(Writer *writer, Nest *nest)
{
    const Directive *directive = writer->directive;
    if (!directive->loops.count)
        return;
    nest->spans = arena_array(writer->sema->tree, Span, directive->loops.count);
    nest->is_triangular = is_triangular(directive);
    nest->spans[0] = measure_loop(writer, directive->loops.items);
    if (nest->is_triangular) {
        nest->count = count_triangular_nest(writer, nest->spans);
        return;
    }
    nest->count = nest->spans[0].count;
    for (uint32_t i = 1; i < directive->loops.count; i++) {
        nest->spans[i] = measure_loop(writer, &directive->loops.items[i]);
        nest->count = write_once(writer, make_product(writer, nest->count, nest->spans[i].count));
    }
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
    OpenRegion region = begin_region(writer, (Primitive){.region = nest->checked_as}, NULL,
                                     (Expression *[]){count, *begin, *end, NULL});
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
    Expression *number = write_variable(writer, begin);
    Expression *variable = make_name(writer, form->variable);
    if (nest->is_independent)
        write_hints(writer, LOOP_INDEPENDENT);
    write_body(writer, loop);

    writer->next = &loop->initial;
    write_position(writer, form, span, number);
    loop->expression = make_less(writer, number, end);

    loop->step =
        sequence(writer->sema, make_step(writer, number),
                 make_assignment(writer, variable, make_next(writer, form, variable, span->step)));
    go_back(writer, after);
}

/* Gives the outer loops' variables their values in `row`, one run of the innermost loop. */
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

    Expression *position = write_variable(writer, nest->row_start);
    Expression *row = write_variable(writer, nest->row);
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

/* Makes one loop of a nest whose inner loop ends just where the next outer iteration begins.
 *
 *     for (x < n) for (c < 3) out[3 * x + c] = in[3 * x + c] / 2;    =>    for (k < 3 * n) ...
 *
 * The order of the iterations stays, and the vectorizer sees one long sweep. */
#include "middle/loop/expander.h"
#include "middle/loop/nest/counted_nest.h"
#include "middle/pass.h"

/* Whether the counters lead only to addresses and to the loops' tests. */
static bool counts_only_addresses(const CountedNest *nest)
{
    const Function *fn = nest->fn;
    Map is_counting = {0};
    for_each_in_loop (value, fn, nest->outer) {
        Opcode opcode = opcode_of(fn, value);
        bool counts = opcode == OP_PHI;
        for_each_operand (input, fn, value)
            counts |= opcode != OP_LOAD && map_get(&is_counting, input).number;
        bool shows_counter = opcode == OP_STORE
                                 ? map_get(&is_counting, operand(fn, value, 1)).number
                                 : counts && opcode_has(opcode, OPCODE_MAY_TRAP);
        if (shows_counter)
            return false;
        map_place(nest->arena, &is_counting, value)->number = counts;
    }
    return true;
}

static bool sweeps_without_gaps(const CountedNest *nest, const Polynomial *row_length)
{
    for_each (access, &nest->nest.accesses) {
        const Polynomial *step = counter_stride(nest->arena, access->address, nest->inner);
        const Polynomial *pitch = counter_stride(nest->arena, access->address, nest->outer);
        if (access->loop != nest->inner ||
            !polynomials_equal(pitch, multiply_polynomials(nest->arena, step, row_length)))
            return false;
    }
    return nest->nest.accesses.count;
}

static void merge_loops(CountedNest *nest, int64_t row_length)
{
    Function *fn = nest->fn;
    Arena *arena = nest->arena;
    Builder builder = preheader_builder(fn, nest->outer);
    Recurrence last = {constant_polynomial(arena, row_length - 1),
                       constant_polynomial(arena, row_length)};
    Value counter = recount_loop(
        fn, nest->inner,
        expand_recurrence(&builder, last, count_as_polynomial(&builder, nest->count), TYPE_I64));
    for_each (access, &nest->nest.accesses) {
        const Polynomial *first_row = without_counter(arena, access->address, nest->outer);
        Recurrence sweep = {without_counter(arena, first_row, nest->inner),
                            counter_stride(arena, first_row, nest->inner)};
        builder = builder_before(fn, access->instruction);
        set_operand(
            fn, access->instruction, 0,
            expand_recurrence(&builder, sweep, value_polynomial(fn, counter), TYPE_POINTER));
    }
    keep_only_successor(fn, nest->count->exit.from, nest->count->exit.index);
    nest->inner->header->loop_hints &= nest->outer->header->loop_hints;
    nest->outer->header->loop_hints = 0;
}

static bool collapse_nest(const LoopVisit *visit)
{
    CountedNest *nest = &(CountedNest){0};
    if (!recognize_nest(visit, nest))
        return false;
    const Loop *inner = nest->inner;
    if (inner->blocks.count > 1 || !runs_every_iteration(nest->loops, nest->outer, inner->header))
        return false;
    const Polynomial *row_length =
        add_constant(nest->arena, count_polynomial(plain_count(nest, inner)), 1);
    if (!is_constant_polynomial(row_length) || row_length->constant <= 0 ||
        !sweeps_without_gaps(nest, row_length) || !counts_only_addresses(nest))
        return false;
    remark(nest->fn->module, PASS_COLLAPSE, loop_location(nest->fn, nest->outer),
           "collapsed the nest into one loop");
    merge_loops(nest, row_length->constant);
    return true;
}

bool run_collapse(Function *fn)
{
    return transform_loops(fn, collapse_nest);
}

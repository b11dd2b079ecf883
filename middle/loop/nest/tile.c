/* Tiling: runs a nest once for each strip of its inner loop, so that what the outer loop comes back
 * to is still in the cache.
 *
 *     for (i) for (j) body    =>    for (strip) for (i) for (j in strip) body
 *
 * That is a column of cache lines in a transposition, and a panel of columns in a product. */
#include "middle/loop/expander.h"
#include "middle/loop/nest/counted_nest.h"
#include "middle/pass.h"

enum { STRIP = 32, MIN_STRIPS = 4 };

/* Whether the outer loop returns to cache lines that the loops inside it reach in long strides. */
static bool revisits_lines(const CountedNest *nest, const LoopAccess *access)
{
    if (access->loop == nest->outer)
        return false;
    Stride outer = stride_in(nest, access, nest->outer),
           inner = stride_in(nest, access, nest->inner);
    if (access->loop == nest->inner)
        return !nest->inner->first_child && outer == STRIDE_SHORT && inner == STRIDE_LONG;
    Stride innermost = stride_in(nest, access, access->loop);
    return outer == STRIDE_NONE && inner != STRIDE_NONE && innermost != STRIDE_NONE &&
           (inner == STRIDE_LONG || innermost == STRIDE_LONG);
}

static bool is_worth_tiling(CountedNest *nest)
{
    if (nest->count->maximum < MIN_STRIPS ||
        count_loop(&nest->evolutions, nest->inner)->maximum < STRIP * MIN_STRIPS)
        return false;
    for_each (access, &nest->nest.accesses)
        if (revisits_lines(nest, access))
            return true;
    return false;
}

/* Wraps the nest in a loop over the first iterations of the strips, up to `last`. Returns that
 * counter; `builder` is left in the new header. */
static Value wrap_nest(CountedNest *nest, Builder *builder, Value last)
{
    Function *fn = nest->fn;
    Block *header = split_edge(fn, builder->block, 0);
    Block *latch = split_edge(fn, nest->count->exit.from, nest->count->exit.index);
    Value first = create_phi(fn, header, TYPE_I64);
    *builder = builder_before(fn, latch->last);
    Value next = with_flags(fn, build_with_constant(builder, OP_ADD, first, STRIP), FLAGS_NO_WRAP);
    branch_aside(fn, latch, build_binary(builder, OP_SLE, next, last), header);
    set_operand(fn, first, 0, integer_constant(fn, TYPE_I64, 0));
    set_operand(fn, first, 1, next);
    header->loop_hints = LOOP_LEFT_ALONE;
    *builder = builder_before(fn, header->last);
    return first;
}

/* Whether each counter of the inner loop has a step that no iteration of the outer one changes. */
static bool has_fixed_steps(CountedNest *nest)
{
    for_each_phi (phi, nest->fn, nest->inner->header) {
        const Polynomial *counter = evolution_of(&nest->evolutions, phi, VIEW_WRAPPED);
        if (!is_invariant_polynomial(
                &nest->evolutions, counter_stride(nest->arena, counter, nest->inner), nest->outer))
            return false;
    }
    return true;
}

static void start_at_strip(CountedNest *nest, Value first)
{
    Function *fn = nest->fn;
    const Loop *inner = nest->inner;
    Builder builder = preheader_builder(fn, inner);
    uint32_t entry = predecessor_index(inner->header, inner->preheader);
    for_each_phi (phi, fn, inner->header) {
        Recurrence counter = {
            value_polynomial(fn, operand(fn, phi, entry)),
            counter_stride(nest->arena, evolution_of(&nest->evolutions, phi, VIEW_WRAPPED), inner)};
        set_operand(
            fn, phi, entry,
            expand_recurrence(&builder, counter, value_polynomial(fn, first), type_of(fn, phi)));
    }
}

static bool tile_nest(const LoopVisit *visit)
{
    CountedNest *nest = &(CountedNest){0};
    if (!recognize_nest(visit, nest))
        return false;
    Function *fn = nest->fn;
    Block *guard = NULL;
    if (!is_worth_tiling(nest) || !has_fixed_steps(nest) || !find_guard(nest, &guard))
        return false;
    Location location = loop_location(fn, nest->outer);
    const Polynomial *inner_count = permutable_count(nest);
    if (!inner_count) {
        remark_missed(fn->module, PASS_TILE, location,
                      "loops not tiled: the order of their iterations may matter");
        return false;
    }
    remark(fn->module, PASS_TILE, location, "tiled the loops, in strips of %d iterations", STRIP);
    Value is_skipped = guard ? test_guard(nest, guard) : integer_constant(fn, TYPE_I1, false);
    Builder builder = builder_before(fn, keep_fallback(nest, NO_VALUE)->last);
    Value last = expand_polynomial(&builder, inner_count, TYPE_I64);
    last = build_select(&builder, is_skipped, integer_constant(fn, TYPE_I64, 0), last);
    Value first = wrap_nest(nest, &builder, last);
    start_at_strip(nest, first);
    Value steps = build_with_constant(&builder, OP_SMIN,
                                      build_binary(&builder, OP_SUB, last, first), STRIP - 1);
    recount_loop(fn, nest->inner, steps);
    return true;
}

bool run_tile(Function *fn)
{
    return transform_loops(fn, tile_nest);
}

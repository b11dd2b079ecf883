/* Solves the tests of a loop's exits for the loop's counter.
 *
 * A test compares two recurrences. Their gap shrinks by a constant stride, and the loop goes on
 * while the gap is positive, or not negative, or not zero. That needs an exact view of both sides,
 * unless the stride is one: then the counter cannot step over its bound. */
#include "middle/analysis/trip_count.h"

/* A test `left opcode right`, as it changes with the counter. */
typedef struct Test {
    Opcode opcode;
    Type type;
    Recurrence left, right;
    const Polynomial *gap; /* right - left, in the first iteration */
    int64_t stride;        /* by which each iteration narrows the gap */
} Test;

bool may_leave_by_call(const Function *fn, const Loop *loop)
{
    for_each_in_loop (value, fn, loop)
        if (opcode_of(fn, value) == OP_CALL && may_write_memory(fn, value))
            return true;
    return false;
}

static bool view_test(Evolutions *evolutions, const Loop *loop, const Block *block,
                      Condition condition, View view, Test *test)
{
    const Polynomial *left = evolution_at(evolutions, condition.left, view, block);
    const Polynomial *right = evolution_at(evolutions, condition.right, view, block);
    if (!as_recurrence(evolutions, left, loop, &test->left) ||
        !as_recurrence(evolutions, right, loop, &test->right))
        return false;
    Arena *arena = evolutions->arena;
    const Polynomial *stride = subtract_polynomials(arena, test->left.step, test->right.step);
    test->opcode = condition.opcode;
    test->type = type_of(evolutions->fn, condition.left);
    test->gap = as_number(arena, subtract_polynomials(arena, test->right.start, test->left.start));
    test->stride = is_constant_polynomial(stride) ? stride->constant : 0;
    return test->gap && test->stride;
}

static Type distance_type_for(const Test *test, View view)
{
    return view == VIEW_WRAPPED && test->type != TYPE_POINTER ? test->type : TYPE_I64;
}

static bool one_side_moves(const Test *test)
{
    return is_zero_polynomial(test->left.step) || is_zero_polynomial(test->right.step);
}

/* Divides in advance where that is exact, and notes the greatest value. */
static bool finish_count(Evolutions *evolutions, const Test *test, View view, ExitCount *count)
{
    Arena *arena = evolutions->arena;
    if (!count->distance)
        return false;
    uint64_t limit = low_bits_mask(lane_bits(test->type));
    Interval bounds = interval_of(evolutions, count->distance);
    bool is_exact = bounds.low >= 0 && bounds.high <= limit;
    if (is_exact)
        count->distance_type = TYPE_I64;
    is_exact |= view != VIEW_WRAPPED && test->opcode != OP_NE;
    if (is_exact && bounds.high < limit)
        limit = MAX(bounds.high, 0);
    count->maximum = limit / count->stride;

    /* Two sides that pass each other can together cover more than the type's range. */
    bool may_overshoot = !one_side_moves(test) && bounds.high > limit;
    count->maximum += (count->adds_one || may_overshoot) && count->maximum != UINT64_MAX;

    int64_t stride = count->stride;
    int64_t remainder = count->distance->constant % stride;
    remainder += remainder < 0 ? stride : 0;
    const Polynomial *quotient =
        divide_polynomial(arena, add_constant(arena, count->distance, -remainder), stride);
    quotient = add_constant(arena, quotient, count->adds_one);
    if (quotient && (stride == 1 || view != VIEW_WRAPPED || is_exact)) {
        count->distance = quotient;
        count->stride = 1;
        count->adds_one = false;
    }
    return count->stride > 1 || !count->adds_one;
}

/* A test for inequality. A longer stride must be sure to meet the bound: it divides the gap, or
 * the loop has no other way to end and cannot wrap around. */
static bool count_until_equal(Evolutions *evolutions, const Loop *loop, const Test *test, View view,
                              bool is_sole_exit, ExitCount *count)
{
    Arena *arena = evolutions->arena;
    count->stride = magnitude_of(test->stride);
    count->distance = scale_polynomial(arena, test->gap, test->stride < 0 ? -1 : 1);
    count->distance_type = distance_type_for(test, view);
    if (count->stride > 1) {
        bool divides = divide_polynomial(arena, test->gap, count->stride);
        if (view == VIEW_WRAPPED ? !divides || !is_power_of_2(count->stride)
                                 : !is_sole_exit || may_leave_by_call(evolutions->fn, loop))
            return false;
    }
    return finish_count(evolutions, test, view, count);
}

/* A test for less, or for less or equal. */
static bool count_while_less(Evolutions *evolutions, const Loop *loop, const Test *test, View view,
                             ExitCount *count)
{
    Arena *arena = evolutions->arena;
    bool is_strict = is_strict_comparison(test->opcode);
    if (test->stride < 0 ||
        (view == VIEW_WRAPPED && !(test->stride == 1 && is_strict && one_side_moves(test))))
        return false;
    count->stride = test->stride;
    count->distance_type = distance_type_for(test, view);

    /* A rotated loop has passed the same test, one stride earlier, before it was entered. But a
     * stride that can cross the whole range in few steps may take the sum past 64 bits. */
    count->distance = add_constant(arena, test->gap, test->stride - is_strict);
    bool may_overflow =
        test->stride > UINT16_MAX && interval_of(evolutions, count->distance).high > UINT64_MAX;
    if (view == VIEW_WRAPPED || may_overflow ||
        !is_nonnegative_on_entry(evolutions, count->distance, loop)) {
        count->distance = add_constant(arena, test->gap, -is_strict);
        count->adds_one = true;
        count->guard = test->opcode;
        count->guard_type = test->type;
        count->first = test->left.start;
        count->bound = test->right.start;
    }
    return finish_count(evolutions, test, view, count);
}

static bool count_exit(Evolutions *evolutions, const Loop *loop, LoopExit exit, bool is_sole_exit,
                       ExitCount *count)
{
    Condition stays = edge_condition(evolutions->fn, exit.from, !exit.index);
    if (!stays.opcode || stays.opcode == OP_EQ || loop_of(evolutions->loops, exit.from) != loop ||
        !runs_every_iteration(evolutions->loops, loop, exit.from))
        return false;
    if (stays.opcode != OP_NE && !is_less_comparison(stays.opcode))
        stays = commuted_condition(stays);

    static const View views[] = {VIEW_SIGNED, VIEW_UNSIGNED, VIEW_WRAPPED};
    for (size_t index = 0; index < COUNT_OF(views); index++) {
        View view = views[index];
        if (stays.opcode != OP_NE && view != VIEW_WRAPPED &&
            view != view_of_comparison(stays.opcode))
            continue;
        Test test;
        *count = (ExitCount){.exit = exit};
        if (view_test(evolutions, loop, exit.from, stays, view, &test) &&
            (stays.opcode == OP_NE
                 ? count_until_equal(evolutions, loop, &test, view, is_sole_exit, count)
                 : count_while_less(evolutions, loop, &test, view, count)))
            return true;
    }
    return false;
}

const LoopCount *count_loop(Evolutions *evolutions, const Loop *loop)
{
    MapValue *place = map_place(evolutions->arena, &evolutions->counts, loop->index);
    if (place->pointer)
        return place->pointer;
    LoopCount *count = place->pointer = arena_new(evolutions->arena, LoopCount);
    count->exits = loop_exits(evolutions->fn, evolutions->loops, loop);
    count->maximum = UINT64_MAX;
    if (!loop->preheader || !loop->latch || loop->is_irreducible)
        return count;

    uint64_t maximum = UINT64_MAX;
    evolutions->open_counts++;
    for_each (exit, &count->exits) {
        ExitCount counted;
        if (count_exit(evolutions, loop, *exit, count->exits.count == 1, &counted)) {
            vector_push(evolutions->arena, &count->counted, counted);
            maximum = MIN(maximum, counted.maximum);
        }
    }
    evolutions->open_counts--;
    count->maximum = maximum;
    return count;
}

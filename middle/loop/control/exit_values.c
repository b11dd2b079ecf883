/* Computes what a counted loop leaves behind without running it, and deletes a loop that then has
 * no effect.
 *
 *     for (i = 0; i < n; i++) k += 3;    =>    k += 3 * n */
#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/pass.h"

typedef struct ExitValue {
    Value value;
    Recurrence recurrence;
} ExitValue;

typedef struct ExitValues {
    Vector(ExitValue) known;
    bool are_all_known;
} ExitValues;

static ExitValues find_exit_values(Evolutions *evolutions, const Loop *loop)
{
    const Function *fn = evolutions->fn;
    ExitValues values = {.are_all_known = true};
    for_each_in_loop (value, fn, loop) {
        if (!has_use_outside(fn, evolutions->loops, loop, value))
            continue;
        ExitValue exit = {.value = value};
        if (find_recurrence(evolutions, value, loop, &exit.recurrence))
            vector_push(evolutions->arena, &values.known, exit);
        else
            values.are_all_known = false;
    }
    return values;
}

static void replace_exit_values(Evolutions *evolutions, const Loop *loop, const ExitCount *count,
                                const ExitValues *values)
{
    Function *fn = evolutions->fn;
    Block *target = exit_target(count->exit);
    for_each_phi (phi, fn, target)
        replace_instruction(fn, phi, operand(fn, phi, 0));
    if (!values->known.count)
        return;
    Builder builder = builder_before(fn, target->first);
    const Polynomial *steps = count_as_polynomial(&builder, count);
    for_each (exit, &values->known) {
        Value last = expand_recurrence(&builder, exit->recurrence, steps, type_of(fn, exit->value));
        for_each_use (use, fn, exit->value)
            if (is_used_outside(fn, evolutions->loops, loop, use))
                set_use(fn, use, last);
    }
}

static bool has_effect(const Function *fn, const Loop *loop)
{
    for_each_in_loop (value, fn, loop)
        if (value != block_of(fn, value)->last && !is_removable(fn, value) &&
            !is_lifetime_mark(opcode_of(fn, value)))
            return true;
    return false;
}

static bool inner_loops_end(Evolutions *evolutions, const Loop *loop)
{
    for_each_inner_loop (inner, evolutions->loops, loop)
        if (!count_loop(evolutions, *inner)->counted.count)
            return false;
    return true;
}

typedef enum Outcome { LOOP_KEPT, LOOP_VALUES_REPLACED, LOOP_DELETED } Outcome;

static Outcome simplify_exit(Function *fn, const Loops *loops, const Loop *loop)
{
    if (!has_canonical_form(fn, loop))
        return LOOP_KEPT;
    Evolutions evolutions = begin_evolutions(fn, loops, loop, REACH_NEAR);
    const ExitCount *count = sole_exit_count(&evolutions, loop);
    if (!count)
        return LOOP_KEPT;
    ExitValues values = find_exit_values(&evolutions, loop);
    bool is_dead =
        values.are_all_known && !has_effect(fn, loop) && inner_loops_end(&evolutions, loop);
    if (!is_dead && !(values.known.count && count_polynomial(count)))
        return LOOP_KEPT;
    remark(fn->module, PASS_EXIT_VALUES, loop_location(fn, loop),
           is_dead ? "deleted the loop: its results need no iterating"
                   : "computed the final values of the loop's counters in advance");
    replace_exit_values(&evolutions, loop, count, &values);
    if (!is_dead)
        return LOOP_VALUES_REPLACED;
    bypass_loop(fn, loop, count->exit);
    return LOOP_DELETED;
}

bool run_exit_values(Function *fn)
{
    const Loops *loops = canonical_loops(fn);
    bool changed = false;
    for (uint32_t index = 0; index < loops->all.count;) {
        const Loop *loop = loops->all.items[index];
        Outcome outcome = is_shallow_nest(loop) ? simplify_exit(fn, loops, loop) : LOOP_KEPT;
        changed |= outcome != LOOP_KEPT;
        index = outcome == LOOP_DELETED ? loop->end : index + 1;
    }
    return changed;
}

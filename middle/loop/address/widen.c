/* Widens a narrow counter to 64 bits, if the loop extends it to that anyway.
 *
 *     i = phi(0, i + 1); a[sext i]; i + 1 < n    =>    w = phi(0, w + 1); a[w]; w + 1 < sext n
 *
 * Any other user gets the wide value truncated, which costs nothing. */
#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/pass.h"

typedef struct Widening {
    Evolutions evolutions;
    const Loop *loop;
    View view;
} Widening;

static bool is_extension(const Function *fn, Value value)
{
    return (extends_integer(opcode_of(fn, value))) && type_of(fn, value) == TYPE_I64;
}

static View view_of_extension(const Function *fn, Value extension)
{
    return opcode_of(fn, extension) == OP_SEXT ? VIEW_SIGNED : VIEW_UNSIGNED;
}

/* The view in which `value` is extended, or VIEW_WRAPPED if it is not. */
static View find_extension(const Function *fn, Value value)
{
    for_each_use (use, fn, value)
        if (is_extension(fn, user_of(fn, use)))
            return view_of_extension(fn, user_of(fn, use));
    return VIEW_WRAPPED;
}

static Value extend_invariant(Widening *widening, Value value)
{
    Function *fn = widening->evolutions.fn;
    Builder builder = preheader_builder(fn, widening->loop);
    return expand_polynomial(&builder, evolution_of(&widening->evolutions, value, widening->view),
                             TYPE_I64);
}

/* Whether `user` compares with an invariant, in a way that extending both sides keeps. */
static bool is_bound_test(const Widening *widening, Value user, Value other)
{
    const Function *fn = widening->evolutions.fn;
    Opcode opcode = opcode_of(fn, user);
    return (opcode == OP_EQ || opcode == OP_NE || view_of_comparison(opcode) == widening->view) &&
           block_of(fn, user) == widening->loop->latch &&
           !loop_defines(fn, widening->evolutions.loops, widening->loop, other);
}

static void replace_narrow(Widening *widening, Value narrow, Value wide)
{
    Function *fn = widening->evolutions.fn;
    Builder builder = builder_after(fn, wide);
    Value truncated = build_convert(&builder, OP_TRUNC, type_of(fn, narrow), wide);
    while (is_used(fn, narrow)) {
        Use use = instruction_of(fn, narrow)->first_use;
        Value user = user_of(fn, use);
        uint32_t other = !operand_index(fn, use);
        if (is_extension(fn, user) && view_of_extension(fn, user) == widening->view) {
            replace_instruction(fn, user, wide);
        } else if (is_integer_comparison(opcode_of(fn, user)) &&
                   is_bound_test(widening, user, operand(fn, user, other))) {
            set_use(fn, use, wide);
            set_operand(fn, user, other, extend_invariant(widening, operand(fn, user, other)));
        } else {
            set_use(fn, use, truncated);
        }
    }
    delete_instruction(fn, narrow);
}

static bool widen_counter(Function *fn, const Loops *loops, const Loop *loop, Value phi)
{
    Value next = phi_operand_from(fn, phi, loop->latch);
    if (opcode_of(fn, next) != OP_ADD || operand(fn, next, 0) != phi)
        return false;
    View view = find_extension(fn, phi);
    if (view == VIEW_WRAPPED)
        view = find_extension(fn, next);
    Widening widening = {begin_evolutions(fn, loops, loop, REACH_NEAR), loop, view};
    Evolutions *evolutions = &widening.evolutions;
    Recurrence counter, stepped;
    if (view == VIEW_WRAPPED ||
        !as_recurrence(evolutions, evolution_of(evolutions, phi, view), loop, &counter) ||
        !as_recurrence(evolutions, evolution_of(evolutions, next, view), loop, &stepped))
        return false;

    Builder builder = preheader_builder(fn, loop);
    Value start = expand_polynomial(&builder, counter.start, TYPE_I64);
    Value step = expand_polynomial(&builder, counter.step, TYPE_I64);
    Value wide = create_phi(fn, loop->header, TYPE_I64);
    builder = builder_before(fn, next);
    Value wide_next =
        with_flags(fn, build_binary(&builder, OP_ADD, wide, step), FLAG_NO_SIGNED_WRAP);
    set_recurrence(fn, loop, wide, start, wide_next);
    replace_narrow(&widening, next, wide_next);
    replace_narrow(&widening, phi, wide);
    remark(fn->module, PASS_WIDEN, loop_location(fn, loop), "widened a counter to 64 bits");
    return true;
}

bool run_widen(Function *fn)
{
    const Loops *loops = canonical_loops(fn);
    bool changed = false;
    for_each (item, &loops->all) {
        const Loop *loop = *item;
        if (!loop->preheader || !loop->latch || !is_shallow_nest(loop))
            continue;
        for_each_phi (phi, fn, loop->header)
            if (has_evolution(type_of(fn, phi)) && type_size(type_of(fn, phi)) < POINTER_SIZE)
                changed |= widen_counter(fn, loops, loop, phi);
    }
    return changed;
}

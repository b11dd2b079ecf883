/* Loop strength reduction: chooses the counters that serve an inner loop most cheaply.
 *
 *     for (i = 0; i != n; i++) t += v[3 * i];    =>    for (p = v; p != v + 3 * n; p += 3) t += *p;
 *
 * All that steps with the loop is rebuilt from the chosen counters, without flags, and the counters
 * step at the end of the latch. The loop is left alone unless that is cheaper than what it has. */
#include "middle/loop/address/lsr.h"

#include "middle/loop/expander.h"
#include "middle/pass.h"

static Value expand_invariant(Reducer *reducer, const Polynomial *p)
{
    Builder builder = preheader_builder(reducer->fn, reducer->loop);
    return expand_polynomial(&builder, p, p->base ? TYPE_POINTER : TYPE_I64);
}

static Value invariant_register(Reducer *reducer, uint32_t number)
{
    Invariant *invariant = &reducer->invariants.items[number];
    if (number && !invariant->value)
        invariant->value = expand_invariant(reducer, invariant->polynomial);
    return invariant->value;
}

/* Where the counters step: before the latch's comparison, which moves to the end for that. */
static Value make_room_for_steps(Reducer *reducer)
{
    Function *fn = reducer->fn;
    Value branch = reducer->loop->latch->last;
    for_each (use, &reducer->uses) {
        if (use->kind == USE_TEST || use->kind == USE_LATE) {
            place_before(fn, use->fixups.items[0].user, branch);
            return use->fixups.items[0].user;
        }
    }
    return branch;
}

static void create_counter(Reducer *reducer, Candidate *candidate, Value step_position)
{
    Function *fn = reducer->fn;
    const Loop *loop = reducer->loop;
    Value start = expand_invariant(reducer, candidate->recurrence.start);
    Value step = candidate->step ? invariant_register(reducer, candidate->step)
                                 : expand_invariant(reducer, candidate->recurrence.step);
    Builder builder = builder_before(fn, step_position);
    candidate->phi = create_phi(fn, loop->header, type_of(fn, start));
    candidate->next = build_increment(&builder, candidate->phi, step);
    set_recurrence(fn, loop, candidate->phi, start, candidate->next);
}

/* invariant + scale·counter + offset, where one of the two is a pointer. */
static Value build_address(Builder *builder, Value counter, Value invariant, int64_t scale,
                           int64_t offset)
{
    if (type_of(builder->fn, counter) != TYPE_POINTER)
        return build_gep(builder, invariant, counter, scale, offset);
    if (!invariant && !offset)
        return counter;
    return build_gep(builder, counter, invariant, invariant ? 1 : 0, offset);
}

static Value build_integer(Reducer *reducer, Builder *builder, const Formula *formula,
                           Value counter, Type type)
{
    Arena *arena = reducer->arena;
    const Polynomial *sum = constant_polynomial(arena, formula->offset);
    sum = add_multiple(arena, sum, atom_polynomial(arena, make_atom(ATOM_SIGNED, counter)),
                       formula->scale);
    Value invariant = invariant_register(reducer, formula->invariant);
    if (invariant)
        sum =
            add_polynomials(arena, sum, atom_polynomial(arena, make_atom(ATOM_SIGNED, invariant)));
    return expand_polynomial(builder, sum, type);
}

static void rewrite_addresses(Reducer *reducer, const InductionUse *use, const Formula *formula,
                              Value counter)
{
    Function *fn = reducer->fn;
    Value invariant = invariant_register(reducer, formula->invariant), combined = NO_VALUE;
    for_each (fixup, &use->fixups) {
        Builder builder = builder_before(fn, fixup->user);
        int64_t offset = (uint64_t)formula->offset + fixup->offset;
        if (!formula->is_combined) {
            set_operand(fn, fixup->user, 0,
                        build_address(&builder, counter, invariant, formula->scale, offset));
            continue;
        }
        if (block_of(fn, combined) != builder.block)
            combined = build_address(&builder, counter, invariant, formula->scale, 0);
        else if (!comes_before(fn, combined, fixup->user))
            place_before(fn, combined, fixup->user);
        set_operand(fn, fixup->user, 0, build_address(&builder, combined, NO_VALUE, 0, offset));
    }
}

static void rewrite_test(Reducer *reducer, const InductionUse *use, const Formula *formula,
                         Value counter)
{
    Function *fn = reducer->fn;
    Value old = use->fixups.items[0].user;
    Value end = formula->invariant ? invariant_register(reducer, formula->invariant)
                                   : integer_constant(fn, TYPE_I64, formula->offset);
    Builder builder = builder_before(fn, old);
    Opcode opcode = reducer->test->exit.index == 0 ? OP_EQ : OP_NE;
    replace_instruction(fn, old, build_binary(&builder, opcode, counter, end));
}

static void rewrite_value(Reducer *reducer, const InductionUse *use, const Formula *formula,
                          Value counter)
{
    Function *fn = reducer->fn;
    const Fixup *fixup = use->fixups.items;
    Value position = fixup->user ? fixup->user : fixup->value;
    if (opcode_of(fn, position) == OP_PHI)
        position = first_after_phis(fn, block_of(fn, position));
    Builder builder = builder_before(fn, position);
    Value value =
        use->type == TYPE_POINTER
            ? build_address(&builder, counter, invariant_register(reducer, formula->invariant),
                            formula->scale, formula->offset)
            : build_integer(reducer, &builder, formula, counter, use->type);
    if (use->kind == USE_AFTER)
        replace_instruction(fn, fixup->user, value);
    else if (use->kind == USE_LATE)
        set_operand(fn, fixup->user, fixup->operand, value);
    else
        replace_uses(fn, fixup->value, value);
}

/* Moves the new instructions of the preheader out of the enclosing loops, as far as they can go. */
static void hoist_setup(Reducer *reducer, Value first_new_value)
{
    Function *fn = reducer->fn;
    const Loops *loops = reducer->evolutions.loops;
    for_each_instruction (value, fn, reducer->loop->preheader) {
        const Loop *outer = reducer->loop->parent;
        if (value < first_new_value || !outer || !outer->preheader)
            continue;
        bool is_invariant = true;
        for_each_operand (input, fn, value)
            is_invariant &= !loop_defines(fn, loops, outer, input);
        if (is_invariant && opcode_of(fn, value) != OP_PHI)
            place_before(fn, value, outer->preheader->last);
    }
}

static void rewrite_loop(Reducer *reducer, CandidateSet set)
{
    Value first_new_value = reducer->fn->value_count;
    Value step_position = make_room_for_steps(reducer);
    for (uint32_t index = 0; index < reducer->candidates.count; index++)
        if (set >> index & 1)
            create_counter(reducer, &reducer->candidates.items[index], step_position);
    for_each (use, &reducer->uses) {
        uint32_t index = best_candidate(reducer, use, set);
        const Candidate *candidate = &reducer->candidates.items[index];
        Value counter = use->is_after_step ? candidate->next : candidate->phi;
        if (use->kind == USE_ADDRESS)
            rewrite_addresses(reducer, use, &use->formulae[index], counter);
        else if (use->kind == USE_TEST)
            rewrite_test(reducer, use, &use->formulae[index], counter);
        else
            rewrite_value(reducer, use, &use->formulae[index], counter);
    }
    for_each (value, &reducer->affine)
        delete_instruction(reducer->fn, *value);
    hoist_setup(reducer, first_new_value);
}

static bool reduce_loop(const LoopVisit *visit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    if (loop->first_child)
        return false;
    Reducer reducer = {fn, scratch_of(fn), fn->module->target, loop,
                       .evolutions = begin_evolutions(fn, visit->loops, loop, REACH_NEAR)};
    Location location = loop_location(fn, loop);
    if (!collect_uses(&reducer)) {
        if (reducer.fixup_count)
            remark_missed(fn->module, PASS_LSR, location,
                          "counters not changed: they have more than %d uses", MAX_FIXUPS);
        return false;
    }
    Builder builder = preheader_builder(fn, loop);
    if (reducer.test)
        reducer.count = count_as_polynomial(&builder, reducer.test);
    generate_formulae(&reducer);
    uint32_t cost;
    CandidateSet set = choose_candidates(&reducer, &cost);
    if (cost >= present_cost(&reducer)) {
        remark_missed(fn->module, PASS_LSR, location,
                      "counters not changed: no others are cheaper");
        return false;
    }
    int counters = __builtin_popcount(set);
    remark(fn->module, PASS_LSR, location, "reduced the loop to %d counter%s for %u use%s",
           counters, counters == 1 ? "" : "s", reducer.fixup_count,
           reducer.fixup_count == 1 ? "" : "s");
    rewrite_loop(&reducer, set);
    return true;
}

bool run_lsr(Function *fn)
{
    return transform_loops(fn, reduce_loop);
}

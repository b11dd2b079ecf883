/* Proposes counters for a loop, and prices each use in terms of each of them. The target says
 * which addresses and immediates are free. */
#include "middle/loop/address/lsr.h"

enum { SHORT_LOOP = 8, COUNT_INSTRUCTIONS = 4 };

static const Formula impossible = {.cost = COST_IMPOSSIBLE};

/* Counters have 64 bits. */
static const Polynomial *wrap(const Reducer *reducer, const Polynomial *p)
{
    return wrap_polynomial(reducer->fn, p, lane_bits(TYPE_I64));
}

/* What it takes to compute `p` before the loop. That weighs more if the loop is short. */
static uint32_t setup_cost(Reducer *reducer, const Polynomial *p)
{
    uint32_t operations = (p->base != NO_VALUE) + (p->constant != 0);
    for_each_term (term, p) {
        operations += term->coefficient != 1;
        for_each_factor (atom, term)
            operations++;
    }
    bool is_short = count_loop(&reducer->evolutions, reducer->loop)->maximum < SHORT_LOOP;
    return (operations ? operations - 1 : 0) * COST_SETUP * (is_short ? SHORT_LOOP / 2 : 1);
}

/* The number of the register that holds `p`; zero for zero. */
static uint32_t register_for(Reducer *reducer, const Polynomial *p)
{
    if (is_zero_polynomial(p))
        return 0;
    for (uint32_t number = 1; number < reducer->invariants.count; number++)
        if (polynomials_equal(reducer->invariants.items[number].polynomial, p))
            return number;
    vector_push(reducer->arena, &reducer->invariants,
                (Invariant){.polynomial = p, .cost = setup_cost(reducer, p)});
    return reducer->invariants.count - 1;
}

static bool is_immediate(const Reducer *reducer, Opcode opcode, const Polynomial *p)
{
    return is_constant_polynomial(p) &&
           reducer->target->is_legal_immediate(reducer->target, opcode, p->constant);
}

/* Candidates. */

static void propose(Reducer *reducer, const Polynomial *start, const Polynomial *step)
{
    start = wrap(reducer, start);
    step = wrap(reducer, step);
    if (!start || !step || reducer->candidates.count == MAX_CANDIDATES)
        return;
    for_each (other, &reducer->candidates)
        if (polynomials_equal(other->recurrence.start, start) &&
            polynomials_equal(other->recurrence.step, step))
            return;
    Candidate candidate = {.recurrence = {start, step}, .cost = setup_cost(reducer, start)};
    if (!is_immediate(reducer, OP_ADD, step))
        candidate.step = register_for(reducer, step);
    vector_push(reducer->arena, &reducer->candidates, candidate);
}

/* An address without its base, in bytes and in elements: arrays can share such an index. */
static void propose_indices(Reducer *reducer, const InductionUse *use)
{
    Arena *arena = reducer->arena;
    const Polynomial *zero = constant_polynomial(arena, 0), *step = use->recurrence.step;
    const Polynomial *offset = without_constant(arena, without_base(arena, use->recurrence.start));
    int64_t size = type_size(lane_type(use->type));
    propose(reducer, zero, divide_polynomial(arena, step, size));
    propose(reducer, divide_polynomial(arena, offset, size), divide_polynomial(arena, step, size));
    if (is_vector(use->type) || !divide_polynomial(arena, step, size))
        propose(reducer, zero, step);
}

/* The most useful come first, in case there are too many. */
static void propose_candidates(Reducer *reducer)
{
    Arena *arena = reducer->arena;
    if (reducer->test)
        propose(reducer, constant_polynomial(arena, 0), constant_polynomial(arena, 1));
    for_each (value, &reducer->affine) {
        const Recurrence *own = map_get(&reducer->recurrences, *value).pointer;
        if (opcode_of(reducer->fn, *value) == OP_PHI)
            propose(reducer, own->start, own->step);
    }
    if (reducer->test)
        propose(reducer, add_constant(arena, reducer->count, 1), constant_polynomial(arena, -1));
    for_each (use, &reducer->uses)
        if (use->kind == USE_ADDRESS)
            propose_indices(reducer, use);
    for_each (use, &reducer->uses)
        if (use->kind != USE_TEST && use->kind != USE_AFTER)
            propose(reducer, use->recurrence.start, use->recurrence.step);
}

/* Formulae. */

static bool fits_accesses(const Reducer *reducer, const InductionUse *use, int64_t scale,
                          int64_t offset)
{
    const Function *fn = reducer->fn;
    for_each (fixup, &use->fixups) {
        AddressMode mode = {
            .has_base = true, .scale = scale, .offset = (uint64_t)offset + fixup->offset};
        Type type = type_accessed_through(fn, instruction_of(fn, fixup->user)->operands);
        if (!reducer->target->is_legal_address(reducer->target, type, mode))
            return false;
    }
    return true;
}

static uint32_t count_blocks(const Function *fn, const InductionUse *use)
{
    uint32_t count = 0;
    const Block *last = NULL;
    for_each (fixup, &use->fixups) {
        count += block_of(fn, fixup->user) != last;
        last = block_of(fn, fixup->user);
    }
    return count;
}

/* The cost of invariant + scale·counter as a value. */
static uint32_t combining_cost(const InductionUse *use, int64_t scale, bool has_invariant)
{
    if (scale == 1)
        return has_invariant ? use->weight : 0;
    if (scale == -1)
        return use->weight * (has_invariant ? 3 : 4) / 2;
    if (scale < 0 || !is_power_of_2(scale))
        return use->weight * COST_MULTIPLY / COST_INSTRUCTION + has_invariant * use->weight;
    return scale <= POINTER_SIZE || !has_invariant ? use->weight : 2 * use->weight;
}

static Formula address_formula(Reducer *reducer, const InductionUse *use,
                               const Candidate *candidate, int64_t scale, const Polynomial *rest)
{
    const Polynomial *variable = without_constant(reducer->arena, rest);
    Formula formula = {.scale = scale, .offset = rest->constant};
    if (is_zero_polynomial(variable) && fits_accesses(reducer, use, 0, formula.offset)) {
        formula.steps_for_free = reducer->target->has_post_increment && !formula.offset &&
                                 !candidate->step && use->weight == COST_INSTRUCTION;
        return formula;
    }
    if (is_zero_polynomial(variable) || !fits_accesses(reducer, use, scale, formula.offset)) {
        variable = rest;
        formula.offset = 0;
    }
    formula.invariant = register_for(reducer, variable);
    formula.is_combined = !fits_accesses(reducer, use, scale, formula.offset);
    formula.cost = formula.is_combined
                       ? combining_cost(use, scale, true) * count_blocks(reducer->fn, use)
                       : COST_INDEXED * MIN(use->fixups.count, SHORT_LOOP);
    return formula;
}

static Formula value_formula(Reducer *reducer, const InductionUse *use, int64_t scale,
                             const Polynomial *rest)
{
    Formula formula = {.scale = scale};
    if (is_immediate(reducer, OP_ADD, rest))
        formula.offset = rest->constant;
    else
        formula.invariant = register_for(reducer, rest);
    formula.cost = combining_cost(use, scale, !is_zero_polynomial(rest));
    return formula;
}

static Formula use_formula(Reducer *reducer, const InductionUse *use, const Candidate *candidate)
{
    Arena *arena = reducer->arena;
    const Recurrence *counter = &candidate->recurrence;
    int64_t scale = polynomial_ratio(use->recurrence.step, counter->step);
    Value base = use->recurrence.start->base;

    /* An address must stay derived from its own object. */
    if (!scale || (base && counter->start->base && (base != counter->start->base || scale != 1)))
        return impossible;
    const Polynomial *start = base ? counter->start : as_number(arena, counter->start);
    if (use->is_after_step)
        start = add_polynomials(arena, start, counter->step);
    unsigned bits = lane_bits(use->kind == USE_ADDRESS ? TYPE_POINTER : use->type);
    const Polynomial *rest = wrap_polynomial(
        reducer->fn, add_multiple(arena, use->recurrence.start, start, -scale), bits);
    if (!rest)
        return impossible;
    return use->kind == USE_ADDRESS ? address_formula(reducer, use, candidate, scale, rest)
                                    : value_formula(reducer, use, scale, rest);
}

/* Whether a counter cannot come round to its last value early. It cannot if its step is odd, if
 * the count is small, or if it moves no faster than an address that all iterations access. */
static bool reaches_end_once(Reducer *reducer, int64_t step)
{
    if (step % 2 || reducer->test->maximum < UINT64_MAX / magnitude_of(step))
        return true;
    if (!sole_exit_count(&reducer->evolutions, reducer->loop))
        return false;
    for_each (use, &reducer->uses)
        if (use->kind == USE_ADDRESS && use->weight == COST_INSTRUCTION &&
            is_constant_polynomial(use->recurrence.step) &&
            magnitude_of(use->recurrence.step->constant) >= magnitude_of(step))
            return !may_leave_by_call(reducer->fn, reducer->loop);
    return false;
}

/* The test becomes counter != end. */
static Formula test_formula(Reducer *reducer, const Candidate *candidate)
{
    Arena *arena = reducer->arena;
    const Recurrence *counter = &candidate->recurrence;
    if (!is_constant_polynomial(counter->step) ||
        !reaches_end_once(reducer, counter->step->constant))
        return impossible;
    const Polynomial *end =
        wrap(reducer, add_multiple(arena, counter->start, add_constant(arena, reducer->count, 1),
                                   counter->step->constant));
    if (!end)
        return impossible;
    Formula formula = {.cost = is_zero_polynomial(end) ? COST_INSTRUCTION / 2 : COST_INSTRUCTION};
    if (!count_polynomial(reducer->test))
        formula.cost += COUNT_INSTRUCTIONS * COST_SETUP;
    if (is_immediate(reducer, OP_NE, end))
        formula.offset = end->constant;
    else
        formula.invariant = register_for(reducer, end);
    return formula;
}

void generate_formulae(Reducer *reducer)
{
    vector_push(reducer->arena, &reducer->invariants, (Invariant){0});
    propose_candidates(reducer);
    for_each (use, &reducer->uses) {
        use->formulae = arena_array(reducer->arena, Formula, reducer->candidates.count);
        for (uint32_t index = 0; index < reducer->candidates.count; index++) {
            const Candidate *candidate = &reducer->candidates.items[index];
            use->formulae[index] = use->kind == USE_TEST ? test_formula(reducer, candidate)
                                                         : use_formula(reducer, use, candidate);
        }
    }
}

/* Proposes counters for a loop, and prices each use in terms of each of them. The target says
 * which addresses and immediates are free. */
#include "middle/loop/address/lsr.h"

enum { SHORT_LOOP = 8, COUNT_INSTRUCTIONS = 4 };

static const Formula impossible = {.cost = COST_IMPOSSIBLE};

/* Counters have 64 bits. */
static const Polynomial *wrap(const Reduction *reduction, const Polynomial *p)
{
    return wrap_polynomial(reduction->fn, p, lane_bits(TYPE_I64));
}

/* What it takes to compute `p` before the loop. That weighs more if the loop is short. */
static uint32_t setup_cost(Reduction *reduction, const Polynomial *p)
{
    uint32_t operations = (p->base != NO_VALUE) + (p->constant != 0);
    for_each_term (term, p) {
        operations += term->coefficient != 1;
        for_each_factor (atom, term)
            operations++;
    }
    bool is_short = count_loop(&reduction->evolutions, reduction->loop)->maximum < SHORT_LOOP;
    return (operations ? operations - 1 : 0) * COST_SETUP * (is_short ? SHORT_LOOP / 2 : 1);
}

/* The number of the register that holds `p`; zero for zero. */
static uint32_t register_for(Reduction *reduction, const Polynomial *p)
{
    if (is_zero_polynomial(p))
        return 0;
    for (uint32_t number = 1; number < reduction->invariants.count; number++)
        if (polynomials_equal(reduction->invariants.items[number].polynomial, p))
            return number;
    vector_push(reduction->arena, &reduction->invariants,
                (Invariant){.polynomial = p, .cost = setup_cost(reduction, p)});
    return reduction->invariants.count - 1;
}

static bool is_immediate(const Reduction *reduction, Opcode opcode, const Polynomial *p)
{
    return is_constant_polynomial(p) &&
           reduction->target->is_legal_immediate(reduction->target, opcode, p->constant);
}

/* Candidates. */

static void propose(Reduction *reduction, const Polynomial *start, const Polynomial *step)
{
    start = wrap(reduction, start);
    step = wrap(reduction, step);
    if (!start || !step || reduction->candidates.count == MAX_CANDIDATES)
        return;
    for_each (other, &reduction->candidates)
        if (polynomials_equal(other->recurrence.start, start) &&
            polynomials_equal(other->recurrence.step, step))
            return;
    Candidate candidate = {.recurrence = {start, step}, .cost = setup_cost(reduction, start)};
    if (!is_immediate(reduction, OP_ADD, step))
        candidate.step = register_for(reduction, step);
    vector_push(reduction->arena, &reduction->candidates, candidate);
}

/* An address without its base, in bytes and in elements: arrays can share such an index. */
static void propose_indices(Reduction *reduction, const InductionUse *use)
{
    Arena *arena = reduction->arena;
    const Polynomial *zero = constant_polynomial(arena, 0), *step = use->recurrence.step;
    const Polynomial *offset = without_constant(arena, without_base(arena, use->recurrence.start));
    int64_t size = type_size(lane_type(use->type));
    propose(reduction, zero, divide_polynomial(arena, step, size));
    propose(reduction, divide_polynomial(arena, offset, size),
            divide_polynomial(arena, step, size));
    if (is_vector(use->type) || !divide_polynomial(arena, step, size))
        propose(reduction, zero, step);
}

/* The most useful come first, in case there are too many. */
static void propose_candidates(Reduction *reduction)
{
    Arena *arena = reduction->arena;
    if (reduction->test)
        propose(reduction, constant_polynomial(arena, 0), constant_polynomial(arena, 1));
    for_each (value, &reduction->affine) {
        const Recurrence *own = map_get(&reduction->recurrences, *value).pointer;
        if (opcode_of(reduction->fn, *value) == OP_PHI)
            propose(reduction, own->start, own->step);
    }
    if (reduction->test)
        propose(reduction, add_constant(arena, reduction->count, 1),
                constant_polynomial(arena, -1));
    for_each (use, &reduction->uses)
        if (use->kind == USE_ADDRESS)
            propose_indices(reduction, use);
    for_each (use, &reduction->uses)
        if (use->kind != USE_TEST && use->kind != USE_AFTER)
            propose(reduction, use->recurrence.start, use->recurrence.step);
}

/* Formulae. */

static bool fits_accesses(const Reduction *reduction, const InductionUse *use, int64_t scale,
                          int64_t offset)
{
    const Function *fn = reduction->fn;
    for_each (fixup, &use->fixups) {
        AddressMode mode = {
            .has_base = true, .scale = scale, .offset = (uint64_t)offset + fixup->offset};
        Type type = type_accessed_through(fn, instruction_of(fn, fixup->user)->operands);
        if (!reduction->target->is_legal_address(reduction->target, type, mode))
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

static Formula address_formula(Reduction *reduction, const InductionUse *use,
                               const Candidate *candidate, int64_t scale, const Polynomial *rest)
{
    const Polynomial *variable = without_constant(reduction->arena, rest);
    Formula formula = {.scale = scale, .offset = rest->constant};
    if (is_zero_polynomial(variable) && fits_accesses(reduction, use, 0, formula.offset)) {
        formula.steps_for_free = reduction->target->has_post_increment && !formula.offset &&
                                 !candidate->step && use->weight == COST_INSTRUCTION;
        return formula;
    }
    if (is_zero_polynomial(variable) || !fits_accesses(reduction, use, scale, formula.offset)) {
        variable = rest;
        formula.offset = 0;
    }
    formula.invariant = register_for(reduction, variable);
    formula.is_combined = !fits_accesses(reduction, use, scale, formula.offset);
    formula.cost = formula.is_combined
                       ? combining_cost(use, scale, true) * count_blocks(reduction->fn, use)
                       : COST_INDEXED * MIN(use->fixups.count, SHORT_LOOP);
    return formula;
}

static Formula value_formula(Reduction *reduction, const InductionUse *use, int64_t scale,
                             const Polynomial *rest)
{
    Formula formula = {.scale = scale};
    if (is_immediate(reduction, OP_ADD, rest))
        formula.offset = rest->constant;
    else
        formula.invariant = register_for(reduction, rest);
    formula.cost = combining_cost(use, scale, !is_zero_polynomial(rest));
    return formula;
}

static Formula use_formula(Reduction *reduction, const InductionUse *use,
                           const Candidate *candidate)
{
    Arena *arena = reduction->arena;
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
        reduction->fn, add_multiple(arena, use->recurrence.start, start, -scale), bits);
    if (!rest)
        return impossible;
    return use->kind == USE_ADDRESS ? address_formula(reduction, use, candidate, scale, rest)
                                    : value_formula(reduction, use, scale, rest);
}

/* Whether a counter cannot come round to its last value early. It cannot if its step is odd, if
 * the count is small, or if it moves no faster than an address that all iterations access. */
static bool reaches_end_once(Reduction *reduction, int64_t step)
{
    if (step % 2 || reduction->test->maximum < UINT64_MAX / magnitude_of(step))
        return true;
    if (!sole_exit_count(count_loop(&reduction->evolutions, reduction->loop)))
        return false;
    for_each (use, &reduction->uses)
        if (use->kind == USE_ADDRESS && use->weight == COST_INSTRUCTION &&
            is_constant_polynomial(use->recurrence.step) &&
            magnitude_of(use->recurrence.step->constant) >= magnitude_of(step))
            return !may_leave_by_call(reduction->fn, reduction->loop);
    return false;
}

/* The test becomes counter != end. */
static Formula test_formula(Reduction *reduction, const Candidate *candidate)
{
    Arena *arena = reduction->arena;
    const Recurrence *counter = &candidate->recurrence;
    if (!is_constant_polynomial(counter->step) ||
        !reaches_end_once(reduction, counter->step->constant))
        return impossible;
    const Polynomial *end = wrap(reduction, add_multiple(arena, counter->start,
                                                         add_constant(arena, reduction->count, 1),
                                                         counter->step->constant));
    if (!end)
        return impossible;
    Formula formula = {.cost = is_zero_polynomial(end) ? COST_INSTRUCTION / 2 : COST_INSTRUCTION};
    if (!count_polynomial(reduction->test))
        formula.cost += COUNT_INSTRUCTIONS * COST_SETUP;
    if (is_immediate(reduction, OP_NE, end))
        formula.offset = end->constant;
    else
        formula.invariant = register_for(reduction, end);
    return formula;
}

void generate_formulae(Reduction *reduction)
{
    vector_push(reduction->arena, &reduction->invariants, (Invariant){0});
    propose_candidates(reduction);
    for_each (use, &reduction->uses) {
        use->formulae = arena_array(reduction->arena, Formula, reduction->candidates.count);
        for (uint32_t index = 0; index < reduction->candidates.count; index++) {
            const Candidate *candidate = &reduction->candidates.items[index];
            use->formulae[index] = use->kind == USE_TEST ? test_formula(reduction, candidate)
                                                         : use_formula(reduction, use, candidate);
        }
    }
}

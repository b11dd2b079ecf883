/* Dependence distances between affine accesses.
 *
 * The difference of two addresses is a sum of unknowns, each a stride times a bounded number: the
 * distance in a loop where both have the same stride, or else each one's own counter. If the
 * longest stride exceeds all that the others can add up to, its unknown has just one possible
 * value. That recovers the dimensions of a[i * n + j] without knowing them, and repeats down the
 * strides. */
#include "middle/analysis/dependence.h"

enum { NO_LEVEL = -1 };

/* Longer strides than this could wrap around the address space. */
#define MAX_STRIDE (INT64_C(1) << 40)

/* So could a greater count than this, if the loop need not run that long. */
#define MAX_UNREACHED_COUNT (INT64_C(1) << 32)

/* So could that count with a longer stride than this, if the access need not go that far. */
#define MAX_UNREACHED_STRIDE (INT64_C(1) << 28)

typedef struct Unknown {
    const Polynomial *stride;
    const Loop *loop;
    int level; /* of the loop in the nest, if the unknown is a distance */
} Unknown;

/* The accesses overlap if least <= offset + the unknowns <= most. */
typedef struct Equation {
    Nest *nest;
    const LoopAccess *accesses[2];
    Assumptions *assumptions;
    const Polynomial *offset;
    int64_t least, most;
    Unknown unknowns[2 * MAX_NEST_DEPTH];
    uint32_t count;
} Equation;

bool is_affine(Evolutions *evolutions, const Polynomial *p, const Loop *loop)
{
    const Loop *region = evolutions->region;
    if (loop->depth - region->depth >= MAX_NEST_DEPTH)
        return false;
    for (; loop != region->parent; loop = loop->parent) {
        const Polynomial *stride = counter_stride(evolutions->arena, p, loop);
        if (!is_invariant_polynomial(evolutions, stride, region) ||
            magnitude_of(stride->constant) > MAX_STRIDE)
            return false;
        p = without_counter(evolutions->arena, p, loop);
    }
    return is_invariant_polynomial(evolutions, p, region);
}

Nest analyze_nest_with(Aliases *aliases, Evolutions evolutions)
{
    Function *fn = aliases->fn;
    const Loops *loops = evolutions.loops;
    Nest nest = {.evolutions = evolutions, .aliases = aliases};
    for_each (block, &evolutions.region->blocks) {
        for_each_instruction (value, fn, *block) {
            Opcode opcode = opcode_of(fn, value);
            if ((opcode == OP_LOAD || opcode == OP_STORE) && !has_flag(fn, value, FLAG_VOLATILE)) {
                LoopAccess access = {value, loop_of(loops, *block), opcode == OP_STORE,
                                     .footprint = footprint_of(aliases, value)};
                const Polynomial *address = accessed_address(&nest.evolutions, value);
                access.address = is_affine(&nest.evolutions, address, access.loop) ? address : NULL;
                vector_push(scratch_of(fn), &nest.accesses, access);
            } else if (!nest.obstacle && value != (*block)->last &&
                       (may_read_memory(fn, value) || !is_removable(fn, value))) {
                nest.obstacle = value;
            }
        }
    }
    return nest;
}

/* Bounds. */

/* Whether the address is its polynomial exactly, and not only in its low 64 bits. */
static bool is_exact(Evolutions *evolutions, const LoopAccess *access)
{
    const Function *fn = evolutions->fn;
    Value instruction = access->instruction;
    return instruction && polynomials_equal(access->address,
                                            evolution_at(evolutions, operand(fn, instruction, 0),
                                                         VIEW_UNSIGNED, block_of(fn, instruction)));
}

/* Whether what is known of the number `p` also holds of the 64 bits that the program computes. */
static bool cannot_wrap(const Equation *equation, const Polynomial *p)
{
    Evolutions *evolutions = &equation->nest->evolutions;
    Interval bounds = interval_of(evolutions, p);
    return (bounds.low >= (Int128)INT64_MIN - MAX_STRIDE && bounds.high <= INT64_MAX) ||
           (is_exact(evolutions, equation->accesses[0]) &&
            is_exact(evolutions, equation->accesses[1]));
}

static bool is_proven(Equation *equation, const Polynomial *p)
{
    Evolutions *evolutions = &equation->nest->evolutions;
    if (!p || is_constant_polynomial(p))
        return p && p->constant >= 0;
    const Loop *first = equation->accesses[0]->loop, *second = equation->accesses[1]->loop;
    return (is_nonnegative_on_entry(evolutions, p, first) ||
            (second != first && is_nonnegative_on_entry(evolutions, p, second))) &&
           cannot_wrap(equation, p);
}

/* Whether p >= 0 can be left to a check. */
static bool can_assume(const Equation *equation, const Polynomial *p)
{
    if (!p || !equation->assumptions || equation->assumptions->count == MAX_ASSUMPTIONS)
        return false;
    return p->count;
}

static bool assume(Equation *equation, const Polynomial *p)
{
    if (!can_assume(equation, p))
        return false;
    Assumptions *assumptions = equation->assumptions;
    for (uint32_t index = 0; index < assumptions->count; index++)
        if (polynomials_equal(assumptions->nonnegative[index], p))
            return true;
    assumptions->nonnegative[assumptions->count++] = p;
    return true;
}

static bool prove_or_assume(Equation *equation, const Polynomial *p)
{
    return is_proven(equation, p) || assume(equation, p);
}

/* That 0 <= p <= most. A proof is about exact numbers and a check about their low 64 bits, so one
 * end cannot be proven and the other checked. */
static bool prove_or_assume_within(Equation *equation, const Polynomial *p, int64_t most)
{
    Arena *arena = equation->nest->evolutions.arena;
    const Polynomial *room = room_below(arena, p, most);
    return (is_proven(equation, p) && is_proven(equation, room)) ||
           (assume(equation, p) && assume(equation, room));
}

/* The plain count of a loop's first counted exit, or null. If there are other exits, that one may
 * never be reached: its limit could be SIZE_MAX or -1, and stand for none. */
static const Polynomial *credible_count(Evolutions *evolutions, const Loop *loop)
{
    const LoopCount *count = count_loop(evolutions, loop);
    const Polynomial *plain = count->counted.count ? count_polynomial(count->counted.items) : NULL;
    bool is_credible =
        count->exits.count == 1 || (interval_of(evolutions, plain).high <= MAX_UNREACHED_COUNT &&
                                    is_nonnegative_on_entry(evolutions, plain, loop));
    return is_credible ? plain : NULL;
}

/* A bound on a loop's counter that holds throughout the nest, or null. */
static const Polynomial *counter_bound(Evolutions *evolutions, const Loop *loop)
{
    Arena *arena = evolutions->arena;
    const LoopCount *count = count_loop(evolutions, loop);
    const Polynomial *bound = credible_count(evolutions, loop);
    for (const Loop *outer = loop->parent; bound && outer != evolutions->region->parent;
         outer = outer->parent) {
        const Polynomial *growth = counter_stride(arena, bound, outer);
        if (!is_constant_polynomial(growth))
            bound = NULL;
        else if (growth->constant > 0)
            bound =
                substitute_atom(arena, bound, counter_of(outer), counter_bound(evolutions, outer));
        else
            bound = without_counter(arena, bound, outer);
    }
    if (is_invariant_polynomial(evolutions, bound, evolutions->region))
        return wrap_polynomial(evolutions->fn, bound, lane_bits(TYPE_I64));
    return count->maximum < INT32_MAX / 2 ? constant_polynomial(arena, count->maximum) : NULL;
}

/* The term of highest degree, or null for a constant. */
static const Term *leading_term(const Polynomial *p)
{
    const Term *leading = NULL;
    for_each_term (term, p)
        if (!leading || degree_of(term) > degree_of(leading))
            leading = term;
    return leading;
}

static int64_t leading_coefficient(const Polynomial *p)
{
    return p->count ? leading_term(p)->coefficient : p->constant;
}

/* The most that `length` times a loop's counter can be, or null. A count that is not plain is
 * bounded by its distance, if that is not negative, nor huge in a loop with other exits. */
static const Polynomial *find_reach(Equation *equation, const Loop *loop, const Polynomial *length)
{
    Evolutions *evolutions = &equation->nest->evolutions;
    Arena *arena = evolutions->arena;
    const Polynomial *bound = counter_bound(evolutions, loop);
    const LoopCount *counts = count_loop(evolutions, loop);
    const ExitCount *count = counts->counted.count ? counts->counted.items : NULL;
    if (bound || !count || count->distance_type != TYPE_I64)
        return multiply_polynomials(arena, length, bound);
    bound = add_constant(arena, count->distance, count->adds_one * count->stride);
    bound = wrap_polynomial(evolutions->fn, bound, lane_bits(TYPE_I64));
    if (!is_invariant_polynomial(evolutions, bound, evolutions->region))
        return NULL;
    bool is_bounded = counts->exits.count == 1
                          ? prove_or_assume(equation, bound)
                          : prove_or_assume_within(equation, bound, MAX_UNREACHED_COUNT);
    if (!is_bounded)
        return NULL;
    return multiply_polynomials(arena, divide_polynomial(arena, length, count->stride), bound);
}

static int sign_of_stride(const Unknown *unknown)
{
    return leading_coefficient(unknown->stride) < 0 ? -1 : 1;
}

/* Adds what an unknown can contribute. False if that has no bounds. */
static bool widen_span(Equation *equation, const Unknown *unknown, Extent *span)
{
    Evolutions *evolutions = &equation->nest->evolutions;
    Arena *arena = evolutions->arena;
    int sign = sign_of_stride(unknown);
    const Polynomial *length = scale_polynomial(arena, unknown->stride, sign);
    const Polynomial *reach = find_reach(equation, unknown->loop, length);
    if (!reach || !prove_or_assume(equation, length))
        return false;
    if (sign > 0 || unknown->level != NO_LEVEL)
        span->high = add_polynomials(arena, span->high, reach);
    if (sign < 0 || unknown->level != NO_LEVEL)
        span->low = subtract_polynomials(arena, span->low, reach);
    return span->low && span->high;
}

/* The values, inclusive, of the offset and the unknowns from number `first` on. */
static bool find_span(Equation *equation, uint32_t first, Extent *span)
{
    *span = (Extent){equation->offset, equation->offset};
    for (uint32_t index = first; index < equation->count; index++)
        if (!widen_span(equation, &equation->unknowns[index], span))
            return false;
    return true;
}

/* Setting up. */

static bool is_longer(const Polynomial *a, const Polynomial *b)
{
    unsigned degree_a = a->count ? degree_of(leading_term(a)) : 0;
    unsigned degree_b = b->count ? degree_of(leading_term(b)) : 0;
    if (degree_a != degree_b)
        return degree_a > degree_b;
    return magnitude_of(leading_coefficient(a)) > magnitude_of(leading_coefficient(b));
}

/* Keeps the longest stride first. */
static void add_unknown(Equation *equation, Unknown unknown)
{
    if (is_zero_polynomial(unknown.stride))
        return;
    uint32_t index = equation->count++;
    for (; index && is_longer(unknown.stride, equation->unknowns[index - 1].stride); index--)
        equation->unknowns[index] = equation->unknowns[index - 1];
    equation->unknowns[index] = unknown;
}

/* Adds the counters of `access`, times `sign`, and returns its address without them. A loop in
 * which `other` has the same stride gets one unknown, on behalf of the positive access. */
static const Polynomial *add_counters(Equation *equation, const LoopAccess *access, int sign,
                                      const LoopAccess *other)
{
    Arena *arena = equation->nest->evolutions.arena;
    const Loop *region = equation->nest->evolutions.region;
    const Polynomial *rest = access->address;
    for (const Loop *loop = access->loop; loop != region->parent; loop = loop->parent) {
        const Polynomial *stride = counter_stride(arena, rest, loop);
        rest = without_counter(arena, rest, loop);
        if (!other || !loop_encloses(loop, other->loop) ||
            !polynomials_equal(stride, counter_stride(arena, other->address, loop)))
            add_unknown(equation, (Unknown){scale_polynomial(arena, stride, sign), loop, NO_LEVEL});
        else if (sign > 0)
            add_unknown(equation, (Unknown){stride, loop, loop->depth - region->depth});
    }
    return rest;
}

/* Whether the access is made for all values of its loops' counters. */
static bool is_made_throughout(Evolutions *evolutions, const LoopAccess *access)
{
    const Loop *region = evolutions->region;
    for (const Loop *loop = access->loop; loop != region->parent; loop = loop->parent)
        if (count_loop(evolutions, loop)->exits.count != 1)
            return false;
    const Block *block = block_of(evolutions->fn, access->instruction);
    return runs_throughout(evolutions->loops, region, access->loop, block);
}

bool extent_cannot_wrap(Nest *nest, const LoopAccess *access, Assumptions *assumptions)
{
    if (is_made_throughout(&nest->evolutions, access))
        return true;
    Arena *arena = nest->evolutions.arena;
    Equation equation = {nest, {access, access}, .assumptions = assumptions};
    add_counters(&equation, access, 1, NULL);
    for (uint32_t index = 0; index < equation.count; index++) {
        const Unknown *unknown = &equation.unknowns[index];
        const Polynomial *length =
            scale_polynomial(arena, unknown->stride, sign_of_stride(unknown));
        if (!prove_or_assume_within(&equation, length, MAX_UNREACHED_STRIDE))
            return false;
    }
    return true;
}

bool find_extent(Nest *nest, const LoopAccess *access, Assumptions *assumptions, Extent *extent)
{
    if (!access->address)
        return false;
    Equation equation = {nest, {access, access}, .assumptions = assumptions};
    equation.offset = add_counters(&equation, access, 1, NULL);
    if (!find_span(&equation, 0, extent))
        return false;
    extent->high = add_constant(nest->evolutions.arena, extent->high, access->footprint.size);
    return extent->high;
}

/* Solving. */

/* What divides all the terms of `p`, as far as that survives their wrapping around. */
static uint64_t common_divisor(const Equation *equation, const Polynomial *p)
{
    uint64_t divisor = common_coefficient(p);
    return cannot_wrap(equation, p) ? divisor : divisor & -divisor;
}

/* Whether the sum is never in the range, since all its parts but one are multiples of something. */
static bool fails_gcd_test(const Equation *equation)
{
    uint64_t divisor = common_divisor(equation, equation->offset);
    for (uint32_t index = 0; index < equation->count; index++) {
        const Polynomial *stride = equation->unknowns[index].stride;
        divisor = greatest_common_divisor(divisor, common_divisor(equation, stride));
        divisor = greatest_common_divisor(divisor, magnitude_of(stride->constant));
    }
    if (divisor <= 1 || divisor > MAX_STRIDE)
        return false;
    int64_t period = divisor;
    int64_t above_least =
        ((equation->offset->constant % period - equation->least) % period + period) % period;
    return above_least > equation->most - equation->least;
}

static bool fails_bounds_test(Equation *equation, uint32_t first)
{
    Arena *arena = equation->nest->evolutions.arena;
    Assumptions *assumptions = equation->assumptions;
    equation->assumptions = NULL;
    Extent span;
    bool has_span = find_span(equation, first, &span);
    equation->assumptions = assumptions;
    return has_span && (is_proven(equation, add_constant(arena, span.low, -equation->most - 1)) ||
                        is_proven(equation, room_below(arena, span.high, equation->least - 1)));
}

/* About how many times the stride goes into the offset. */
static int64_t estimate_quotient(const Polynomial *offset, const Polynomial *stride)
{
    const Term *leading = leading_term(stride);
    if (!leading)
        return offset->constant / stride->constant;
    for_each_term (term, offset)
        if (memcmp(term->factors, leading->factors, sizeof term->factors) == 0)
            return term->coefficient / leading->coefficient;
    return 0;
}

/* Whether one stride more or less than `value` takes the sum out of the range, whatever the shorter
 * strides add. `span` is of those and the offset. */
static bool is_only_value(Equation *equation, const Polynomial *stride, Extent span, int64_t value)
{
    Arena *arena = equation->nest->evolutions.arena;
    int sign = leading_coefficient(stride) < 0 ? -1 : 1;
    const Polynomial *above = add_multiple(arena, span.low, stride, value + sign);
    const Polynomial *below = add_multiple(arena, span.high, stride, value - sign);
    return prove_or_assume(equation, add_constant(arena, above, -equation->most - 1)) &&
           prove_or_assume(equation, room_below(arena, below, equation->least - 1));
}

/* Finds the one value that unknown number `index` can have, and moves it into the offset. */
static bool pin_unknown(Equation *equation, uint32_t index, int64_t *value)
{
    const Polynomial *stride = equation->unknowns[index].stride;
    Extent span;
    if (!find_span(equation, index + 1, &span))
        return false;
    static const int corrections[] = {0, 1, -1};
    int64_t estimate = -estimate_quotient(equation->offset, stride);
    for (size_t tried = 0; magnitude_of(estimate) < MAX_STRIDE && tried < COUNT_OF(corrections);
         tried++) {
        *value = estimate + corrections[tried];
        if (is_only_value(equation, stride, span, *value)) {
            equation->offset =
                add_multiple(equation->nest->evolutions.arena, equation->offset, stride, *value);
            return equation->offset;
        }
    }
    return false;
}

static Dependence solve(Equation *equation)
{
    Dependence dependence = {.is_possible = true};
    if (fails_gcd_test(equation))
        return (Dependence){0};
    for (uint32_t index = 0;; index++) {
        if (fails_bounds_test(equation, index))
            return (Dependence){0};
        const Unknown *unknown = &equation->unknowns[index];
        int64_t value;
        if (index == equation->count || unknown->level == NO_LEVEL ||
            !pin_unknown(equation, index, &value))
            return dependence;
        if (magnitude_of(value) > count_loop(&equation->nest->evolutions, unknown->loop)->maximum)
            return (Dependence){0};
        dependence.is_known[unknown->level] = true;
        dependence.distance[unknown->level] = value;
    }
}

static Dependence compare_addresses(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                                    Assumptions *assumptions)
{
    if (!first->address || !second->address || first->address->base != second->address->base)
        return (Dependence){.is_possible = true};
    Equation equation = {nest,
                         {first, second},
                         assumptions,
                         .least = 1 - (int64_t)second->footprint.size,
                         .most = (int64_t)first->footprint.size - 1};
    const Polynomial *from = add_counters(&equation, first, -1, second);
    const Polynomial *to = add_counters(&equation, second, 1, first);
    equation.offset = subtract_polynomials(nest->evolutions.arena, to, from);
    return equation.offset ? solve(&equation) : (Dependence){.is_possible = true};
}

Dependence find_dependence(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                           Assumptions *assumptions)
{
    if (are_always_apart(nest->aliases, &first->footprint, &second->footprint))
        return (Dependence){0};
    return compare_addresses(nest, first, second, assumptions);
}

/* Whether no store can give the memory another type: it is constant, or a whole scalar variable. */
static bool has_fixed_type(const Function *fn, const Footprint *footprint)
{
    return is_constant_memory(fn, footprint) ||
           object_size(fn, footprint->object) == footprint->size;
}

bool never_share_memory(Aliases *aliases, const Footprint *a, const Footprint *b)
{
    if (has_fixed_type(aliases->fn, a) || has_fixed_type(aliases->fn, b))
        return are_always_apart(aliases, a, b);
    return are_distinct_objects(aliases, a->object, b->object);
}

Dependence find_conflict(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                         Assumptions *assumptions)
{
    if (never_share_memory(nest->aliases, &first->footprint, &second->footprint))
        return (Dependence){0};
    return compare_addresses(nest, first, second, assumptions);
}

/* Collects the tests for a loop's versions. Tests that differ only by constants, as those for
 * a[i - 1] and a[i + 1] do, become one. */
#include "middle/loop/hazards.h"

#include "middle/loop/expander.h"

enum { MAX_HAZARDS = 28 };

static bool is_surely_positive(const Polynomial *p)
{
    return is_constant_polynomial(p) && p->constant > 0;
}

/* Building a test adds to the constant, which must have room for that. */
static bool is_testable(const Polynomial *p)
{
    return p && magnitude_of(p->constant) <= INT64_MAX / 2;
}

static void keep_larger(const Polynomial **kept, const Polynomial *other)
{
    if (other->constant > (*kept)->constant)
        *kept = other;
}

bool add_hazard(Arena *arena, Hazards *hazards, Hazard hazard)
{
    if (!is_testable(hazard.first) || !is_testable(hazard.second) ||
        (is_surely_positive(hazard.first) && is_surely_positive(hazard.second)))
        return false;
    for_each (known, hazards) {
        if (!hazard.per_lane && differ_by_constant(known->first, hazard.second))
            SWAP(hazard.first, hazard.second);
        if (known->per_lane == hazard.per_lane && differ_by_constant(known->first, hazard.first) &&
            differ_by_constant(known->second, hazard.second)) {
            keep_larger(&known->first, hazard.first);
            keep_larger(&known->second, hazard.second);
            return true;
        }
    }
    if (hazards->count == MAX_HAZARDS)
        return false;
    vector_push(arena, hazards, hazard);
    return true;
}

bool require_nonnegative(Arena *arena, Hazards *hazards, const Polynomial *p)
{
    return add_hazard(arena, hazards,
                      (Hazard){scale_polynomial(arena, p, -1), constant_polynomial(arena, 1), 0});
}

bool require_assumptions(Arena *arena, Hazards *hazards, const Assumptions *assumptions)
{
    for (uint32_t index = 0; index < assumptions->count; index++)
        if (!require_nonnegative(arena, hazards, assumptions->nonnegative[index]))
            return false;
    return true;
}

bool start_together(const Nest *nest, const LoopAccess *first, const LoopAccess *second)
{
    const Evolutions *evolutions = &nest->evolutions;
    const Polynomial *gap =
        subtract_polynomials(evolutions->arena, second->address, first->address);
    for (uint32_t index = evolutions->region->index; index < evolutions->region->end; index++)
        gap = without_atom(evolutions->arena, gap, make_atom(ATOM_COUNTER, index));
    return is_constant_polynomial(gap);
}

bool is_worth_testing(const Nest *nest, const LoopAccess *first, const LoopAccess *second)
{
    return !start_together(nest, first, second) ||
           are_always_apart(nest->aliases, &first->footprint, &second->footprint);
}

bool require_disjoint(Nest *nest, Hazards *hazards, const LoopAccess *first,
                      const LoopAccess *second)
{
    Arena *arena = nest->evolutions.arena;
    Assumptions assumptions = {0};
    Extent a, b;
    return first->address && second->address && is_worth_testing(nest, first, second) &&
           find_extent(nest, first, &assumptions, &a) &&
           find_extent(nest, second, &assumptions, &b) &&
           extent_cannot_wrap(nest, first, &assumptions) &&
           extent_cannot_wrap(nest, second, &assumptions) &&
           require_assumptions(arena, hazards, &assumptions) &&
           add_hazard(arena, hazards,
                      (Hazard){subtract_polynomials(arena, a.high, b.low),
                               subtract_polynomials(arena, b.high, a.low), 0});
}

static Value is_positive(Builder *builder, const Polynomial *p)
{
    return build_with_constant(builder, OP_SGT, expand_polynomial(builder, p, TYPE_I64), 0);
}

/* If the two sides add up to a constant, one unsigned comparison tests both. */
static Value test_hazard(Builder *builder, Hazard hazard, unsigned lanes)
{
    Arena *arena = scratch_of(builder->fn);
    const Polynomial *second = add_constant(arena, hazard.second, hazard.per_lane * lanes);
    const Polynomial *width = add_polynomials(arena, hazard.first, second);
    if (is_surely_positive(width)) {
        Value offset = expand_polynomial(builder, add_constant(arena, hazard.first, -1), TYPE_I64);
        return build_with_constant(builder, OP_ULT, offset, width->constant - 1);
    }
    /* What require_nonnegative asked for is tested as it stood: INT64_MIN has no negation. */
    const Polynomial *required = scale_polynomial(arena, hazard.first, -1);
    if (required && is_surely_positive(second))
        return build_with_constant(builder, OP_SLT, expand_polynomial(builder, required, TYPE_I64),
                                   0);
    Value first = is_positive(builder, hazard.first);
    return build_binary(builder, OP_AND, first, is_positive(builder, second));
}

Value test_hazards(Builder *builder, const Hazards *hazards, unsigned lanes)
{
    Value any = integer_constant(builder->fn, TYPE_I1, false);
    for_each (hazard, hazards)
        any = build_binary(builder, OP_OR, test_hazard(builder, *hazard, lanes), any);
    return any;
}

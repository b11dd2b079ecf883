/* Proves that two iterations conflict by finding them. It tries the first few values of all
 * counters but one, and solves for that one. A witness must make the two addresses equal whatever
 * the invariants are, and must lie within the counts of all the loops. */
#include "middle/analysis/dependence.h"

enum { TRIED_OUTER_VALUES = 3, TRIED_INNER_VALUES = 2 };

/* One execution of an access: a value for each counter around it, from the outermost. */
typedef struct Instance {
    const LoopAccess *access;
    const Loop *loops[MAX_NEST_DEPTH];
    int64_t counters[MAX_NEST_DEPTH];
    uint32_t depth;
} Instance;

static Instance first_instance(const Nest *nest, const LoopAccess *access)
{
    Instance instance = {access, .depth = access->loop->depth - nest->evolutions.region->depth + 1};
    const Loop *loop = access->loop;
    for (uint32_t level = instance.depth; level--; loop = loop->parent)
        instance.loops[level] = loop;
    return instance;
}

/* Steps the counters from level `first` on, like an odometer. False once they are all back at zero.
 */
static bool next_instance(Instance *instance, uint32_t first)
{
    for (uint32_t level = first; level < instance->depth; level++) {
        if (++instance->counters[level] < (level ? TRIED_INNER_VALUES : TRIED_OUTER_VALUES))
            return true;
        instance->counters[level] = 0;
    }
    return false;
}

static const Polynomial *evaluate(Arena *arena, const Polynomial *p, const Instance *instance)
{
    for (uint32_t level = 0; level < instance->depth; level++)
        p = substitute_atom(arena, p, counter_of(instance->loops[level]),
                            constant_polynomial(arena, instance->counters[level]));
    return p;
}

/* Whether iteration `counter` of a loop reaches `block`. */
static bool is_reached(Nest *nest, const Instance *instance, uint32_t level, const Block *block)
{
    Evolutions *evolutions = &nest->evolutions;
    const Loop *loop = instance->loops[level];
    const LoopCount *counts = count_loop(evolutions, loop);
    if (!runs_every_iteration(evolutions->loops, loop, block) || counts->exits.count != 1)
        return false;
    const ExitCount *count = sole_exit_count(counts);
    if (!count)
        return false;
    const Polynomial *distance = evaluate(evolutions->arena, count->distance, instance);
    if (!is_constant_polynomial(distance))
        return is_invariant_polynomial(evolutions, distance, evolutions->region);
    int64_t repeats =
        distance->constant < 0 ? 0 : distance->constant / (int64_t)count->stride + count->adds_one;
    bool precedes_test = dominates(evolutions->loops->dominators, block, count->exit.from);
    return instance->counters[level] < repeats + precedes_test;
}

static bool is_executed(Nest *nest, const Instance *instance)
{
    const Block *block = block_of(nest->evolutions.fn, instance->access->instruction);
    for (uint32_t level = instance->depth; level--; block = instance->loops[level]->header)
        if (!is_reached(nest, instance, level, block))
            return false;
    return true;
}

/* Seeks another outer iteration in which `free` has the address of `fixed`. */
static bool solve_outer_counter(Nest *nest, const Instance *fixed, Instance *free)
{
    Arena *arena = nest->evolutions.arena;
    const Polynomial *address = free->access->address;
    const Polynomial *stride = coefficient_of(arena, address, counter_of(free->loops[0]));
    free->counters[0] = 0;
    const Polynomial *gap = subtract_polynomials(
        arena, evaluate(arena, fixed->access->address, fixed), evaluate(arena, address, free));
    if (!gap)
        return false;
    if (is_zero_polynomial(gap))
        free->counters[0] = is_zero_polynomial(stride) ? fixed->counters[0] + 1 : 0;
    else if ((free->counters[0] = polynomial_ratio(gap, stride)) <= 0)
        return false;
    return free->counters[0] != fixed->counters[0] && is_executed(nest, free);
}

static bool find_witness(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                         int64_t *distance)
{
    Instance fixed = first_instance(nest, first), free = first_instance(nest, second);
    do {
        if (!is_executed(nest, &fixed))
            continue;
        do {
            if (solve_outer_counter(nest, &fixed, &free)) {
                *distance = free.counters[0] - fixed.counters[0];
                return true;
            }
        } while (next_instance(&free, 1));
    } while (next_instance(&fixed, 0));
    return false;
}

bool certainly_conflict(Nest *nest, const LoopAccess *first, const LoopAccess *second,
                        int64_t *distance)
{
    if (!first->address || !second->address || first->address->base != second->address->base)
        return false;
    Dependence dependence = find_dependence(nest, first, second, NULL);
    if (!dependence.is_possible || (dependence.is_known[0] && !dependence.distance[0]))
        return false;
    if (find_witness(nest, first, second, distance))
        return true;
    if (!find_witness(nest, second, first, distance))
        return false;
    *distance = -*distance;
    return true;
}

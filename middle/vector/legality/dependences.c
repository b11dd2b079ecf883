/* Whether the lanes may run together as far as memory goes, and what must be checked at run time.
 *
 * A vector loop makes each access in all lanes before the next one in any. So an access may depend
 * on an earlier one from any iteration before, but on a later one only from beyond the vector. */
#include "middle/vector/plan.h"

#include "middle/options.h"

enum {
    MAX_ACCESSES = 96,
    RECENT_ITERATIONS = 16, /* whose stores may not have reached the cache */
};

/* The promise of independence leaves out what the body declares for itself. */
static bool is_promised_independent(const Plan *plan, const LoopAccess *access)
{
    const Function *fn = plan->fn;
    if (!plan->is_promised)
        return false;
    Opcode opcode = opcode_of(fn, access->footprint.object);
    if (opcode == OP_SLOT || opcode == OP_ALLOCA)
        return false;
    if (opcode == OP_SYMBOL || opcode == OP_PARAMETER ||
        has_flag(fn, access->footprint.object, FLAG_DISTINCT))
        return true;
    for_each (slot, &fn->slots)
        if (is_used(fn, *slot) &&
            !are_distinct_objects(plan->nest.aliases, *slot, access->footprint.object))
            return false;
    return true;
}

/* Whether the vector loop finishes with the first access before it starts on the second. */
static bool run_in_turn(const Plan *plan, const LoopAccess *first, const LoopAccess *second)
{
    const Loop *outer = first->loop;
    while (outer != plan->loop && outer->parent != plan->loop)
        outer = outer->parent;
    return outer == plan->loop || !loop_encloses(outer, second->loop);
}

/* Two accesses that move together collide only if the second is a little ahead. */
static bool find_distance_hazard(Plan *plan, const LoopAccess *first, const LoopAccess *second,
                                 Hazard *hazard)
{
    const Polynomial *stride = counter_stride(plan->arena, first->address, plan->loop);
    const Polynomial *lead = subtract_polynomials(plan->arena, second->address, first->address);
    if (first->loop != plan->loop || !is_constant_polynomial(stride) ||
        !is_invariant_polynomial(&plan->nest.evolutions, lead, plan->loop) ||
        magnitude_of(stride->constant) < MAX(first->footprint.size, second->footprint.size))
        return false;
    int sign = stride->constant < 0 ? -1 : 1;
    *hazard = (Hazard){scale_polynomial(plan->arena, lead, sign),
                       scale_polynomial(plan->arena, lead, -sign), sign * stride->constant};
    return true;
}

static bool separate_at_run_time(Plan *plan, const LoopAccess *first, const LoopAccess *second)
{
    static const char *const may_depend = "this access may depend on another iteration's";
    if (!first->address || !second->address) {
        const LoopAccess *affine = first->address ? first : second;
        return require_disjoint_rows(plan, affine, affine == first ? second : first) ||
               give_up(plan, second->instruction, may_depend);
    }
    if (!is_worth_testing(&plan->nest, first, second))
        return give_up(plan, second->instruction, may_depend);
    Hazard hazard;
    bool is_tested = find_distance_hazard(plan, first, second, &hazard)
                         ? add_hazard(plan->arena, &plan->hazards, hazard)
                         : require_disjoint(&plan->nest, &plan->hazards, first, second);
    return is_tested || give_up(plan, second->instruction,
                                "its arrays may overlap; 'restrict' would tell them apart");
}

/* A load that straddles two recent stores waits for both to reach the cache. The lanes must then
 * divide the distance. */
static void avoid_stalls(Plan *plan, const LoopAccess *first, const LoopAccess *second,
                         int64_t distance)
{
    const LoopAccess *reader = distance > 0 ? second : first;
    uint64_t iterations = magnitude_of(distance);
    if (distance && !reader->is_write && iterations < RECENT_ITERATIONS &&
        !plan->fn->module->options->ignore_vector_costs)
        plan->safe_lanes = MIN(plan->safe_lanes, 1u << __builtin_ctzll(iterations));
}

/* A known distance limits the lanes, and an unknown one is left to a check. */
static bool check_pair(Plan *plan, const LoopAccess *first, const LoopAccess *second)
{
    bool in_turn = run_in_turn(plan, first, second);
    if ((first == second && in_turn) ||
        (is_promised_independent(plan, first) && is_promised_independent(plan, second)))
        return true;
    Assumptions assumptions = {0};
    bool may_assume = plan->loop->first_child || start_together(&plan->nest, first, second);
    bool only_loads_overtake = in_turn && !first->is_write;
    Dependence dependence = (only_loads_overtake ? find_dependence : find_conflict)(
        &plan->nest, first, second, may_assume ? &assumptions : NULL);
    if (dependence.is_possible && !dependence.is_known[0])
        return separate_at_run_time(plan, first, second);
    int64_t distance = dependence.is_possible ? dependence.distance[0] : 0;
    if (distance < 0 || (distance && !in_turn))
        plan->safe_lanes = MIN(plan->safe_lanes, magnitude_of(distance));
    avoid_stalls(plan, first, second, distance);
    if (plan->safe_lanes < 2)
        return give_up(plan, second->instruction, "this access depends on a recent iteration's");
    return require_assumptions(plan->arena, &plan->hazards, &assumptions) ||
           give_up(plan, second->instruction, "its subscripts need too many checks");
}

bool check_lane_dependences(Plan *plan)
{
    plan->safe_lanes = MAX_LANES;
    if (plan->nest.accesses.count > MAX_ACCESSES)
        return give_up(plan, NO_VALUE, "it has too many loads and stores");
    for_each_pair_with_store (first, second, &plan->nest)
        if (!check_pair(plan, first, second))
            return false;
    return true;
}

/* Which loop of a nest gets the lanes, how many it gets, and how much it must gain. */
#include "middle/vector/cost/cost.h"

enum {
    MAX_REGISTERS = 4, /* that one value may be spread over */
    SMALL_BODY = 16,   /* a scalar cost up to which more registers pay */
    TINY_BODY = 8,     /* the same, when frugal */
    SHORT_LOOP = 32,   /* iterations */
    FEW_VECTORS = 4,   /* in an array that is too small */
    MAX_FRUGAL_CHECKS = 12,
    FINAL_REDUCTION_COST = 8,
    FINAL_CHOICE_COST = 40,
    MIN_LANES_FOR_SECOND_STAGE = 16,
};

/* The speed that a vector loop must promise, in percent of the scalar loop's. */
typedef struct Gain {
    unsigned whole_vectors, lane_by_lane;
} Gain;

static const Gain usual_gain = {115, 130}, frugal_gain = {150, 200};

/* Lanes that have left an inner loop sit idle. A chain of floating-point operations makes up for
 * that, as scalar code waits for each of them. */
static const Gain divergent_gain = {250, 250}, divergent_float_gain = {130, 250};

/* Whether to mind the size of the code: below -O3, unless the program says that the loop is hot. */
static bool is_frugal(const Plan *plan)
{
    for (const Loop *loop = plan->loop; loop; loop = loop->parent)
        if (loop->header->loop_hints & LOOP_INDEPENDENT)
            return false;
    return plan->fn->module->options->level < 3;
}

/* The vectors that the inner loops carry from one iteration to the next. */
static unsigned count_carried_vectors(const Plan *plan)
{
    unsigned count = 0;
    for_each_inner_loop (inner, plan->loops, plan->loop)
        for_each_phi (phi, plan->fn, (*inner)->header)
            count += is_varying(plan, phi) && plan_of(plan, phi)->is_needed;
    return count;
}

/* Over how many registers to spread the widest values. A chain of dependent operations needs
 * several to keep the machine busy, and a short body to pay for its branch. */
static unsigned choose_registers(const Plan *plan)
{
    if (plan->works_lane_by_lane)
        return 1;
    if (plan->loop->first_child) {
        unsigned carried = count_carried_vectors(plan), budget = plan->target->vector_registers / 2;
        if (!has_divergent_loop(plan) && carried * MAX_REGISTERS <= budget / 2)
            return MAX_REGISTERS;
        return carried * 2 <= budget ? 2 : 1;
    }
    if (scalar_cost(plan) > SMALL_BODY)
        return 1;
    for_each (carried, &plan->carried)
        if (carried->kind == CARRY_PARTIALS && is_float(type_of(plan->fn, carried->phi)) &&
            plan->carried.count <= 2)
            return MAX_REGISTERS;
    return is_frugal(plan) && scalar_cost(plan) > TINY_BODY ? 1 : 2;
}

/* Narrow elements fill a register if that spreads the widest values over no more than two. */
unsigned choose_lanes(const Plan *plan)
{
    unsigned of_widest = plan->target->vector_size / plan->widest;
    unsigned of_narrowest = plan->target->vector_size / plan->narrowest;
    unsigned lanes = of_widest * choose_registers(plan);
    if (!plan->works_lane_by_lane)
        lanes = MAX(lanes, MIN(of_narrowest, 2 * of_widest));
    while (lanes > plan->safe_lanes || lanes - 1 > plan->count->maximum)
        lanes /= 2;
    return lanes;
}

unsigned choose_second_lanes(const Plan *plan, unsigned lanes)
{
    const Polynomial *count = count_polynomial(plan->count);
    unsigned natural = plan->target->vector_size / plan->widest;
    unsigned second = MIN(natural, lanes / 4);
    if (plan->loop->first_child)
        second = lanes > natural ? natural : 0;
    else if (lanes < MIN_LANES_FOR_SECOND_STAGE || is_frugal(plan))
        return 0;
    bool leaves_too_few =
        is_constant_polynomial(count) && ((uint64_t)count->constant + 1) % lanes < second;
    return leaves_too_few ? 0 : second;
}

static bool inner_loops_carry_floats(const Plan *plan)
{
    for_each_inner_loop (inner, plan->loops, plan->loop)
        for_each_phi (phi, plan->fn, (*inner)->header)
            if (is_float(type_of(plan->fn, phi)))
                return true;
    return false;
}

static unsigned least_gain_percent(const Plan *plan)
{
    Gain gain = is_frugal(plan) ? frugal_gain : usual_gain;
    if (has_divergent_loop(plan))
        gain = inner_loops_carry_floats(plan) ? divergent_float_gain : divergent_gain;
    return plan->works_lane_by_lane ? gain.lane_by_lane : gain.whole_vectors;
}

/* Whether the count is unknown, but the loop walks through an array of only a few vectors. */
static bool walks_small_array(const Plan *plan, unsigned lanes)
{
    if (plan->loop->first_child || is_constant_polynomial(count_polynomial(plan->count)))
        return false;
    for_each (access, &plan->nest.accesses) {
        uint64_t size = object_size(plan->fn, access->footprint.object);
        if (size && size <= access->footprint.size * MIN(lanes * FEW_VECTORS, SHORT_LOOP) &&
            plan_of(plan, access->instruction)->spread == SPREAD_CONSECUTIVE)
            return true;
    }
    return false;
}

/* Whether the loop's count stays the same while `outer` moves one of its accesses by an element. */
static bool slides_with(const Plan *plan, const Loop *outer)
{
    const Function *fn = plan->fn;
    Evolutions evolutions = begin_evolutions(plan->fn, plan->loops, outer, REACH_FAR);
    const ExitCount *count = sole_exit_count(&evolutions, plan->loop);
    if (!count || !is_invariant_polynomial(&evolutions, count->distance, outer))
        return false;
    for_each (access, &plan->nest.accesses) {
        const Polynomial *address =
            evolution_of(&evolutions, operand(fn, access->instruction, 0), VIEW_WRAPPED);
        const Polynomial *step = counter_stride(plan->arena, address, outer);
        if (plan_of(plan, access->instruction)->spread != SPREAD_NONE &&
            is_constant_polynomial(step) && magnitude_of(step->constant) == access->footprint.size)
            return true;
    }
    return false;
}

const Loop *find_sliding_loop(const Plan *plan)
{
    if (!plan->carried.count || is_constant_polynomial(count_polynomial(plan->count)))
        return NULL;
    for (const Loop *outer = plan->loop->parent; outer && outer->height <= MAX_VECTORIZED_HEIGHT;
         outer = outer->parent)
        if (slides_with(plan, outer))
            return outer;
    return NULL;
}

/* A loop that is known to be short also pays for its remainder and for its reductions, and its
 * rival is scalar code that will be unrolled. */
bool is_cheaper(const Plan *plan, unsigned lanes, uint64_t vector_cost)
{
    uint64_t scalar = scalar_cost(plan), iterations = lanes;
    if (walks_small_array(plan, lanes) ||
        (is_frugal(plan) && plan->hazards.count > MAX_FRUGAL_CHECKS))
        return false;
    if (plan->count->maximum < SHORT_LOOP) {
        if (plan->works_lane_by_lane && !plan->loop->first_child)
            return false;
        iterations = plan->count->maximum + 1;
        vector_cost = iterations / lanes * vector_cost + iterations % lanes * scalar +
                      plan->carried.count * FINAL_REDUCTION_COST +
                      plan->choices.count * FINAL_CHOICE_COST;
    }
    return vector_cost * least_gain_percent(plan) <= scalar * iterations * 100;
}

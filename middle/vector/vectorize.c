/* Vectorization: runs consecutive iterations of a loop in the lanes of vectors.
 *
 * An outer loop is vectorized like an inner one, with its inner loops under masks. In each nest, an
 * innermost loop is preferred if whole vectors do all its work; next the nearest loop around it;
 * and last an innermost loop that must do some of its work lane by lane. A vector may be wider than
 * a register: the legalizer then makes it several, which hides their latency. */
#include "middle/loop/form.h"
#include "middle/pass.h"
#include "middle/vector/stage.h"

enum {
    MAX_HEIGHT = 2,    /* of the loops inside a vectorized one */
    MAX_REGISTERS = 4, /* that one value may be spread over */
    SMALL_BODY = 16,   /* a scalar cost up to which more registers pay */
    SHORT_LOOP = 32,
    FEW_VECTORS = 4,
    FINAL_REDUCTION_COST = 8,
    MIN_GAIN_PERCENT = 115,
    MIN_LANE_BY_LANE_GAIN_PERCENT = 130,
    MIN_DIVERGENT_GAIN_PERCENT = 250,
    MIN_DIVERGENT_FLOAT_GAIN_PERCENT = 130,
    MIN_LANES_FOR_SECOND_STAGE = 16,
};

typedef enum Progress { LOOP_UNTRIED, LOOP_POSTPONED, LOOP_VECTORIZED } Progress;

typedef struct Vectorizer {
    Function *fn;
    Loops *loops;
    Aliases aliases;
    Progress *progress; /* by loop; one counts as vectorized if any of its nest is */
    bool changed;
} Vectorizer;

static bool has_divergent_loop(const Plan *plan)
{
    return plan->divergent.count;
}

/* The vectors that the inner loops carry from one iteration to the next. */
static unsigned count_carried_vectors(const Plan *plan)
{
    unsigned count = 0;
    for (uint32_t index = plan->loop->index + 1; index < plan->loop->end; index++)
        for_each_phi (phi, plan->fn, plan->loops->all.items[index]->header)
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
    for_each (reduction, &plan->reductions)
        if (is_float(type_of(plan->fn, reduction->phi)) && plan->reductions.count <= 2)
            return MAX_REGISTERS;
    return 2;
}

static unsigned choose_lanes(const Plan *plan)
{
    unsigned size = plan->target->vector_size, lanes = size / plan->widest * choose_registers(plan);
    if (!plan->works_lane_by_lane)
        lanes = MAX(lanes, MIN(size / plan->narrowest, size / plan->widest * 2));
    while (lanes > plan->safe_lanes || lanes - 1 > plan->count->maximum)
        lanes /= 2;
    return lanes;
}

/* The lanes of a second loop, for what the first leaves over; zero for none. */
static unsigned choose_second_lanes(const Plan *plan, unsigned lanes)
{
    const Polynomial *count = count_polynomial(plan->count);
    unsigned natural = plan->target->vector_size / plan->widest;
    unsigned second = MIN(natural, lanes / 4);
    if (plan->loop->first_child)
        second = lanes > natural ? natural : 0;
    else if (lanes < MIN_LANES_FOR_SECOND_STAGE)
        return 0;
    return is_constant_polynomial(count) && ((uint64_t)count->constant + 1) % lanes < second
               ? 0
               : second;
}

/* Lanes that have left an inner loop sit idle. A chain of floating-point operations makes up for
 * that, as scalar code waits for each of them. */
static unsigned least_gain_percent(const Plan *plan)
{
    if (!has_divergent_loop(plan))
        return plan->works_lane_by_lane ? MIN_LANE_BY_LANE_GAIN_PERCENT : MIN_GAIN_PERCENT;
    for (uint32_t index = plan->loop->index + 1; index < plan->loop->end; index++)
        for_each_phi (phi, plan->fn, plan->loops->all.items[index]->header)
            if (is_float(type_of(plan->fn, phi)) && !plan->works_lane_by_lane)
                return MIN_DIVERGENT_FLOAT_GAIN_PERCENT;
    return MIN_DIVERGENT_GAIN_PERCENT;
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

/* A loop that is known to be short also pays for its remainder and for its reductions, and its
 * rival is scalar code that will be unrolled. */
static bool is_cheaper(const Plan *plan, unsigned lanes, uint64_t vector_cost)
{
    uint64_t scalar = scalar_cost(plan), iterations = lanes;
    if (walks_small_array(plan, lanes))
        return false;
    if (plan->count->maximum < SHORT_LOOP) {
        if (plan->works_lane_by_lane && !plan->loop->first_child)
            return false;
        iterations = plan->count->maximum + 1;
        vector_cost = iterations / lanes * vector_cost + iterations % lanes * scalar +
                      plan->reductions.count * FINAL_REDUCTION_COST;
    }
    return vector_cost * least_gain_percent(plan) <= scalar * iterations * 100;
}

static bool build_if_cheaper(Plan *plan, unsigned lanes)
{
    if (lanes < 2)
        return give_up(plan, NO_VALUE, "it has too few iterations");
    Chain chain = begin_chain(plan, lanes);
    if (!is_cheaper(plan, lanes, add_stage(&chain, lanes)) &&
        !plan->fn->module->options->ignore_vector_costs) {
        discard_chain(&chain);
        return give_up(plan, NO_VALUE, "vectors would not be faster");
    }
    unsigned second = choose_second_lanes(plan, lanes);
    if (second)
        add_stage(&chain, second);
    commit_chain(&chain);
    return true;
}

static void report_obstacle(const Plan *plan)
{
    const Function *fn = plan->fn;
    Location site = plan->obstacle_site ? instruction_of(fn, plan->obstacle_site)->origin.location
                                        : NO_LOCATION;
    remark_missed(fn->module, PASS_VECTORIZE, site ? site : loop_location(fn, plan->loop),
                  "%sloop not vectorized: %s", plan->loop->first_child ? "outer " : "",
                  plan->obstacle);
}

static void report_success(const Plan *plan, unsigned lanes)
{
    remark(plan->fn->module, PASS_VECTORIZE, loop_location(plan->fn, plan->loop),
           "vectorized %s loop, %u iterations at a time%s%s",
           plan->loop->first_child ? "the outer" : "the", lanes,
           has_divergent_loop(plan) ? ", with an inner loop under a mask" : "",
           plan->hazards.count ? ", after a check at run time" : "");
}

static void mark_nest(Vectorizer *vectorizer, const Loop *loop)
{
    for (uint32_t index = loop->index; index < loop->end; index++)
        vectorizer->progress[index] = LOOP_VECTORIZED;
    for (const Loop *outer = loop->parent; outer && outer->height <= MAX_HEIGHT;
         outer = outer->parent)
        vectorizer->progress[outer->index] = LOOP_VECTORIZED;
}

static void try_loop(Vectorizer *vectorizer, const Loop *loop, bool may_postpone)
{
    Function *fn = vectorizer->fn;
    if (loop->header->loop_hints & LOOP_NO_VECTORIZE)
        return;
    Plan plan = {fn, scratch_of(fn), fn->module->target, vectorizer->loops, .loop = loop};
    bool is_possible = make_plan(&plan, &vectorizer->aliases);
    if (is_possible && may_postpone && plan.works_lane_by_lane) {
        vectorizer->progress[loop->index] = LOOP_POSTPONED;
        return;
    }
    unsigned lanes = is_possible ? choose_lanes(&plan) : 0;
    if (!is_possible || !build_if_cheaper(&plan, lanes)) {
        report_obstacle(&plan);
        return;
    }
    report_success(&plan, lanes);
    mark_nest(vectorizer, loop);
    vectorizer->changed = true;
}

bool run_vectorize(Function *fn)
{
    if (fn->module->options->optimize_size || !fn->module->target->vector_size)
        return false;
    Loops *loops = canonical_loops(fn);
    Vectorizer vectorizer = {fn, loops, begin_alias_analysis(fn),
                             .progress = arena_array(scratch_of(fn), Progress, loops->all.count)};
    for (unsigned height = 0; height <= MAX_HEIGHT; height++)
        for_each (loop, &loops->all)
            if ((*loop)->height == height && vectorizer.progress[(*loop)->index] == LOOP_UNTRIED)
                try_loop(&vectorizer, *loop, !height && (*loop)->parent);
    for_each (loop, &loops->all)
        if (vectorizer.progress[(*loop)->index] == LOOP_POSTPONED)
            try_loop(&vectorizer, *loop, false);
    return vectorizer.changed;
}

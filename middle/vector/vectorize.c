/* Vectorization: runs consecutive iterations of a loop in the lanes of vectors.
 *
 * Each phase has a folder. The first two fill in a Plan (plan.h), in the order that plan.c gives.
 *
 *     legality/   may the iterations run together, and after which checks at run time?
 *     plan/       which values become vectors, how wide are their lanes, how is memory reached?
 *     emit/       builds the vector loop beside the original, which does the iterations that remain
 *     cost/       chooses the number of lanes, prices what was built, and keeps it only if it pays
 *
 * This file chooses the loop. An outer loop is vectorized like an inner one, with its inner loops
 * under masks. In each nest, an innermost loop is preferred if whole vectors do all its work; next
 * the nearest loop around it; and last an innermost loop that works lane by lane, searches, or sums
 * over a sliding window.
 *
 * A vector may be wider than a register: the legalizer then makes it several, which hides their
 * latency. */
#include "middle/loop/form.h"
#include "middle/pass.h"
#include "middle/vector/cost/cost.h"
#include "middle/vector/emit/stage.h"

typedef enum Progress { LOOP_UNTRIED, LOOP_POSTPONED, LOOP_SETTLED } Progress;

typedef struct Vectorizer {
    Function *fn;
    Loops *loops;
    Aliases aliases;
    Progress *progress; /* by loop; one is settled if any of its nest is vectorized */
    bool uses_thread_locals;
    bool changed;
} Vectorizer;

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
           plan->hazards.count || plan->row_hazards.count ? ", after a check at run time" : "");
}

static void settle_nest(Vectorizer *vectorizer, const Loop *loop)
{
    for (uint32_t index = loop->index; index < loop->end; index++)
        vectorizer->progress[index] = LOOP_SETTLED;
    for (const Loop *outer = loop->parent; outer && outer->height <= MAX_VECTORIZED_HEIGHT;
         outer = outer->parent)
        vectorizer->progress[outer->index] = LOOP_SETTLED;
}

/* Puts off an innermost loop if a loop around it should be tried first. Returns whether it did. */
static bool postpone(Vectorizer *vectorizer, const Plan *plan)
{
    if (plan->loop->first_child || !plan->loop->parent)
        return false;
    const Loop *sliding = plan->works_lane_by_lane ? NULL : find_sliding_loop(plan);
    if (!sliding && !plan->works_lane_by_lane && !plan->choices.count)
        return false;
    vectorizer->progress[plan->loop->index] = LOOP_POSTPONED;
    if (sliding && sliding != plan->loop->parent)
        vectorizer->progress[plan->loop->parent->index] = LOOP_SETTLED;
    return true;
}

/* Plans a loop, and reports what stands in the way if that fails. */
static bool plan_loop(Vectorizer *vectorizer, const Loop *loop, Plan *plan)
{
    Function *fn = vectorizer->fn;
    unsigned hints = loop->header->loop_hints;
    if (hints & LOOP_NO_VECTORIZE)
        return false;
    *plan = (Plan){fn,
                   scratch_of(fn),
                   fn->module->target,
                   vectorizer->loops,
                   loop,
                   .is_promised = hints & LOOP_INDEPENDENT && !vectorizer->uses_thread_locals};
    if (make_plan(plan, &vectorizer->aliases))
        return true;
    report_obstacle(plan);
    return false;
}

static void carry_out_plan(Vectorizer *vectorizer, Plan *plan)
{
    unsigned lanes = choose_lanes(plan);
    if (!build_if_cheaper(plan, lanes)) {
        report_obstacle(plan);
        return;
    }
    report_success(plan, lanes);
    settle_nest(vectorizer, plan->loop);
    vectorizer->changed = true;
}

static void try_loops_of_height(Vectorizer *vectorizer, unsigned height)
{
    Plan plan;
    for_each (loop, &vectorizer->loops->all)
        if ((*loop)->height == height && vectorizer->progress[(*loop)->index] == LOOP_UNTRIED &&
            plan_loop(vectorizer, *loop, &plan) && !postpone(vectorizer, &plan))
            carry_out_plan(vectorizer, &plan);
}

static void try_postponed_loops(Vectorizer *vectorizer)
{
    Plan plan;
    for_each (loop, &vectorizer->loops->all)
        if (vectorizer->progress[(*loop)->index] == LOOP_POSTPONED &&
            plan_loop(vectorizer, *loop, &plan))
            carry_out_plan(vectorizer, &plan);
}

/* The iterations of a parallel loop may each use their thread's memory as their own. */
static bool uses_thread_locals(const Function *fn)
{
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == OP_THREAD_ADDRESS)
                return true;
    return false;
}

bool run_vectorize(Function *fn)
{
    if (fn->module->options->optimize_size || !fn->module->target->vector_size)
        return false;
    Loops *loops = canonical_loops(fn);
    Vectorizer vectorizer = {fn, loops, begin_alias_analysis(fn),
                             .progress = arena_array(scratch_of(fn), Progress, loops->all.count),
                             .uses_thread_locals = loops->all.count && uses_thread_locals(fn)};
    for (unsigned height = 0; height <= MAX_VECTORIZED_HEIGHT; height++)
        try_loops_of_height(&vectorizer, height);
    try_postponed_loops(&vectorizer);
    return vectorizer.changed;
}

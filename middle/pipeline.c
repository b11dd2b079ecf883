/* The order of the passes. */
#include "middle/pipeline.h"

#include "middle/analysis/call_order.h"
#include "middle/ir/clone.h"

typedef enum When {
    ALWAYS,
    FROM_O1,
    FROM_O2,
    FROM_O3,
    WITH_REGIONS, /* from -O1, if the function has parallel regions */
} When;

enum { MAX_FOLLOWERS = 8 };

/* Between two passes compaction has to wait for so many deleted values: fewer cost next to nothing,
 * and the debugger loses the variables whose code has been duplicated. */
enum { VALUES_IN_CACHE = 16384 };

typedef struct Step {
    When when;
    PassId pass;
    PassId then[MAX_FOLLOWERS]; /* these follow if the pass has changed the function... */
    int repeats;                /* ...and then all may run again, so many times */
} Step;

/* A run of function passes is applied to one function at a time, callees first, so that the inliner
 * sees finished callees. A module pass waits for all functions. */
static const Step simplification[] = {
    {ALWAYS, .pass = PASS_CHECK_RACES},

    /* Into SSA form. Headers bring many inline functions that nothing calls. */
    {FROM_O1, .pass = PASS_DEAD_SYMBOLS},
    {FROM_O1, .pass = PASS_TRACK_VARIABLES},
    {FROM_O1, .pass = PASS_PROMOTE},
    {FROM_O1, .pass = PASS_FOLD},
    {FROM_O1, .pass = PASS_CLEAN_CFG},

    /* Outlining, once the constants that a region can use are known. */
    {FROM_O1, .pass = PASS_DEAD_SYMBOLS},
    {FROM_O2, .pass = PASS_CONSTANT_ARGUMENTS},
    {WITH_REGIONS, .pass = PASS_SCCP},
    {ALWAYS, .pass = PASS_OUTLINE},

    /* Inlining. */
    {FROM_O1, .pass = PASS_STATICS},
    {ALWAYS, .pass = PASS_ALWAYS_INLINE},
    {FROM_O1, .pass = PASS_INLINE},

    /* Values. */
    {FROM_O1, .pass = PASS_PROMOTE},
    {FROM_O1, .pass = PASS_CONST_MATH},
    {FROM_O1, .pass = PASS_SCCP},
    {FROM_O1, .pass = PASS_GVN},
    {FROM_O1, .pass = PASS_ELIDE_COPIES},
    {FROM_O1, .pass = PASS_CLEAN_CFG},

    /* Branches. Threading would part the tests that can be joined. */
    {FROM_O2, .pass = PASS_TAIL_RECURSION},
    {FROM_O1, .pass = PASS_JOIN_TESTS},
    {FROM_O1, .pass = PASS_RANGES},
    {FROM_O2, .pass = PASS_THREAD_JUMPS, .then = {PASS_GVN}},

    /* Memory, and then selects, which would hide the paths that these follow. */
    {FROM_O2, .pass = PASS_COMBINE_BYTES},
    {FROM_O2, .pass = PASS_LOAD_PRE},
    {FROM_O1, .pass = PASS_DSE},
    {FROM_O1, .pass = PASS_DCE},
    {FROM_O1, .pass = PASS_CLEAN_CFG},
    {FROM_O1, .pass = PASS_IF_CONVERT, .then = {PASS_CLEAN_CFG}},

    /* The finished function, as its callers will see it: itself among them. */
    {FROM_O1, .pass = PASS_INFER_EFFECTS},
    {FROM_O2, .pass = PASS_INLINE_RECURSION,
     .then = {PASS_CLEAN_CFG, PASS_GVN, PASS_RANGES, PASS_THREAD_JUMPS, PASS_DCE, PASS_CLEAN_CFG}},

    /* What is left of the module. */
    {ALWAYS, .pass = PASS_DEAD_SYMBOLS},
    {ALWAYS, .pass = PASS_FIX_BLOCKS},
    {ALWAYS, .pass = PASS_CFI},
    {FROM_O1, .pass = PASS_STATICS},

    {ALWAYS, .pass = NO_PASS},
};

static const Step finishing[] = {
    /* Nothing more will be inlined. */
    {ALWAYS, .pass = PASS_CONSTANT_TESTS, .then = {PASS_SCCP, PASS_CLEAN_CFG}},
    {FROM_O2, .pass = PASS_EXPAND_STRCMP, .then = {PASS_THREAD_JUMPS, PASS_GVN, PASS_CLEAN_CFG}},

    /* Calling conventions, early enough for small structs to end up in registers. */
    {ALWAYS, .pass = PASS_LOWER_CALLS},
    {FROM_O1, .pass = PASS_PROMOTE, .then = {PASS_GVN}},
    {FROM_O2, .pass = PASS_REASSOCIATE},

    /* Loops. */
    {FROM_O1, .pass = PASS_ROTATE, .then = {PASS_FOLD, PASS_CLEAN_CFG}},
    {FROM_O1, .pass = PASS_LICM, .then = {PASS_GVN}},
    {FROM_O2, .pass = PASS_UNSWITCH, .then = {PASS_FOLD, PASS_CLEAN_CFG, PASS_LICM}, .repeats = 2},
    {FROM_O1, .pass = PASS_EXIT_VALUES, .then = {PASS_FOLD, PASS_DCE, PASS_CLEAN_CFG}},
    {FROM_O2, .pass = PASS_COLLAPSE, .then = {PASS_DCE, PASS_CLEAN_CFG, PASS_LICM}},
    {FROM_O1, .pass = PASS_UNROLL_SHORT,
     .then = {PASS_FOLD, PASS_CLEAN_CFG, PASS_UNROLL_SHORT, PASS_FOLD, PASS_PROMOTE, PASS_GVN,
              PASS_CLEAN_CFG, PASS_LICM}},

    /* Nests and vectors. */
    {FROM_O2, .pass = PASS_GUARD_LOADS, .then = {PASS_FOLD, PASS_CLEAN_CFG, PASS_DCE}},
    {FROM_O2, .pass = PASS_INTERCHANGE, .then = {PASS_GVN, PASS_DCE, PASS_LICM}},
    {FROM_O2, .pass = PASS_LOOP_IDIOMS},
    {FROM_O2, .pass = PASS_TILE, .then = {PASS_GVN, PASS_DCE, PASS_LICM}},
    {FROM_O2, .pass = PASS_JAM, .then = {PASS_GVN, PASS_DSE, PASS_DCE, PASS_LICM}},
    {FROM_O2, .pass = PASS_VECTORIZE, .then = {PASS_GVN, PASS_DCE, PASS_CLEAN_CFG, PASS_LICM}},
    {FROM_O2, .pass = PASS_UNROLL,
     .then = {PASS_FOLD, PASS_CLEAN_CFG, PASS_UNROLL, PASS_FOLD, PASS_PROMOTE}},
    {FROM_O2, .pass = PASS_CARRY_LOADS},
    {FROM_O3, .pass = PASS_UNROLL_PARTLY},

    /* The scalar optimizer again, on what the loop passes leave. */
    {FROM_O1, .pass = PASS_DIVIDE},
    {FROM_O1, .pass = PASS_GVN},
    {FROM_O1, .pass = PASS_DSE},
    {FROM_O2, .pass = PASS_MERGE_STORES},
    {FROM_O1, .pass = PASS_CLEAN_CFG},
    {FROM_O1, .pass = PASS_IF_CONVERT},

    /* Addresses. */
    {FROM_O1, .pass = PASS_SPLIT_GEP, .then = {PASS_GVN, PASS_LICM, PASS_DCE}},
    {FROM_O1, .pass = PASS_LSR},
    {FROM_O1, .pass = PASS_WIDEN},
    {FROM_O1, .pass = PASS_CLEAN_CFG},

    /* Last touches. */
    {FROM_O1, .pass = PASS_EXTENSIONS},
    {FROM_O1, .pass = PASS_DCE},
    {FROM_O1, .pass = PASS_SINK},
    {FROM_O2, .pass = PASS_THREAD_STATES, .then = {PASS_SCCP, PASS_FOLD, PASS_DCE, PASS_CLEAN_CFG}},
    {FROM_O2, .pass = PASS_SINCOS},
    {FROM_O1, .pass = PASS_DELAY_STEPS},
    {FROM_O2, .pass = PASS_TAIL_CALLS},

    /* Legalization. */
    {ALWAYS, .pass = PASS_LOWER_SWITCH},
    {ALWAYS, .pass = PASS_LEGALIZE_VECTORS},
    {ALWAYS, .pass = PASS_EXPAND},
    {ALWAYS, .pass = PASS_SPLIT_WIDE},

    {ALWAYS, .pass = NO_PASS},
};

/* `fn` is null for a module pass. */
static bool is_due(const Pipeline *pipeline, const Step *step, const Function *fn)
{
    if (step->when == WITH_REGIONS)
        return fn->has_regions && pipeline->module->options->level > 0;
    return pipeline->module->options->level >= (int)step->when;
}

static void run_step(Pipeline *pipeline, const Step *step, Function *fn)
{
    for (int round = 0; round <= step->repeats; round++) {
        if (!run_function_pass(pipeline, step->pass, fn))
            return;
        for (int index = 0; index < MAX_FOLLOWERS && step->then[index]; index++)
            run_function_pass(pipeline, step->then[index], fn);
    }
}

/* Compaction pays once a good part of the function's values are gone. */
static void compact_if_sparse(Function *fn, uint32_t least_deleted)
{
    if (fn->deleted_count > least_deleted && fn->deleted_count > fn->value_count / 3)
        compact_function(fn);
}

/* Runs steps up to the next module pass or the end. */
static void run_steps(Pipeline *pipeline, const Step *step, Function *fn)
{
    for (; pass_table[step->pass].run_on_function; step++) {
        if (is_due(pipeline, step, fn)) {
            run_step(pipeline, step, fn);
            compact_if_sparse(fn, VALUES_IN_CACHE);
        }
    }
}

/* A function waits in memory until all others have caught up with it. */
static void set_aside(Function *fn)
{
    compact_if_sparse(fn, INSTRUCTIONS_PER_PAGE);
    forget_cfg_analyses(fn);
    arena_free(&fn->analysis_arena);
}

static void run_steps_bottom_up(Pipeline *pipeline, const Step *first)
{
    Arena arena = {0};
    SymbolList order = functions_bottom_up(&arena, pipeline->module);
    for_each (symbol, &order) {
        if ((*symbol)->body) {
            run_steps(pipeline, first, (*symbol)->body);
            set_aside((*symbol)->body);
        }
    }
    arena_free(&arena);
}

void simplify_module(Pipeline *pipeline)
{
    verify_input(pipeline);
    for (const Step *step = simplification; step->pass != NO_PASS; step++) {
        if (pass_table[step->pass].run_on_module) {
            if (is_due(pipeline, step, NULL))
                run_pass(pipeline, step->pass);
        } else if (step == simplification || pass_table[step[-1].pass].run_on_module) {
            run_steps_bottom_up(pipeline, step);
        }
    }
}

void finish_function(Pipeline *pipeline, Function *fn)
{
    run_steps(pipeline, finishing, fn);
}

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
    IF_CHANGED,   /* clean-up: if the last step of another kind changed the function */
} When;

typedef struct Step {
    PassId pass;
    When when;
} Step;

/* A run of function passes is applied to one function at a time, callees first, so that the inliner
 * sees finished callees. A module pass waits for all functions. */
static const Step simplification[] = {
    {PASS_CHECK_RACES, ALWAYS},

    /* Into SSA form. */
    {PASS_TRACK_VARIABLES, FROM_O1},
    {PASS_PROMOTE, FROM_O1},
    {PASS_FOLD, FROM_O1},
    {PASS_CLEAN_CFG, FROM_O1},

    /* Outlining, once the constants that a region can use are known. */
    {PASS_DEAD_SYMBOLS, FROM_O1},
    {PASS_CONSTANT_ARGUMENTS, FROM_O2},
    {PASS_SCCP, WITH_REGIONS},
    {PASS_OUTLINE, ALWAYS},

    /* Inlining. */
    {PASS_STATICS, FROM_O1},
    {PASS_ALWAYS_INLINE, ALWAYS},
    {PASS_INLINE, FROM_O1},

    /* Values. */
    {PASS_PROMOTE, FROM_O1},
    {PASS_CONST_MATH, FROM_O1},
    {PASS_SCCP, FROM_O1},
    {PASS_GVN, FROM_O1},
    {PASS_ELIDE_COPIES, FROM_O1},
    {PASS_CLEAN_CFG, FROM_O1},

    /* Branches. Threading would part the tests that can be joined. */
    {PASS_TAIL_RECURSION, FROM_O2},
    {PASS_JOIN_TESTS, FROM_O1},
    {PASS_RANGES, FROM_O1},
    {PASS_THREAD_JUMPS, FROM_O2},
    {PASS_GVN, IF_CHANGED},

    /* Memory, and then selects, which would hide the paths that these follow. */
    {PASS_COMBINE_BYTES, FROM_O2},
    {PASS_LOAD_PRE, FROM_O2},
    {PASS_DSE, FROM_O1},
    {PASS_DCE, FROM_O1},
    {PASS_CLEAN_CFG, FROM_O1},
    {PASS_IF_CONVERT, FROM_O1},
    {PASS_CLEAN_CFG, IF_CHANGED},

    /* The finished function, as its callers will see it: itself among them. */
    {PASS_INFER_EFFECTS, FROM_O1},
    {PASS_INLINE_RECURSION, FROM_O2},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_GVN, IF_CHANGED},
    {PASS_RANGES, IF_CHANGED},
    {PASS_THREAD_JUMPS, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},

    /* What is left of the module. */
    {PASS_DEAD_SYMBOLS, ALWAYS},
    {PASS_CFI, ALWAYS},
    {PASS_STATICS, FROM_O1},

    {NO_PASS, ALWAYS},
};

static const Step finishing[] = {
    /* Nothing more will be inlined. */
    {PASS_CONSTANT_TESTS, ALWAYS},
    {PASS_SCCP, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_EXPAND_STRCMP, FROM_O2},
    {PASS_THREAD_JUMPS, IF_CHANGED},
    {PASS_GVN, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},

    /* Calling conventions, early enough for small structs to end up in registers. */
    {PASS_LOWER_CALLS, ALWAYS},
    {PASS_PROMOTE, FROM_O1},
    {PASS_GVN, IF_CHANGED},
    {PASS_REASSOCIATE, FROM_O2},

    /* Loops. */
    {PASS_ROTATE, FROM_O1},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, FROM_O1},
    {PASS_GVN, IF_CHANGED},
    {PASS_UNSWITCH, FROM_O2},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_UNSWITCH, IF_CHANGED},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_UNSWITCH, IF_CHANGED},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_EXIT_VALUES, FROM_O1},
    {PASS_FOLD, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_COLLAPSE, FROM_O2},
    {PASS_DCE, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_UNROLL_SHORT, FROM_O1},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_UNROLL_SHORT, IF_CHANGED},
    {PASS_FOLD, IF_CHANGED},
    {PASS_PROMOTE, IF_CHANGED},
    {PASS_GVN, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},

    /* Nests and vectors. */
    {PASS_GUARD_LOADS, FROM_O2},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_INTERCHANGE, FROM_O2},
    {PASS_GVN, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_LOOP_IDIOMS, FROM_O2},
    {PASS_TILE, FROM_O2},
    {PASS_GVN, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_JAM, FROM_O2},
    {PASS_GVN, IF_CHANGED},
    {PASS_DSE, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_VECTORIZE, FROM_O2},
    {PASS_GVN, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_UNROLL, FROM_O2},
    {PASS_FOLD, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_UNROLL, IF_CHANGED},
    {PASS_FOLD, IF_CHANGED},
    {PASS_PROMOTE, IF_CHANGED},
    {PASS_CARRY_LOADS, FROM_O2},
    {PASS_UNROLL_PARTLY, FROM_O3},

    /* The scalar optimizer again, on what the loop passes leave. */
    {PASS_DIVIDE, FROM_O1},
    {PASS_GVN, FROM_O1},
    {PASS_DSE, FROM_O1},
    {PASS_MERGE_STORES, FROM_O2},
    {PASS_CLEAN_CFG, FROM_O1},
    {PASS_IF_CONVERT, FROM_O1},

    /* Addresses. */
    {PASS_SPLIT_GEP, FROM_O1},
    {PASS_GVN, IF_CHANGED},
    {PASS_LICM, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_LSR, FROM_O1},
    {PASS_WIDEN, FROM_O1},
    {PASS_CLEAN_CFG, FROM_O1},

    /* Last touches. */
    {PASS_EXTENSIONS, FROM_O1},
    {PASS_DCE, FROM_O1},
    {PASS_SINK, FROM_O1},
    {PASS_THREAD_STATES, FROM_O2},
    {PASS_SCCP, IF_CHANGED},
    {PASS_FOLD, IF_CHANGED},
    {PASS_DCE, IF_CHANGED},
    {PASS_CLEAN_CFG, IF_CHANGED},
    {PASS_SINCOS, FROM_O2},
    {PASS_DELAY_STEPS, FROM_O1},
    {PASS_TAIL_CALLS, FROM_O2},

    /* Legalization. */
    {PASS_LOWER_SWITCH, ALWAYS},
    {PASS_LEGALIZE_VECTORS, ALWAYS},
    {PASS_EXPAND, ALWAYS},
    {PASS_SPLIT_WIDE, ALWAYS},

    {NO_PASS, ALWAYS},
};

/* `fn` is null for a module pass. */
static bool is_due(const Pipeline *pipeline, const Step *step, const Function *fn, bool changed)
{
    if (step->when == WITH_REGIONS)
        return fn->has_regions && pipeline->module->options->level > 0;
    return step->when == IF_CHANGED ? changed : pipeline->module->options->level >= (int)step->when;
}

/* Runs steps up to the next module pass or the end. */
static void run_steps(Pipeline *pipeline, const Step *step, Function *fn)
{
    for (bool changed = false; pass_table[step->pass].run_on_function; step++) {
        bool did_change =
            is_due(pipeline, step, fn, changed) && run_function_pass(pipeline, step->pass, fn);
        if (step->when != IF_CHANGED)
            changed = did_change;
    }
}

/* Compaction pays once most of the function's values are gone. */
static void compact_if_sparse(Function *fn)
{
    uint32_t deleted = 0;
    for (Value value = NO_VALUE + 1; value < fn->value_count; value++)
        deleted += opcode_of(fn, value) == OP_DELETED;
    if (deleted > INSTRUCTIONS_PER_PAGE && deleted > fn->value_count / 3)
        compact_function(fn);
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
            compact_if_sparse((*symbol)->body);
        }
    }
    arena_free(&arena);
}

void simplify_module(Pipeline *pipeline)
{
    verify_input(pipeline);
    for (const Step *step = simplification; step->pass != NO_PASS; step++) {
        if (pass_table[step->pass].run_on_module) {
            if (is_due(pipeline, step, NULL, false))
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

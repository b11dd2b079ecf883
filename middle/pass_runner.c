/* Runs one pass, with all that the command line asks for around it. */
#include "middle/analysis/call_order.h"
#include "middle/analysis/dominators.h"
#include "middle/ir/text.h"
#include "middle/ir/verify.h"
#include "middle/pipeline.h"
#include "support/context.h"

#include <stdio.h>
#include <time.h>

/* `fn` is null for a module pass. */
static bool should_run(Pipeline *pipeline, PassId pass, const Function *fn)
{
    const CodeOptions *options = pipeline->module->options;
    if (!pass_table[pass].is_optional)
        return true;
    if (!is_pass_enabled(pipeline->module, pass))
        return false;
    if (!options->bisect)
        return true;
    if (++pipeline->optional_runs == options->bisect_limit)
        fprintf(stderr, "minicc: optional pass run %u, the last, is %s on %s\n",
                options->bisect_limit, pass_table[pass].name,
                fn ? fn->symbol->name->text : "the module");
    return pipeline->optional_runs <= options->bisect_limit;
}

static double seconds_if_timed(const Pipeline *pipeline)
{
    return pipeline->module->options->time_report ? (double)clock() / CLOCKS_PER_SEC : 0;
}

/* Gives a function the state that every pass may assume. */
static void tidy(Function *fn)
{
    if (!fn->analyses.order)
        arena_reset(&fn->analysis_arena);
    if (reverse_postorder(fn)->count != fn->blocks.count) {
        delete_unreachable_blocks(fn);
        renumber_blocks(fn);
    }
}

static void inspect(const Pipeline *pipeline, PassId pass, Function *fn)
{
    const CodeOptions *options = pipeline->module->options;
    const char *fault = options->verify_each ? find_ir_fault(fn) : NULL;
    if (fault || options->print_after[pass]) {
        Buffer text = {0};
        print_function(&text, fn);
        fprintf(stderr, "; after %s\n%s", pass_table[pass].name, buffer_text(&text));
        buffer_free(&text);
    }
    if (fault)
        internal_error("invalid IR in '%s' after %s: %s", fn->symbol->name->text,
                       pass_table[pass].name, fault);
}

static bool run_and_time(Pipeline *pipeline, PassId pass, Function *fn)
{
    Module *module = pipeline->module;
    module->context->current_pass = pass_table[pass].name;
    module->context->current_function = fn ? fn->symbol->name->text : NULL;
    double start = seconds_if_timed(pipeline);
    bool changed =
        fn ? pass_table[pass].run_on_function(fn) : pass_table[pass].run_on_module(module);
    pipeline->seconds[pass] += seconds_if_timed(pipeline) - start;
    return changed;
}

static void end_pass(Pipeline *pipeline, PassId pass, const Function *fn, bool changed)
{
    if (changed && pipeline->observe)
        pipeline->observe(pipeline->observer, pass, fn);
    arena_reset(&pipeline->module->scratch);
    pipeline->module->context->current_pass = NULL;
}

bool run_function_pass(Pipeline *pipeline, PassId pass, Function *fn)
{
    if (!should_run(pipeline, pass, fn))
        return false;
    tidy(fn);
    bool changed = run_and_time(pipeline, pass, fn);
    tidy(fn);
    inspect(pipeline, pass, fn);
    end_pass(pipeline, pass, fn, changed);
    return changed;
}

static void run_module_pass(Pipeline *pipeline, PassId pass)
{
    if (!should_run(pipeline, pass, NULL))
        return;
    Module *module = pipeline->module;
    bool changed = run_and_time(pipeline, pass, NULL);
    for_each (symbol, &module->symbols)
        if ((*symbol)->body)
            inspect(pipeline, pass, (*symbol)->body);
    end_pass(pipeline, pass, NULL, changed);
}

void run_pass(Pipeline *pipeline, PassId pass)
{
    if (pass_table[pass].run_on_module) {
        run_module_pass(pipeline, pass);
        return;
    }
    Arena arena = {0};
    SymbolList order = functions_bottom_up(&arena, pipeline->module);
    for_each (symbol, &order)
        if ((*symbol)->body)
            run_function_pass(pipeline, pass, (*symbol)->body);
    arena_free(&arena);
}

void verify_input(Pipeline *pipeline)
{
    for_each (symbol, &pipeline->module->symbols)
        if ((*symbol)->body)
            inspect(pipeline, NO_PASS, (*symbol)->body);
}

/* Running passes: in which order, with dumps, verification, timing and bisecting. */
#pragma once

#include "middle/pass.h"

/* Set `module` and zero the rest. */
typedef struct Pipeline {
    Module *module;
    uint32_t optional_runs;     /* counted for --opt-bisect */
    double seconds[PASS_COUNT]; /* under -ftime-report */

    /* If set, called after each pass that changed something. `fn` is null for a module pass. */
    void (*observe)(void *observer, PassId pass, const Function *fn);
    void *observer;
} Pipeline;

/* Runs one pass on the module, or on each of its functions. */
void run_pass(Pipeline *pipeline, PassId pass);

/* Returns whether the pass ran and changed the function. */
bool run_function_pass(Pipeline *pipeline, PassId pass, Function *fn);

/* Under --verify-each, checks what the front end has built. */
void verify_input(Pipeline *pipeline);

/* The first half: cleans up each function, outlines, inlines and drops what is dead. */
void simplify_module(Pipeline *pipeline);

/* The second half, for one function: loop optimization and legalization. Afterwards the function is
 * ready for the back end, and may be destroyed once it is emitted. */
void finish_function(Pipeline *pipeline, Function *fn);

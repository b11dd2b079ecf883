/* The passes by name, and their remarks. passes.def is the list. */
#pragma once

#include "middle/ir/builder.h"
#include "middle/options.h"
#include "middle/target.h"

#define FUNCTION_PASS(id, name, function, ...) bool function(Function *fn);
#define MODULE_PASS(id, name, function, ...) bool function(Module *module);
#include "middle/passes.def"
#undef FUNCTION_PASS
#undef MODULE_PASS

typedef struct Pass {
    const char *name, *description;
    bool is_optional;
    bool (*run_on_function)(Function *fn); /* one of these two is set */
    bool (*run_on_module)(Module *module);
} Pass;

extern const Pass pass_table[PASS_COUNT];

/* NO_PASS if there is none of that name. */
PassId find_pass(const char *name);

static inline bool is_pass_enabled(const Module *module, PassId pass)
{
    return !module->options->is_disabled[pass];
}

/* What a pass did at `location` (-Rpass), or why it did not (-Rpass-missed). */
void remark(const Module *module, PassId pass, Location location, const char *format, ...)
    PRINTF_LIKE(4);
void remark_missed(const Module *module, PassId pass, Location location, const char *format, ...)
    PRINTF_LIKE(4);

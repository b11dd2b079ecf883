/* What lives as long as one compilation. A zeroed Context is empty and ready. */
#pragma once

#include "support/diagnostics.h"
#include "support/name.h"
#include "support/source.h"

struct Context {
    Arena arena;
    NameTable names;
    SourceTable sources;
    Diagnostics diagnostics;

    /* What is being worked on, or NULL, for the report of an internal error. */
    const char *current_pass, *current_function;
};

static inline bool has_errors(const Context *context)
{
    return context->diagnostics.error_count > 0;
}

static inline void context_free(Context *context)
{
    source_table_free(&context->sources);
    name_table_free(&context->names);
    arena_free(&context->arena);
}

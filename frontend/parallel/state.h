/* What parallel constructs keep for the whole translation unit. */
#pragma once

#include "frontend/sema/sema.h"

typedef struct DeclaredReduction DeclaredReduction;

typedef struct ParallelState {
    DeclaredReduction *reductions; /* newest first */
    Map runtime_entities;          /* Declarations, by name */
} ParallelState;

static inline ParallelState *parallel_state(Sema *sema)
{
    if (!sema->parallel)
        sema->parallel = arena_new(&sema->permanent, ParallelState);
    return sema->parallel;
}

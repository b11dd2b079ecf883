/* A second opinion on what pure instructions compute, independent of the compiler's folding. */
#pragma once

#include "middle/ir/function.h"

/* What the parameters, and any undefined value, hold. */
typedef struct Inputs {
    const Uint128 *parameters;
    Uint128 undefined;
} Inputs;

/* Computes `value` from its operands. Returns false if it is poison, or traps. */
bool interpret(const Function *fn, Value value, Inputs inputs, Uint128 *result);

/* The same for the result of a function that has no phis. */
bool interpret_function(const Function *fn, Inputs inputs, Uint128 *result);

/* A repeatable stream of random numbers. */
uint64_t next_random(uint64_t *state);

/* Bits of `type` that tend to be small, or next to a power of two. */
Uint128 edge_value(uint64_t *state, Type type);

/* What the rewrites of calls to the C library need to know. */
#pragma once

#include "middle/ir/function.h"

/* The name of the library function that the instruction calls; empty for any other. */
const char *library_callee(const Function *fn, Value value);

/* Whether the instruction calls the library's function `name`, with so many arguments. */
bool is_library_call(const Function *fn, Value value, const char *name, uint32_t argument_count);

/* Whether a new call to `name` would reach the library's function. */
bool is_left_to_library(const Module *module, const char *name);

/* The text at `address` if it is read-only and ends inside its object, or null. */
const char *constant_string(const Function *fn, Value address);

/* Whether all that its users ask of the value is if it is zero. */
bool is_only_tested_for_zero(const Function *fn, Value value);

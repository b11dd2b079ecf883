/* The parts of the expand pass. Each builds, before an instruction, the code that replaces it. */
#pragma once

#include "middle/ir/builder.h"

/* These return the value that stands for `value`. What they build may need expanding in turn. */
Value expand_integer_operation(Builder *builder, Value value);
Value expand_float_operation(Builder *builder, Value value);

/* A call of the support library's routine for the operation, with the same operands. */
Value call_support_routine(Builder *builder, Value value);

Value expand_wide_atomic(Builder *builder, Value value);

/* For a copy or a fill. */
void expand_block_operation(Builder *builder, Value value);

/* The parts of the expand pass. Each builds, before an instruction, the code that replaces it. */
#pragma once

#include "middle/ir/builder.h"

/* Offers each instruction to `replace`, and then whatever that built in its place, until it says
 * that it has left the instruction alone. Returns whether it replaced any. */
bool replace_until_stable(Function *fn, bool (*replace)(Function *fn, Value value));

/* These return the value that stands for `value`. What they build may need expanding in turn. */
Value expand_integer_operation(Builder *builder, Value value);
Value expand_float_operation(Builder *builder, Value value);

/* Expansions that also work on vectors: rotr, minimum and maximum, and fneg, fabs and copysign. */
Value rotate_by_shifts(Builder *builder, Value input, Value count);
Value choose_extreme(Builder *builder, Opcode opcode, Value left, Value right);
Value choose_float_extreme(Builder *builder, Opcode opcode, Value left, Value right);
Value change_sign_bit(Builder *builder, Value value);

/* A call of the support library's routine for the operation, with the same operands. */
Value call_support_routine(Builder *builder, Value value);

Value expand_wide_atomic(Builder *builder, Value value);

/* For a copy or a fill. */
void expand_block_operation(Builder *builder, Value value);

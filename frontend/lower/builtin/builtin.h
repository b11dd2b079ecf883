/* Lowering calls of built-in functions. */
#pragma once

#include "frontend/lower/lowering.h"

RValue lower_builtin(Lowering *lowering, const Expression *call);

/* The families, a file each. They get the evaluated arguments, and give NO_VALUE for a void call.
 */
Value lower_atomic_builtin(Lowering *lowering, const Expression *expression,
                           const Value *arguments);
Value lower_floating_builtin(Lowering *lowering, const Expression *call, const Value *arguments);
Value lower_frame_builtin(Lowering *lowering, const Expression *call, const Value *arguments);
Value lower_overflow_builtin(Lowering *lowering, const Expression *call, const Value *arguments);
Value lower_vector_builtin(Lowering *lowering, const Expression *call, const Value *arguments);

/* EXPRESSION_BUILTINs. lower_builtin evaluates the arguments, and hands three families on to
 * their own files. */
#pragma once

#include "frontend/lower/lowering.h"

RValue lower_builtin(Lowering *lowering, const Expression *call);
Value lower_atomic_builtin(Lowering *lowering, const Expression *expression,
                           const Value *arguments);
Value lower_overflow_builtin(Lowering *lowering, const Expression *call, const Value *arguments);
Value lower_vector_builtin(Lowering *lowering, const Expression *call, const Value *arguments);

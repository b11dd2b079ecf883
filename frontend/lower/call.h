/* Calls and va_arg. */
#pragma once

#include "frontend/lower/types.h"

/* An aggregate result goes straight to `destination` where that is safe. It may be NO_VALUE, the
 * function's own result, or the slot of a variable that is being initialized. */
RValue lower_call(Lowering *lowering, const Expression *call, Value destination);
RValue lower_va_arg(Lowering *lowering, const Expression *expression);

/* Calls a function of the C library or libgcc whose arguments are scalars. */
RValue call_library(Lowering *lowering, const char *name, CallShape shape, const Value *arguments);

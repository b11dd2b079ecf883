/* Checked indirect calls. */
#pragma once

#include "frontend/lower/lowering.h"

/* The code of a function type, after `prefix`: see middle/cfi/type_code.h. */
const Name *function_type_code(UnitLowering *unit, const char *prefix, const CType *type);

/* Under -fsanitize=cfi-icall, stops the program unless `callee` has the type of the call. */
void check_callee(Lowering *lowering, const Expression *call, Value callee);

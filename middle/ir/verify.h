/* Checks the invariants of the IR. */
#pragma once

#include "middle/ir/function.h"

/* Returns null, or a description of the first fault in scratch memory. */
const char *find_ir_fault(Function *fn);

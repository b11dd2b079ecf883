/* The two halves of the promote pass. */
#pragma once

#include "middle/ir/function.h"

/* Breaks each slot whose address is only used for accesses at known offsets into one slot for
 * each scalar. Returns whether it changed anything. */
bool split_slots(Function *fn);

/* The type that all loads and stores of a slot have, if they cover it from its start and nothing
 * but lifetime marks use it otherwise. Else void. */
Type variable_type(const Function *fn, Value slot);

/* Private to middle/ir/: what its files share below the public ways to edit. */
#pragma once

#include "middle/ir/function.h"

/* Takes index zero of the empty instruction and use tables, for NO_VALUE and NO_USE. */
void reserve_no_value(Function *fn);

void release_function_memory(Function *fn);

/* Removes operand `index`. The last operand takes its position. */
void remove_operand(Function *fn, Value user, uint32_t index);

/* What stands in `fn` for another function's constant, symbol or slot; else NO_VALUE. */
Value import_floating_value(Function *fn, const Instruction *original);

/* An unplaced copy with `count` operands, all NO_VALUE. */
Value copy_without_operands(Function *fn, const Instruction *original, uint32_t count);

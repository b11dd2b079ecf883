/* What the outliner and the race check both ask about regions. middle/ir/region.h describes their
 * markers. */
#pragma once

#include "middle/pass.h"

static inline ParallelRegion region_of(const Function *fn, Value enter)
{
    return payload_of(fn, enter)->region;
}

/* Replaces input `index` of a region, if that is still there. */
void replace_input(Function *fn, Value enter, uint32_t index, Value replacement);

/* Input `index` of a region, or NO_VALUE. */
Value find_input(const Function *fn, Value enter, uint32_t index);

/* NO_VALUE only for a region that stays in place and never ends. */
Value find_exit(const Function *fn, Value enter);

/* All instructions with that opcode. */
ValueList find_instructions(Function *fn, Opcode opcode);

/* Whether `test` holds for all that the function does, as far as its calls can be followed. */
typedef bool InstructionTest(const Function *fn, Value instruction);
bool holds_through_calls(const Function *fn, Value instruction, InstructionTest *test);

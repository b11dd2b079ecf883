/* What the outliner finds out about a function's regions before it moves any. */
#pragma once

#include "middle/pass.h"

typedef struct Capture {
    Value value;
    bool is_copy;     /* a slot, of which the region gets the contents and not the address */
    bool is_distinct; /* a pointer to an object that the region reaches in no other way */
    uint64_t offset;  /* in the record of captures */
} Capture;

typedef struct Plan {
    Value enter, exit;
    BlockList blocks; /* the first one is entered; the markers and inputs are in none */
    Block *after;     /* begins with `exit` */
    Vector(Capture) captures;
    ValueList addresses; /* of globals, which are cheaper and better known if computed again */
} Plan;

typedef Vector(Plan) PlanList;

/* Plans the regions that no other encloses, in the order of the code. It splits blocks at their
 * edges and takes their shared slots off the markers. */
PlanList plan_regions(Function *fn);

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

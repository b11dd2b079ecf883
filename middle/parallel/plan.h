/* What the outliner finds out about a function's regions before it moves any. */
#pragma once

#include "middle/parallel/markers.h"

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

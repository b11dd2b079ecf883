/* The vectors that a vector loop carries from round to round, apart from its inductions. */
#pragma once

#include "middle/vector/emit/emit.h"

/* One lane's number of iterations so far, and when it last made each choice. */
typedef struct Times {
    Value now;
    Value *of_choice;
} Times;

/* What a lane of a reduction starts from; NO_VALUE if the value so far can simply be repeated. */
Value identity_of(Function *fn, Opcode combine, Type type);

/* Adds their phis to the loop's header. `so_far` has a scalar for each of the plan's `carried`. */
Times start_carried(Emitter *emitter, Block *header, const Value *so_far);

/* Completes the phis, once the header has its back edge. */
void advance_carried(Emitter *emitter, Times *times);

/* After the loop: the scalars that take the place of `so_far`. */
Value *finish_carried(Emitter *emitter, const Times *times, const Value *so_far);

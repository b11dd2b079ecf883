/* Prepares a counted loop for doing several iterations in each round. */
#pragma once

#include "middle/ir/clone.h"
#include "middle/loop/hazards.h"

/* Adds a copy of the loop for the iterations that do not fill a round of `factor`, a power of two,
 * and for all of them if a hazard holds. The loop is closed, and ends at its latch. Returns how
 * often the loop itself must take its back edge; it is skipped if there is no whole round. */
Value split_off_remainder(Evolutions *evolutions, const Loop *loop, const ExitCount *count,
                          const Hazards *hazards, unsigned factor);

/* Lets the next round, and what follows the loop, use the values of a round's last iteration. */
void continue_from_last_copy(Function *fn, const Loop *loop, Cloner *last);

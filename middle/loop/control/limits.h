/* A loop that starts with two tests of one counter. */
#pragma once

#include "middle/analysis/loops.h"

/* Returns whether it made them one. The loops keep their blocks. */
bool merge_limits(Function *fn, const Loops *loops, const Loop *loop);

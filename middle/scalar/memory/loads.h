/* Finding what a load will read, from the accesses before it. */
#pragma once

#include "middle/analysis/alias.h"

/* The value of `load` if every path to it has loaded or stored those bytes, or NO_VALUE.
 * May add phis, and instructions beside the earlier accesses. Keeps the CFG. */
Value find_loaded_value(Aliases *aliases, Value load);

/* Whether the store writes back what was loaded from there, with no change between. */
bool restores_loaded_value(Aliases *aliases, Value store);

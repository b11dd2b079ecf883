/* Warnings that follow the paths through a function. */
#pragma once

#include "frontend/sema/sema.h"

/* Warns about reads of variables that cannot have been set, and about a missing `return`. */
void check_flow(Sema *sema);

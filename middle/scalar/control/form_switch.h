/* The first step of the join-tests pass. */
#pragma once

#include "middle/ir/function.h"

/* Turns long chains of equality tests into switches. Returns whether there were any. */
bool form_switches(Function *fn);

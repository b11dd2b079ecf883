/* `switch` and its labels. */
#pragma once

#include "frontend/lower/lowering.h"

void lower_switch(Lowering *lowering, const Statement *statement);

/* For a `case` or a `default`. */
void lower_case(Lowering *lowering, const Statement *label);

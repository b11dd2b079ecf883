/* The initialization of automatic objects. */
#pragma once

#include "frontend/lower/lowering.h"

/* Sets every byte of `object`: what `initializer` leaves out becomes zero. */
void initialize_object(Lowering *lowering, LValue object, const Initializer *initializer);

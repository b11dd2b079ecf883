/* The initialization of automatic objects. */
#pragma once

#include "frontend/lower/lowering.h"

void initialize_object(Lowering *lowering, LValue object, const Initializer *initializer);

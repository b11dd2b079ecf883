/* The System V calling convention for x86-64. */
#pragma once

#include "middle/legalize/convention.h"

/* The ArgumentPlace numbers of results on the x87 stack. */
enum { PLACE_ST0 = 48, PLACE_ST1 };

extern const CallingConvention x86_64_calling_convention;

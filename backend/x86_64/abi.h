/* The System V calling convention for x86-64. */
#pragma once

#include "middle/legalize/convention.h"

extern const CallingConvention x86_64_calling_convention;

/* The procedure call standard for the Arm 64-bit architecture (AAPCS64). */
#pragma once

#include "middle/legalize/convention.h"

extern const CallingConvention aarch64_calling_convention;

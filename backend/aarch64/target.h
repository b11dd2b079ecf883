/* AArch64 Linux: Armv8-A with Advanced SIMD. */
#pragma once

#include "middle/target.h"

extern const Target aarch64_target;

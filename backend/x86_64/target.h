/* x86-64 Linux, with the System V ABI. */
#pragma once

#include "middle/target.h"

extern const Target x86_64_target;

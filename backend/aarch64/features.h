/* The options that choose an instruction set. All give the same code. */
#pragma once

#include "middle/target.h"

bool aarch64_set_architecture(Target *target, const char *name);
bool aarch64_set_option(Target *target, const char *name);

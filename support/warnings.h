/* Which warnings are on at a place in the source. Private to the diagnostics. */
#pragma once

#include "support/context.h"

typedef enum WarningLevel { LEVEL_IGNORED, LEVEL_WARNING, LEVEL_ERROR } WarningLevel;

WarningLevel warning_level(const Context *context, Warning warning, Location location);

/* How the source is laid out, as a hint to what its author meant. */
#pragma once

#include "support/source.h"

/* The width of the white space that starts the line of `location`. */
uint32_t indentation(SourceTable *sources, Location location);

bool are_on_one_line(SourceTable *sources, Location first, Location second);

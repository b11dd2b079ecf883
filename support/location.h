/* A place in the source, in 32 bits. The source table knows what it stands for. */
#pragma once

#include <stdint.h>

typedef uint32_t Location;

enum { NO_LOCATION = 0 };

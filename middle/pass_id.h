/* A number for each row of passes.def. */
#pragma once

typedef enum PassId {
    NO_PASS,
#define FUNCTION_PASS(id, ...) PASS_##id,
#define MODULE_PASS FUNCTION_PASS
#include "middle/passes.def"
#undef FUNCTION_PASS
#undef MODULE_PASS
    PASS_COUNT
} PassId;

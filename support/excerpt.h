/* The source line under a message, with its caret. Private to the diagnostics.
 *
 *        12 |     total = count + name;
 *           |             ~~~~~ ^ ~~~~
 */
#pragma once

#include "support/buffer.h"
#include "support/source.h"

typedef struct Excerpt {
    Location caret;            /* in a file */
    const SourceRange *ranges; /* in files; only their parts on the caret's line show */
    uint32_t range_count;
    const char *suggestion; /* or NULL */
    const char *colour, *colour_end;
} Excerpt;

void print_excerpt(Buffer *out, SourceTable *sources, const Excerpt *excerpt);

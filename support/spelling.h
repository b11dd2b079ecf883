/* Finding what a mistyped word was meant to be. */
#pragma once

#include "support/common.h"

typedef struct SpellingSearch {
    const char *typed;
    const char *best; /* NULL while nothing is close enough */
    unsigned best_distance;
} SpellingSearch;

/* Makes `candidate` the best if it is the closest so far. Start from `{.typed = word}`. */
void consider_spelling(SpellingSearch *search, const char *candidate);

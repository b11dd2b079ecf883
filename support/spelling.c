/* Edit distance, where inserting, deleting, replacing or swapping two neighbours costs one. */
#include "support/spelling.h"

#include <string.h>

enum { LONGEST_WORD = 64, LETTERS_PER_MISTAKE = 3 };

static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int least = cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            least = MIN(least, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[a_length][b_length];
}

void consider_spelling(SpellingSearch *search, const char *candidate)
{
    size_t typed_length = strlen(search->typed), length = strlen(candidate);
    size_t longer = MAX(typed_length, length), shorter = MIN(typed_length, length);
    size_t allowed = search->best ? search->best_distance - 1 : longer / LETTERS_PER_MISTAKE;
    if (longer > LONGEST_WORD || longer - shorter > allowed)
        return;
    unsigned distance = edit_distance(search->typed, typed_length, candidate, length);
    if (distance > 0 && distance <= allowed) {
        search->best = candidate;
        search->best_distance = distance;
    }
}

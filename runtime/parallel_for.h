/* The entry points of Mini-C's `parallel for`. Released objects call them, so they never change.
 *
 *     for (void *partial = __minicc_parallel_for(body, &captures, count, ...); partial;
 *          partial = __minicc_next_partial(partial))
 *         sum += *(double *)partial;
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Runs the iterations from `begin` up to `end`, at least one, and adds their reductions to
 * `partial`, which is aligned to 16 bytes. If `is_new`, it first sets that to the identities. */
typedef void LoopBody(void *captures, uint64_t begin, uint64_t end, void *partial, bool is_new);

/* With either flag, the blocks follow from the arguments alone, never from threads or timing. */
enum {
    /* The reductions round, so the result depends on how iterations are grouped into partials. */
    PARALLEL_FOR_ROUNDS = 1,
    /* An iteration may round differently in a vector loop than in that loop's remainder. */
    PARALLEL_FOR_LOOSE_FLOATS = 2,
};

/* Runs iterations 0 up to `count`. `cost` is about how many instructions one of them takes, or zero
 * if that is unknown. Returns the first partial, or null if `count` or `partial_size` is zero. */
void *__minicc_parallel_for(LoopBody *body, void *captures, uint64_t count, uint64_t cost,
                            uint64_t partial_size, uint64_t flags);

/* The next partial in the order of combination. After the last it frees them and returns null. */
void *__minicc_next_partial(void *value);

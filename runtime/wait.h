/* Waiting for a Counter to reach a value: spin briefly, running tasks if allowed, then sleep.
 *
 * A sleeper sets its `is_asleep` and then reads the counter; a waker changes the counter and then
 * reads `is_asleep`. All four accesses are sequentially consistent, so at least one side sees the
 * other and no wake-up is lost. That also orders the waker's earlier writes before the waiter's
 * later reads. So change a Counter with the plain atomic_store or atomic_fetch_add, then `wake`. */
#pragma once

#include "runtime/team.h"

typedef enum WaitFlags {
    WAIT_ONLY = 0,
    /* A suspended task may be resumed only after what runs on top of it, so it helps only with
     * its descendants: OpenMP's task scheduling constraint. */
    WAIT_RUNNING_DESCENDANTS = 1,
    WAIT_RUNNING_ANY_TASK = 2,
    WAIT_UNLESS_CANCELLED = 4,
} WaitFlags;

static inline bool has_reached(Counter *counter, uint64_t target)
{
    return (int64_t)(atomic_load(counter) - target) >= 0;
}

bool wait_slowly(Member *member, Counter *counter, uint64_t target, WaitFlags flags);

/* Returns false if the region was cancelled first. */
static inline bool wait_for(Member *member, Counter *counter, uint64_t target, WaitFlags flags)
{
    return has_reached(counter, target) || wait_slowly(member, counter, target, flags);
}

/* Returns whether `member` was asleep. */
static inline bool wake(Member *member)
{
    if (!atomic_load(&member->is_asleep) || !atomic_exchange(&member->is_asleep, false))
        return false;
    futex_wake_one(&member->is_asleep);
    return true;
}

/* Wakes up to `count` of the sleeping peers of `member`. */
void wake_peers(Member *member, uint32_t count);

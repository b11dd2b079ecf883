/* A mutex in four bytes, which is all the room that libgomp's ABI gives an omp_lock_t.
 * A zeroed Lock is free. */
#pragma once

#include "runtime/base.h"

typedef _Atomic uint32_t Lock;

enum { LOCK_FREE, LOCK_HELD, LOCK_HELD_WITH_SLEEPERS };

void lock_contended(Lock *lock);

static inline bool try_lock(Lock *lock)
{
    uint32_t expected = LOCK_FREE;
    /* Acquire: see what the last holder wrote. A failure reads nothing that the lock guards. */
    return atomic_compare_exchange_strong_explicit(lock, &expected, LOCK_HELD, memory_order_acquire,
                                                   memory_order_relaxed);
}

static inline void acquire_lock(Lock *lock)
{
    if (!try_lock(lock))
        lock_contended(lock);
}

static inline void release_lock(Lock *lock)
{
    /* Release: hand our writes to the next holder. */
    if (atomic_exchange_explicit(lock, LOCK_FREE, memory_order_release) == LOCK_HELD_WITH_SLEEPERS)
        futex_wake_one(lock);
}

/* Mutual exclusion: the slow path of Lock (after Drepper, "Futexes Are Tricky"), critical
 * sections, and the locks of <omp.h>. */
#include "runtime/lock.h"

#include "runtime/include/omp.h"
#include "runtime/team.h"

/* The pause between two tries doubles up to this, so that waiters leave the holder its line. */
enum { LONGEST_BACKOFF = 256 };

void lock_contended(Lock *lock)
{
    for (unsigned backoff = 1; backoff <= LONGEST_BACKOFF; backoff *= 2) {
        for (unsigned spin = 0; spin < backoff; spin++)
            relax();
        /* Relaxed: only a hint that trying is worthwhile. */
        if (atomic_load_explicit(lock, memory_order_relaxed) == LOCK_FREE && try_lock(lock))
            return;
    }
    /* Acquire: as in try_lock. */
    while (atomic_exchange_explicit(lock, LOCK_HELD_WITH_SLEEPERS, memory_order_acquire))
        futex_wait(lock, LOCK_HELD_WITH_SLEEPERS);
}

/* Two locks, because an atomic update may stand inside a critical section. */
static OWN_LINE Lock critical_lock;
static OWN_LINE Lock atomic_lock;

EXPORT void GOMP_critical_start(void)
{
    acquire_lock(&critical_lock);
}

EXPORT void GOMP_critical_end(void)
{
    release_lock(&critical_lock);
}

/* `name` is a zeroed word that all sections of one name share. */
EXPORT void GOMP_critical_name_start(void **name)
{
    acquire_lock((Lock *)name);
}

EXPORT void GOMP_critical_name_end(void **name)
{
    release_lock((Lock *)name);
}

EXPORT void GOMP_atomic_start(void)
{
    acquire_lock(&atomic_lock);
}

EXPORT void GOMP_atomic_end(void)
{
    release_lock(&atomic_lock);
}

EXPORT void omp_init_lock(omp_lock_t *lock)
{
    atomic_init((Lock *)lock, LOCK_FREE);
}

EXPORT void omp_destroy_lock(omp_lock_t *lock)
{
    (void)lock; /* it owns nothing */
}

EXPORT void omp_set_lock(omp_lock_t *lock)
{
    acquire_lock((Lock *)lock);
}

EXPORT void omp_unset_lock(omp_lock_t *lock)
{
    release_lock((Lock *)lock);
}

EXPORT int omp_test_lock(omp_lock_t *lock)
{
    return try_lock((Lock *)lock);
}

typedef struct NestLock {
    Lock lock;
    int depth;
    /* Relaxed throughout: a task only asks whether the owner is itself, which it alone stores. */
    Task *_Atomic owner;
} NestLock;

_Static_assert(sizeof(NestLock) == sizeof(omp_nest_lock_t), "libgomp's ABI fixes the size");

static bool is_mine(NestLock *nest)
{
    return atomic_load_explicit(&nest->owner, memory_order_relaxed) == this_member()->task;
}

static int deepen(NestLock *nest)
{
    atomic_store_explicit(&nest->owner, this_member()->task, memory_order_relaxed);
    return ++nest->depth;
}

EXPORT void omp_init_nest_lock(omp_nest_lock_t *lock)
{
    *(NestLock *)lock = (NestLock){0};
}

EXPORT void omp_destroy_nest_lock(omp_nest_lock_t *lock)
{
    (void)lock; /* it owns nothing */
}

EXPORT void omp_set_nest_lock(omp_nest_lock_t *lock)
{
    NestLock *nest = (NestLock *)lock;
    if (!is_mine(nest))
        acquire_lock(&nest->lock);
    deepen(nest);
}

EXPORT void omp_unset_nest_lock(omp_nest_lock_t *lock)
{
    NestLock *nest = (NestLock *)lock;
    if (--nest->depth == 0) {
        atomic_store_explicit(&nest->owner, NULL, memory_order_relaxed);
        release_lock(&nest->lock);
    }
}

EXPORT int omp_test_nest_lock(omp_nest_lock_t *lock)
{
    NestLock *nest = (NestLock *)lock;
    return is_mine(nest) || try_lock(&nest->lock) ? deepen(nest) : 0;
}

/* When to spin and when to sleep.
 *
 * Spinning wins while the awaited thread is running on another CPU. On a busy machine it may not
 * be, and spinning then takes the time that it needs. So a thread whose spins keep ending in sleep
 * halves its patience each time, and now and then tries a full spin to see if things got better. */
#include "runtime/wait.h"

#include <sched.h>

enum { SPINS_PER_CLOCK_READING = 64, MOST_HALVINGS = 7, FULL_SPIN_PERIOD = 256 };

typedef struct Wait {
    Member *member;
    Counter *counter;
    uint64_t target;
    WaitFlags flags;
    Task *task; /* taken from a queue, and still to be run */
} Wait;

/* Whether the wait is over, or a task has turned up. */
static bool has_news(Wait *wait)
{
    if (has_reached(wait->counter, wait->target))
        return true;
    if ((wait->flags & WAIT_UNLESS_CANCELLED) && is_region_cancelled(wait->member->team))
        return true;
    if (wait->flags & WAIT_RUNNING_DESCENDANTS)
        wait->task = take_task(wait->member, wait->member->task);
    else if (wait->flags & WAIT_RUNNING_ANY_TASK)
        wait->task = take_task(wait->member, NULL);
    return wait->task;
}

/* How long to spin this time. */
static uint64_t patience(const Member *member)
{
    uint32_t failures = member->fruitless_spins;
    if (failures <= MOST_HALVINGS)
        return environment.spin_nanoseconds >> failures;
    bool tries_again = (failures & (failures - 1)) == 0 || failures % FULL_SPIN_PERIOD == 0;
    return tries_again ? environment.spin_nanoseconds : 0;
}

static bool spin_briefly(Wait *wait)
{
    for (unsigned spin = 0; spin < SPINS_PER_CLOCK_READING; spin++) {
        if (has_news(wait))
            return true;
        relax();
    }
    return false;
}

/* These return whether there was news in time. */
static bool spin_patiently(Wait *wait)
{
    if (spin_briefly(wait))
        return true;
    for (uint64_t deadline = now() + patience(wait->member); now() < deadline;)
        if (spin_briefly(wait))
            return true;
    return false;
}

/* With more threads than CPUs, the awaited one may need ours. If the CPU goes to another program
 * instead, it comes back too late, and that counts as a failure. */
static bool yield_patiently(Wait *wait)
{
    for (uint64_t deadline = now() + patience(wait->member); now() < deadline; sched_yield())
        if (has_news(wait))
            return true;
    return false;
}

static bool spin(Wait *wait)
{
    Member *member = wait->member;
    bool has_paid = member->is_crowded ? yield_patiently(wait) : spin_patiently(wait);
    member->fruitless_spins = has_paid ? 0 : member->fruitless_spins + 1;
    return has_paid;
}

static void sleep_until_news(Wait *wait)
{
    Member *member = wait->member;
    atomic_fetch_add(&member->team->sleeper_count, 1);
    for (;;) {
        atomic_store(&member->is_asleep, true);
        if (has_news(wait))
            break;
        futex_wait(&member->is_asleep, true);
    }
    /* Relaxed: a stale value only costs a waker a needless look. */
    atomic_store_explicit(&member->is_asleep, false, memory_order_relaxed);
    atomic_fetch_sub_explicit(&member->team->sleeper_count, 1, memory_order_relaxed);
}

bool wait_slowly(Member *member, Counter *counter, uint64_t target, WaitFlags flags)
{
    for (;;) {
        Wait wait = {member, counter, target, flags, NULL};
        if (!has_news(&wait) && !spin(&wait))
            sleep_until_news(&wait);
        if (wait.task)
            run_queued_task(member, wait.task);
        else if (has_reached(counter, target))
            return true;
        else if (flags & WAIT_UNLESS_CANCELLED)
            return false;
    }
}

void wake_peers(Member *member, uint32_t count)
{
    if (!atomic_load(&member->team->sleeper_count))
        return;
    for (uint32_t distance = 1; distance < member->peers && count; distance++)
        count -= wake(member->team->members[(member->number + distance) % member->peers]);
}

/* Barriers, `single` and cancellation.
 *
 * The barrier works by dissemination (Hensgen, Finkel and Manber, 1988). In round r a member
 * announces itself and waits for those at 1, 2 and 3 times FAN_OUT^r places before it. After the
 * last round it has heard of everyone, and no word was written by two threads. A member arrives
 * only when its own tasks have finished, so the team's tasks need no count. */
#include "runtime/wait.h"

enum { MAX_ROUNDS = 16 };

static bool pass_round(Member *member, uint32_t stride, uint64_t progress)
{
    Member **members = member->team->members;
    uint32_t size = member->peers, reach = MIN(stride * FAN_OUT, size);
    atomic_store(&member->barrier_progress, progress);
    for (uint32_t distance = stride; distance < reach; distance += stride)
        wake(members[(member->number + distance) % size]);
    for (uint32_t distance = stride; distance < reach; distance += stride) {
        Member *other = members[(member->number + size - distance) % size];
        if (!wait_for(member, &other->barrier_progress, progress,
                      WAIT_RUNNING_ANY_TASK | WAIT_UNLESS_CANCELLED))
            return false;
    }
    return true;
}

bool pass_barrier(Member *member)
{
    finish_implicit_task(member);
    uint64_t progress = member->phase * MAX_ROUNDS;
    for (uint32_t stride = 1; stride < member->peers; stride *= FAN_OUT)
        if (!pass_round(member, stride, ++progress))
            break;
    /* Members of a voluntary job do not meet the same barriers, and must stay in one phase. */
    member->phase += member->peers == member->size;
    return is_region_cancelled(member->team);
}

EXPORT void GOMP_barrier(void)
{
    pass_barrier(this_member());
}

EXPORT bool GOMP_barrier_cancel(void)
{
    return pass_barrier(this_member());
}

EXPORT bool GOMP_single_start(void)
{
    Member *member = this_member();
    if (member->peers == 1)
        return true;
    /* Relaxed: this only picks a thread. Latecomers read first, and leave the line shared. */
    _Atomic uint64_t *taken = &member->team->singles_taken;
    uint64_t earlier = member->singles_met++;
    return atomic_load_explicit(taken, memory_order_relaxed) == earlier &&
           atomic_compare_exchange_strong_explicit(taken, &earlier, earlier + 1,
                                                   memory_order_relaxed, memory_order_relaxed);
}

/* Null in the thread that is to run the block; the others get what it passes to the end. */
EXPORT void *GOMP_single_copy_start(void)
{
    if (GOMP_single_start())
        return NULL;
    pass_barrier(current_member);
    return current_member->team->copyprivate_data;
}

EXPORT void GOMP_single_copy_end(void *data)
{
    if (current_member->peers > 1)
        current_member->team->copyprivate_data = data;
    pass_barrier(current_member);
}

enum { CANCEL_PARALLEL = 1, CANCEL_LOOP = 2, CANCEL_SECTIONS = 4, CANCEL_TASKGROUP = 8 };

EXPORT bool GOMP_cancellation_point(int construct)
{
    Member *member = this_member();
    if (!environment.allows_cancellation)
        return false;
    /* Relaxed: cancellation carries no data, and the construct's barrier follows. */
    if (construct & (CANCEL_LOOP | CANCEL_SECTIONS))
        return atomic_load_explicit(&member->team->cancelled_phase, memory_order_relaxed) ==
               member->phase;
    if (construct & CANCEL_TASKGROUP)
        return is_task_cancelled(member, member->task);
    return is_region_cancelled(member->team);
}

/* Returns whether the caller is to leave the construct. */
EXPORT bool GOMP_cancel(int construct, bool condition)
{
    Member *member = this_member();
    if (!condition || !environment.allows_cancellation)
        return GOMP_cancellation_point(construct);
    /* Relaxed, as above. A cancelled loop has no `nowait`, so its phase ends with it. */
    if (construct & (CANCEL_LOOP | CANCEL_SECTIONS)) {
        atomic_store_explicit(&member->team->cancelled_phase, member->phase, memory_order_relaxed);
    } else if (construct & CANCEL_TASKGROUP) {
        if (member->task->group)
            atomic_store_explicit(&member->task->group->is_cancelled, true, memory_order_relaxed);
    } else {
        atomic_store(&member->team->is_cancelled, true);
        wake_peers(member, member->peers);
    }
    return true;
}

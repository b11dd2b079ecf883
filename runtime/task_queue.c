/* The members' queues of tasks. Each has a lock, which lets a thief look at a task before taking
 * it. The lock is rarely contended, as most tasks of a busy team are never queued. */
#include "runtime/wait.h"

void queue_task(Member *member, Task *task)
{
    TaskQueue *queue = &member->queue;
    task->phase = member->phase;
    task->newer = NULL;
    acquire_lock(&queue->lock);
    task->older = queue->newest;
    *(queue->newest ? &queue->newest->newer : &queue->oldest) = task;
    queue->newest = task;
    /* Sequentially consistent, like `tasking_phase`: sleepers check both, as in wait.h. */
    atomic_fetch_add(&queue->length, 1);
    release_lock(&queue->lock);

    if (atomic_load(&member->team->tasking_phase) != member->phase)
        atomic_store(&member->team->tasking_phase, member->phase);
    wake_peers(member, 1);
}

static bool descends_from(const Task *task, const Task *ancestor)
{
    /* Ancestors are alive as long as the task is. */
    while (task->depth > ancestor->depth)
        task = task->parent;
    return task == ancestor;
}

static void unlink_task(TaskQueue *queue, Task *task)
{
    *(task->older ? &task->older->newer : &queue->oldest) = task->newer;
    *(task->newer ? &task->newer->older : &queue->newest) = task->older;
    /* Relaxed: the lock orders its writers, and nobody waits for a queue to shrink. */
    uint32_t length = atomic_load_explicit(&queue->length, memory_order_relaxed);
    atomic_store_explicit(&queue->length, length - 1, memory_order_relaxed);
}

/* Everything that a member queued since its current task began descends from that task, so the
 * newest is the only one to consider. */
static Task *take_own_task(Member *member, const Task *ancestor)
{
    TaskQueue *queue = &member->queue;
    if (!atomic_load(&queue->length))
        return NULL;
    acquire_lock(&queue->lock);
    Task *task = queue->newest;
    if (task && ancestor && !descends_from(task, ancestor))
        task = NULL;
    if (task)
        unlink_task(queue, task);
    release_lock(&queue->lock);
    return task;
}

static Task *steal_task(Member *thief, TaskQueue *queue, const Task *ancestor)
{
    if (!atomic_load(&queue->length))
        return NULL;
    acquire_lock(&queue->lock);
    Task *task = queue->oldest;
    /* A thread that has yet to notice the end of a phase must keep out of the next. */
    if (task && !(ancestor ? descends_from(task, ancestor) : task->phase == thief->phase))
        task = NULL;
    if (task)
        unlink_task(queue, task);
    release_lock(&queue->lock);
    return task;
}

Task *take_task(Member *member, const Task *ancestor)
{
    Task *task = take_own_task(member, ancestor);
    if (task || atomic_load(&member->team->tasking_phase) != member->phase)
        return task;
    for (uint32_t distance = 1; !task && distance < member->peers; distance++) {
        Member *victim = member->team->members[(member->number + distance) % member->peers];
        task = steal_task(member, &victim->queue, ancestor);
    }
    return task;
}

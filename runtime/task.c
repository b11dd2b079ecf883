/* Creating, running and waiting for tasks.
 *
 * A task is queued only while its creator's queue is short. Otherwise it runs at once, which costs
 * little more than a call: no lock, no atomic update and no copy of its data. */
#include "runtime/wait.h"

#include <stdlib.h>
#include <string.h>

enum { STANDARD_TASK_SIZE = 256, STANDARD_TASK_ALIGNMENT = 64, MOST_SPARE_TASKS = 256 };

/* An implicit task is often the only producer, and must stay well ahead of the team. */
enum { PRODUCER_QUEUE_LENGTH = 256, SPARE_QUEUE_LENGTH = 2 };

/* Children that wait for dependences are in no queue, so their number has a limit of its own. */
enum { MOST_UNFINISHED_CHILDREN = 4096 };

static Task *allocate_standard_task(SpareTasks *spares)
{
    Task *task = spares->first;
    if (!task)
        return allocate(STANDARD_TASK_SIZE, STANDARD_TASK_ALIGNMENT);
    spares->first = task->older;
    spares->count--;
    return task;
}

static void free_task(SpareTasks *spares, Task *task)
{
    if (!task->has_standard_size || spares->count == MOST_SPARE_TASKS) {
        free(task);
        return;
    }
    task->older = spares->first;
    spares->first = task;
    spares->count++;
}

void free_spare_tasks(SpareTasks *spares)
{
    while (spares->first)
        free(allocate_standard_task(spares));
}

static inline void initialize_task(Task *task, Task *parent, unsigned flags)
{
    task->parent = parent;
    task->group = parent->group;
    task->children.started = task->subtrees.started = 0;
    atomic_init(&task->children.ended, 0);
    atomic_init(&task->subtrees.ended, 0);
    task->node = NULL;
    task->dependences = NULL;
    task->settings = parent->settings;
    task->depth = parent->depth + 1;
    task->is_final = parent->is_final | ((flags & TASK_FINAL) != 0);
    task->has_standard_size = true;
}

Task *create_task(Member *member, const TaskBody *body, unsigned flags)
{
    size_t offset = align_up(sizeof(Task), body->alignment);
    bool is_standard =
        offset + body->size <= STANDARD_TASK_SIZE && body->alignment <= STANDARD_TASK_ALIGNMENT;
    Task *task = is_standard ? allocate_standard_task(&member->spare_tasks)
                             : allocate(offset + body->size, MAX(body->alignment, _Alignof(Task)));
    initialize_task(task, member->task, flags);
    task->has_standard_size = is_standard;
    task->routine = body->routine;
    task->data = (char *)task + offset;
    if (body->copy)
        body->copy(task->data, body->data);
    else if (body->size)
        memcpy(task->data, body->data, body->size);
    return task;
}

bool is_task_cancelled(Member *member, const Task *task)
{
    /* Relaxed: cancellation carries no data. */
    for (TaskGroup *group = task->group; group; group = group->outer)
        if (atomic_load_explicit(&group->is_cancelled, memory_order_relaxed))
            return true;
    return is_region_cancelled(member->team);
}

static inline void execute(Member *member, Task *task, Routine *routine, void *data)
{
    Task *suspended = member->task;
    task->runner = member;
    member->task = task;
    if (!environment.allows_cancellation || !is_task_cancelled(member, task))
        routine(data);
    member->task = suspended;
    if (task->dependences)
        forget_dependences(task);
}

/* Where the subtree of `task` is counted. */
static Tally *subtrees_with(const Task *task)
{
    bool is_in_parents_group = task->group && task->group->owner == task->parent;
    return is_in_parents_group ? &task->group->subtrees : &task->parent->subtrees;
}

/* Frees a finished task once its subtrees have ended, and then perhaps its ancestors. Subtracting
 * the started subtrees makes `ended` negative, and whoever brings it to zero is the last. */
static void retire(Member *member, Task *task)
{
    uint64_t started = task->subtrees.started;
    if (started && atomic_fetch_sub(&task->subtrees.ended, started) != started)
        return;
    for (bool is_last = true; is_last;) {
        Task *parent = task->parent;
        Member *waiter = parent->runner;
        Tally *subtrees = subtrees_with(task);
        free_task(&member->spare_tasks, task);
        is_last = atomic_fetch_add(&subtrees->ended, 1) == UINT64_MAX;
        wake(waiter);
        task = parent;
    }
}

void run_queued_task(Member *member, Task *task)
{
    execute(member, task, task->routine, task->data);
    if (task->node)
        release_dependents(member, task);
    atomic_fetch_add(&task->parent->children.ended, 1);
    wake(task->parent->runner);
    retire(member, task);
}

/* The parent hears of such a task only if that leaves descendants behind. */
static inline void run_at_once(Member *member, Task *task, Routine *routine, void *data)
{
    execute(member, task, routine, data);
    if (has_reached(&task->subtrees.ended, task->subtrees.started)) {
        free_task(&member->spare_tasks, task);
    } else {
        subtrees_with(task)->started++;
        retire(member, task);
    }
}

static inline bool can_defer(const Member *member)
{
    return member->peers > 1 && !member->task->is_final;
}

static inline bool wants_more_tasks(Member *member)
{
    uint32_t wanted =
        member->peers + (member->task->depth ? SPARE_QUEUE_LENGTH : PRODUCER_QUEUE_LENGTH);
    /* Relaxed: either answer is correct. */
    return atomic_load_explicit(&member->queue.length, memory_order_relaxed) < wanted &&
           can_defer(member);
}

static void count_deferred_task(Task *task)
{
    task->parent->children.started++;
    subtrees_with(task)->started++;
}

void start_task(Member *member, Task *task, bool may_defer)
{
    if (may_defer && wants_more_tasks(member)) {
        count_deferred_task(task);
        queue_task(member, task);
    } else {
        run_at_once(member, task, task->routine, task->data);
    }
}

static void start_dependent_task(Member *member, Task *task, bool may_defer, void **dependences)
{
    if (!may_defer || !can_defer(member)) {
        wait_for_dependences(member, dependences);
        start_task(member, task, false);
        return;
    }
    Tally *children = &member->task->children;
    count_deferred_task(task);
    if (add_dependences(task, dependences))
        queue_task(member, task);
    wait_for(member, &children->ended, children->started - MOST_UNFINISHED_CHILDREN,
             WAIT_RUNNING_DESCENDANTS);
}

/* Tasks are always tied to their thread, and a priority is a hint that we do not take. */
EXPORT void GOMP_task(Routine *routine, void *data, void (*copy)(void *, void *), long size,
                      long alignment, bool may_defer, unsigned flags, void **dependences)
{
    Member *member = this_member();
    if (!copy && !(flags & (TASK_DEPEND | TASK_DETACH)) &&
        !(may_defer && wants_more_tasks(member))) {
        Task *task = allocate_standard_task(&member->spare_tasks);
        initialize_task(task, member->task, flags);
        run_at_once(member, task, routine, data);
        return;
    }
    if (flags & TASK_DETACH)
        fail("the 'detach' clause is not supported");
    Task *task = create_task(member, &(TaskBody){routine, data, copy, size, alignment}, flags);
    if (flags & TASK_DEPEND)
        start_dependent_task(member, task, may_defer, dependences);
    else
        start_task(member, task, may_defer);
}

static inline void wait_for_tally(Member *member, Tally *tally, WaitFlags flags)
{
    wait_for(member, &tally->ended, tally->started, flags);
}

EXPORT void GOMP_taskwait(void)
{
    Member *member = this_member();
    wait_for_tally(member, &member->task->children, WAIT_RUNNING_DESCENDANTS);
    if (member->task->dependences)
        forget_dependences(member->task);
}

EXPORT void GOMP_taskwait_depend(void **dependences)
{
    wait_for_dependences(this_member(), dependences);
}

EXPORT void GOMP_taskyield(void)
{
    Member *member = this_member();
    Task *task = take_task(member, member->task);
    if (task)
        run_queued_task(member, task);
}

void finish_implicit_task(Member *member)
{
    Task *task = &member->implicit_task;
    for (TaskGroup *group = task->group; group; group = group->outer)
        wait_for_tally(member, &group->subtrees, WAIT_RUNNING_ANY_TASK);
    wait_for_tally(member, &task->subtrees, WAIT_RUNNING_ANY_TASK);
    if (task->dependences)
        forget_dependences(task);
}

EXPORT void GOMP_taskgroup_start(void)
{
    Task *task = this_member()->task;
    TaskGroup *group = resize(NULL, sizeof *group);
    *group = (TaskGroup){.owner = task, .outer = task->group};
    task->group = group;
}

EXPORT void GOMP_taskgroup_end(void)
{
    Member *member = current_member;
    TaskGroup *group = member->task->group;
    wait_for_tally(member, &group->subtrees, WAIT_RUNNING_DESCENDANTS);
    member->task->group = group->outer;
    free(group);
}

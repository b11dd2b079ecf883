/* `taskloop`: one task for each chunk of a loop. A task finds the values of the loop's variable at
 * the start and the end of its chunk in the first two words of its data. */
#include "runtime/team.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TASKS_PER_THREAD = 4 };

/* Which word of the data points to the Reductions, if there are any. */
enum { REDUCTIONS_WORD = 2 };

/* `amount` is the argument of `grainsize` or `num_tasks`, or zero. */
static uint64_t count_tasks(const Member *member, uint64_t count, unsigned flags, uint64_t amount)
{
    if (!amount)
        return MIN(count, (uint64_t)member->peers * DEFAULT_TASKS_PER_THREAD);
    if (!(flags & TASKLOOP_GRAINSIZE))
        return MIN(count, amount);
    return flags & TASKLOOP_STRICT ? divide_rounding_up(count, amount) : MAX(count / amount, 1);
}

/* The start of gcc's description of a `reduction` clause. Its code adds to the running thread's
 * block and merges the blocks after the loop. Ours needs no help. */
typedef struct Reductions {
    size_t count, block_size;
    union {
        size_t alignment; /* at first */
        void *blocks;     /* zeroed, one for each thread */
    };
} Reductions;

static void allocate_reductions(const Member *member, Reductions *reductions)
{
    size_t size = member->size * reductions->block_size;
    reductions->blocks = memset(allocate(size, reductions->alignment), 0, size);
}

EXPORT void GOMP_taskgroup_reduction_unregister(Reductions *reductions)
{
    free(reductions->blocks);
}

static void run_taskloop(const TaskBody *body, unsigned flags, uint64_t amount,
                         Iterations iterations)
{
    Member *member = this_member();
    if (flags & TASKLOOP_REDUCTION)
        allocate_reductions(member, ((Reductions **)body->data)[REDUCTIONS_WORD]);
    if (!iterations.count)
        return;
    uint64_t task_count = count_tasks(member, iterations.count, flags, amount);
    bool has_exact_grain = amount && (flags & TASKLOOP_GRAINSIZE) && (flags & TASKLOOP_STRICT);
    uint64_t length = has_exact_grain ? amount : iterations.count / task_count;
    uint64_t longer_tasks = has_exact_grain ? 0 : iterations.count % task_count;

    if (!(flags & TASKLOOP_NOGROUP))
        GOMP_taskgroup_start();
    for (uint64_t number = 0, begin = 0; number < task_count; number++) {
        Task *task = create_task(member, body, flags);
        uint64_t *bounds = task->data;
        bounds[0] = iteration_value(&iterations, begin);
        begin += MIN(length + (number < longer_tasks), iterations.count - begin);
        bounds[1] = iteration_value(&iterations, begin);
        start_task(member, task, flags & TASKLOOP_IF);
    }
    if (!(flags & TASKLOOP_NOGROUP))
        GOMP_taskgroup_end();
}

EXPORT void GOMP_taskloop(Routine *routine, void *data, void (*copy)(void *, void *), long size,
                          long alignment, unsigned flags, unsigned long amount, int priority,
                          long first, long end, long step)
{
    (void)priority;
    run_taskloop(&(TaskBody){routine, data, copy, size, alignment}, flags, amount,
                 signed_iterations(first, end, step));
}

EXPORT void GOMP_taskloop_ull(Routine *routine, void *data, void (*copy)(void *, void *), long size,
                              long alignment, unsigned flags, unsigned long amount, int priority,
                              uint64_t first, uint64_t end, uint64_t step)
{
    (void)priority;
    run_taskloop(&(TaskBody){routine, data, copy, size, alignment}, flags, amount,
                 unsigned_iterations(flags & TASKLOOP_UPWARD, first, end, step));
}

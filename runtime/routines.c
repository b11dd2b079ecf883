/* The routines of <omp.h> that ask about teams, change settings and tell the time. */
#include "runtime/include/omp.h"
#include "runtime/team.h"

#include <time.h>

static Settings *settings(void)
{
    return &this_member()->task->settings;
}

static const Environment *started_environment(void)
{
    this_member();
    return &environment;
}

/* The caller's place in the team at `level`, or null if there is no such level. */
static const Member *ancestor_at(int level)
{
    const Member *member = this_member();
    while (member && member->team->nesting.level != level)
        member = member->team->outer;
    return member;
}

EXPORT int omp_get_thread_num(void)
{
    return current_member ? current_member->number : 0;
}

EXPORT int omp_get_num_threads(void)
{
    return current_member ? current_member->size : 1;
}

EXPORT int omp_in_parallel(void)
{
    return omp_get_active_level() > 0;
}

EXPORT int omp_in_final(void)
{
    return this_member()->task->is_final;
}

EXPORT int omp_get_level(void)
{
    return this_member()->team->nesting.level;
}

EXPORT int omp_get_active_level(void)
{
    return this_member()->team->nesting.active_level;
}

EXPORT int omp_get_ancestor_thread_num(int level)
{
    const Member *member = ancestor_at(level);
    return member ? (int)member->number : -1;
}

EXPORT int omp_get_team_size(int level)
{
    const Member *member = ancestor_at(level);
    return member ? (int)member->size : -1;
}

EXPORT void omp_set_num_threads(int count)
{
    settings()->thread_count = MAX(count, 1);
}

EXPORT int omp_get_max_threads(void)
{
    return settings()->thread_count;
}

EXPORT void omp_set_dynamic(int is_dynamic)
{
    settings()->is_dynamic = is_dynamic;
}

EXPORT int omp_get_dynamic(void)
{
    return settings()->is_dynamic;
}

EXPORT void omp_set_nested(int is_nested)
{
    omp_set_max_active_levels(is_nested ? MAX_ACTIVE_LEVELS : MIN(omp_get_max_active_levels(), 1));
}

EXPORT int omp_get_nested(void)
{
    return omp_get_max_active_levels() > MAX(omp_get_active_level(), 1);
}

EXPORT void omp_set_max_active_levels(int levels)
{
    if (levels >= 0)
        settings()->max_active_levels = MIN(levels, MAX_ACTIVE_LEVELS);
}

EXPORT int omp_get_max_active_levels(void)
{
    return settings()->max_active_levels;
}

EXPORT void omp_set_schedule(omp_sched_t kind, int chunk)
{
    Schedule schedule = kind & ~omp_sched_monotonic;
    if (schedule < SCHEDULE_STATIC || schedule > SCHEDULE_AUTO)
        return;
    settings()->schedule = schedule;
    settings()->is_monotonic = kind & omp_sched_monotonic;
    settings()->chunk = MAX(chunk, schedule != SCHEDULE_STATIC);
}

EXPORT void omp_get_schedule(omp_sched_t *kind, int *chunk)
{
    *kind = settings()->schedule | (settings()->is_monotonic ? omp_sched_monotonic : 0);
    *chunk = settings()->chunk;
}

EXPORT int omp_get_num_procs(void)
{
    return started_environment()->cpu_count;
}

EXPORT int omp_get_thread_limit(void)
{
    return started_environment()->thread_limit;
}

EXPORT int omp_get_supported_active_levels(void)
{
    return MAX_ACTIVE_LEVELS;
}

EXPORT int omp_get_cancellation(void)
{
    return started_environment()->allows_cancellation;
}

EXPORT int omp_get_max_task_priority(void)
{
    return started_environment()->max_task_priority;
}

EXPORT omp_proc_bind_t omp_get_proc_bind(void)
{
    return omp_proc_bind_false;
}

EXPORT int omp_get_num_devices(void)
{
    return 0;
}

EXPORT int omp_is_initial_device(void)
{
    return true;
}

EXPORT double omp_get_wtime(void)
{
    return now() * 1e-9;
}

EXPORT double omp_get_wtick(void)
{
    struct timespec resolution;
    clock_getres(CLOCK_MONOTONIC, &resolution);
    return resolution.tv_sec + resolution.tv_nsec * 1e-9;
}

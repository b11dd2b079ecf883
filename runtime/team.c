/* The life of a team: hiring workers, forking and joining regions, and leaving the runtime.
 *
 * A job travels down a tree of members and its completion travels back up, so that no thread deals
 * with more than FAN_OUT others. A worker that has finished does not wait for the rest: it goes
 * straight to waiting for its next job, and helps with the team's tasks meanwhile. */
#include "runtime/wait.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Thread_local Member *current_member __attribute__((tls_model("initial-exec")));

/* A member's `order` is twice the phase of its job, plus this while the parent may withdraw it. */
enum { ORDER_IS_OPEN = 1 };

/* The children of a member are those numbered from `first` up to `end`. */
typedef struct Children {
    uint32_t first, end;
} Children;

static Children children_of(const Member *member, const Job *job)
{
    uint32_t first = member->number * FAN_OUT + 1;
    return (Children){first, MIN(first + FAN_OUT, job->size)};
}

static void start_children(Member *member, const Job *job)
{
    Children children = children_of(member, job);
    for (uint32_t number = children.first; number < children.end; number++) {
        Member *child = member->team->members[number];
        child->job = *job;
        atomic_store(&child->order, 2 * job->phase + (job->is_voluntary ? ORDER_IS_OPEN : 0));
        wake(child);
    }
}

/* The parent and the child race to close an open order. Returns whether the caller won. */
static bool close_order(Member *child, uint64_t open_order, uint64_t closed_order)
{
    /* Acquire: the child that wins reads the job. The loser reads nothing. */
    return atomic_compare_exchange_strong_explicit(&child->order, &open_order, closed_order,
                                                   memory_order_acquire, memory_order_relaxed);
}

static void join_children(Member *member, const Job *job)
{
    Children children = children_of(member, job);
    for (uint32_t number = children.first; number < children.end; number++) {
        Member *child = member->team->members[number];
        if (!job->is_voluntary || !close_order(child, 2 * job->phase + ORDER_IS_OPEN, 0))
            wait_for(member, &child->finished_job, job->phase, WAIT_RUNNING_ANY_TASK);
    }
}

static void take_part(Member *member, const Job *job)
{
    start_children(member, job);
    const Nesting *nesting = &member->team->nesting;
    member->size = job->size;
    member->peers = job->is_voluntary ? 1 : job->size;
    member->phase = job->phase;
    member->is_crowded = nesting->threads > environment.cpu_count;
    member->implicit_task.settings = nesting->settings;
    if (job->routine) {
        job->routine(job->data);
        finish_implicit_task(member);
        join_children(member, job);
    }
}

static Job receive_job(Member *member)
{
    for (;;) {
        uint64_t least_order = 2 * (member->phase + 1);
        wait_for(member, &member->order, least_order, WAIT_RUNNING_ANY_TASK);
        /* Acquire: this may be a later order than the one waited for, with a job of its own. */
        uint64_t order = atomic_load_explicit(&member->order, memory_order_acquire);
        if (order & ORDER_IS_OPEN ? close_order(member, order, order - ORDER_IS_OPEN)
                                  : order >= least_order)
            return member->job;
    }
}

static void *work(void *argument)
{
    Member *member = current_member = argument;
    for (;;) {
        Job job = receive_job(member);
        take_part(member, &job);
        if (!job.routine)
            return NULL;
        atomic_store(&member->finished_job, job.phase);
        wake(member->parent);
    }
}

static Member *create_member(Team *team)
{
    Member *member = allocate_zeroed(sizeof *member);
    member->team = team;
    member->number = team->member_count;
    member->parent = member->number ? team->members[(member->number - 1) / FAN_OUT] : NULL;
    member->size = member->peers = 1;
    member->task = &member->implicit_task;
    member->task->runner = member;
    return member;
}

static Team *create_team(Member *outer)
{
    Team *team = allocate_zeroed(sizeof *team);
    team->outer = outer;
    team->members = resize(NULL, sizeof(Member *));
    team->members[0] = create_member(team);
    team->member_count = team->size = 1;
    atomic_init(&team->tasking_phase, UINT64_MAX);
    atomic_init(&team->cancelled_phase, UINT64_MAX);
    return team;
}

/* Returns zero or an error number. */
static int hire_worker(Team *team)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (environment.stack_size)
        pthread_attr_setstacksize(&attributes, environment.stack_size);
    Member *member = create_member(team);
    int error = pthread_create(&member->thread, &attributes, work, member);
    pthread_attr_destroy(&attributes);
    if (error)
        free(member);
    else
        team->members[team->member_count++] = member;
    return error;
}

static void do_nothing(void *data)
{
    (void)data;
}

static void grow_team(Team *team, uint32_t size)
{
    /* Workers may still be searching the members for tasks. After an empty region they are not. */
    run_team(team, (Job){.routine = do_nothing, .size = team->member_count});

    int program_errno = errno;
    team->members = resize(team->members, size * sizeof(Member *));
    while (team->member_count < size && !team->cannot_grow) {
        int error = hire_worker(team);
        if (error) {
            team->cannot_grow = true;
            fprintf(stderr, "minicc runtime: warning: running on %u of %u threads: %s\n",
                    team->member_count, size, strerror(error));
        }
    }
    free(team->ranges);
    team->ranges = allocate_zeroed((SHARE_COUNT + 1) * team->member_count * sizeof(Range));
    errno = program_errno;
}

uint32_t allowed_team_size(const Member *outer, uint32_t requested)
{
    const Settings *settings = &outer->task->settings;
    const Nesting *nesting = &outer->team->nesting;
    if (nesting->active_level >= settings->max_active_levels)
        return 1;
    int32_t limit = MIN(environment.thread_limit, MAX_THREADS);
    if (settings->is_dynamic)
        limit = MIN(limit, environment.cpu_count);
    uint32_t room = MAX(limit / nesting->threads, 1);
    return MIN(requested ? requested : (uint32_t)settings->thread_count, room);
}

Team *gather_team(Member *outer, uint32_t *size)
{
    if (!outer->inner)
        outer->inner = create_team(outer);
    Team *team = outer->inner;
    if (*size > team->member_count && !team->cannot_grow)
        grow_team(team, *size);
    *size = MIN(*size, team->member_count);
    return team;
}

static void update_nesting(Team *team, uint32_t size)
{
    Nesting nesting = team->outer->team->nesting;
    nesting.level++;
    nesting.active_level += size > 1;
    nesting.threads *= size;
    nesting.settings = team->outer->task->settings;
    if (nesting.level < MAX_LISTED_LEVELS && environment.thread_counts[nesting.level])
        nesting.settings.thread_count = environment.thread_counts[nesting.level];
    if (memcmp(&team->nesting, &nesting, sizeof nesting) != 0)
        team->nesting = nesting;
}

/* Members count the constructs that they meet, and those counts must agree. They no longer do when
 * some sat out a region, or left a cancelled one early. */
static void bring_into_step(Team *team)
{
    Member *leader = team->members[0];
    for (uint32_t number = 0; number < team->member_count; number++) {
        Member *member = team->members[number];
        member->singles_met = member->shares_met = 0;
        if (member->phase > leader->phase)
            leader->phase = member->phase;
    }
    /* Relaxed: the next order publishes these. */
    for (uint32_t i = 0; i < SHARE_COUNT; i++)
        atomic_store_explicit(&team->shares[i].state, 0, memory_order_relaxed);
    atomic_store_explicit(&team->singles_taken, 0, memory_order_relaxed);
    atomic_store_explicit(&team->is_cancelled, false, memory_order_relaxed);
}

void run_team(Team *team, Job job)
{
    Member *leader = team->members[0];
    if (is_region_cancelled(team) || (!job.is_voluntary && job.size != team->size)) {
        bring_into_step(team);
        team->size = job.size;
    }
    update_nesting(team, job.size);
    job.phase = leader->phase + 1;
    current_member = leader;
    take_part(leader, &job);
    current_member = team->outer;
}

EXPORT void GOMP_parallel(Routine *routine, void *data, unsigned thread_count, unsigned binding)
{
    (void)binding; /* threads are not bound to places */
    Member *outer = this_member();
    uint32_t size = allowed_team_size(outer, thread_count);
    Team *team = gather_team(outer, &size);
    run_team(team, (Job){.routine = routine, .data = data, .size = size});
}

/* Ends the workers of `team` and of the teams within it, and frees them all. */
static void dissolve_team(Team *team)
{
    if (team->member_count > 1)
        run_team(team, (Job){.size = team->member_count});
    for (uint32_t number = 1; number < team->member_count; number++)
        pthread_join(team->members[number]->thread, NULL);
    for (uint32_t number = 0; number < team->member_count; number++) {
        Member *member = team->members[number];
        if (member->inner)
            dissolve_team(member->inner);
        free_spare_tasks(&member->spare_tasks);
        free(member);
    }
    free(team->members);
    free(team->ranges);
    free(team);
}

/* Runs when a thread that entered the runtime exits. */
static void leave_runtime(void *team)
{
    dissolve_team(team);
    current_member = NULL;
}

/* Only the forking thread lives on in the child. It hires new workers when it needs them, also for
 * the teams in whose regions it is alone now. */
static void forget_workers(void)
{
    if (current_member)
        current_member->inner = NULL;
    for (Member *member = current_member; member && member->size == 1; member = member->team->outer)
        member->team->member_count = 1;
}

static pthread_key_t own_team_key;

static void start_runtime(void)
{
    read_environment();
    pthread_key_create(&own_team_key, leave_runtime);
    pthread_atfork(NULL, NULL, forget_workers);
}

Member *enter_runtime(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int program_errno = errno;
    pthread_once(&once, start_runtime);
    errno = program_errno;

    Team *team = create_team(NULL);
    team->nesting.threads = 1;
    pthread_setspecific(own_team_key, team);
    current_member = team->members[0];
    current_member->task->settings = environment.settings;
    return current_member;
}

/* Teams of threads: the state that all parts of the runtime share.
 *
 * A thread that enters the runtime becomes the only Member of a Team of its own. When a member
 * opens a region it leads its `inner` team, as that team's member 0. The team and its worker
 * threads stay for the next region, so a thread number names the same thread each time, and
 * threads that enter the runtime side by side share nothing. */
#pragma once

#include "runtime/task.h"
#include "runtime/workshare.h"

#include <pthread.h>

/* Members start and join their children in a tree, and meet in barriers, this many at a time. */
enum { FAN_OUT = 4 };

/* How many loops under `nowait` one thread can be ahead of another. */
enum { SHARE_COUNT = 8 };

/* What `parallel for` remembers of the loops that a member ran last. */
enum { TIMING_COUNT = 64 };
typedef struct LoopTiming {
    uintptr_t body;
    float nanoseconds; /* of one iteration */
    uint32_t runs;
} LoopTiming;

typedef struct Job {
    Routine *routine; /* null tells a worker to exit */
    void *data;
    uint64_t phase;
    uint32_t size;
    /* Whoever comes does the work, so a thread that is slow to wake is not waited for. */
    bool is_voluntary;
} Job;

/* Where a team stands among those around it. */
typedef struct Nesting {
    int32_t level, active_level;
    int32_t threads; /* the product of the sizes of this team and those around it */
    Settings settings;
} Nesting;

struct Member {
    /* Constant, but for the rare sleep. */
    Team *team;
    Member *parent; /* in the team's tree */
    uint32_t number;
    _Atomic uint32_t is_asleep; /* a futex */
    pthread_t thread;

    /* Written by the parent. */
    OWN_LINE Counter order;
    Job job;

    /* Written by the member for others. */
    OWN_LINE Counter finished_job; /* its phase */
    OWN_LINE Counter barrier_progress;

    OWN_LINE TaskQueue queue;

    /* Private. */
    OWN_LINE Task *task; /* the one that is running */
    uint32_t size;       /* of the team in this region */
    uint32_t peers;      /* how many share constructs and tasks: 1 in a voluntary job, else size */
    uint64_t phase;      /* grows with each region and barrier, in step across the team */
    uint64_t singles_met, shares_met;
    uint32_t fruitless_spins; /* waits in a row that ended in sleep */
    bool is_crowded;          /* there are more threads than CPUs */
    Loop loop;
    SpareTasks spare_tasks;
    Team *inner;
    LoopTiming timings[TIMING_COUNT];

    OWN_LINE Task implicit_task;
};

struct Team {
    /* Written between regions, and only when they change, so that they stay in every cache. */
    Member *outer; /* the leader, as a member of the team around this one */
    Member **members;
    uint32_t member_count; /* with or without work in this region */
    uint32_t size;         /* of the last region that was not voluntary */
    bool cannot_grow;
    Nesting nesting;
    Range *ranges; /* `member_count` for each share, then as many for `parallel for` */

    /* Rarely written. */
    OWN_LINE _Atomic uint32_t sleeper_count;
    _Atomic bool is_cancelled;
    _Atomic uint64_t tasking_phase;   /* the last in which a task was queued */
    _Atomic uint64_t cancelled_phase; /* the last in which a loop or sections were cancelled */

    OWN_LINE _Atomic uint64_t singles_taken;
    void *copyprivate_data;

    WorkShare shares[SHARE_COUNT];
};

extern _Thread_local Member *current_member __attribute__((tls_model("initial-exec")));

Member *enter_runtime(void);

static inline Member *this_member(void)
{
    Member *member = current_member;
    return member ? member : enter_runtime();
}

/* How many threads a region that `outer` opens may have. Zero requests the default. */
uint32_t allowed_team_size(const Member *outer, uint32_t requested);

/* The inner team of `outer`, with `*size` members unless the system refuses threads, which lowers
 * `*size`. */
Team *gather_team(Member *outer, uint32_t *size);

/* Runs `job` on a gathered team, the caller included, and returns when all have finished. */
void run_team(Team *team, Job job);

/* Waits for the team and its tasks. Returns whether the region has been cancelled. */
bool pass_barrier(Member *member);

static inline bool is_region_cancelled(Team *team)
{
    /* Sequentially consistent, because sleepers are woken for it: see wait.h. */
    return atomic_load(&team->is_cancelled);
}

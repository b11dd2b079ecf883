/* OpenMP tasks. They form a tree under the implicit task of each member, and a task's record lives
 * until all its descendants have finished. Each member queues the tasks that it creates, runs the
 * newest itself and lets others steal the oldest. */
#pragma once

#include "runtime/environment.h"
#include "runtime/lock.h"

typedef struct Member Member;
typedef struct Team Team;
typedef struct Task Task;
typedef struct DependenceNode DependenceNode;
typedef struct DependenceTable DependenceTable;

/* Things that one thread starts and any thread ends. Starting one takes no atomic operation. */
typedef struct Tally {
    uint64_t started;
    Counter ended;
} Tally;

typedef struct TaskGroup TaskGroup;
struct TaskGroup {
    Task *owner;
    TaskGroup *outer;
    Tally subtrees; /* of the owner's children that were created in the group */
    _Atomic bool is_cancelled;
};

struct Task {
    Routine *routine;
    void *data;
    Task *parent;
    Member *runner;
    TaskGroup *group;    /* the innermost, be it the task's own or an ancestor's */
    Task *older, *newer; /* in a queue */
    Tally children;
    Tally subtrees;               /* of the children outside the task's own groups */
    DependenceNode *node;         /* its place among its siblings */
    DependenceTable *dependences; /* among its children */
    uint64_t phase;
    Settings settings;
    uint32_t depth;
    bool is_final;
    bool has_standard_size;
};

typedef struct TaskQueue {
    Lock lock;
    _Atomic uint32_t length;
    Task *oldest, *newest;
} TaskQueue;

/* Records of the standard size that a member keeps for reuse, linked by `older`. */
typedef struct SpareTasks {
    Task *first;
    uint32_t count;
} SpareTasks;

/* The flags of GOMP_task and GOMP_taskloop. */
enum {
    TASK_FINAL = 1 << 1,
    TASK_DEPEND = 1 << 3,
    TASKLOOP_UPWARD = 1 << 8,
    TASKLOOP_GRAINSIZE = 1 << 9,
    TASKLOOP_IF = 1 << 10,
    TASKLOOP_NOGROUP = 1 << 11,
    TASKLOOP_REDUCTION = 1 << 12,
    TASK_DETACH = 1 << 13,
    TASKLOOP_STRICT = 1 << 14,
};

/* What a task runs, and how its own copy of the data is made. */
typedef struct TaskBody {
    Routine *routine;
    void *data;
    void (*copy)(void *to, void *from); /* null for a copy of the bytes */
    size_t size, alignment;
} TaskBody;

/* A child of the member's current task, with a copy of the body's data. */
Task *create_task(Member *member, const TaskBody *body, unsigned flags);

/* Queues a created task, or runs it if it must not wait or enough others are waiting. */
void start_task(Member *member, Task *task, bool may_defer);

void queue_task(Member *member, Task *task);

/* Removes a task from some queue: a descendant of `ancestor`, or with null any of this phase. */
Task *take_task(Member *member, const Task *ancestor);

void run_queued_task(Member *member, Task *task);

/* Waits for all descendants of the member's implicit task. */
void finish_implicit_task(Member *member);

bool is_task_cancelled(Member *member, const Task *task);
void free_spare_tasks(SpareTasks *spares);

void GOMP_taskgroup_start(void);
void GOMP_taskgroup_end(void);

/* Orders `task` after the earlier siblings that `list`, in libgomp's form, conflicts with. Returns
 * whether they have all finished. If not, the last of them queues the task. */
bool add_dependences(Task *task, void **list);

/* Waits for the children of the current task that `list` conflicts with. */
void wait_for_dependences(Member *member, void **list);

/* Queues the siblings that waited only for the finished `task`. */
void release_dependents(Member *member, Task *task);

/* For when `task` has no unfinished child, or will create no more. */
void forget_dependences(Task *task);

/* What the OMP_* variables and the machine say, read once when the runtime is first used. */
#pragma once

#include "runtime/base.h"

enum { MAX_THREADS = 1 << 14, MAX_ACTIVE_LEVELS = 255, MAX_LISTED_LEVELS = 16 };

/* Numbered as omp_sched_t. */
typedef enum Schedule {
    SCHEDULE_STATIC = 1,
    SCHEDULE_DYNAMIC,
    SCHEDULE_GUIDED,
    SCHEDULE_AUTO,
} Schedule;

/* What each task can set for itself and passes on: OpenMP's "internal control variables". */
typedef struct Settings {
    int32_t thread_count;
    int32_t chunk;    /* of schedule(runtime); zero for the default */
    uint8_t schedule; /* a Schedule */
    bool is_monotonic;
    bool is_dynamic; /* teams may shrink to fit the machine */
    uint8_t max_active_levels;
} Settings;

typedef struct Environment {
    Settings settings;
    int32_t thread_counts[MAX_LISTED_LEVELS]; /* by nesting level; zero where none is listed */
    int32_t cpu_count;                        /* that the affinity mask and the quota allow */
    int32_t thread_limit;
    int32_t max_task_priority;
    size_t stack_size;         /* of a worker; zero for the system's default */
    uint64_t spin_nanoseconds; /* before a waiting thread sleeps */
    bool allows_cancellation;
} Environment;

/* Constant after read_environment. */
extern Environment environment;

/* A bad value gets a warning and the default. */
void read_environment(void);

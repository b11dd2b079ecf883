/* Regions: code that other threads will run, still in the function that it was written in.
 *
 *     %entered = region_enter arguments..., shared slots...
 *     %input = result %entered, 0
 *     if (%entered) ...
 *     %result = region_exit %entered
 *
 * Control enters and leaves only there. The test always holds; it keeps the way to the exit open
 * if the body never ends, as the creator of a task goes on regardless. No value of the region is
 * used after it. A slot that is used only inside is private to each thread. A slot that the region
 * lists is shared, and being an operand keeps it in memory. Any other slot is only read, and the
 * region may get a copy.
 *
 * Until the regions are outlined, no pass may move or merge code across their edges. */
#pragma once

#include "support/common.h"

/* Each lists its arguments, then its inputs. Counts, sizes and bounds are i64. */
typedef enum RegionKind {
    /* count, size of a partial, flags; begin, end, partial, i8 is_new. The result is the first
     * partial: see runtime/parallel_for.h. */
    REGION_PARALLEL_FOR,

    REGION_PARALLEL, /* i32 number of threads */

    /* address and size of bytes to copy, i8 condition, i32 flags, dependences, i32 priority;
     * address of the copy. */
    REGION_TASK,

    /* address and size of bytes to copy, i32 flags, grain size or number of tasks, i32 priority,
     * count; address of the copy, begin, end. */
    REGION_TASKLOOP,

    /* Stays where it is. One thread's part of an OpenMP loop, marked for the race check:
     * count, begin, end; begin, end. */
    REGION_CHUNK,

    /* The same for a `simd` loop, whose iterations run side by side in one thread. */
    REGION_LANES,

    REGION_KIND_COUNT
} RegionKind;

static inline bool stays_in_place(RegionKind kind)
{
    return kind == REGION_CHUNK || kind == REGION_LANES;
}

typedef struct ParallelRegion {
    RegionKind kind;
    uint32_t
        alignment; /* of the bytes that a task copies; or the length of a chunk, if asked for */
} ParallelRegion;

typedef struct RegionInfo {
    const char *text;        /* in text IR */
    const char *description; /* in messages */
    uint32_t argument_count;
} RegionInfo;

extern const RegionInfo region_info[REGION_KIND_COUNT];

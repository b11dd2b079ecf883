/* OpenMP's worksharing loops, reduced to iterations that are numbered from zero. */
#pragma once

#include "runtime/environment.h"
#include "runtime/ranges.h"

typedef struct Member Member;

/* The values of a loop's variable, modulo 2^64. */
typedef struct Iterations {
    uint64_t first, step, count;
} Iterations;

/* `end` is excluded. */
Iterations signed_iterations(long first, long end, long step);
Iterations unsigned_iterations(bool is_upward, uint64_t first, uint64_t end, uint64_t step);

static inline uint64_t iteration_value(const Iterations *iterations, uint64_t number)
{
    return iterations->first + number * iterations->step;
}

/* A Schedule, or SCHEDULE_RUNTIME, with these added. */
typedef unsigned LoopKind;
enum { SCHEDULE_RUNTIME = 0, SCHEDULE_MASK = 7, LOOP_NONMONOTONIC = 8, LOOP_ORDERED = 16 };

/* What the threads of a loop share. A team reuses a few of these in turn. */
typedef struct WorkShare {
    OWN_LINE Counter state;
    _Atomic uint32_t present; /* threads that have not left */
    OWN_LINE _Atomic uint64_t next;
    OWN_LINE Counter turn; /* the first iteration of the chunk that may run its ordered blocks */
} WorkShare;

typedef enum Dispatch {
    DISPATCH_DONE,
    DISPATCH_ONCE,     /* the one chunk in `begin` and `end` */
    DISPATCH_CYCLIC,   /* every `peers`th chunk */
    DISPATCH_STEALING, /* from `ranges` */
    DISPATCH_IN_ORDER, /* from the share's `next` */
    DISPATCH_GUIDED,   /* the same, in chunks that shrink */
} Dispatch;

/* One thread's view of its current loop. */
typedef struct Loop {
    Iterations iterations;
    uint64_t chunk, chunk_count;
    uint64_t begin, end; /* the iterations in hand */
    uint64_t next_chunk; /* of a cyclic loop */
    Dispatch dispatch;
    bool is_ordered, owes_turn;
    WorkShare *share; /* null if the threads need none */
    Range *ranges;
} Loop;

/* A `chunk` of zero asks for the schedule's default. */
void begin_loop(Member *member, LoopKind kind, Iterations iterations, uint64_t chunk);

/* Puts the member's next chunk in its loop's `begin` and `end`, if any is left. */
bool next_chunk(Member *member);

void leave_loop(Member *member);

/* Returns when all chunks before the one in hand have finished. */
void wait_for_turn(Member *member);

/* libgomp's many entry points for loops and sections, as spellings of the few in workshare.h.
 *
 * A `start` or `next` that returns true has stored the values of the loop's variable at the start
 * and the end of a chunk. Each exists for `long` and for `unsigned long long` variables. */
#include "runtime/team.h"

void GOMP_parallel(Routine *routine, void *data, unsigned thread_count, unsigned binding);

static bool hand_out(Member *member, uint64_t *begin, uint64_t *end)
{
    if (!next_chunk(member))
        return false;
    *begin = iteration_value(&member->loop.iterations, member->loop.begin);
    *end = iteration_value(&member->loop.iterations, member->loop.end);
    return true;
}

static bool start(LoopKind kind, Iterations iterations, uint64_t chunk, uint64_t *begin,
                  uint64_t *end)
{
    Member *member = this_member();
    begin_loop(member, kind, iterations, chunk);
    return hand_out(member, begin, end);
}

/* A region that is one loop: its routine expects the loop to have begun. */
typedef struct LoopRegion {
    Routine *routine;
    void *data;
    LoopKind kind;
    Iterations iterations;
    uint64_t chunk;
} LoopRegion;

static void run_loop_region(void *data)
{
    const LoopRegion *region = data;
    begin_loop(current_member, region->kind, region->iterations, region->chunk);
    region->routine(region->data);
    leave_loop(current_member); /* gcc's code for a static schedule does not */
}

/* The entry points of one schedule. The macro's last arguments are `uint64_t chunk,` if the caller
 * passes a chunk size, and `size` is then `chunk`. */
#define DEFINE_LOOP(name, kind, size, ...)                                                        \
    EXPORT bool GOMP_loop_##name##_start(long first, long limit, long step,                       \
                                         __VA_ARGS__ uint64_t *begin, uint64_t *end)              \
    {                                                                                             \
        return start(kind, signed_iterations(first, limit, step), size, begin, end);              \
    }                                                                                             \
    EXPORT bool GOMP_loop_ull_##name##_start(bool is_upward, uint64_t first, uint64_t limit,      \
                                             uint64_t step, __VA_ARGS__ uint64_t *begin,          \
                                             uint64_t *end)                                       \
    {                                                                                             \
        return start(kind, unsigned_iterations(is_upward, first, limit, step), size, begin, end); \
    }                                                                                             \
    EXPORT bool GOMP_loop_##name##_next(uint64_t *begin, uint64_t *end)                           \
    {                                                                                             \
        return hand_out(current_member, begin, end);                                              \
    }                                                                                             \
    EXPORT bool GOMP_loop_ull_##name##_next(uint64_t *begin, uint64_t *end)                       \
    {                                                                                             \
        return hand_out(current_member, begin, end);                                              \
    }

/* An unordered schedule can also open its region. */
#define DEFINE_UNORDERED_LOOP(name, kind, size, ...)                                            \
    DEFINE_LOOP(name, kind, size, __VA_ARGS__)                                                  \
    EXPORT void GOMP_parallel_loop_##name(Routine *routine, void *data, unsigned thread_count,  \
                                          long first, long limit, long step,                    \
                                          __VA_ARGS__ unsigned binding)                         \
    {                                                                                           \
        LoopRegion region = {routine, data, kind, signed_iterations(first, limit, step), size}; \
        GOMP_parallel(run_loop_region, &region, thread_count, binding);                         \
    }

#define WITH_CHUNK(define, name, kind) define(name, kind, chunk, uint64_t chunk, )
#define WITHOUT_CHUNK(define, name, kind) define(name, kind, 0, )

// clang-format off
WITH_CHUNK(DEFINE_UNORDERED_LOOP, static, SCHEDULE_STATIC)
WITH_CHUNK(DEFINE_UNORDERED_LOOP, dynamic, SCHEDULE_DYNAMIC)
WITH_CHUNK(DEFINE_UNORDERED_LOOP, guided, SCHEDULE_GUIDED)
WITH_CHUNK(DEFINE_UNORDERED_LOOP, nonmonotonic_dynamic, SCHEDULE_DYNAMIC | LOOP_NONMONOTONIC)
WITH_CHUNK(DEFINE_UNORDERED_LOOP, nonmonotonic_guided, SCHEDULE_GUIDED)
WITHOUT_CHUNK(DEFINE_UNORDERED_LOOP, runtime, SCHEDULE_RUNTIME)
WITHOUT_CHUNK(DEFINE_UNORDERED_LOOP, nonmonotonic_runtime, SCHEDULE_RUNTIME | LOOP_NONMONOTONIC)
WITHOUT_CHUNK(DEFINE_UNORDERED_LOOP, maybe_nonmonotonic_runtime, SCHEDULE_RUNTIME | LOOP_NONMONOTONIC)
WITH_CHUNK(DEFINE_LOOP, ordered_static, SCHEDULE_STATIC | LOOP_ORDERED)
WITH_CHUNK(DEFINE_LOOP, ordered_dynamic, SCHEDULE_DYNAMIC | LOOP_ORDERED)
WITH_CHUNK(DEFINE_LOOP, ordered_guided, SCHEDULE_GUIDED | LOOP_ORDERED)
WITHOUT_CHUNK(DEFINE_LOOP, ordered_runtime, SCHEDULE_RUNTIME | LOOP_ORDERED)
// clang-format on

EXPORT void GOMP_loop_end_nowait(void)
{
    leave_loop(this_member());
}

EXPORT bool GOMP_loop_end_cancel(void)
{
    GOMP_loop_end_nowait();
    return pass_barrier(current_member);
}

EXPORT void GOMP_loop_end(void)
{
    GOMP_loop_end_cancel();
}

EXPORT void GOMP_ordered_start(void)
{
    wait_for_turn(this_member());
}

EXPORT void GOMP_ordered_end(void)
{
    /* The turn passes when the thread asks for its next chunk. */
}

/* Sections are a dynamic loop from 1. Zero says that none is left. */
EXPORT unsigned GOMP_sections_next(void)
{
    Loop *loop = &current_member->loop;
    /* A thread that is alone gets them all in one chunk. */
    if (loop->dispatch == DISPATCH_DONE && loop->begin + 1 < loop->end)
        return ++loop->begin + 1;
    return next_chunk(current_member) ? loop->begin + 1 : 0;
}

EXPORT unsigned GOMP_sections_start(unsigned count)
{
    begin_loop(this_member(), SCHEDULE_DYNAMIC, (Iterations){1, 1, count}, 1);
    return GOMP_sections_next();
}

EXPORT void GOMP_parallel_sections(Routine *routine, void *data, unsigned thread_count,
                                   unsigned count, unsigned binding)
{
    GOMP_parallel_loop_dynamic(routine, data, thread_count, 1, count + 1L, 1, 1, binding);
}

EXPORT void GOMP_sections_end_nowait(void)
{
    GOMP_loop_end_nowait();
}

EXPORT bool GOMP_sections_end_cancel(void)
{
    return GOMP_loop_end_cancel();
}

EXPORT void GOMP_sections_end(void)
{
    GOMP_loop_end();
}

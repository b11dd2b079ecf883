/* Mini-C's `parallel for`: cut the loop into blocks, and let the threads steal them.
 *
 * With reductions that round, each block has a partial result of its own, and the blocks are the
 * same whether one thread runs them or many. Exact reductions need only a partial per thread. */
#include "runtime/parallel_for.h"

#include "runtime/float_mode.h"
#include "runtime/team.h"

#include <stdlib.h>

enum {
    INSTRUCTIONS_PER_NANOSECOND = 8,
    /* The work that pays for handing out one block, and for engaging one more thread. */
    BLOCK_NANOSECONDS = 1000,
    THREAD_NANOSECONDS = 1500,
    /* More threads than CPUs take turns, which only a long loop can afford. */
    CROWD_NANOSECONDS = 20000000,

    /* How often a short loop of known cost is timed again. */
    RETIMING_PERIOD = 16,

    BLOCKS_PER_THREAD = 128,
    /* Blocks are multiples of the widest vectors, unless that leaves fewer than ENOUGH_BLOCKS. */
    VECTOR_LENGTH = 16,
    ENOUGH_BLOCKS = 64,

    /* For fixed blocks. Large partials make for fewer blocks. */
    MOST_BLOCKS = 1024,
    LEAST_BLOCKS = 8,
    PARTIALS_SIZE = 1 << 22,
};

typedef struct Partial Partial;
struct Partial {
    Partial *next;
    void *memory; /* of all partials; null while this one is unused */
    _Alignas(16) char value[];
};

typedef struct ParallelLoop {
    LoopBody *body;
    void *captures;
    uint64_t count, block_length, partial_size;
    bool rounds, has_fixed_blocks;
    uint32_t threads;
    FloatMode float_mode; /* the caller's */
    Range *ranges;
    char *partials;
    size_t partial_count, partial_stride;
    uint64_t timed_iterations, timed_nanoseconds; /* of the caller's part */
} ParallelLoop;

/* The length for about `block_count` blocks, of `nanoseconds` an iteration if that is known. */
static uint64_t choose_block_length(uint64_t count, uint64_t block_count, float nanoseconds)
{
    uint64_t length = divide_rounding_up(count, block_count);
    if (nanoseconds > 0)
        length = MAX(length, (uint64_t)(BLOCK_NANOSECONDS / nanoseconds));
    uint64_t multiple = VECTOR_LENGTH;
    while (multiple > MAX(length, count / ENOUGH_BLOCKS))
        multiple /= 2;
    return length >= count ? count : align_up(length, multiple);
}

/* Depends on nothing but the arguments of the entry point. */
static uint64_t reproducible_block_length(const ParallelLoop *loop, uint64_t cost)
{
    float nanoseconds = (float)cost / INSTRUCTIONS_PER_NANOSECOND;
    if (!loop->rounds)
        return choose_block_length(loop->count, MOST_BLOCKS, nanoseconds);
    uint64_t blocks = MIN(MAX(PARTIALS_SIZE / loop->partial_size, LEAST_BLOCKS), MOST_BLOCKS);
    /* A block should cost more than clearing and combining its partial. */
    if (cost)
        blocks =
            MIN(blocks, MAX(loop->count / divide_rounding_up(2 * loop->partial_size, cost), 1));
    return choose_block_length(loop->count, blocks, nanoseconds);
}

static uint32_t choose_thread_count(const Member *member, const ParallelLoop *loop,
                                    float nanoseconds)
{
    if (member->team->nesting.active_level > 0)
        return 1;
    uint64_t threads = MIN(allowed_team_size(member, 0), loop->count);
    if (nanoseconds == 0)
        return threads;
    if (nanoseconds * loop->count < CROWD_NANOSECONDS)
        threads = MIN(threads, (uint64_t)environment.cpu_count);
    /* Each thread also has a partial to clear and combine. */
    float price = THREAD_NANOSECONDS + (float)loop->partial_size / INSTRUCTIONS_PER_NANOSECOND;
    float affordable = nanoseconds * loop->count / price;
    return affordable >= threads ? threads : MAX((uint32_t)affordable, 1);
}

static Partial *partial_at(const ParallelLoop *loop, size_t index)
{
    return (Partial *)(loop->partials + index * loop->partial_stride);
}

static void allocate_partials(ParallelLoop *loop, size_t count)
{
    /* A thread comes back to its partial, so no other may lie in the same cache line. */
    size_t padding = loop->rounds || count == 1 ? 0 : CACHE_LINE;
    loop->partial_stride =
        align_up(sizeof(Partial) + loop->partial_size + padding, sizeof(Partial));
    loop->partial_count = count;
    loop->partials = resize(NULL, count * loop->partial_stride);
    for (size_t index = 0; !loop->rounds && index < count; index++)
        partial_at(loop, index)->memory = NULL;
}

/* Returns the number of its iterations. */
static uint64_t run_block(const ParallelLoop *loop, uint64_t block, uint32_t thread)
{
    uint64_t begin = block * loop->block_length;
    uint64_t length = MIN(loop->block_length, loop->count - begin);
    if (loop->partials) {
        Partial *partial = partial_at(loop, loop->rounds ? block : thread);
        bool is_new = loop->rounds || !partial->memory;
        partial->memory = loop->partials;
        loop->body(loop->captures, begin, begin + length, partial->value, is_new);
    } else {
        loop->body(loop->captures, begin, begin + length, NULL, false);
    }
    return length;
}

/* Returns the number of their iterations. */
static uint64_t run_blocks(const ParallelLoop *loop, uint32_t thread)
{
    uint64_t iterations = 0;
    for (uint32_t block; take_piece(loop->ranges, loop->threads, thread, &block);)
        iterations += run_block(loop, block, thread);
    return iterations;
}

/* A result must not depend on the thread that computes it, so a worker rounds like the caller. */
static void run_as_worker(const ParallelLoop *loop)
{
    FloatMode own_mode = float_mode();
    bool differs = own_mode != loop->float_mode;
    if (differs)
        set_float_mode(loop->float_mode);
    run_blocks(loop, current_member->number);
    if (differs)
        set_float_mode(own_mode);
}

static void run_as_member(void *data)
{
    ParallelLoop *loop = data;
    if (current_member->number) {
        run_as_worker(loop);
        return;
    }
    uint64_t start = now();
    loop->timed_iterations = run_blocks(loop, 0);
    loop->timed_nanoseconds = now() - start;
}

static void run_on_team(Team *team, ParallelLoop *loop, uint64_t block_count)
{
    loop->ranges = team->ranges + SHARE_COUNT * team->member_count;
    deal_ranges(loop->ranges, loop->threads, block_count);
    loop->float_mode = float_mode();
    run_team(team, (Job){run_as_member, loop, .size = loop->threads, .is_voluntary = true});
}

static void run_on_caller(ParallelLoop *loop, uint64_t block_count, bool is_timed)
{
    uint64_t start = is_timed ? now() : 0;
    for (uint64_t block = 0; block < block_count; block++)
        run_block(loop, block, 0);
    if (is_timed) {
        loop->timed_iterations = loop->count;
        loop->timed_nanoseconds = now() - start;
    }
}

static void run_loop(Member *member, ParallelLoop *loop, float nanoseconds, bool is_timed)
{
    loop->threads = choose_thread_count(member, loop, nanoseconds);
    if (!loop->has_fixed_blocks && loop->threads == 1)
        loop->block_length = loop->count;
    else if (!loop->has_fixed_blocks)
        loop->block_length =
            choose_block_length(loop->count, loop->threads * BLOCKS_PER_THREAD, nanoseconds);
    uint64_t block_count = divide_rounding_up(loop->count, loop->block_length);
    loop->threads = MIN(loop->threads, block_count);
    Team *team = loop->threads > 1 ? gather_team(member, &loop->threads) : NULL;

    if (loop->partial_size)
        allocate_partials(loop, loop->rounds ? block_count : loop->threads);
    if (loop->threads > 1)
        run_on_team(team, loop, block_count);
    else
        run_on_caller(loop, block_count, is_timed);
}

/* The compiler cannot tell the cost of a body with loops or calls, nor how much vectors will save,
 * so go by the clock. `guess` serves for the first run; zero takes that to be long. The estimate
 * rises at once and falls slowly, as keeping a long loop on the caller is the worse error. */
static void run_timed_loop(Member *member, ParallelLoop *loop, float guess)
{
    uintptr_t body = (uintptr_t)loop->body;
    LoopTiming *timing = &member->timings[hash_address(body) % TIMING_COUNT];
    if (timing->body != body)
        *timing = (LoopTiming){body, .nanoseconds = guess};
    bool is_timed =
        guess == 0 || timing->runs < RETIMING_PERIOD || timing->runs % RETIMING_PERIOD == 0;
    LoopTiming known = *timing; /* a loop within may take the entry over */
    run_loop(member, loop, known.nanoseconds, is_timed);
    if (loop->timed_iterations) {
        float measured = (float)(loop->timed_nanoseconds + 1) / loop->timed_iterations;
        known.nanoseconds = MAX(measured, known.nanoseconds * 0.75f);
    }
    known.runs++;
    *timing = known;
}

/* Links the partials that were used, and returns the first. */
static void *link_partials(const ParallelLoop *loop)
{
    Partial *first = NULL;
    for (size_t index = loop->partial_count; index-- > 0;) {
        Partial *partial = partial_at(loop, index);
        if (partial->memory) {
            partial->next = first;
            first = partial;
        }
    }
    return first ? first->value : NULL;
}

/* For a loop that is too short even to plan for. */
static void *run_in_one_block(LoopBody *body, void *captures, uint64_t count, uint64_t partial_size)
{
    if (!partial_size) {
        body(captures, 0, count, NULL, false);
        return NULL;
    }
    Partial *partial = resize(NULL, sizeof *partial + partial_size);
    partial->next = NULL;
    partial->memory = partial;
    body(captures, 0, count, partial->value, true);
    return partial->value;
}

EXPORT void *__minicc_parallel_for(LoopBody *body, void *captures, uint64_t count, uint64_t cost,
                                   uint64_t partial_size, uint64_t flags)
{
    if (!count)
        return NULL;
    if (cost &&
        (unsigned __int128)count * cost <= 2 * THREAD_NANOSECONDS * INSTRUCTIONS_PER_NANOSECOND)
        return run_in_one_block(body, captures, count, partial_size);
    Member *member = this_member();
    ParallelLoop loop = {.body = body,
                         .captures = captures,
                         .count = count,
                         .partial_size = partial_size,
                         .rounds = partial_size && (flags & PARALLEL_FOR_ROUNDS)};
    loop.has_fixed_blocks = loop.rounds || (flags & PARALLEL_FOR_LOOSE_FLOATS);
    if (loop.has_fixed_blocks)
        loop.block_length = reproducible_block_length(&loop, cost);
    float guess = (float)cost / INSTRUCTIONS_PER_NANOSECOND;
    if (choose_thread_count(member, &loop, guess) == 1)
        run_loop(member, &loop, guess, false);
    else
        run_timed_loop(member, &loop, guess);
    return link_partials(&loop);
}

EXPORT void *__minicc_next_partial(void *value)
{
    Partial *partial = (Partial *)((char *)value - offsetof(Partial, value));
    if (partial->next)
        return partial->next->value;
    free(partial->memory);
    return NULL;
}

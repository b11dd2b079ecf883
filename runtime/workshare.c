/* Handing out the iterations of a worksharing loop. */
#include "runtime/wait.h"

/* A share's `state` passes through these, once for each loop that uses it. */
enum { SHARE_VACANT, SHARE_CLAIMED, SHARE_READY, SHARE_STATE_COUNT };

Iterations unsigned_iterations(bool is_upward, uint64_t first, uint64_t end, uint64_t step)
{
    uint64_t count = 0;
    if (is_upward && first < end)
        count = divide_rounding_up(end - first, step);
    else if (!is_upward && first > end)
        count = divide_rounding_up(first - end, -step);
    return (Iterations){first, step, count};
}

Iterations signed_iterations(long first, long end, long step)
{
    /* Flipping the sign bit turns the signed order into the unsigned one. */
    uint64_t sign = UINT64_C(1) << 63;
    Iterations iterations = unsigned_iterations(step > 0, first ^ sign, end ^ sign, step);
    iterations.first = first;
    return iterations;
}

static void prepare_share(Member *member, WorkShare *share)
{
    /* Relaxed: the change of state that follows publishes these. */
    atomic_store_explicit(&share->present, member->peers, memory_order_relaxed);
    atomic_store_explicit(&share->next, 0, memory_order_relaxed);
    atomic_store_explicit(&share->turn, 0, memory_order_relaxed);
    if (member->loop.dispatch == DISPATCH_STEALING)
        deal_ranges(member->loop.ranges, member->peers, MAX(member->loop.chunk_count, 1) - 1);
}

/* The first thread to arrive prepares the share. Returns null if the region is cancelled. */
static WorkShare *enter_share(Member *member)
{
    Team *team = member->team;
    uint64_t index = member->shares_met % SHARE_COUNT;
    uint64_t vacant = member->shares_met++ / SHARE_COUNT * SHARE_STATE_COUNT, expected = vacant;
    WorkShare *share = &team->shares[index];
    member->loop.ranges = team->ranges + index * team->member_count;
    if (!wait_for(member, &share->state, vacant, WAIT_UNLESS_CANCELLED))
        return NULL;
    if (atomic_compare_exchange_strong(&share->state, &expected, vacant + SHARE_CLAIMED)) {
        prepare_share(member, share);
        atomic_store(&share->state, vacant + SHARE_READY);
        wake_peers(member, member->peers);
    }
    wait_for(member, &share->state, vacant + SHARE_READY, WAIT_ONLY);
    return share;
}

static Dispatch choose_dispatch(LoopKind kind, bool has_chunk, uint64_t chunk_count)
{
    switch (kind & SCHEDULE_MASK) {
    case SCHEDULE_STATIC: return has_chunk ? DISPATCH_CYCLIC : DISPATCH_ONCE;
    case SCHEDULE_GUIDED: return DISPATCH_GUIDED;
    case SCHEDULE_DYNAMIC:
        return (kind & LOOP_NONMONOTONIC) && chunk_count <= MAX_PIECES ? DISPATCH_STEALING
                                                                       : DISPATCH_IN_ORDER;
    default: return DISPATCH_ONCE;
    }
}

void begin_loop(Member *member, LoopKind kind, Iterations iterations, uint64_t chunk)
{
    if ((kind & SCHEDULE_MASK) == SCHEDULE_RUNTIME) {
        const Settings *settings = &member->task->settings;
        kind = (settings->is_monotonic ? kind & ~LOOP_NONMONOTONIC : kind) | settings->schedule;
        chunk = settings->chunk;
    }
    Loop *loop = &member->loop;
    *loop = (Loop){.iterations = iterations, .chunk = MAX(chunk, 1), .next_chunk = member->number};
    if (member->peers == 1) {
        loop->dispatch = DISPATCH_ONCE;
        loop->end = iterations.count;
        return;
    }
    loop->chunk_count = divide_rounding_up(iterations.count, loop->chunk);
    loop->dispatch = choose_dispatch(kind, chunk != 0, loop->chunk_count);
    loop->is_ordered = kind & LOOP_ORDERED;
    if (loop->dispatch == DISPATCH_ONCE) {
        loop->begin = even_share_start(iterations.count, member->peers, member->number);
        loop->end = even_share_start(iterations.count, member->peers, member->number + 1);
    }
    if (loop->is_ordered || loop->dispatch >= DISPATCH_STEALING) {
        loop->share = enter_share(member);
        if (!loop->share)
            loop->dispatch = DISPATCH_DONE;
    }
}

static bool hold_chunk(Loop *loop, uint64_t number)
{
    loop->begin = number * loop->chunk;
    loop->end = loop->begin + MIN(loop->chunk, loop->iterations.count - loop->begin);
    return number < loop->chunk_count;
}

/* `lastprivate` needs the thread that runs the last chunk to run nothing after it, so that chunk
 * is kept out of the stealing, for the first thread that finds no other. */
static bool take_stolen_chunk(Member *member)
{
    Loop *loop = &member->loop;
    uint32_t piece;
    if (take_piece(loop->ranges, member->peers, member->number, &piece))
        return hold_chunk(loop, piece);
    loop->dispatch = DISPATCH_DONE;
    /* Relaxed, here and below: `next` only deals out numbers. */
    return !atomic_exchange_explicit(&loop->share->next, true, memory_order_relaxed) &&
           hold_chunk(loop, loop->chunk_count - 1);
}

static bool take_guided_chunk(Member *member)
{
    Loop *loop = &member->loop;
    loop->begin = atomic_load_explicit(&loop->share->next, memory_order_relaxed);
    do {
        uint64_t left = loop->iterations.count - loop->begin;
        if (!left)
            return false;
        uint64_t fair_share = divide_rounding_up(left, member->peers);
        loop->end = loop->begin + MIN(MAX(fair_share, loop->chunk), left);
    } while (!atomic_compare_exchange_weak_explicit(&loop->share->next, &loop->begin, loop->end,
                                                    memory_order_relaxed, memory_order_relaxed));
    return true;
}

static bool take_chunk(Member *member)
{
    Loop *loop = &member->loop;
    switch (loop->dispatch) {
    case DISPATCH_STEALING: return take_stolen_chunk(member);
    case DISPATCH_GUIDED: return take_guided_chunk(member);
    case DISPATCH_IN_ORDER:
        return hold_chunk(loop,
                          atomic_fetch_add_explicit(&loop->share->next, 1, memory_order_relaxed));
    case DISPATCH_CYCLIC:
        loop->next_chunk += member->peers;
        return hold_chunk(loop, loop->next_chunk - member->peers);
    case DISPATCH_ONCE: loop->dispatch = DISPATCH_DONE; return loop->begin < loop->end;
    default: return false;
    }
}

void wait_for_turn(Member *member)
{
    if (member->loop.owes_turn)
        wait_for(member, &member->loop.share->turn, member->loop.begin, WAIT_UNLESS_CANCELLED);
}

static void pass_turn(Member *member)
{
    wait_for_turn(member);
    atomic_store(&member->loop.share->turn, member->loop.end);
    wake_peers(member, member->peers);
}

bool next_chunk(Member *member)
{
    Loop *loop = &member->loop;
    if (loop->owes_turn)
        pass_turn(member);
    bool has_chunk = take_chunk(member);
    loop->owes_turn = has_chunk && loop->is_ordered;
    return has_chunk;
}

void leave_loop(Member *member)
{
    WorkShare *share = member->loop.share;
    member->loop.share = NULL;
    /* Acquire and release: everyone's use of the share comes before the last one vacates it. */
    if (share && atomic_fetch_sub_explicit(&share->present, 1, memory_order_acq_rel) == 1) {
        atomic_fetch_add(&share->state, SHARE_STATE_COUNT - SHARE_READY);
        wake_peers(member, member->peers);
    }
}

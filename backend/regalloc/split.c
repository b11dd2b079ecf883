/* Choosing how to split a bundle, and the simpler ways: by blocks, by loops and at the prologue. */
#include "backend/regalloc/split.h"

enum { MOST_REGION_SPLITS = 3 };

/* A free register that achieves this share of the ideal is taken without a look at the loops. */
static const float GOOD_ENOUGH = 0.8f;

/* Blocks. */

/* A run of occurrences in one block that will share a register. */
typedef struct Run {
    Point first, last;
    bool is_open;
} Run;

typedef struct RunSplitter {
    Allocator *allocator;
    Bundle *bundle;
    Point longest_gap; /* between two occurrences of one run */
    Run run;
    CutList cuts;
} RunSplitter;

static void close_run(RunSplitter *splitter)
{
    Run run = splitter->run;
    splitter->run.is_open = false;
    if (run.is_open && position_start(run.first) != position_start(run.last)) {
        Cut cut = {position_start(run.first), position_end(run.last),
                   create_part(splitter->allocator, splitter->bundle)};
        vector_push(splitter->allocator->arena, &splitter->cuts, cut);
    }
}

static bool continues_run(const RunSplitter *splitter, Point point)
{
    Allocator *allocator = splitter->allocator;
    Point last = splitter->run.last;
    if (position_start(point) == position_start(last))
        return true;
    if (position_start(point) - position_start(last) > splitter->longest_gap ||
        block_at(allocator, point) != block_at(allocator, last))
        return false;
    Busy busy = busy_between(occupancy_of(allocator, splitter->bundle), last, point);
    return ~forbidden_registers(allocator, splitter->bundle, busy) & ~allocator->unsaved;
}

static void add_to_run(RunSplitter *splitter, const Occurrence *occurrence)
{
    if (splitter->run.is_open && !continues_run(splitter, occurrence->point))
        close_run(splitter);

    /* A move can read memory as well as a register, so it starts no run. */
    if (splitter->run.is_open)
        splitter->run.last = occurrence->point;
    else if (occurrence->flags & (OCCURRENCE_OPERAND | OCCURRENCE_WRITES))
        splitter->run = (Run){occurrence->point, occurrence->point, true};
}

/* For a bundle that is one run already: just under its average gap, so that some gap is cut. */
static Point longest_gap_to_keep(const Allocator *allocator, const Bundle *bundle)
{
    if (block_at(allocator, bundle->first->from) != block_at(allocator, bundle->last->to - 1))
        return UINT32_MAX;
    Point first = 0, last = 0, gaps = 0;
    for_each_segment (segment, bundle) {
        for_each_occurrence (occurrence, segment) {
            Point end = position_end(occurrence->point);
            gaps += last && end != last;
            first = first ? first : end;
            last = end;
        }
    }
    return gaps ? (last - first) / gaps - 1 : 0;
}

void split_into_runs(Allocator *allocator, Bundle *bundle)
{
    RunSplitter splitter = {.allocator = allocator,
                            .bundle = bundle,
                            .longest_gap = longest_gap_to_keep(allocator, bundle)};
    for_each_segment (segment, bundle)
        for_each_occurrence (occurrence, segment)
            add_to_run(&splitter, occurrence);
    close_run(&splitter);

    carve(allocator, bundle, &splitter.cuts);
    for_each (cut, &splitter.cuts)
        submit_part(allocator, cut->part);
    spill_bundle(allocator, bundle);
}

/* Loops. */

/* Gives each of the outermost loops in which the bundle occurs a part of its own. Being shorter,
 * that part is heavier, and can evict values that merely pass through the loop. */
static bool split_by_loops(Allocator *allocator, Bundle *bundle, const PieceList *pieces)
{
    uint32_t depth = UINT32_MAX;
    for_each (piece, pieces)
        depth = MIN(depth, piece->block->loop_depth);
    reset_junctions(allocator, pieces);
    for_each (piece, pieces)
        if (piece->block->loop_depth > depth)
            cluster_of(allocator, piece->exit)->parent =
                cluster_of(allocator, piece->entry)->parent;

    uint32_t first_part = allocator->bundles.count;
    for_each (piece, pieces) {
        Junction *loop = cluster_of(allocator, piece->entry);
        if (piece->block->loop_depth > depth && piece->has_occurrences && !loop->part)
            loop->part = create_part(allocator, bundle);
    }
    uint32_t part_limit = allocator->bundles.count;
    if (first_part == part_limit)
        return false;

    CutList cuts = {0};
    for_each (piece, pieces) {
        Bundle *part = cluster_of(allocator, piece->entry)->part;
        if (piece->block->loop_depth > depth && part)
            cut_block(allocator, &cuts, piece->block, part);
    }
    carve(allocator, bundle, &cuts);
    for (uint32_t i = first_part; i < part_limit; i++)
        submit_part(allocator, allocator->bundles.items[i]);
    submit_part(allocator, bundle);
    return true;
}

static bool can_split_across_blocks(const Allocator *allocator, const Bundle *bundle)
{
    return allocator->split_budget > 0 && bundle->cost > 0 &&
           bundle->region_splits < MOST_REGION_SPLITS &&
           block_at(allocator, bundle->first->from) != block_at(allocator, bundle->last->to - 1);
}

void split_bundle(Allocator *allocator, Bundle *bundle)
{
    if (can_split_across_blocks(allocator, bundle)) {
        PieceList pieces = collect_pieces(allocator, bundle);
        RegionPlan plan = plan_region(allocator, bundle, &pieces);
        if (plan.gain <= GOOD_ENOUGH * plan.ideal_gain &&
            split_by_loops(allocator, bundle, &pieces))
            return;
        if (plan.physical != UNASSIGNED) {
            split_region(allocator, bundle, &pieces, plan.physical);
            return;
        }
    }
    split_into_runs(allocator, bundle);
}

bool split_at_prologue(Allocator *allocator, Bundle *bundle)
{
    const bool *is_framed = allocator->is_framed;
    if (!is_framed || is_framed[position_at(allocator, bundle->first->from)->block] ||
        allocator->split_budget <= 0)
        return false;

    Bundle *part = create_part(allocator, bundle);
    PieceList pieces = collect_pieces(allocator, bundle);
    CutList cuts = {0};
    for_each (piece, &pieces)
        if (!is_framed[piece->block->index])
            cut_block(allocator, &cuts, piece->block, part);
    if (cuts.count == pieces.count)
        return false;
    carve(allocator, bundle, &cuts);
    weigh_bundle(part);
    enqueue(allocator, part);
    submit_part(allocator, bundle);
    return true;
}

/* Splitting by region: given a register that is free in some blocks and not in others, where should
 * a bundle hold it?
 *
 * At each junction the value is either in the register or in memory. Each block gains or loses by
 * the choice at its two ends, which is a minimum cut problem. A greedy contraction comes close in
 * one sweep: from the most frequent block down, join the clusters at its ends, unless they disagree
 * and each has more at stake than the loads and stores between them would cost. */
#include "backend/regalloc/split.h"

#include <math.h>
#include <stdlib.h>

/* Of following a recipe where a load would be. */
static const float RECIPE_COST = 0.5f;

/* What a piece gains if its entry, or its exit, has the value in the register; and what it loses
 * from that if only one has. */
typedef struct Stakes {
    float entry, exit, link;
} Stakes;

typedef struct Planner {
    Allocator *allocator;
    const PieceList *pieces;
    const Piece **by_frequency; /* those that are live throughout, which alone can link */
    uint32_t link_count;
    float load_cost;
    float write_frequency; /* bounds the stores, which can all be made where the value is defined */
} Planner;

static Stakes stakes_of(const Planner *planner, const Piece *piece, RegisterSet chosen)
{
    float load = planner->load_cost * piece->block->frequency;
    float saved = MIN(piece->cost, planner->load_cost) * piece->block->frequency;
    float store = MIN(piece->block->frequency, planner->write_frequency);
    bool is_free = !(piece->blocked & chosen);
    if (is_free && piece->is_live_in && piece->is_live_out && !piece->is_written) {
        if (piece->has_occurrences)
            return (Stakes){saved - store / 2, store / 2, store / 2};
        return (Stakes){(load - store) / 2, (store - load) / 2, (load + store) / 2};
    }

    Stakes stakes = {0};
    if (piece->is_live_in) {
        bool reaches_use = piece->has_occurrences && !(piece->blocked_at_entry & chosen);
        stakes.entry = (reaches_use ? saved : 0) - (is_free ? 0 : store);
    }
    if (piece->is_live_out) {
        bool stays_after_use = piece->has_occurrences && !(piece->blocked_at_exit & chosen);
        stakes.exit = !stays_after_use ? -load : piece->is_written ? store : 0;
    }
    return stakes;
}

static bool is_in_register(Allocator *allocator, uint32_t junction)
{
    return cluster_of(allocator, junction)->gain > 0;
}

static void contract(const Planner *planner, RegisterSet chosen)
{
    for (uint32_t i = 0; i < planner->link_count; i++) {
        const Piece *piece = planner->by_frequency[i];
        if (piece->blocked & chosen)
            continue;
        float link = stakes_of(planner, piece, chosen).link;
        Junction *first = cluster_of(planner->allocator, piece->entry),
                 *second = cluster_of(planner->allocator, piece->exit);
        bool disagree = (first->gain > 0) != (second->gain > 0);
        if (first == second || (disagree && MIN(fabsf(first->gain), fabsf(second->gain)) > link))
            continue;
        first->gain += second->gain;
        second->parent = first->parent;
    }
}

/* Leaves the decisions in the junctions, and returns what they gain. */
static float solve(const Planner *planner, RegisterSet chosen)
{
    Allocator *allocator = planner->allocator;
    allocator->split_budget -= planner->pieces->count;
    reset_junctions(allocator, planner->pieces);
    for_each (piece, planner->pieces) {
        Stakes stakes = stakes_of(planner, piece, chosen);
        allocator->junctions[piece->entry].gain += stakes.entry;
        allocator->junctions[piece->exit].gain += stakes.exit;
    }
    contract(planner, chosen);

    float gain = 0;
    for_each (piece, planner->pieces) {
        Stakes stakes = stakes_of(planner, piece, chosen);
        bool at_entry = is_in_register(allocator, piece->entry),
             at_exit = is_in_register(allocator, piece->exit);
        gain += (at_entry ? stakes.entry : 0) + (at_exit ? stakes.exit : 0) -
                (at_entry != at_exit ? stakes.link : 0);
    }
    return gain;
}

static int compare_frequencies(const void *left, const void *right)
{
    const MachineBlock *a = (*(const Piece *const *)left)->block,
                       *b = (*(const Piece *const *)right)->block;
    if (a->frequency != b->frequency)
        return a->frequency > b->frequency ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static Planner create_planner(Allocator *allocator, const Bundle *bundle, const PieceList *pieces)
{
    Planner planner = {.allocator = allocator,
                       .pieces = pieces,
                       .by_frequency = reallocate(NULL, pieces->count * sizeof(Piece *)),
                       .load_cost = bundle->web->is_rematerialized ? RECIPE_COST : 1};
    for_each (piece, pieces) {
        if (piece->is_written)
            planner.write_frequency += piece->block->frequency;
        else if (piece->is_live_in && piece->is_live_out)
            planner.by_frequency[planner.link_count++] = piece;
    }
    qsort(planner.by_frequency, planner.link_count, sizeof(Piece *), compare_frequencies);
    return planner;
}

/* The registers that get as far as some occurrence from outside its block. */
static RegisterSet promising_registers(const PieceList *pieces)
{
    RegisterSet promising = 0;
    for_each (piece, pieces)
        if (piece->has_occurrences && piece->is_live_in)
            promising |= ~piece->blocked_at_entry;
    return promising;
}

RegionPlan plan_region(Allocator *allocator, const Bundle *bundle, const PieceList *pieces)
{
    Planner planner = create_planner(allocator, bundle, pieces);
    RegionPlan plan = {UNASSIGNED, 0, solve(&planner, 0)};
    RegisterSet candidates = promising_registers(pieces);

    /* Among equals the last in the order wins: short bundles are least likely to want it. */
    const RegisterOrder *order = &allocator->order[bundle->web->register_class];
    for (unsigned i = order->count; i-- > 0 && allocator->split_budget > 0;) {
        RegisterSet chosen = REGISTER_BIT(order->registers[i]);
        if (!(candidates & chosen))
            continue;
        float gain = solve(&planner, chosen) - (allocator->unsaved & chosen ? SAVE_COST : 0);
        if (gain > plan.gain ||
            (gain > 0 && gain == plan.gain && order->registers[i] == bundle->web->hint)) {
            plan.physical = order->registers[i];
            plan.gain = gain;
        }
    }
    free(planner.by_frequency);
    return plan;
}

/* The first point of a piece at which the register is taken; there is one. */
static Point first_obstacle(Allocator *allocator, const Piece *piece, RegisterSet chosen)
{
    Point start = block_start(allocator, piece->block), low = start;
    for (Point high = block_end(allocator, piece->block); low + 1 < high;) {
        Point middle = low + (high - low) / 2;
        if (blocked_between(allocator, piece, start, middle) & chosen)
            high = middle;
        else
            low = middle;
    }
    return low;
}

static Point last_obstacle(Allocator *allocator, const Piece *piece, RegisterSet chosen)
{
    Point end = block_end(allocator, piece->block), low = block_start(allocator, piece->block);
    for (Point high = end; low + 1 < high;) {
        Point middle = low + (high - low) / 2;
        if (blocked_between(allocator, piece, middle, end) & chosen)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* From the entry the register is kept up to the last occurrence before it is taken. Towards the
 * exit it is held from the first occurrence after it is free again. */
static void cut_piece(Allocator *allocator, const Piece *piece, RegisterSet chosen, Bundle *part,
                      CutList *cuts)
{
    bool at_entry = piece->is_live_in && is_in_register(allocator, piece->entry);
    bool at_exit = piece->is_live_out && is_in_register(allocator, piece->exit);
    bool is_free = !(piece->blocked & chosen);
    Point start = block_start(allocator, piece->block), end = block_end(allocator, piece->block);
    if (at_entry && at_exit && is_free) {
        cut_block(allocator, cuts, piece->block, part);
        return;
    }
    if (!at_entry && !at_exit)
        return;

    Point free_until = is_free ? end : first_obstacle(allocator, piece, chosen);
    Point free_from = is_free ? start : last_obstacle(allocator, piece, chosen) + 1;
    Point kept_until = start + POINTS_PER_POSITION, held_from = end - POINTS_PER_POSITION;
    for (const Segment *segment = piece->segment; segment && segment->from < end;
         segment = segment->next_in_bundle) {
        for_each_occurrence (occurrence, segment) {
            Point point = occurrence->point;
            if (point >= start && position_end(point) <= free_until)
                kept_until = position_end(point);
            if (point < end && position_start(point) >= free_from)
                held_from = MIN(held_from, position_start(point));
        }
    }
    if (at_entry && kept_until <= free_until)
        vector_push(allocator->arena, cuts, (Cut){start, kept_until, part});
    if (at_exit && held_from >= free_from)
        vector_push(allocator->arena, cuts, (Cut){held_from, end, part});
}

void split_region(Allocator *allocator, Bundle *bundle, const PieceList *pieces,
                  PhysicalRegister physical)
{
    Planner planner = create_planner(allocator, bundle, pieces);
    solve(&planner, REGISTER_BIT(physical));
    free(planner.by_frequency);

    bundle->region_splits++;
    Bundle *part = create_part(allocator, bundle);
    CutList cuts = {0};
    for_each (piece, pieces)
        cut_piece(allocator, piece, REGISTER_BIT(physical), part, &cuts);
    carve(allocator, bundle, &cuts);
    if (part->first) {
        weigh_bundle(part);
        assign(allocator, part, physical);
    }
    submit_part(allocator, bundle);
}

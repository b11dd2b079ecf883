/* The cases of a switch, as sorted ranges of the values that lead to one place. */
#include "middle/legalize/switch.h"

#include <stdlib.h>

/* The first edge that does what edge number `edge` does. Edges are asked about in order. */
static uint32_t representative(const Function *fn, const Block *origin, Map *first_edges,
                               uint32_t edge)
{
    const Edge *edges = origin->successors.items;
    MapValue *first = map_place(scratch_of(fn), first_edges, edges[edge].block->index);
    if (!first->number)
        first->number = edge + 1;
    uint32_t earlier = first->number - 1;
    return carry_same_values(fn, edges[edge].block, edges[earlier].index, edges[edge].index)
               ? earlier
               : edge;
}

static int compare_cases(const void *first, const void *second)
{
    const CaseRange *a = first, *b = second;
    return (a->low > b->low) - (a->low < b->low);
}

static void add_range(Arena *arena, CaseRangeList *ranges, CaseRange range, Bounds bounds)
{
    range.low = MAX(range.low, bounds.low);
    range.high = MIN(range.high, bounds.high);
    if (range.low <= range.high && range.edge != DEFAULT_EDGE)
        vector_push(arena, ranges, range);
}

static void sort_and_merge(CaseRangeList *ranges)
{
    if (!ranges->count)
        return;
    qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_cases);
    uint32_t last = 0;
    for (uint32_t i = 1; i < ranges->count; i++) {
        CaseRange *kept = &ranges->items[last], range = ranges->items[i];
        if (kept->edge == range.edge && kept->high + 1 == range.low)
            kept->high = range.high;
        else
            ranges->items[++last] = range;
    }
    ranges->count = last + 1;
}

CaseRangeList collect_case_ranges(const Function *fn, const Block *origin, Bounds bounds)
{
    const SwitchCase *cases = payload_of(fn, origin->last)->cases;
    Type type = type_of(fn, operand(fn, origin->last, 0));
    CaseRangeList ranges = {0};
    Map first_edges = {0};
    representative(fn, origin, &first_edges, DEFAULT_EDGE);
    for (uint32_t i = 1; i < origin->successors.count; i++) {
        CaseRange range = {cases[i - 1].low, cases[i - 1].high,
                           representative(fn, origin, &first_edges, i)};
        add_range(scratch_of(fn), &ranges, range, bounds);
        if (type < TYPE_I32) {
            int64_t wrap = INT64_C(1) << lane_bits(type);
            add_range(scratch_of(fn), &ranges,
                      (CaseRange){range.low + wrap, range.high + wrap, range.edge}, bounds);
        }
    }
    sort_and_merge(&ranges);
    return ranges;
}

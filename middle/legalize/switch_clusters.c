/* Groups the sorted cases of a switch into tables, bit tests and single ranges.
 *
 * Greedy from the lowest case: the technique that reaches furthest wins. A table gives up after a
 * bounded run of cases that are too sparse, so the whole is linear. */
#include "middle/legalize/switch.h"

enum {
    ENTRIES_PER_COMPARISON = 8, /* a table may be this much larger than the tests that it saves */
    SPARSE_RUN_LIMIT = 64,
};

static unsigned comparisons_for(const CaseRange *range)
{
    return range->low == range->high ? 1 : 2;
}

/* How many of the ranges a table could cover. */
static uint32_t table_reach(const CaseRange *ranges, uint32_t count)
{
    uint32_t reach = 0;
    uint64_t comparisons = 0;
    for (uint32_t i = 0; i < count && i < reach + SPARSE_RUN_LIMIT; i++) {
        comparisons += comparisons_for(&ranges[i]);
        if (case_distance(ranges[0].low, ranges[i].high) < comparisons * ENTRIES_PER_COMPARISON)
            reach = i + 1;
    }
    return reach;
}

/* How many of the ranges bit tests should cover, or zero. */
static uint32_t bit_test_reach(const CaseRange *ranges, uint32_t count)
{
    static const unsigned least_comparisons[MAX_BIT_TESTS + 1] = {[1] = 3, [2] = 5, [3] = 6};
    uint32_t edges[MAX_BIT_TESTS], edge_count = 0, reach = 0;
    unsigned comparisons = 0;
    for (uint32_t i = 0; i < count && case_distance(ranges[0].low, ranges[i].high) < BIT_TEST_WIDTH;
         i++) {
        uint32_t known = 0;
        while (known < edge_count && edges[known] != ranges[i].edge)
            known++;
        if (known == MAX_BIT_TESTS)
            break;
        if (known == edge_count)
            edges[edge_count++] = ranges[i].edge;
        comparisons += comparisons_for(&ranges[i]);
        if (comparisons >= least_comparisons[edge_count] && i >= edge_count)
            reach = i + 1;
    }
    return reach;
}

ClusterList find_clusters(Arena *arena, const CaseRangeList *ranges, uint32_t least_table_ranges)
{
    ClusterList clusters = {0};
    for (uint32_t first = 0; first < ranges->count;) {
        const CaseRange *start = &ranges->items[first];
        uint32_t table = table_reach(start, ranges->count - first);
        table = table >= least_table_ranges ? table : 0;
        uint32_t bit_tests = bit_test_reach(start, ranges->count - first);
        ClusterKind kind = table > bit_tests ? CLUSTER_TABLE
                           : bit_tests       ? CLUSTER_BIT_TESTS
                                             : CLUSTER_RANGE;
        uint32_t count = kind == CLUSTER_RANGE ? 1 : MAX(table, bit_tests);
        vector_push(arena, &clusters,
                    (Cluster){kind, start->low, start[count - 1].high, start, count});
        first += count;
    }
    return clusters;
}

/* What the parts of lower-switch share. */
#pragma once

#include "middle/ir/builder.h"

/* Values that lead to one place. `edge` is the first of the switch's successors that goes there
 * with the same phi operands. */
typedef struct CaseRange {
    int64_t low, high;
    uint32_t edge;
} CaseRange;

typedef Vector(CaseRange) CaseRangeList;

enum { DEFAULT_EDGE = 0 };

/* What is known of the value, with both ends included. */
typedef struct Bounds {
    int64_t low, high;
} Bounds;

/* The cases within `bounds` that do not lead to the default. Those of a type narrower than i32 are
 * taken as unsigned, as the value will be. */
CaseRangeList collect_case_ranges(const Function *fn, const Block *origin, Bounds bounds);

typedef enum ClusterKind { CLUSTER_RANGE, CLUSTER_BIT_TESTS, CLUSTER_TABLE } ClusterKind;

/* Neighbouring ranges that one technique tells apart. */
typedef struct Cluster {
    ClusterKind kind;
    int64_t low, high;
    const CaseRange *ranges;
    uint32_t count;
} Cluster;

typedef Vector(Cluster) ClusterList;

enum { MAX_BIT_TESTS = 3, BIT_TEST_WIDTH = 64 };

/* How far `high` lies above `low`. */
static inline uint64_t case_distance(int64_t low, int64_t high)
{
    return (uint64_t)high - (uint64_t)low;
}

/* `ranges` are sorted. */
ClusterList find_clusters(Arena *arena, const CaseRangeList *ranges, uint32_t least_table_ranges);

/* Whether a case that leads to `block` may do nothing but choose values. */
bool may_pick_constants(const Function *fn, const Block *block);

/* For a table whose entry i takes edge `edges[i]` of `origin`. If all those only choose constants
 * to return, or for the phis of one block, ends the builder's block by loading them at the i64
 * `index`. Returns whether it did. */
bool build_lookup_tables(Builder *builder, Block *origin, const uint32_t *edges, uint32_t count,
                         Value index);

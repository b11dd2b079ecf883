/* lower-switch: replaces each switch by a balanced tree of comparisons over clusters of cases.
 * A cluster is one range, a few bit tests, a jump table, or tables of constants.
 *
 * The tree knows the bounds of the value at each node, and leaves out the tests that they decide.
 * A block that a jump table lists has no phis and no other predecessor. */
#include "middle/legalize/switch.h"

#include "middle/analysis/range.h"
#include "middle/pass.h"

enum {
    LONGEST_CHAIN = 3,       /* up to this many clusters are tested one after the other */
    LEAST_LOOKUP_RANGES = 4, /* for a table of constants */
    LEAST_JUMP_RANGES = 5,   /* fewer comparisons cost less than an indirect jump */
    TABLE_PADDING = 8,       /* entries that a table gains if it can then start at zero... */
    FULL_TABLE_SIZE = 256,   /* ...and the size that it may reach to need no range check */
};

typedef struct Lowering {
    Function *fn;
    Block *origin; /* keeps its edges until the end: they hold the phi operands */
    Origin source;
    Value input;
    bool has_default;
    BlockList *forwarders;
} Lowering;

static Bounds bounds_of(Function *fn, Value input)
{
    Range range = range_from_bits(type_of(fn, input), known_bits(fn, input));
    return (Bounds){range.signed_low, range.signed_high};
}

static Builder new_block(const Lowering *lowering)
{
    return builder_at_end(lowering->fn, create_block(lowering->fn), lowering->source);
}

static void take_edge(const Lowering *lowering, Builder *builder, uint32_t edge)
{
    Edge model = lowering->origin->successors.items[edge];
    build_jump(builder, model.block);
    copy_phi_operands(lowering->fn, model.block, model.index);
}

/* A new block that does what the switch's edge did. */
static Block *forwarder(Lowering *lowering, uint32_t edge)
{
    Builder builder = new_block(lowering);
    take_edge(lowering, &builder, edge);
    vector_push(scratch_of(lowering->fn), lowering->forwarders, builder.block);
    return builder.block;
}

/* Takes `edge` if the condition holds, and moves the builder to where it does not. */
static void take_edge_if(const Lowering *lowering, Builder *builder, Value condition, uint32_t edge)
{
    Edge model = lowering->origin->successors.items[edge];
    Builder rest = new_block(lowering);
    build_branch(builder, condition, model.block, rest.block);
    copy_phi_operands(lowering->fn, model.block, model.index);
    *builder = rest;
}

static Value offset_from(const Lowering *lowering, Builder *builder, int64_t low)
{
    return low ? build_with_constant(builder, OP_ADD, lowering->input, -(uint64_t)low)
               : lowering->input;
}

static Value test_range(const Lowering *lowering, Builder *builder, const Cluster *cluster,
                        Bounds bounds)
{
    if (cluster->low == cluster->high)
        return build_with_constant(builder, OP_EQ, lowering->input, cluster->low);
    if (cluster->low == bounds.low)
        return build_with_constant(builder, OP_SLE, lowering->input, cluster->high);
    if (cluster->high == bounds.high)
        return build_with_constant(builder, OP_SGE, lowering->input, cluster->low);
    return build_with_constant(builder, OP_ULE, offset_from(lowering, builder, cluster->low),
                               case_distance(cluster->low, cluster->high));
}

/* Each of these ends the builder's block. The value is the cluster's low end plus `index`. */

static void build_bit_tests(const Lowering *lowering, Builder *builder, const Cluster *cluster,
                            Value index)
{
    uint64_t done = 0, all = low_bits_mask(case_distance(cluster->low, cluster->high) + 1);
    for (uint32_t first = 0; first < cluster->count; first++) {
        uint32_t edge = cluster->ranges[first].edge;
        uint64_t mask = 0;
        for (const CaseRange *range = cluster->ranges; range < cluster->ranges + cluster->count;
             range++)
            if (range->edge == edge)
                mask |= low_bits_mask(range->high - range->low + 1) << (range->low - cluster->low);
        if (mask & done)
            continue;
        done |= mask;
        if (done == all) {
            take_edge(lowering, builder, edge);
            return;
        }
        Value shifted =
            build_binary(builder, OP_LSHR, integer_constant(lowering->fn, TYPE_I64, mask), index);
        Value bit = build_with_constant(builder, OP_AND, shifted, 1);
        take_edge_if(lowering, builder, build_with_constant(builder, OP_NE, bit, 0), edge);
    }
    take_edge(lowering, builder, DEFAULT_EDGE);
}

/* The edge for each value of the cluster. */
static uint32_t *table_edges(const Lowering *lowering, const Cluster *cluster, uint32_t size)
{
    uint32_t *edges = arena_array(scratch_of(lowering->fn), uint32_t, size);
    for (uint32_t i = 0; !lowering->has_default && i < size; i++)
        edges[i] = cluster->ranges[0].edge;
    for (const CaseRange *range = cluster->ranges; range < cluster->ranges + cluster->count;
         range++)
        for (uint32_t i = range->low - cluster->low; i <= range->high - cluster->low; i++)
            edges[i] = range->edge;
    return edges;
}

static void build_table(Lowering *lowering, Builder *builder, const Cluster *cluster, Value index)
{
    Function *fn = lowering->fn;
    uint32_t size = case_distance(cluster->low, cluster->high) + 1;
    const uint32_t *edges = table_edges(lowering, cluster, size);
    if (build_lookup_tables(builder, lowering->origin, edges, size, index))
        return;
    build_instruction(builder, OP_JUMP_TABLE, TYPE_VOID, 1, &index);
    Map targets = {0};
    for (uint32_t i = 0; i < size; i++) {
        MapValue *target = map_place(scratch_of(fn), &targets, edges[i]);
        if (!target->pointer)
            target->pointer = forwarder(lowering, edges[i]);
        add_edge(fn, builder->block, target->pointer);
    }
}

static void dispatch_within(Lowering *lowering, Builder *builder, const Cluster *cluster,
                            Value offset)
{
    Value index = build_resize(builder, TYPE_I64, offset, false);
    if (cluster->kind == CLUSTER_TABLE)
        build_table(lowering, builder, cluster, index);
    else
        build_bit_tests(lowering, builder, cluster, index);
}

/* Whether a table for the cluster would jump, rather than hold constants that holes would spoil. */
static bool is_jump_table(const Lowering *lowering, const Cluster *cluster)
{
    const Block *first = successor(lowering->origin, cluster->ranges[0].edge);
    return cluster->kind == CLUSTER_TABLE && !may_pick_constants(lowering->fn, first);
}

/* Widens the last cluster of a chain where that saves a subtraction or the range check. */
static Cluster widened(const Lowering *lowering, Cluster cluster, Bounds bounds)
{
    uint64_t size = case_distance(cluster.low, cluster.high),
             whole = case_distance(bounds.low, bounds.high);
    bool is_table = is_jump_table(lowering, &cluster), is_bits = cluster.kind == CLUSTER_BIT_TESTS;
    if ((is_table && whole < FULL_TABLE_SIZE && whole < 4 * size) ||
        (is_bits && whole < BIT_TEST_WIDTH)) {
        cluster.low = bounds.low;
        cluster.high = bounds.high;
    }
    if (cluster.low > 0 &&
        ((is_table && cluster.low <= TABLE_PADDING) || (is_bits && cluster.high < BIT_TEST_WIDTH)))
        cluster.low = 0;
    return cluster;
}

/* Handles the values in the cluster, and moves the builder to where the others arrive. Returns
 * false if there are no others. */
static bool test_cluster(Lowering *lowering, Builder *builder, Cluster cluster, Bounds bounds,
                         bool is_last)
{
    if (is_last)
        cluster = widened(lowering, cluster, bounds);
    bool is_certain = (cluster.low <= bounds.low && cluster.high >= bounds.high) ||
                      (is_last && !lowering->has_default);
    if (cluster.kind == CLUSTER_RANGE) {
        if (is_certain)
            take_edge(lowering, builder, cluster.ranges->edge);
        else
            take_edge_if(lowering, builder, test_range(lowering, builder, &cluster, bounds),
                         cluster.ranges->edge);
        return !is_certain;
    }
    Value offset = offset_from(lowering, builder, cluster.low);
    Builder inside = *builder;
    if (!is_certain) {
        Value is_inside =
            build_with_constant(builder, OP_ULE, offset, case_distance(cluster.low, cluster.high));
        inside = new_block(lowering);
        Builder outside = new_block(lowering);
        unsigned hint = is_last && cluster.kind == CLUSTER_TABLE ? FLAG_LIKELY : 0;
        with_flags(lowering->fn, build_branch(builder, is_inside, inside.block, outside.block),
                   hint);
        *builder = outside;
    }
    dispatch_within(lowering, &inside, &cluster, offset);
    return !is_certain;
}

static void build_tree(Lowering *lowering, Builder builder, const Cluster *clusters, uint32_t count,
                       Bounds bounds)
{
    if (count > LONGEST_CHAIN) {
        uint32_t half = count / 2;
        int64_t pivot = clusters[half].low;
        Builder below = new_block(lowering), above = new_block(lowering);
        build_branch(&builder, build_with_constant(&builder, OP_SLT, lowering->input, pivot),
                     below.block, above.block);
        build_tree(lowering, below, clusters, half, (Bounds){bounds.low, pivot - 1});
        build_tree(lowering, above, clusters + half, count - half, (Bounds){pivot, bounds.high});
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!test_cluster(lowering, &builder, clusters[i], bounds, i == count - 1))
            return;
        if (clusters[i].low == bounds.low)
            bounds.low = clusters[i].high + 1;
    }
    take_edge(lowering, &builder, DEFAULT_EDGE);
}

static void merge_if_only_way(Function *fn, Block *block)
{
    if (opcode_of(fn, block->last) == OP_JUMP && successor(block, 0)->predecessors.count == 1)
        merge_with_successor(fn, block);
}

static void lower_switch(Function *fn, Block *origin, BlockList *forwarders)
{
    Builder builder = builder_before(fn, origin->last);
    Lowering lowering = {fn, origin, builder.origin, .forwarders = forwarders};
    lowering.input = operand(fn, origin->last, 0);
    if (type_of(fn, lowering.input) < TYPE_I32)
        lowering.input = build_resize(&builder, TYPE_I32, lowering.input, false);
    lowering.has_default = opcode_of(fn, successor(origin, DEFAULT_EDGE)->first) != OP_UNREACHABLE;

    Bounds bounds = bounds_of(fn, lowering.input);
    CaseRangeList ranges = collect_case_ranges(fn, origin, bounds);
    bool may_look_up =
        ranges.count && may_pick_constants(fn, successor(origin, ranges.items->edge));
    ClusterList clusters = find_clusters(scratch_of(fn), &ranges,
                                         may_look_up ? LEAST_LOOKUP_RANGES : LEAST_JUMP_RANGES);
    Builder root = new_block(&lowering);
    build_tree(&lowering, root, clusters.items, clusters.count, bounds);

    remove_terminator(fn, origin);
    builder.before = NO_VALUE;
    build_jump(&builder, root.block);
    merge_with_successor(fn, origin);
}

bool run_lower_switch(Function *fn)
{
    bool changed = false;
    BlockList forwarders = {0};
    for_each_block (block, fn) {
        if (opcode_of(fn, block->last) == OP_SWITCH) {
            lower_switch(fn, block, &forwarders);
            changed = true;
        }
    }
    for_each (block, &forwarders)
        merge_if_only_way(fn, *block);
    return changed;
}

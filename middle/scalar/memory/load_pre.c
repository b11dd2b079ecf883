/* Partial redundancy of loads: one whose bytes are known on all edges into its block but one moves
 * to that edge.
 *
 *     then: store p, a;  else: ;  join: load p    =>    else: b = load p;  join: phi a, b */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/memory/loads.h"

/* Whether the load runs whenever the search's top does, or else cannot trap. */
static bool is_safe_at_top(const LoadSearch *search, Value load)
{
    const Function *fn = search->fn;
    if (is_dereferenceable(fn, &search->footprint))
        return true;
    if (block_of(fn, load) != search->top)
        return false;
    for (Value value = search->top->first; value != load; value = instruction_of(fn, value)->next)
        if (!always_continues(search->aliases, value))
            return false;
    return true;
}

/* The one edge into the top on which the bytes are unknown, or -1. */
static int find_only_gap(LoadSearch *search)
{
    int gap = -1;
    for (uint32_t index = 0; index < search->top->predecessors.count; index++) {
        uint32_t visit_count = search->visit_count;
        if (is_known_on_edge(search, search->top, index, search->footprint))
            continue;
        if (gap >= 0)
            return -1;
        gap = index;
        search->visit_count = visit_count;
    }
    return gap;
}

/* A load like `load`, of the bytes at `footprint`. */
static Value load_at_end(Function *fn, Value load, Block *block, const Footprint *footprint)
{
    Builder builder = builder_before(fn, block->last);
    builder.origin = instruction_of(fn, load)->origin;
    Value index =
        footprint->index ? fold_convert(&builder, OP_SEXT, TYPE_I64, footprint->index) : NO_VALUE;
    Value address = folded(
        fn, build_gep(&builder, footprint->base, index, footprint->scale, footprint->offset));
    return build_load(&builder, type_of(fn, load), address, payload_of(fn, load)->access);
}

/* `is_passed` tells the forward edges: a load on a back edge would run as often as before. */
static bool move_to_gap(Aliases *aliases, Value load, const bool *is_passed, uint32_t block_count)
{
    Function *fn = aliases->fn;
    LoadSearch search;
    Footprint footprint = footprint_of(aliases, load);
    if (begin_load_search(&search, aliases, load, footprint) != FOUND_NOTHING ||
        search.top->predecessors.count < 2 || search.top->predecessors.count > MAX_JOINED_EDGES ||
        !is_safe_at_top(&search, load))
        return false;
    int gap = find_only_gap(&search);
    if (gap < 0 || !translate_footprint(&search, search.top, gap, &footprint))
        return false;
    Edge edge = search.top->predecessors.items[gap];
    const Block *origin = edge.block->index < block_count ? edge.block : predecessor(edge.block, 0);
    if (!is_passed[origin->index] || origin == search.top)
        return false;
    Block *block =
        edge.block->successors.count == 1 ? edge.block : split_edge(fn, edge.block, edge.index);
    SsaRepair repair = define_sources(&search);
    define_at_end(&repair, block, load_at_end(fn, load, block, &footprint));
    replace_and_prune(fn, load, value_at_start(&repair, search.top));
    return true;
}

bool run_load_pre(Function *fn)
{
    Aliases aliases = begin_alias_analysis(fn);
    const BlockList *order = reverse_postorder(fn);
    uint32_t block_count = fn->blocks.count;
    bool *is_passed = arena_array(scratch_of(fn), bool, block_count), changed = false;
    for_each (block, order) {
        if ((*block)->predecessors.count > 1)
            for_each_instruction (value, fn, *block)
                if (is_plain_load(fn, value))
                    changed |= move_to_gap(&aliases, value, is_passed, block_count);
        is_passed[(*block)->index] = true;
    }
    return changed;
}

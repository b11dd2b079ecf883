/* Dominators, SSA repair and compaction on random control-flow graphs, irreducible ones too. */
#include "middle/analysis/dominators.h"
#include "middle/ir/clone.h"
#include "middle/ir/ssa_repair.h"
#include "middle/ir/verify.h"
#include "middle/options.h"
#include "support/context.h"
#include "tests/harness/harness.h"

#include <stdlib.h>

enum { GRAPHS = 300, MOST_BLOCKS = 40 };

static Function *random_function(unsigned *seed)
{
    Context *context = arena_new(test_arena(), Context);
    Module *module = create_module(context, NULL, arena_new(test_arena(), CodeOptions));
    Symbol *symbol = declare_symbol(module, intern_string(&context->names, "f"), SYMBOL_FUNCTION);
    Function *fn =
        create_function(module, symbol, simple_signature(module, TYPE_VOID, 1, (Type[]){TYPE_I1}));
    uint32_t count = 2 + rand_r(seed) % MOST_BLOCKS;
    while (fn->blocks.count < count)
        create_block(fn);

    for_each_block (block, fn) {
        Builder builder = builder_at_end(fn, block, (Origin){0});
        Block *near = fn->blocks.items[MIN(block->index + 1 + rand_r(seed) % 2, count - 1)];
        if (rand_r(seed) % 3)
            build_branch(&builder, fn->parameters.items[0], near,
                         fn->blocks.items[1 + rand_r(seed) % (count - 1)]);
        else
            build_jump(&builder, near);
    }
    delete_unreachable_blocks(fn);
    renumber_blocks(fn);
    return fn;
}

static void mark_reachable(const Block *block, bool *is_marked)
{
    if (is_marked[block->index])
        return;
    is_marked[block->index] = true;
    for_each (edge, &block->successors)
        mark_reachable(edge->block, is_marked);
}

Test(control_flow, a_block_dominates_what_cannot_be_reached_without_it)
{
    for (unsigned seed = 1, graph = 0; graph < GRAPHS; graph++) {
        Function *fn = random_function(&seed);
        const Dominators *tree = dominators_of(fn);
        for_each_block (above, fn) {
            bool *is_marked = arena_array(test_arena(), bool, fn->blocks.count);
            is_marked[above->index] = true;
            mark_reachable(entry_block(fn), is_marked);
            for_each_block (below, fn)
                if (dominates(tree, above, below) != (below == above || !is_marked[below->index]))
                    cr_assert_fail("graph %u: blocks %u and %u", graph, above->index, below->index);
        }
    }
}

/* Follows a random path, and holds the repaired value in each block to the latest definition. */
static void check_path(const Function *fn, const Value *definitions, const Value *at_start,
                       unsigned *seed)
{
    Value *meaning = arena_array(test_arena(), Value, fn->value_count);
    Value latest = definitions[0];
    const Block *block = entry_block(fn);
    for (int step = 0; step < 4 * MOST_BLOCKS; step++) {
        Edge edge = block->successors.items[rand_r(seed) % block->successors.count];
        block = edge.block;
        for_each_phi (phi, fn, block) {
            Value input = operand(fn, phi, edge.index);
            meaning[phi] = meaning[input] ? meaning[input] : input;
        }
        Value found = at_start[block->index];
        if ((meaning[found] ? meaning[found] : found) != latest)
            cr_assert_fail("block %u has the wrong value", block->index);
        latest = definitions[block->index] ? definitions[block->index] : latest;
    }
}

Test(control_flow, ssa_repair_finds_the_latest_definition)
{
    for (unsigned seed = 2, graph = 0; graph < GRAPHS; graph++) {
        Function *fn = random_function(&seed);
        Value definitions[MOST_BLOCKS + 2] = {0}, at_start[MOST_BLOCKS + 2] = {0};
        SsaRepair repair = begin_ssa_repair(fn, TYPE_I32);
        for_each_block (block, fn) {
            if (block->index == 0 || rand_r(&seed) % 4 == 0) {
                definitions[block->index] = integer_constant(fn, TYPE_I32, block->index);
                define_at_end(&repair, block, definitions[block->index]);
            }
        }
        for_each_block (block, fn)
            at_start[block->index] = value_at_start(&repair, block);
        check_path(fn, definitions, at_start, &seed);

        split_critical_edges(fn);
        compact_function(fn);
        const char *fault = find_ir_fault(fn);
        cr_assert_null(fault, "graph %u: %s", graph, fault);
    }
}

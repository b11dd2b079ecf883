/* Joining tests: two in a row that lead to the same place become one, where folding can join their
 * conditions.
 *
 *     c >= '0' && c <= '9'    =>    c - '0' < 10, unsigned
 *
 * Two bounds on one value are also joined across other tests that lead there, as in
 * `x < 0 || y < 0 || x > 9 || y > 9`. Longer chains of equalities have become switches by then. */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "middle/scalar/control/form_switch.h"
#include "middle/scalar/fold/fold.h"

enum {
    LONGEST_TEST = 3, /* instructions */
    MAX_SKIPPED_TESTS = 3,
};

/* Whether the block does little, and nothing that could not be done sooner. */
static bool only_tests(const Function *fn, const Block *block)
{
    int count = 0;
    for_each_instruction (value, fn, block)
        if (value != block->last && (++count > LONGEST_TEST || !is_speculatable(fn, value)))
            return false;
    return true;
}

/* One of the two ways on from a block that ends in a branch. */
typedef struct Exit {
    Block *block;
    uint32_t index;
} Exit;

static Edge edge_of(Exit exit)
{
    return exit.block->successors.items[exit.index];
}

static Block *other_way(Exit exit)
{
    return successor(exit.block, !exit.index);
}

/* Builds the comparison that holds if the exit is taken. */
static Value condition_for(Builder *builder, Exit exit)
{
    Function *fn = builder->fn;
    Value test = operand(fn, exit.block->last, 0);
    Opcode opcode = exit.index ? inverse_comparison(opcode_of(fn, test)) : opcode_of(fn, test);
    return folded(fn, build_binary(builder, opcode, operand(fn, test, 0), operand(fn, test, 1)));
}

/* The value that the block's branch compares, or NO_VALUE. */
static Value tested_value(const Function *fn, const Block *block)
{
    if (opcode_of(fn, block->last) != OP_BRANCH)
        return NO_VALUE;
    return compared_value(fn, operand(fn, block->last, 0));
}

/* The value that the block's branch compares with a constant, or NO_VALUE. */
static Value bounded_value(const Function *fn, const Block *block)
{
    Value test = operand(fn, block->last, 0);
    bool is_bound =
        is_integer_comparison(opcode_of(fn, test)) && is_constant(fn, operand(fn, test, 1));
    return is_bound ? operand(fn, test, 0) : NO_VALUE;
}

/* The exit of `block` that does just what `first` does, if `block` is one more test after it. Else
 * one with a null block. */
static Exit shared_exit(const Function *fn, Block *block, Exit first)
{
    if (block->predecessors.count != 1 || opcode_of(fn, block->last) != OP_BRANCH)
        return (Exit){0};
    Edge shortcut = edge_of(first);
    Exit exit = {block, successor(block, 1) == shortcut.block};
    bool is_alike = edge_of(exit).block == shortcut.block &&
                    carry_same_values(fn, shortcut.block, edge_of(exit).index, shortcut.index);
    return is_alike && !block->label && only_tests(fn, block) ? exit : (Exit){0};
}

/* The one comparison that holds if either exit is taken, or NO_VALUE. */
static Value join_conditions(Builder *builder, Exit first, Exit second)
{
    Function *fn = builder->fn;
    Value tests[2];
    tests[0] = condition_for(builder, first);
    tests[1] = condition_for(builder, second);
    Value either = fold_binary(builder, OP_OR, tests[0], tests[1]);
    for (int index = 0; index < 2; index++)
        if (tests[index] != either)
            delete_if_dead(fn, tests[index]);
    if (opcode_of(fn, either) != OP_OR)
        return either;
    delete_if_dead(fn, either);
    return NO_VALUE;
}

/* Lets `kept` be taken if `either` holds, and `dropped` never. */
static void test_once(Function *fn, Value either, Exit kept, Exit dropped)
{
    Value old_tests[] = {operand(fn, kept.block->last, 0), operand(fn, dropped.block->last, 0)};
    if (kept.index)
        swap_successors(fn, kept.block);
    set_operand(fn, kept.block->last, 0, either);
    keep_only_successor(fn, dropped.block, !dropped.index);
    delete_if_dead(fn, old_tests[0]);
    delete_if_dead(fn, old_tests[1]);
}

/* Joins the test for `first` with the one that follows it. */
static bool join_with_next(Function *fn, Exit first)
{
    Value value = tested_value(fn, first.block);
    if (!value || tested_value(fn, other_way(first)) != value)
        return false;
    Exit next = shared_exit(fn, other_way(first), first);
    if (!next.block)
        return false;
    Builder builder = builder_before(fn, next.block->last);
    Value either = join_conditions(&builder, first, next);
    if (!either)
        return false;
    test_once(fn, either, next, first);
    merge_with_successor(fn, first.block);
    return true;
}

/* Joins it with a bound on the same value that comes a few tests later. */
static bool join_with_later(Function *fn, Exit first)
{
    Value value = bounded_value(fn, first.block);
    Exit later = first;
    for (int skipped = 0; value && skipped <= MAX_SKIPPED_TESTS; skipped++) {
        later = shared_exit(fn, other_way(later), first);
        if (!later.block)
            break;
        if (!skipped || bounded_value(fn, later.block) != value)
            continue;
        Builder builder = builder_before(fn, first.block->last);
        Value either = join_conditions(&builder, first, later);
        if (either) {
            test_once(fn, either, first, later);
            return true;
        }
    }
    return false;
}

static bool join_tests(Function *fn, Exit first)
{
    return join_with_next(fn, first) || join_with_later(fn, first);
}

bool run_join_tests(Function *fn)
{
    bool changed = form_switches(fn);
    const BlockList *order = reverse_postorder(fn);
    for_each_reversed (block, order)
        while (!(*block)->is_deleted && opcode_of(fn, (*block)->last) == OP_BRANCH &&
               (join_tests(fn, (Exit){*block, 1}) || join_tests(fn, (Exit){*block, 0})))
            changed = true;
    return changed;
}

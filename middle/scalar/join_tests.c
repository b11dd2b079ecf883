/* Joining tests: two in a row that lead to the same place become one, where folding can join their
 * conditions.
 *
 *     c >= '0' && c <= '9'    =>    c - '0' < 10, unsigned
 *
 * Longer chains of equalities have become switches by then. */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "middle/scalar/fold.h"
#include "middle/scalar/form_switch.h"

enum { LONGEST_TEST = 3 }; /* instructions */

/* Whether the block does little, and nothing that could not be done sooner. */
static bool only_tests(const Function *fn, const Block *block)
{
    int count = 0;
    for_each_instruction (value, fn, block)
        if (value != block->last && (++count > LONGEST_TEST || !is_speculatable(fn, value)))
            return false;
    return true;
}

/* The condition under which `branch` takes successor `index`. */
static Value condition_for(Builder *builder, Value branch, uint32_t index)
{
    Function *fn = builder->fn;
    Value test = operand(fn, branch, 0);
    return build_binary(builder,
                        index ? inverse_comparison(opcode_of(fn, test)) : opcode_of(fn, test),
                        operand(fn, test, 0), operand(fn, test, 1));
}

/* Whether both blocks branch on comparing one integer, give or take a constant or a mask. */
static bool test_one_value(const Function *fn, const Block *first, const Block *second)
{
    Value tested[2];
    for (int index = 0; index < 2; index++) {
        Value branch = (index ? second : first)->last;
        if (opcode_of(fn, branch) != OP_BRANCH ||
            !is_integer_comparison(opcode_of(fn, operand(fn, branch, 0))))
            return false;
        tested[index] = operand(fn, operand(fn, branch, 0), 0);
        Opcode opcode = opcode_of(fn, tested[index]);
        if ((opcode == OP_ADD || opcode == OP_AND) &&
            is_constant(fn, operand(fn, tested[index], 1)))
            tested[index] = operand(fn, tested[index], 0);
    }
    return tested[0] == tested[1];
}

/* `head` leads by successor `index` to a second test, and by the other to where that may lead. */
static bool join_tests(Function *fn, Block *head, uint32_t index)
{
    Block *second = successor(head, index);
    Edge shortcut = head->successors.items[!index];
    if (second->predecessors.count != 1 || second->label || !test_one_value(fn, head, second))
        return false;
    uint32_t shared = successor(second, 1) == shortcut.block;
    if (successor(second, shared) != shortcut.block || !only_tests(fn, second))
        return false;
    if (!carry_same_values(fn, shortcut.block, shortcut.index,
                           second->successors.items[shared].index))
        return false;
    Builder builder = builder_before(fn, second->last);
    Value first_test = folded(fn, condition_for(&builder, head->last, !index));
    Value second_test = folded(fn, condition_for(&builder, second->last, shared));
    Value either = fold_binary(&builder, OP_OR, first_test, second_test);
    if (opcode_of(fn, either) == OP_OR) {
        delete_if_dead(fn, either);
        return false;
    }
    if (shared)
        swap_successors(fn, second);
    Value old_tests[] = {first_test, second_test, operand(fn, second->last, 0),
                         operand(fn, head->last, 0)};
    set_operand(fn, second->last, 0, either);
    keep_only_successor(fn, head, index);
    merge_with_successor(fn, head);
    for (size_t test = 0; test < COUNT_OF(old_tests); test++)
        delete_if_dead(fn, old_tests[test]);
    return true;
}

bool run_join_tests(Function *fn)
{
    bool changed = form_switches(fn);
    const BlockList *order = reverse_postorder(fn);
    for_each_reversed (block, order)
        while (!(*block)->is_deleted && opcode_of(fn, (*block)->last) == OP_BRANCH &&
               (join_tests(fn, *block, 0) || join_tests(fn, *block, 1)))
            changed = true;
    return changed;
}

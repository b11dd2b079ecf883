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

/* Which successor of `block` does just what `shortcut` does, if `block` is one more test after it;
 * or -1. */
static int shared_exit(const Function *fn, const Block *block, Edge shortcut)
{
    if (block->predecessors.count != 1 || opcode_of(fn, block->last) != OP_BRANCH)
        return -1;
    int shared = successor(block, 1) == shortcut.block;
    Edge exit = block->successors.items[shared];
    bool is_alike = exit.block == shortcut.block &&
                    carry_same_values(fn, exit.block, exit.index, shortcut.index);
    return is_alike && !block->label && only_tests(fn, block) ? shared : -1;
}

/* The one comparison that holds if `first` takes successor `first_exit` or `second` takes
 * `second_exit`; or NO_VALUE. */
static Value join_conditions(Builder *builder, const Block *first, uint32_t first_exit,
                             const Block *second, uint32_t second_exit)
{
    Function *fn = builder->fn;
    Value tests[] = {folded(fn, condition_for(builder, first->last, first_exit)),
                     folded(fn, condition_for(builder, second->last, second_exit))};
    Value either = fold_binary(builder, OP_OR, tests[0], tests[1]);
    for (int index = 0; index < 2; index++)
        if (tests[index] != either)
            delete_if_dead(fn, tests[index]);
    if (opcode_of(fn, either) != OP_OR)
        return either;
    delete_if_dead(fn, either);
    return NO_VALUE;
}

/* Lets `kept` leave by `kept_exit` if `either` holds, and `dropped` never by `dropped_exit`. */
static void test_once(Function *fn, Value either, Block *kept, uint32_t kept_exit, Block *dropped,
                      uint32_t dropped_exit)
{
    Value old_tests[] = {operand(fn, kept->last, 0), operand(fn, dropped->last, 0)};
    if (kept_exit)
        swap_successors(fn, kept);
    set_operand(fn, kept->last, 0, either);
    keep_only_successor(fn, dropped, !dropped_exit);
    delete_if_dead(fn, old_tests[0]);
    delete_if_dead(fn, old_tests[1]);
}

/* Joins the test that `head` leaves by `exit` with the one that follows it. */
static bool join_with_next(Function *fn, Block *head, uint32_t exit)
{
    Block *next = successor(head, !exit);
    int shared =
        test_one_value(fn, head, next) ? shared_exit(fn, next, head->successors.items[exit]) : -1;
    if (shared < 0)
        return false;
    Builder builder = builder_before(fn, next->last);
    Value either = join_conditions(&builder, head, exit, next, shared);
    if (!either)
        return false;
    test_once(fn, either, next, shared, head, exit);
    merge_with_successor(fn, head);
    return true;
}

/* The value that the block's branch compares with a constant, or NO_VALUE. */
static Value bounded_value(const Function *fn, const Block *block)
{
    Value test = operand(fn, block->last, 0);
    bool is_bound =
        is_integer_comparison(opcode_of(fn, test)) && is_constant(fn, operand(fn, test, 1));
    return is_bound ? operand(fn, test, 0) : NO_VALUE;
}

/* Joins it with a bound on the same value that comes a few tests later. */
static bool join_with_later(Function *fn, Block *head, uint32_t exit)
{
    Value value = bounded_value(fn, head);
    Block *later = successor(head, !exit);
    for (int skipped = 0; value && skipped <= MAX_SKIPPED_TESTS; skipped++) {
        int shared = shared_exit(fn, later, head->successors.items[exit]);
        if (shared < 0)
            break;
        Builder builder = builder_before(fn, head->last);
        Value either = skipped && bounded_value(fn, later) == value
                           ? join_conditions(&builder, head, exit, later, shared)
                           : NO_VALUE;
        if (either) {
            test_once(fn, either, head, exit, later, shared);
            return true;
        }
        later = successor(later, !shared);
    }
    return false;
}

static bool join_tests(Function *fn, Block *head, uint32_t exit)
{
    return join_with_next(fn, head, exit) || join_with_later(fn, head, exit);
}

bool run_join_tests(Function *fn)
{
    bool changed = form_switches(fn);
    const BlockList *order = reverse_postorder(fn);
    for_each_reversed (block, order)
        while (!(*block)->is_deleted && opcode_of(fn, (*block)->last) == OP_BRANCH &&
               (join_tests(fn, *block, 1) || join_tests(fn, *block, 0)))
            changed = true;
    return changed;
}

/* Unswitching: a test that the loop cannot change is made once, before two versions of the loop.
 *
 *     loop: if (c) a; else b;    =>    if (c) loop: a; else loop: b; */
#include "middle/analysis/trip_count.h"
#include "middle/loop/form.h"
#include "middle/pass.h"

enum { MAX_HEIGHT = 2, MODEST_SIZE = 32, GENEROUS_SIZE = 96, MAX_TEST_SIZE = 128 };

/* Whether a block before an inner loop holds a load that depends on nothing in the outer loop. */
static bool holds_back_load(const Function *fn, const Loops *loops, const Loop *loop,
                            const Block *block)
{
    if (block->successors.count != 1 || !is_loop_header(loops, successor(block, 0)) ||
        successor(block, 0) == loop->header)
        return false;
    for_each_instruction (value, fn, block) {
        Value address = opcode_of(fn, value) == OP_LOAD ? operand(fn, value, 0) : NO_VALUE;
        if (opcode_of(fn, address) == OP_GEP && operand_count(fn, address) == 1)
            address = operand(fn, address, 0);
        if (address && !loop_defines(fn, loops, loop, address))
            return true;
    }
    return false;
}

/* In an outer loop, only the guard of an inner one is worth it: loads may then climb further. */
static bool is_worth_deciding(const Function *fn, const Loops *loops, const Loop *loop,
                              const Block *block)
{
    if (!loop->first_child)
        return true;
    return loop_of(loops, block) == loop &&
           (holds_back_load(fn, loops, loop, successor(block, 0)) ||
            holds_back_load(fn, loops, loop, successor(block, 1)));
}

/* Null if there is none. */
static const Block *find_invariant_branch(const Function *fn, const Loops *loops, const Loop *loop)
{
    for_each (block, &loop->blocks) {
        Value branch = (*block)->last;
        if (opcode_of(fn, branch) == OP_BRANCH &&
            is_invariant_test(fn, loops, loop, operand(fn, branch, 0)) &&
            is_worth_deciding(fn, loops, loop, *block))
            return *block;
    }
    return NULL;
}

/* A test that the loop might never have made may overflow. Its outcome must then not pass for a
 * fact about exact numbers. False if it is computed from too much. */
static bool let_test_wrap(Function *fn, Value test)
{
    ValueList parts = {0};
    vector_push(scratch_of(fn), &parts, test);
    for (uint32_t index = 0; index < parts.count; index++) {
        if (index == MAX_TEST_SIZE)
            return false;
        Value part = parts.items[index];
        if (opcode_has(opcode_of(fn, part), OPCODE_PURE))
            for_each_operand (input, fn, part)
                vector_push(scratch_of(fn), &parts, input);
    }
    for_each (part, &parts)
        instruction_of(fn, *part)->flags &= ~(FLAGS_NO_WRAP | FLAG_IN_BOUNDS);
    return true;
}

/* Lets the copy of the loop take `test` to be true, and the original take it to be false. */
static void specialize(Function *fn, const Loop *loop, Cloner *cloner, Value test)
{
    for_each_in_loop (value, fn, loop) {
        Opcode opcode = opcode_of(fn, value);
        if ((opcode != OP_BRANCH && opcode != OP_SELECT) || operand(fn, value, 0) != test)
            continue;
        set_operand(fn, mapped_value(cloner, value), 0, integer_constant(fn, TYPE_I1, true));
        set_operand(fn, value, 0, integer_constant(fn, TYPE_I1, false));
    }
}

static bool unswitch_loop(const LoopVisit *visit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    if (loop->height > MAX_HEIGHT)
        return false;
    const Block *fork = find_invariant_branch(fn, visit->loops, loop);
    if (!fork || may_leave_by_call(fn, loop) || !can_duplicate_loop(fn, loop))
        return false;
    Location location = loop_location(fn, loop);
    bool is_generous = fn->module->options->level > 2 || loop->first_child;
    if (loop_size(fn, loop) > (is_generous ? GENEROUS_SIZE : MODEST_SIZE)) {
        remark_missed(fn->module, PASS_UNSWITCH, location,
                      "loop not unswitched: too large to copy");
        return false;
    }
    Value test = operand(fn, fork->last, 0);
    if (!is_sure_to_run(visit->loops, loop, fork) && !let_test_wrap(fn, test))
        return false;
    remark(fn->module, PASS_UNSWITCH, location,
           "made a version of the loop for each outcome of a test");
    Builder builder = preheader_builder(fn, loop);
    if (loop_defines(fn, visit->loops, loop, test))
        place_before(fn, test, builder.before);
    close_loop(fn, visit->loops, loop);
    Cloner cloner = version_loop(fn, loop, test);
    specialize(fn, loop, &cloner, test);
    return true;
}

bool run_unswitch(Function *fn)
{
    return !fn->module->options->optimize_size && transform_loops(fn, unswitch_loop);
}

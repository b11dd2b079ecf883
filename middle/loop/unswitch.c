/* Unswitching: a test that the loop cannot change is made once, before two versions of the loop.
 *
 *     loop: if (c) a; else b;    =>    if (c) loop: a; else loop: b; */
#include "middle/loop/form.h"
#include "middle/pass.h"

enum { MAX_SIZE_AT_O2 = 32, MAX_SIZE_AT_O3 = 96 };

/* The condition of an invariant branch, or NO_VALUE. A loop that calls has little to gain. */
static Value find_invariant_test(const Function *fn, const Loops *loops, const Loop *loop)
{
    Value found = NO_VALUE;
    for_each (block, &loop->blocks) {
        for_each_instruction (value, fn, *block)
            if (opcode_of(fn, value) == OP_CALL && may_write_memory(fn, value))
                return NO_VALUE;
        Value branch = (*block)->last;
        if (!found && opcode_of(fn, branch) == OP_BRANCH &&
            is_invariant_test(fn, loops, loop, operand(fn, branch, 0)))
            found = operand(fn, branch, 0);
    }
    return found;
}

/* Lets the copy of the loop take `test` to be true, and the original take it to be false. */
static void specialize(Function *fn, const Loop *loop, Cloner *cloner, Value test)
{
    for_each (block, &loop->blocks) {
        for_each_instruction (value, fn, *block) {
            Opcode opcode = opcode_of(fn, value);
            if ((opcode != OP_BRANCH && opcode != OP_SELECT) || operand(fn, value, 0) != test)
                continue;
            set_operand(fn, mapped_value(cloner, value), 0, integer_constant(fn, TYPE_I1, true));
            set_operand(fn, value, 0, integer_constant(fn, TYPE_I1, false));
        }
    }
}

static bool unswitch_loop(Function *fn, Loops *loops, const Loop *loop)
{
    if (loop->first_child || !has_canonical_form(fn, loop))
        return false;
    Value test = find_invariant_test(fn, loops, loop);
    if (!test || !can_duplicate_loop(fn, loop))
        return false;
    Location location = loop_location(fn, loop);
    if (loop_size(fn, loop) > (fn->module->options->level > 2 ? MAX_SIZE_AT_O3 : MAX_SIZE_AT_O2)) {
        remark_missed(fn->module, PASS_UNSWITCH, location,
                      "loop not unswitched: too large to copy");
        return false;
    }
    remark(fn->module, PASS_UNSWITCH, location,
           "made a version of the loop for each outcome of a test");
    Builder builder = preheader_builder(fn, loop);
    if (loop_defines(fn, loops, loop, test))
        place_before(fn, test, builder.before);
    uint32_t first_new_block = fn->blocks.count;
    close_loop(fn, loops, loop);
    Cloner cloner = version_loop(fn, loop, test);
    specialize(fn, loop, &cloner, test);
    adopt_new_blocks(fn, loops, loop, first_new_block);
    return true;
}

bool run_unswitch(Function *fn)
{
    if (fn->module->options->optimize_size)
        return false;
    Loops *loops = canonical_loops(fn);
    bool changed = false;
    for_each (loop, &loops->all)
        changed |= unswitch_loop(fn, loops, *loop);
    return changed;
}

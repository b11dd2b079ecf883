/* Partial unrolling: a short counted loop does four iterations for each test of its counter.
 * A copy of the loop does those that remain. */
#include "middle/loop/form.h"
#include "middle/loop/remainder.h"
#include "middle/pass.h"

enum { FACTOR = 4, MAX_SIZE = 10, MIN_ITERATIONS = 4 * FACTOR };

/* Appends the iteration that follows the one which `previous` maps. */
static Cloner append_iteration(Function *fn, const Loop *loop, Value last, Cloner *previous)
{
    Cloner cloner = {.from = fn, .to = fn};
    Builder builder = builder_before(fn, loop->header->last);
    for_each_instruction (value, fn, loop->header) {
        if (opcode_of(fn, value) == OP_PHI)
            map_value(&cloner, value,
                      mapped_value(previous, phi_operand_from(fn, value, loop->latch)));
        else
            clone_instruction(&cloner, &builder, value);
        if (value == last)
            break;
    }
    return cloner;
}

static bool unroll_partly(const LoopVisit *visit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    if (loop->blocks.count > 1 || loop_size(fn, loop) > MAX_SIZE ||
        loop->header->loop_hints & LOOP_LEFT_ALONE || may_leave_by_call(fn, loop) ||
        !can_duplicate_loop(fn, loop))
        return false;
    Evolutions evolutions = begin_evolutions(fn, visit->loops, loop, REACH_NEAR);
    const ExitCount *count = sole_exit_count(&evolutions, loop);
    if (!count || count->maximum < MIN_ITERATIONS)
        return false;
    remark(fn->module, PASS_UNROLL_PARTLY, loop_location(fn, loop), "unrolled the loop %d times",
           FACTOR);
    close_loop(fn, visit->loops, loop);
    Value rounds = split_off_remainder(&evolutions, loop, count, &(Hazards){0}, FACTOR);
    Value last = instruction_of(fn, loop->header->last)->previous;
    Cloner cloner = {.from = fn, .to = fn};
    for (int copy = 1; copy < FACTOR; copy++)
        cloner = append_iteration(fn, loop, last, &cloner);
    continue_from_last_copy(fn, loop, &cloner);
    recount_loop(fn, loop, rounds);
    return true;
}

bool run_unroll_partly(Function *fn)
{
    return transform_loops(fn, unroll_partly);
}

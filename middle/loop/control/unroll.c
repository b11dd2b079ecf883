/* Full unrolling: a loop with a small constant count becomes that many copies of its body.
 *
 * Its counter is then a constant in each copy, so that subscripts fold and small arrays can move
 * into registers. Only the shortest loops are unrolled before vectorizing, as the others may make
 * better vectors. */
#include "middle/analysis/trip_count.h"
#include "middle/loop/form.h"
#include "middle/pass.h"

enum {
    MAX_SHORT_ITERATIONS = 4,
    MAX_ITERATIONS = 32,
    BUDGET_AT_O2 = 128, /* instructions, after unrolling */
    BUDGET_AT_O3 = 320,
    BUDGET_WHEN_SMALL = 6,
    BRANCH_PENALTY = 4, /* a body that branches or calls gains little */
};

/* The exit that ends the loop after a constant count, if no other does so before; or null. */
static const ExitCount *find_constant_exit(const LoopCount *count)
{
    for_each (exit, &count->counted) {
        const Polynomial *steps = count_polynomial(exit);
        if (is_constant_polynomial(steps) && (uint64_t)steps->constant == count->maximum)
            return exit;
    }
    return NULL;
}

/* Whether the value becomes a constant, or an offset, once the counter is known. */
static bool folds_away(Evolutions *evolutions, const Loop *loop, Value value, Map *folded)
{
    const Function *fn = evolutions->fn;
    Recurrence recurrence;
    if (find_recurrence(evolutions, value, loop, &recurrence))
        return is_constant_polynomial(recurrence.step) && !recurrence.start->count;
    if (!opcode_has(opcode_of(fn, value), OPCODE_PURE) && opcode_of(fn, value) != OP_BRANCH)
        return false;
    for_each_operand (input, fn, value)
        if (!is_constant(fn, input) && !map_get(folded, input).number)
            return false;
    return true;
}

static unsigned size_of_copy(Evolutions *evolutions, const ExitCount *exit, const Loop *loop)
{
    const Function *fn = evolutions->fn;
    Map folded = {0};
    unsigned size = 0;
    for_each_in_loop (value, fn, loop) {
        Opcode opcode = opcode_of(fn, value);
        if (value == exit->exit.from->last || value == operand(fn, exit->exit.from->last, 0))
            continue;
        if (folds_away(evolutions, loop, value, &folded))
            map_place(evolutions->arena, &folded, value)->number = true;
        else
            size += instruction_size(fn, value) *
                    (opcode == OP_BRANCH || opcode == OP_CALL ? BRANCH_PENALTY : 1);
    }
    return size;
}

/* Runs one iteration before the loop, which the block `way_in` enters. That iteration does not
 * take `exit`. Returns the block that enters the loop now. */
static Block *peel_iteration(Function *fn, const Loop *loop, Block *way_in, LoopExit exit)
{
    Block *header = loop->header;
    Cloner cloner = clone_loop(fn, loop);
    Block *first = mapped_block(&cloner, header), *last = mapped_block(&cloner, loop->latch);
    first->loop_hints = 0;
    keep_only_successor(fn, mapped_block(&cloner, exit.from), !exit.index);

    redirect_edge(fn, last, first->predecessors.items[0].index, header);
    set_entry_operands(fn, header, header, loop->latch, &cloner);
    uint32_t entry = header->predecessors.items[predecessor_index(header, way_in)].index;
    Value original = header->first;
    for_each_phi (phi, fn, first) {
        replace_instruction(fn, phi, phi_operand_from(fn, original, way_in));
        original = instruction_of(fn, original)->next;
    }
    redirect_edge(fn, way_in, entry, first);
    return last;
}

static unsigned size_budget(const CodeOptions *options)
{
    if (options->optimize_size || options->level < 2)
        return BUDGET_WHEN_SMALL;
    return options->level > 2 ? BUDGET_AT_O3 : BUDGET_AT_O2;
}

static bool unroll_loop(const LoopVisit *visit, PassId pass, unsigned limit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    if (loop->first_child)
        return false;
    Evolutions evolutions = begin_evolutions(fn, visit->loops, loop, REACH_NEAR);
    const LoopCount *count = count_loop(&evolutions, loop);
    const ExitCount *exit = count->maximum < limit ? find_constant_exit(count) : NULL;
    if (!exit || !can_duplicate_loop(fn, loop))
        return false;
    unsigned iterations = count->maximum + 1;
    if (iterations > 1 &&
        (loop->header->loop_hints & LOOP_NO_UNROLL ||
         iterations * size_of_copy(&evolutions, exit, loop) > size_budget(fn->module->options))) {
        remark_missed(fn->module, pass, loop_location(fn, loop),
                      "loop not unrolled: %u copies of its body would be too large", iterations);
        return false;
    }
    remark(fn->module, pass, loop_location(fn, loop), "unrolled all %u iterations", iterations);
    close_loop(fn, visit->loops, loop);
    Block *way_in = loop->preheader;
    for (unsigned copy = 1; copy < iterations; copy++)
        way_in = peel_iteration(fn, loop, way_in, exit->exit);
    keep_only_successor(fn, exit->exit.from, exit->exit.index);
    loop->header->loop_hints = 0;
    return true;
}

static bool unroll_short_loop(const LoopVisit *visit)
{
    return unroll_loop(visit, PASS_UNROLL_SHORT, MAX_SHORT_ITERATIONS);
}

static bool unroll_longer_loop(const LoopVisit *visit)
{
    return unroll_loop(visit, PASS_UNROLL, MAX_ITERATIONS);
}

bool run_unroll_short(Function *fn)
{
    return transform_loops(fn, unroll_short_loop);
}

bool run_unroll(Function *fn)
{
    return transform_loops(fn, unroll_longer_loop);
}

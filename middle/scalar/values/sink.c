/* Sinking: move an instruction down to the branch that uses it, so that other paths skip it.
 *
 *     t = mul a, b; branch c, x, y;  x: use t    =>    branch c, x, y;  x: t = mul a, b; use t
 *
 * Nothing enters a loop. A load moves only into the next block, past no write. Keeps the CFG. */
#include "middle/analysis/dominators.h"
#include "middle/analysis/frequency.h"
#include "middle/analysis/loops.h"
#include "middle/pass.h"

enum { MAX_USES = 8, MAX_CLIMB = 16 };

/* How much less often the new place must run: a move for nothing only stretches the operands. */
static const float WORTHWHILE_RATIO = 0.9f;

/* The deepest block that dominates all uses; null if that is the value's own. */
static Block *block_above_uses(const Function *fn, const Dominators *tree, Value value)
{
    Block *common = NULL;
    int count = 0;
    for_each_use (use, fn, value) {
        Block *block = block_of_use(fn, use);
        if (block == block_of(fn, value) || ++count > MAX_USES)
            return NULL;
        common = common ? common_dominator(tree, common, block) : block;
    }
    return common == block_of(fn, value) ? NULL : common;
}

static bool is_better_place(Function *fn, const Block *place, const Block *home)
{
    const Loops *loops = loops_of(fn);
    const Loop *loop = loop_of(loops, place);
    return (!loop || loop_contains(loops, loop, home)) &&
           block_frequency(fn, place) < block_frequency(fn, home) * WORTHWHILE_RATIO;
}

/* Whether moving it lengthens no more lives than it shortens. */
static bool needs_one_register(const Function *fn, Value value)
{
    int count = 0;
    for_each_operand (input, fn, value)
        count += is_used_once(fn, input) && opcode_of(fn, input) != OP_CONSTANT;
    return count <= 1;
}

static Block *choose_place(Function *fn, Value value)
{
    const Dominators *tree = dominators_of(fn);
    Block *home = block_of(fn, value), *place = block_above_uses(fn, tree, value);
    if (!place)
        return NULL;
    bool stays_near = opcode_of(fn, value) == OP_LOAD || !needs_one_register(fn, value);
    for (int step = 0; step < MAX_CLIMB && place != home; step++) {
        bool is_next = place->predecessors.count == 1 && predecessor(place, 0) == home;
        if ((is_next || !stays_near) && is_better_place(fn, place, home))
            return place;
        place = immediate_dominator(tree, place);
    }
    return NULL;
}

static bool sink_from(Function *fn, Block *block)
{
    bool changed = false, passed_write = false;
    for_each_instruction_reversed (value, fn, block) {
        Opcode opcode = opcode_of(fn, value);
        passed_write |= opcode_has(opcode, OPCODE_WRITES | OPCODE_EFFECT);
        bool can_move = opcode == OP_LOAD ? !passed_write && !has_flag(fn, value, FLAG_VOLATILE)
                                          : opcode_has(opcode, OPCODE_PURE);
        Block *place = can_move ? choose_place(fn, value) : NULL;
        if (place) {
            place_before(fn, value, first_after_phis(fn, place));
            changed = true;
        }
    }
    return changed;
}

bool run_sink(Function *fn)
{
    if (fn->calls_returns_twice || fn->blocks.count == 1 || loops_of(fn)->is_irreducible)
        return false;
    const BlockList *order = reverse_postorder(fn);
    bool changed = false;
    for_each_reversed (block, order)
        changed |= sink_from(fn, *block);
    return changed;
}

/* Placing steps, such as p + 8 or i - 1, so that the old and the new value can share a register.
 *
 *     q = p + 1; load p; ... phi(q)    =>    load p; q = p + 1; ... phi(q)
 *
 * A step that feeds a phi is made as late as it can be. Accesses before that address from the old
 * value, and what still needs a loop's old value afterwards takes the step back. */
#include "backend/select/internal.h"
#include "middle/analysis/dominators.h"
#include "middle/ir/builder.h"

/* Values with more uses are left alone. */
enum { MOST_USES = 16 };

enum { LONGEST_STEP_BITS = 16 };

typedef struct Step {
    Value value, base;
    int64_t distance;
} Step;

/* Its base is NO_VALUE unless `value` adds a constant to something that is in a register. */
static Step step_of(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    Step step = {.value = value};
    if (instruction->opcode == OP_GEP && instruction->operand_count == 1)
        step.distance = instruction->payload.gep.offset;
    else if (instruction->opcode == OP_ADD && is_integer_constant(fn, operand(fn, value, 1)))
        step.distance = signed_value(fn, operand(fn, value, 1));
    if (!step.distance || !fits_signed(step.distance, LONGEST_STEP_BITS))
        return step;
    Value base = operand(fn, value, 0);
    step.base = !is_floating(fn, base) || opcode_of(fn, base) == OP_PARAMETER ? base : NO_VALUE;
    return step;
}

static Value build_step(Function *fn, Value position, Value base, int64_t distance)
{
    Builder builder = builder_before(fn, position);
    if (!distance)
        return base;
    if (type_of(fn, base) == TYPE_POINTER)
        return build_gep(&builder, base, NO_VALUE, 0, distance);
    return build_with_constant(&builder, OP_ADD, base, distance);
}

static bool is_address_use(const Function *fn, Use use)
{
    Opcode opcode = opcode_of(fn, user_of(fn, use));
    return (opcode == OP_LOAD || opcode == OP_STORE) && operand_index(fn, use) == 0;
}

static bool is_phi_use(const Function *fn, Use use)
{
    return opcode_of(fn, user_of(fn, use)) == OP_PHI;
}

/* What the value must be computed before. */
static Value position_of_use(const Function *fn, Use use)
{
    return is_phi_use(fn, use) ? block_of_use(fn, use)->last : user_of(fn, use);
}

typedef struct Uses {
    unsigned count, phis, others; /* `others` are neither phis nor addresses */
    bool closes_loop;             /* the base is a phi that the step feeds */
} Uses;

static Uses survey_uses(const Function *fn, Step step)
{
    Uses uses = {0};
    for_each_use (use, fn, step.value) {
        if (++uses.count > MOST_USES)
            return (Uses){0};
        uses.phis += is_phi_use(fn, use);
        uses.others += !is_phi_use(fn, use) && !is_address_use(fn, use);
        uses.closes_loop |= is_phi_use(fn, use) && user_of(fn, use) == step.base;
    }
    return uses;
}

/* Code on a back edge would cost the loop a second jump, so it goes before the branch. */
static Block *place_for_phi(Function *fn, Use use, const Block *home)
{
    Block *block = block_of_use(fn, use);
    bool is_bare_edge =
        block != home && block->predecessors.count == 1 && block->first == block->last;
    if (is_bare_edge && dominates(dominators_of(fn), successor(block, 0), block))
        return predecessor(block, 0);
    return block;
}

/* For a step that only phis and addresses use: makes it on the way to each phi, if that is no more
 * often. Returns the last copy. */
static Value move_to_phis(Function *fn, Step step)
{
    static const float TOLERANCE = 1.01f;
    const Block *home = block_of(fn, step.value);
    float frequency = 0;
    for_each_use (use, fn, step.value) {
        if (!is_phi_use(fn, use))
            continue;
        Block *place = place_for_phi(fn, use, home);
        if (place == home || loop_depth(loops_of(fn), place) > loop_depth(loops_of(fn), home))
            return NO_VALUE;
        frequency += block_frequency(fn, place);
    }
    if (frequency > block_frequency(fn, home) * TOLERANCE)
        return NO_VALUE;
    Value copy = NO_VALUE;
    for_each_use (use, fn, step.value) {
        if (is_phi_use(fn, use)) {
            copy = build_step(fn, place_for_phi(fn, use, home)->last, step.base, step.distance);
            set_use(fn, use, copy);
        }
    }
    return copy;
}

/* Moves the step down to its first use that is no address, or to the end of its block. */
static void move_down(Function *fn, Step step)
{
    const Block *home = block_of(fn, step.value);
    Value limit = home->last;
    for_each_use (use, fn, step.value) {
        Value user = position_of_use(fn, use);
        if (!is_address_use(fn, use) && block_of(fn, user) == home && comes_before(fn, user, limit))
            limit = user;
    }
    Value early = NO_VALUE;
    for_each_use (use, fn, step.value) {
        Value user = position_of_use(fn, use);
        if (block_of(fn, user) != home || !comes_before(fn, user, limit))
            continue;
        early = early ? early : build_step(fn, step.value, step.base, step.distance);
        set_use(fn, use, early);
    }
    place_before(fn, step.value, limit);
}

/* Lets the blocks after a loop's step count from the new value: addresses and other steps anywhere,
 * and all other uses outside the loop. */
static void rebase_later_uses(Function *fn, Step step)
{
    const Loops *loops = loops_of(fn);
    const Block *home = block_of(fn, step.value);
    const Loop *loop = loop_of(loops, block_of(fn, step.base));
    Use later[MOST_USES];
    unsigned count = 0, seen = 0;
    for_each_use (use, fn, step.base) {
        const Block *block = block_of_use(fn, use);
        if (!loop || ++seen > MOST_USES)
            return;
        if (block == home || !dominates(dominators_of(fn), home, block))
            continue;
        if (loop_contains(loops, loop, block) && !is_address_use(fn, use) &&
            !step_of(fn, user_of(fn, use)).base)
            return;
        later[count++] = use;
    }
    for (unsigned i = 0; i < count; i++) {
        Step other = step_of(fn, user_of(fn, later[i]));
        Value rebased = build_step(fn, position_of_use(fn, later[i]), step.value,
                                   (other.base ? other.distance : 0) - step.distance);
        if (other.base)
            replace_instruction(fn, other.value, rebased);
        else
            set_use(fn, later[i], rebased);
    }
}

static void place_step(Function *fn, Step step)
{
    Uses uses = step.base ? survey_uses(fn, step) : (Uses){0};
    if (!uses.phis)
        return;
    Value copy = uses.others ? NO_VALUE : move_to_phis(fn, step);
    if (copy)
        step.value = copy;
    else
        move_down(fn, step);
    if (uses.closes_loop)
        rebase_later_uses(fn, step);
}

void place_steps(Function *fn)
{
    if (fn->blocks.count == 1 || loops_of(fn)->is_irreducible)
        return;
    for (Value value = NO_VALUE + 1, end = fn->value_count; value < end; value++)
        if (block_of(fn, value))
            place_step(fn, step_of(fn, value));
}

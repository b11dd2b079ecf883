/* Loop-invariant code motion: do once what every iteration repeats.
 *
 *     loop: t = mul a, b; use t    =>    t = mul a, b; loop: use t
 *
 * An instruction that may trap moves only if it was sure to run. What costs nothing where it is,
 * or runs seldom, moves only when a user does: it would occupy a register throughout the loop. */
#include "middle/loop/motion/licm.h"

#include "middle/pass.h"

enum {
    MAX_LISTED = 64,     /* writers, and readers, in a summary */
    MAX_SMALL_LOOP = 16, /* blocks; in a larger loop a conditional block counts as seldom run */
};

static void list_access(const CodeMotion *motion, AccessList *list, Value access)
{
    if (list->listed.count < MAX_LISTED)
        vector_push(scratch_of(motion->fn), &list->listed, access);
    else
        list->has_unlisted = true;
}

static void summarize_block(CodeMotion *motion, MemorySummary *summary, const Block *block)
{
    const Function *fn = motion->fn;
    for_each_instruction (value, fn, block) {
        Opcode opcode = opcode_of(fn, value);
        if (!opcode_has(opcode, OPCODE_READS | OPCODE_WRITES | OPCODE_EFFECT))
            continue;
        summary->may_stop |= !always_continues(&motion->aliases, value);
        summary->may_wait |= opcode >= OP_ATOMIC_LOAD && opcode <= OP_FENCE;
        if (may_write_memory(fn, value) || is_lifetime_mark(opcode))
            list_access(motion, &summary->writers, value);
        if (may_read_memory(fn, value))
            list_access(motion, &summary->readers, value);
    }
}

/* Copies those accesses of an inner loop that are still in it. */
static void inherit_accesses(CodeMotion *motion, const Loop *inner, const AccessList *from,
                             AccessList *to)
{
    to->has_unlisted |= from->has_unlisted;
    for_each (access, &from->listed)
        if (loop_defines(motion->fn, motion->loops, inner, *access))
            list_access(motion, to, *access);
}

/* Visits the blocks of `loop` that lie in no inner loop, and the headers of its children. */
#define for_each_own_block(block, loops, loop)                \
    for (Block **block = (loop)->blocks.items;                \
         block < (loop)->blocks.items + (loop)->blocks.count; \
         block += loop_of(loops, *block) == (loop) ? 1 : loop_of(loops, *block)->blocks.count)

static void summarize_loop(CodeMotion *motion)
{
    MemorySummary *summary = &motion->summaries[motion->loop->index];
    for_each_own_block (block, motion->loops, motion->loop) {
        const Loop *inner = loop_of(motion->loops, *block);
        if (inner == motion->loop) {
            summarize_block(motion, summary, *block);
            continue;
        }
        const MemorySummary *part = &motion->summaries[inner->index];
        summary->may_stop |= part->may_stop;
        summary->may_wait |= part->may_wait;
        inherit_accesses(motion, inner, &part->writers, &summary->writers);
        inherit_accesses(motion, inner, &part->readers, &summary->readers);
    }
}

bool is_invariant(const CodeMotion *motion, Value value)
{
    return !loop_defines(motion->fn, motion->loops, motion->loop, value) ||
           has_mark(motion, value, MARK_INVARIANT);
}

void hoist(CodeMotion *motion, Value value)
{
    Function *fn = motion->fn;
    if (!loop_defines(fn, motion->loops, motion->loop, value))
        return;
    ValueList pending = {0};
    vector_push(scratch_of(fn), &pending, value);
    while (pending.count) {
        Value top = vector_last(&pending), missing = NO_VALUE;
        for_each_operand (input, fn, top)
            if (loop_defines(fn, motion->loops, motion->loop, input))
                missing = input;
        if (missing) {
            vector_push(scratch_of(fn), &pending, missing);
        } else {
            place_before(fn, vector_pop(&pending), motion->loop->preheader->last);
            motion->moved++;
        }
    }
}

static bool is_overwritten(CodeMotion *motion, const Footprint *footprint)
{
    const MemorySummary *summary = &motion->summaries[motion->loop->index];
    if (summary->writers.has_unlisted)
        return !is_constant_memory(motion->fn, footprint);
    for_each (writer, &summary->writers.listed)
        if (may_overwrite(&motion->aliases, *writer, footprint))
            return true;
    return false;
}

static void note_obstacle(CodeMotion *motion, Value value, const char *obstacle)
{
    const Function *fn = motion->fn;
    remark_missed(fn->module, PASS_LICM, instruction_of(fn, value)->origin.location,
                  "not moved out of the loop: %s", obstacle);
}

static bool can_move_load(CodeMotion *motion, Value load, bool is_certain)
{
    if (has_flag(motion->fn, load, FLAG_VOLATILE))
        return false;
    Footprint footprint = footprint_of(&motion->aliases, load);
    if (!is_certain && !is_dereferenceable(motion->fn, &footprint)) {
        note_obstacle(motion, load, "the loop might not reach this load");
        return false;
    }
    if (is_overwritten(motion, &footprint)) {
        note_obstacle(motion, load, "the loop may change what this load reads");
        return false;
    }
    return true;
}

static bool can_move_call(const CodeMotion *motion, Value call)
{
    const Function *fn = motion->fn;
    const MemorySummary *summary = &motion->summaries[motion->loop->index];
    return is_removable(fn, call) && !may_write_memory(fn, call) &&
           payload_of(fn, call)->signature->result_count == 1 &&
           !(direct_callee(fn, call) && direct_callee(fn, call)->flags & SYMBOL_MALLOC) &&
           !(may_read_memory(fn, call) && summary->writers.listed.count);
}

static bool can_move(CodeMotion *motion, Value value, bool is_certain)
{
    const Function *fn = motion->fn;
    Opcode opcode = opcode_of(fn, value);
    if (!opcode_has(opcode, OPCODE_PURE) && opcode != OP_LOAD && opcode != OP_CALL)
        return false;
    for_each_operand (input, fn, value)
        if (!is_invariant(motion, input))
            return false;
    if (opcode == OP_LOAD)
        return can_move_load(motion, value, is_certain);
    if (opcode == OP_CALL)
        return is_certain && can_move_call(motion, value);
    if (is_certain || is_speculatable(fn, value))
        return true;
    note_obstacle(motion, value, "this division may trap");
    return false;
}

/* Whether the instruction folds into the loads, stores or branches that use it. */
static bool is_free_in_place(const Function *fn, Value value)
{
    if (type_of(fn, value) == TYPE_I1)
        return is_comparison(opcode_of(fn, value));
    if (opcode_of(fn, value) != OP_GEP || operand_count(fn, value) > 1)
        return false;
    for_each_use (use, fn, value)
        if (!type_accessed_through(fn, use))
            return false;
    return opcode_of(fn, operand(fn, value, 0)) != OP_SYMBOL;
}

/* How often a block runs, once its loop is entered. */
typedef enum Likelihood { RUNS_SELDOM, RUNS_OFTEN, RUNS_CERTAINLY } Likelihood;

/* Returns whether control surely passes through the block, once it has entered. */
static bool hoist_from_block(CodeMotion *motion, Block *block, Likelihood likelihood)
{
    Function *fn = motion->fn;
    vector_extend(scratch_of(fn), &motion->marks, fn->value_count);
    bool continues = true;
    for_each_instruction (value, fn, block) {
        bool is_certain = likelihood == RUNS_CERTAINLY && continues;
        bool is_movable = can_move(motion, value, is_certain);
        motion->marks.items[value] =
            (is_movable ? MARK_INVARIANT : 0) | (is_certain ? MARK_CERTAIN : 0);
        if (is_movable && likelihood != RUNS_SELDOM && !is_free_in_place(fn, value))
            hoist(motion, value);
        continues = continues && always_continues(&motion->aliases, value);
    }
    return continues;
}

static bool leaves_or_repeats(const Loops *loops, const Loop *loop, Block *const *blocks,
                              uint32_t count)
{
    for (uint32_t index = 0; index < count; index++)
        for_each (edge, &blocks[index]->successors)
            if (edge->block == loop->header || !loop_contains(loops, loop, edge->block))
                return true;
    return false;
}

static bool enters_loop(const Loops *loops, const Block *block)
{
    return block->successors.count == 1 && is_loop_header(loops, successor(block, 0)) &&
           loop_of(loops, successor(block, 0))->preheader == block;
}

/* The blocks come in reverse postorder, so one sweep sees operands before their users, and each
 * way out of the loop before the blocks that it bypasses. */
static void hoist_invariants(CodeMotion *motion)
{
    const Loops *loops = motion->loops;
    const Loop *loop = motion->loop;
    bool is_small =
        loop->blocks.count <= MAX_SMALL_LOOP && !motion->summaries[loop->index].may_stop;
    bool may_have_left = false;
    for_each_own_block (block, loops, loop) {
        const Loop *inner = loop_of(loops, *block);
        if (inner != loop) {
            const MemorySummary *summary = &motion->summaries[inner->index];
            may_have_left = may_have_left || summary->may_stop || summary->may_wait ||
                            leaves_or_repeats(loops, loop, block, inner->blocks.count);
            continue;
        }
        Likelihood likelihood = is_small || enters_loop(loops, *block) ? RUNS_OFTEN : RUNS_SELDOM;
        if (runs_every_iteration(loops, loop, *block))
            likelihood = may_have_left ? RUNS_OFTEN : RUNS_CERTAINLY;
        bool continues = hoist_from_block(motion, *block, likelihood);
        may_have_left = may_have_left || !continues || loop->is_irreducible ||
                        leaves_or_repeats(loops, loop, block, 1);
    }
}

static void clear_marks(CodeMotion *motion)
{
    for_each_own_block (block, motion->loops, motion->loop)
        for_each_instruction (value, motion->fn, *block)
            if (value < motion->marks.count)
                motion->marks.items[value] = 0;
}

static bool move_code(CodeMotion *motion, const Loop *loop)
{
    motion->loop = loop;
    motion->moved = 0;
    summarize_loop(motion);
    if (!loop->preheader)
        return false;
    hoist_invariants(motion);
    bool promoted = promote_memory(motion);
    clear_marks(motion);
    if (motion->moved)
        remark(motion->fn->module, PASS_LICM, loop_location(motion->fn, loop),
               "moved %u instruction%s out of the loop", motion->moved,
               motion->moved == 1 ? "" : "s");
    return promoted || motion->moved;
}

bool run_licm(Function *fn)
{
    Loops *loops = canonical_loops(fn);
    CodeMotion motion = {
        .fn = fn,
        .loops = loops,
        .aliases = begin_alias_analysis(fn),
        .summaries = arena_array(scratch_of(fn), MemorySummary, loops->all.count),
    };
    /* Inner loops first, so that a value can climb a whole nest. */
    bool changed = false;
    for_each_reversed (loop, &loops->all)
        changed |= move_code(&motion, *loop);
    return changed;
}

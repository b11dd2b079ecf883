/* Loop rotation: moves a loop's test from its top to its bottom.
 *
 *     while (test) body    =>    if (test) do body while (test)
 *
 * An iteration then takes one branch, and the body is sure to run once the loop is entered, which
 * is what lets loads leave it. The header is copied into the preheader and becomes the latch. */
#include "middle/ir/debug_values.h"
#include "middle/ir/ssa_repair.h"
#include "middle/loop/control/limits.h"
#include "middle/loop/form.h"
#include "middle/pass.h"

enum { MAX_HEADER_SIZE = 20, MAX_HEADER_SIZE_WHEN_SMALL = 4 };

/* Each of the header's values may need one in each of the loop's blocks. */
enum { MAX_REPAIRS = 1 << 17 };

typedef struct Rotation {
    Function *fn;
    Loops *loops;
    const Loop *loop;
    Block *body, *exit; /* the header's successors */
    LoopExitList exits;
    Cloner cloner;
} Rotation;

static bool is_tested_at_top(const Function *fn, const Loops *loops, const Loop *loop)
{
    return loop->preheader && opcode_of(fn, loop->header->last) == OP_BRANCH &&
           is_exiting(loops, loop, loop->header) &&
           !(loop->latch && is_exiting(loops, loop, loop->latch));
}

static bool is_cheap_to_copy(const Function *fn, const Loop *loop)
{
    unsigned size = 0, repairs = 0;
    for_each_instruction (value, fn, loop->header) {
        repairs += loop->blocks.count;
        if (!can_duplicate(fn, value) || repairs > MAX_REPAIRS)
            return false;
        size += instruction_size(fn, value);
    }
    return size <=
           (fn->module->options->optimize_size ? MAX_HEADER_SIZE_WHEN_SMALL : MAX_HEADER_SIZE);
}

static void copy_header_into_preheader(Rotation *rotation)
{
    Function *fn = rotation->fn;
    Block *header = rotation->loop->header, *preheader = rotation->loop->preheader;
    for_each_phi (phi, fn, header)
        map_value(&rotation->cloner, phi, phi_operand_from(fn, phi, preheader));
    remove_terminator(fn, preheader);
    Builder builder = builder_at_end(fn, preheader, (Origin){0});
    for_each_instruction (value, fn, header)
        if (opcode_of(fn, value) != OP_PHI)
            clone_instruction(&rotation->cloner, &builder, value);
    for (uint32_t index = 0; index < header->successors.count; index++) {
        Block *target = successor(header, index);
        add_edge(fn, preheader, target);
        set_entry_operands(fn, target, target, header, &rotation->cloner);
    }
}

/* The phi that merges `value` with its copy in one of the header's successors. */
static Value merge_in(Rotation *rotation, Block *block, Value value, Value *phi)
{
    Function *fn = rotation->fn;
    if (!*phi) {
        *phi = create_phi(fn, block, type_of(fn, value));
        set_operand(fn, *phi, 0, value);
        set_operand(fn, *phi, 1, mapped_value(&rotation->cloner, value));
    }
    return *phi;
}

static void merge_with_copy(Rotation *rotation, Value value)
{
    Function *fn = rotation->fn;
    const Loop *loop = rotation->loop;
    Value in_body = NO_VALUE, at_exit = NO_VALUE;
    bool needs_search = false;
    for_each_use (use, fn, value) {
        const Block *block = block_of_use(fn, use);
        if (block == loop->header)
            continue;
        if (loop_contains(rotation->loops, loop, block))
            set_use(fn, use, merge_in(rotation, rotation->body, value, &in_body));
        else if (rotation->exits.count == 1 || block == rotation->exit)
            set_use(fn, use, merge_in(rotation, rotation->exit, value, &at_exit));
        else
            needs_search = true;
    }
    if (in_body)
        for_each (block, &loop->blocks)
            if (*block != loop->header)
                note_repair_in_block(fn, value, *block, in_body);
    if (at_exit)
        note_repair_in_block(fn, value, rotation->exit, at_exit);
    if (!needs_search)
        return;
    SsaRepair repair = begin_ssa_repair(fn, type_of(fn, value));
    define_at_end(&repair, loop->header, value);
    define_at_end(&repair, rotation->exit, merge_in(rotation, rotation->exit, value, &at_exit));
    for_each (exit, &rotation->exits)
        if (exit->from != loop->header)
            define_at_end(&repair, exit->from, merge_in(rotation, rotation->body, value, &in_body));
    repair_uses(&repair, value);
}

static bool rotate_loop(Function *fn, Loops *loops, const Loop *loop)
{
    if (!is_tested_at_top(fn, loops, loop))
        return false;
    Block *header = loop->header;
    uint32_t exit_index = loop_contains(loops, loop, successor(header, 0));
    Block *body = successor(header, !exit_index), *exit = successor(header, exit_index);
    if (body->predecessors.count > 1 || !is_cheap_to_copy(fn, loop)) {
        remark_missed(fn->module, PASS_ROTATE, loop_location(fn, loop),
                      "loop not rotated: its test is too large to copy");
        return false;
    }
    remark(fn->module, PASS_ROTATE, loop_location(fn, loop), "moved the loop's test to its end");
    if (exit->predecessors.count > 1) {
        Loop *around = loop_of(loops, exit);
        exit = split_edge(fn, header, exit_index);
        adopt_block(fn, loops, around, exit);
    }
    Rotation rotation = {
        fn, loops, loop, body, exit, loop_exits(fn, loops, loop), .cloner = {.from = fn, .to = fn}};
    copy_header_into_preheader(&rotation);
    for_each_instruction (value, fn, header)
        merge_with_copy(&rotation, value);
    body->loop_hints = header->loop_hints;
    header->loop_hints = 0;
    return true;
}

bool run_rotate(Function *fn)
{
    /* Outer loops first: rotating one leaves the blocks of those inside it as they are. */
    Loops *loops = canonical_loops(fn);
    bool changed = false;
    for_each (loop, &loops->all)
        changed |= merge_limits(fn, loops, *loop);
    for_each (loop, &loops->all)
        changed |= rotate_loop(fn, loops, *loop);
    return changed;
}

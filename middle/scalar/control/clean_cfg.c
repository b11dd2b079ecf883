/* CFG clean-up: drop branches that decide nothing, join straight lines, and bypass empty blocks.
 *
 * Loops keep their shape: a header is never bypassed, nor is a block that gathers edges for one. */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

/* A branch that is dropped can empty the blocks before it, which the sweep has passed. */
enum { MAX_SWEEPS = 4 };

typedef struct Cleaner {
    Function *fn;
    bool *is_header; /* by block index */
    bool changed, dropped_branch;
} Cleaner;

static bool is_never_entered(const Function *fn, const Block *block)
{
    return opcode_of(fn, block->first) == OP_UNREACHABLE;
}

/* Makes a jump of a terminator whose edges, but for those that are never taken, are all alike. */
static bool drop_needless_choice(Function *fn, Block *block)
{
    if (!is_branch_or_switch(opcode_of(fn, block->last)))
        return false;
    const Edge *edges = block->successors.items, *kept = NULL;
    for_each (edge, &block->successors) {
        if (is_never_entered(fn, edge->block))
            continue;
        if (!kept)
            kept = edge;
        if (edge->block != kept->block ||
            !carry_same_values(fn, edge->block, edge->index, kept->index))
            return false;
    }
    Value condition = operand(fn, block->last, 0);
    keep_only_successor(fn, block, kept ? kept - edges : 0);
    delete_if_dead(fn, condition);
    return true;
}

static bool turn_switch_into_branch(Function *fn, Block *block)
{
    Instruction *terminator = instruction_of(fn, block->last);
    if (terminator->opcode != OP_SWITCH || block->successors.count != 2 ||
        terminator->payload.cases->low != terminator->payload.cases->high)
        return false;
    Builder builder = builder_before(fn, block->last);
    Value input = operand(fn, block->last, 0);
    set_operand(fn, block->last, 0,
                fold_with_constant(&builder, OP_NE, input, terminator->payload.cases->low));
    terminator->opcode = OP_BRANCH;
    terminator->payload = (Payload){0};
    return true;
}

static bool can_merge_with_successor(const Function *fn, const Block *block)
{
    if (opcode_of(fn, block->last) != OP_JUMP)
        return false;
    const Block *next = successor(block, 0);
    return next->predecessors.count == 1 && next != block && !next->label;
}

/* Whether the block only jumps, and its phis only feed those of its successor. */
static bool is_empty(const Function *fn, const Block *block)
{
    Opcode before = opcode_of(fn, instruction_of(fn, block->last)->previous);
    if (opcode_of(fn, block->last) != OP_JUMP || (before != OP_DELETED && before != OP_PHI))
        return false;
    for_each_phi (phi, fn, block)
        for_each_use (use, fn, phi)
            if (opcode_of(fn, user_of(fn, use)) != OP_PHI || block_of_use(fn, use) != block)
                return false;
    return true;
}

/* What `phi`, in the successor of `block`, gets by way of predecessor `index` of `block`. */
static Value value_through(const Function *fn, Value phi, const Block *block, uint32_t index)
{
    Value input = operand(fn, phi, block->successors.items[0].index);
    return block_of(fn, input) == block ? operand(fn, input, index) : input;
}

/* Two edges between the same blocks must carry the same values. */
static bool can_bypass_from(const Function *fn, const Block *block, uint32_t index)
{
    Edge entry = block->predecessors.items[index];
    const Block *target = successor(block, 0);
    if (opcode_of(fn, target->first) != OP_PHI || entry.block->successors.count == 1)
        return true;
    if (entry.block->successors.count > 2)
        return false;
    Edge other = entry.block->successors.items[!entry.index];
    if (other.block == target)
        for_each_phi (phi, fn, target)
            if (operand(fn, phi, other.index) != value_through(fn, phi, block, index))
                return false;
    return true;
}

static void bypass_from(Function *fn, Block *block, uint32_t index, ValueList *inputs)
{
    Block *target = successor(block, 0);
    inputs->count = 0;
    for_each_phi (phi, fn, target)
        vector_push(scratch_of(fn), inputs, value_through(fn, phi, block, index));
    Edge entry = block->predecessors.items[index];
    redirect_edge_with(fn, entry.block, entry.index, target, inputs->items);
}

static bool bypass_if_empty(Cleaner *cleaner, Block *block)
{
    Function *fn = cleaner->fn;
    if (block->label || cleaner->is_header[block->index] || !is_empty(fn, block))
        return false;
    Block *target = successor(block, 0);
    if (target == block || target->label ||
        (cleaner->is_header[target->index] && block->predecessors.count > 1))
        return false;
    ValueList inputs = {0};
    bool changed = false;
    for (uint32_t index = block->predecessors.count; index-- > 0;) {
        if (!can_bypass_from(fn, block, index))
            continue;
        Block *from = predecessor(block, index);
        bypass_from(fn, block, index, &inputs);
        cleaner->dropped_branch |=
            from->successors.count == 2 && successor(from, 0) == successor(from, 1);
        changed = true;
    }
    if (changed && !block->predecessors.count)
        delete_block(fn, block);
    return changed;
}

static void clean_block(Cleaner *cleaner, Block *block)
{
    Function *fn = cleaner->fn;
    if (!block->predecessors.count && block != entry_block(fn)) {
        delete_block(fn, block);
        return;
    }
    if (!cleaner->is_header[block->index])
        block->loop_hints = 0;
    for (;;) {
        cleaner->changed |= turn_switch_into_branch(fn, block);
        if (fold_terminator(fn, block) || drop_needless_choice(fn, block))
            cleaner->changed = cleaner->dropped_branch = true;
        if (!can_merge_with_successor(fn, block))
            break;
        merge_with_successor(fn, block);
        cleaner->changed = true;
    }
    cleaner->changed |= bypass_if_empty(cleaner, block);
}

bool run_clean_cfg(Function *fn)
{
    Cleaner cleaner = {.fn = fn, .dropped_branch = true};
    for (int sweep = 0; sweep < MAX_SWEEPS && cleaner.dropped_branch; sweep++) {
        delete_unreachable_blocks(fn);
        const BlockList *order = reverse_postorder(fn);
        cleaner.is_header = find_headers(fn);
        cleaner.dropped_branch = false;
        for_each (block, order)
            if (!(*block)->is_deleted)
                clean_block(&cleaner, *block);
    }
    return cleaner.changed;
}

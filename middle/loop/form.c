/* Preheaders, exit blocks, exit phis and copies of loops. */
#include "middle/loop/form.h"

#include "middle/ir/ssa_repair.h"

enum { CALL_SIZE = 6, DIVISION_SIZE = 3 };

/* The one value besides itself that `phi` can have, in which case the phi is replaced by that; or
 * the phi. */
static Value simplify_phi(Function *fn, Value phi)
{
    Value only = NO_VALUE;
    for_each_operand (input, fn, phi) {
        if (only && input != only && input != phi)
            return phi;
        only = input == phi ? only : input;
    }
    replace_instruction(fn, phi, only);
    return only;
}

/* Leads all the edges that enter the loop through one new block, and returns that. */
static Block *create_preheader(Function *fn, const Loops *loops, const Loop *loop)
{
    Block *block = loop->header;
    Block *gate = create_block(fn);
    Builder builder = builder_at_end(fn, gate, instruction_of(fn, block->last)->origin);
    ValueList merged = {0};
    for_each_phi (phi, fn, block) {
        Value merge = create_instruction(fn, OP_PHI, type_of(fn, phi), 0, NULL);
        for (uint32_t index = block->predecessors.count; index--;)
            if (!loop_contains(loops, loop, predecessor(block, index)))
                append_operand(fn, merge, operand(fn, phi, index));
        vector_push(scratch_of(fn), &merged, merge);
    }
    for (uint32_t index = block->predecessors.count; index--;) {
        Edge edge = block->predecessors.items[index];
        if (!loop_contains(loops, loop, edge.block))
            redirect_edge(fn, edge.block, edge.index, gate);
    }
    for_each (merge, &merged)
        place_at_end(fn, *merge, gate);
    build_jump(&builder, block);

    const Value *merge = merged.items;
    for_each_phi (phi, fn, block)
        set_operand(fn, phi, block->predecessors.count - 1, simplify_phi(fn, *merge++));
    return gate;
}

static bool is_entered_from_one_loop(const Loops *loops, const Block *block)
{
    for_each (edge, &block->predecessors)
        if (loop_of(loops, edge->block) != loop_of(loops, predecessor(block, 0)))
            return false;
    return true;
}

static void separate_exits(Function *fn, Loops *loops, Block *block)
{
    if (block->label || is_entered_from_one_loop(loops, block))
        return;
    for (uint32_t index = block->predecessors.count; index--;) {
        Edge edge = block->predecessors.items[index];
        Loop *from = loop_of(loops, edge.block);
        if (from && !loop_contains(loops, from, block))
            adopt_block(fn, loops, loop_of(loops, block), split_edge(fn, edge.block, edge.index));
    }
}

Loops *canonical_loops(Function *fn)
{
    Loops *loops = loops_of(fn);
    if (!loops->all.count)
        return loops;
    for_each (item, &loops->all) {
        Loop *loop = *item;
        for_each_phi (phi, fn, loop->header)
            simplify_phi(fn, phi);
        if (!loop->preheader && !loop->header->label)
            adopt_block(fn, loops, loop->parent, create_preheader(fn, loops, loop));
    }
    for_each_block (block, fn)
        if (block->predecessors.count > 1)
            separate_exits(fn, loops, block);
    return loops_of(fn);
}

bool has_canonical_form(const Function *fn, const Loop *loop)
{
    if (!loop->preheader || !loop->latch || loop->is_irreducible)
        return false;
    for_each (block, &loop->blocks)
        if (opcode_of(fn, (*block)->last) == OP_INDIRECT_JUMP)
            return false;
    return true;
}

bool is_sure_to_run(const Loops *loops, const Loop *loop, const Block *block)
{
    for (Block **earlier = loop->blocks.items; *earlier != block; earlier++)
        if (is_exiting(loops, loop, *earlier))
            return false;
    return runs_every_iteration(loops, loop, block);
}

bool transform_loops(Function *fn, bool (*transform)(const LoopVisit *visit))
{
    Loops *loops = canonical_loops(fn);
    Aliases aliases = begin_alias_analysis(fn);
    bool changed = false;
    for (uint32_t index = 0; index < loops->all.count;) {
        const Loop *loop = loops->all.items[index++];
        uint32_t first_new_block = fn->blocks.count;
        if (is_shallow_nest(loop) && has_canonical_form(fn, loop) &&
            transform(&(LoopVisit){fn, loops, &aliases, loop})) {
            adopt_new_blocks(fn, loops, loop, first_new_block);
            index = loop->end;
            changed = true;
        }
    }
    return changed;
}

Type type_accessed_through(const Function *fn, Use use)
{
    Value user = user_of(fn, use);
    if (operand_index(fn, use) != 0)
        return TYPE_VOID;
    switch (opcode_of(fn, user)) {
    case OP_LOAD:
    case OP_MASKED_LOAD: return type_of(fn, user);
    case OP_STORE:
    case OP_MASKED_STORE: return type_of(fn, operand(fn, user, 1));
    default: return TYPE_VOID;
    }
}

bool has_use_outside(const Function *fn, const Loops *loops, const Loop *loop, Value value)
{
    for_each_use (use, fn, value)
        if (is_used_outside(fn, loops, loop, use))
            return true;
    return false;
}

/* Whether `value` reaches an exit block along each of its edges. */
static bool reaches_exit(const Function *fn, const Loops *loops, Value value, const Block *exit)
{
    for_each (edge, &exit->predecessors)
        if (!dominates(loops->dominators, block_of(fn, value), edge->block))
            return false;
    return true;
}

static void close_value(Function *fn, const Loops *loops, const Loop *loop,
                        const LoopExitList *exits, Value value)
{
    Vector(Use) uses = {0};
    for_each_use (use, fn, value)
        if (!loop_contains(loops, loop, block_of_use(fn, use)))
            vector_push(scratch_of(fn), &uses, use);
    if (!uses.count)
        return;

    SsaRepair repair = begin_ssa_repair(fn, type_of(fn, value));
    ValueList phis = {0};
    for_each (exit, exits) {
        Block *target = exit_target(*exit);
        if (!is_first_into_target(*exit) || !reaches_exit(fn, loops, value, target))
            continue;
        Value phi = create_phi(fn, target, repair.type);
        for (uint32_t index = 0; index < target->predecessors.count; index++)
            set_operand(fn, phi, index, value);
        define_at_end(&repair, target, phi);
        vector_push(scratch_of(fn), &phis, phi);
    }
    /* The phis come first in their blocks, so each block's last definition is its only one. */
    for_each (use, &uses)
        set_use(fn, *use,
                phis.count == 1 ? phis.items[0] : value_at_end(&repair, block_of_use(fn, *use)));
    for_each (phi, &phis)
        if (!is_used(fn, *phi))
            delete_instruction(fn, *phi);
}

void close_loop(Function *fn, const Loops *loops, const Loop *loop)
{
    LoopExitList exits = loop_exits(fn, loops, loop);
    for_each_in_loop (value, fn, loop)
        close_value(fn, loops, loop, &exits, value);
}

bool can_duplicate(const Function *fn, Value instruction)
{
    switch (opcode_of(fn, instruction)) {
    case OP_ASM:
    case OP_REGION_ENTER:
    case OP_REGION_EXIT:
    case OP_INDIRECT_JUMP: return false;
    case OP_CALL: return !fn->calls_returns_twice;
    default: return true;
    }
}

bool can_duplicate_loop(const Function *fn, const Loop *loop)
{
    for_each (block, &loop->blocks) {
        if ((*block)->label)
            return false;
        for_each_instruction (value, fn, *block)
            if (!can_duplicate(fn, value))
                return false;
    }
    return true;
}

unsigned instruction_size(const Function *fn, Value instruction)
{
    switch (opcode_of(fn, instruction)) {
    case OP_PHI:
    case OP_JUMP:
    case OP_TRUNC:
    case OP_GEP:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return 0;
    case OP_CALL:
    case OP_COPY:
    case OP_FILL: return CALL_SIZE;
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return DIVISION_SIZE;
    case OP_SWITCH: return CALL_SIZE + block_of(fn, instruction)->successors.count;
    default: return 1;
    }
}

unsigned loop_size(const Function *fn, const Loop *loop)
{
    unsigned size = 0;
    for_each_in_loop (value, fn, loop)
        size += instruction_size(fn, value);
    return size;
}

Cloner clone_loop(Function *fn, const Loop *loop)
{
    Cloner cloner = {.from = fn, .to = fn};
    clone_blocks(&cloner, loop->blocks.items, loop->blocks.count);
    return cloner;
}

void set_entry_operands(Function *fn, Block *header, const Block *model, const Block *from,
                        Cloner *cloner)
{
    Value original = model->first;
    for_each_phi (phi, fn, header) {
        Value input = phi_operand_from(fn, original, from);
        set_operand(fn, phi, header->predecessors.count - 1,
                    cloner ? mapped_value(cloner, input) : input);
        original = instruction_of(fn, original)->next;
    }
}

void branch_aside(Function *fn, Block *block, Value condition, Block *target)
{
    Builder builder = builder_before(fn, block->last);
    build_instruction(&builder, OP_BRANCH, TYPE_VOID, 1, &condition);
    delete_instruction(fn, builder.before);
    add_edge(fn, block, target);
    swap_successors(fn, block);
}

Cloner version_loop(Function *fn, const Loop *loop, Value condition)
{
    Cloner cloner = clone_loop(fn, loop);
    Block *copy = mapped_block(&cloner, loop->header);
    branch_aside(fn, loop->preheader, condition, copy);
    set_entry_operands(fn, copy, loop->header, loop->preheader, NULL);
    return cloner;
}

bool is_invariant_test(const Function *fn, const Loops *loops, const Loop *loop, Value test)
{
    if (!loop_defines(fn, loops, loop, test))
        return !is_floating(fn, test) || opcode_of(fn, test) == OP_PARAMETER;
    return is_comparison(opcode_of(fn, test)) &&
           !loop_defines(fn, loops, loop, operand(fn, test, 0)) &&
           !loop_defines(fn, loops, loop, operand(fn, test, 1));
}

void adopt_new_blocks(Function *fn, Loops *loops, const Loop *loop, uint32_t first)
{
    for (uint32_t index = first; index < fn->blocks.count; index++)
        adopt_block(fn, loops, loop->parent, fn->blocks.items[index]);
}

void bypass_loop(Function *fn, const Loop *loop, LoopExit exit)
{
    Block *target = exit_target(exit);
    for_each_phi (phi, fn, target)
        replace_instruction(fn, phi, operand(fn, phi, 0));
    redirect_edge(fn, loop->preheader, 0, target);
    remove_terminator(fn, exit.from);
    Builder builder = builder_at_end(fn, exit.from, (Origin){0});
    build_unreachable(&builder);
}

Value recount_loop(Function *fn, const Loop *loop, Value steps)
{
    Value branch = loop->latch->last, counter = create_phi(fn, loop->header, TYPE_I64);
    Builder builder = builder_before(fn, branch);
    Value next = with_flags(fn, build_with_constant(&builder, OP_ADD, counter, 1), FLAGS_NO_WRAP);
    set_recurrence(fn, loop, counter, integer_constant(fn, TYPE_I64, 0), next);
    Opcode test = successor(loop->latch, 0) == loop->header ? OP_NE : OP_EQ;
    set_operand(fn, branch, 0, build_binary(&builder, test, counter, steps));
    return counter;
}

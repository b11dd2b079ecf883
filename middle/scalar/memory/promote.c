/* Promotion: turn slots that hold one scalar into SSA values.
 *
 *     then: store x, 1;  else: store x, 2;  join: load x    =>    join: phi 1, 2
 *
 * Phis go on the iterated dominance frontiers of the stores, and one walk of the dominator tree
 * renames all variables (Cytron et al., "Efficiently Computing Static Single Assignment Form").
 * A variable that is first written in the block that dominates all its accesses needs no phi
 * outside that block's subtree; other needless phis are deleted at the end. Keeps the CFG. */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "middle/scalar/memory/slots.h"

typedef struct Variable {
    Value slot, current;
    Type type;
} Variable;

/* What a variable held before the block with that subtree wrote it. */
typedef struct Shadowed {
    uint32_t variable, subtree_end;
    Value value;
} Shadowed;

typedef struct Promoter {
    Function *fn;
    const Dominators *tree;
    BlockList *frontiers;          /* by block index */
    uint32_t *has_phi, *is_queued; /* by block index: the latest variable for which it is true */
    BlockList queue;
    Vector(Variable) variables;   /* from index 1 */
    Vector(uint32_t) variable_of; /* by slot or new phi */
    ValueList phis;
    Vector(Shadowed) shadowed;
} Promoter;

static Block *newest_in_frontier(const Promoter *promoter, const Block *block)
{
    const BlockList *frontier = &promoter->frontiers[block->index];
    return frontier->count ? vector_last(frontier) : NULL;
}

/* Adds `join` to the frontiers from `block` up to the join's dominator. Only iterated frontiers
 * matter, so it skips the blocks that lead there through an earlier join: else a ladder of labels
 * would take quadratic room. */
static void add_to_frontiers(Promoter *promoter, Block *block, Block *join)
{
    while (block != immediate_dominator(promoter->tree, join)) {
        Block *newest = newest_in_frontier(promoter, block);
        if (newest == join)
            return;
        if (newest && newest_in_frontier(promoter, newest) == join)
            block = newest;
        else
            vector_push(scratch_of(promoter->fn), &promoter->frontiers[block->index], join);
        block = immediate_dominator(promoter->tree, block);
    }
}

/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". The edge that falls into a
 * label is its last, and is taken first. */
static void find_frontiers(Promoter *promoter)
{
    Function *fn = promoter->fn;
    promoter->frontiers = arena_array(scratch_of(fn), BlockList, fn->blocks.count);
    promoter->has_phi = arena_array(scratch_of(fn), uint32_t, fn->blocks.count);
    promoter->is_queued = arena_array(scratch_of(fn), uint32_t, fn->blocks.count);
    for_each_block (join, fn)
        for_each_reversed (edge, &join->predecessors)
            add_to_frontiers(promoter, edge->block, join);
}

static void set_variable_of(Promoter *promoter, Value value, uint32_t variable)
{
    vector_extend(scratch_of(promoter->fn), &promoter->variable_of, value + 1);
    promoter->variable_of.items[value] = variable;
}

static uint32_t variable_of(const Promoter *promoter, Value value)
{
    return value < promoter->variable_of.count ? promoter->variable_of.items[value] : 0;
}

/* The block outside whose subtree the variable is dead. */
static const Block *scope_of(const Promoter *promoter, Value slot)
{
    const Function *fn = promoter->fn;
    Block *scope = NULL;
    Value first = NO_VALUE;
    for_each_use (use, fn, slot) {
        Value user = user_of(fn, use);
        Block *block = block_of(fn, user);
        if (!scope || !dominates(promoter->tree, scope, block)) {
            scope = scope ? common_dominator(promoter->tree, scope, block) : block;
            first = NO_VALUE;
        }
        if (block == scope && (!first || comes_before(fn, user, first)))
            first = user;
    }
    return first && opcode_of(fn, first) != OP_LOAD ? scope : entry_block(fn);
}

static void queue_definition(Promoter *promoter, Block *block, uint32_t variable)
{
    if (promoter->is_queued[block->index] != variable) {
        promoter->is_queued[block->index] = variable;
        vector_push(scratch_of(promoter->fn), &promoter->queue, block);
    }
}

static void place_phis(Promoter *promoter, uint32_t index)
{
    Function *fn = promoter->fn;
    Variable variable = promoter->variables.items[index];
    const Block *scope = scope_of(promoter, variable.slot);
    for_each_use (use, fn, variable.slot) {
        const Instruction *user = instruction_of(fn, user_of(fn, use));
        if (user->opcode == OP_STORE && user->block != scope)
            queue_definition(promoter, user->block, index);
    }
    while (promoter->queue.count) {
        const BlockList *frontier = &promoter->frontiers[vector_pop(&promoter->queue)->index];
        for_each (join, frontier) {
            if (promoter->has_phi[(*join)->index] == index || *join == scope ||
                !dominates(promoter->tree, scope, *join))
                continue;
            promoter->has_phi[(*join)->index] = index;
            Value phi = create_phi(fn, *join, variable.type);
            set_variable_of(promoter, phi, index);
            vector_push(scratch_of(fn), &promoter->phis, phi);
            queue_definition(promoter, *join, index);
        }
    }
}

static Value current_value(const Promoter *promoter, uint32_t index)
{
    const Variable *variable = &promoter->variables.items[index];
    return variable->current ? variable->current : undefined_value(promoter->fn, variable->type);
}

static void assign(Promoter *promoter, const Block *block, uint32_t index, Value value)
{
    Variable *variable = &promoter->variables.items[index];
    vector_push(scratch_of(promoter->fn), &promoter->shadowed,
                (Shadowed){index, dominator_node(promoter->tree, block)->exit, variable->current});
    variable->current = value;
}

static void rename_in_instruction(Promoter *promoter, const Block *block, Value value)
{
    Function *fn = promoter->fn;
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_PHI && variable_of(promoter, value))
        assign(promoter, block, variable_of(promoter, value), value);
    if (opcode != OP_LOAD && opcode != OP_STORE && opcode != OP_LIFETIME_START &&
        opcode != OP_LIFETIME_END)
        return;
    Value slot = operand(fn, value, 0);
    uint32_t index = opcode_of(fn, slot) == OP_SLOT ? variable_of(promoter, slot) : 0;
    if (!index)
        return;
    if (opcode == OP_LOAD)
        replace_uses(fn, value, current_value(promoter, index));
    else
        assign(promoter, block, index, opcode == OP_STORE ? operand(fn, value, 1) : NO_VALUE);
    delete_instruction(fn, value);
}

static void rename_variables(Promoter *promoter)
{
    Function *fn = promoter->fn;
    for (uint32_t position = 0; position < promoter->tree->preorder.count; position++) {
        while (promoter->shadowed.count &&
               vector_last(&promoter->shadowed).subtree_end <= position) {
            Shadowed old = vector_pop(&promoter->shadowed);
            promoter->variables.items[old.variable].current = old.value;
        }
        Block *block = promoter->tree->preorder.items[position];
        for_each_instruction (value, fn, block)
            rename_in_instruction(promoter, block, value);
        for_each (edge, &block->successors)
            for_each_phi (phi, fn, edge->block)
                if (variable_of(promoter, phi))
                    set_operand(fn, phi, edge->index,
                                current_value(promoter, variable_of(promoter, phi)));
    }
}

/* A phi is marked as needed by forgetting its variable. */
static void delete_unused_phis(Promoter *promoter)
{
    Function *fn = promoter->fn;
    ValueList needed = {0};
    for_each (phi, &promoter->phis) {
        for_each_use (use, fn, *phi) {
            if (!variable_of(promoter, user_of(fn, use))) {
                vector_push(scratch_of(fn), &needed, *phi);
                break;
            }
        }
    }
    while (needed.count) {
        Value phi = vector_pop(&needed);
        if (!variable_of(promoter, phi))
            continue;
        set_variable_of(promoter, phi, 0);
        for_each_operand (input, fn, phi)
            if (variable_of(promoter, input))
                vector_push(scratch_of(fn), &needed, input);
    }
    for_each (phi, &promoter->phis)
        if (variable_of(promoter, *phi))
            delete_instruction(fn, *phi);
}

static bool promote_variables(Function *fn)
{
    Promoter promoter = {.fn = fn};
    vector_push(scratch_of(fn), &promoter.variables, (Variable){0});
    for_each (slot, &fn->slots) {
        Type type = variable_type(fn, *slot);
        if (type) {
            set_variable_of(&promoter, *slot, promoter.variables.count);
            vector_push(scratch_of(fn), &promoter.variables, (Variable){*slot, NO_VALUE, type});
        }
    }
    if (promoter.variables.count == 1)
        return false;
    promoter.tree = dominators_of(fn);
    find_frontiers(&promoter);
    for (uint32_t index = 1; index < promoter.variables.count; index++)
        place_phis(&promoter, index);
    rename_variables(&promoter);
    delete_unused_phis(&promoter);
    return true;
}

/* Promoting a pointer to a slot may free that slot in turn. */
enum { MAX_PROMOTION_ROUNDS = 3 };

bool run_promote(Function *fn)
{
    bool changed = false;
    for (int round = 0; round < MAX_PROMOTION_ROUNDS; round++) {
        changed |= split_slots(fn);
        if (!promote_variables(fn))
            break;
        changed = true;
    }
    return changed;
}

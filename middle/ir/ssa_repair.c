/* The search keeps its own list of unfinished phis, so that its depth is not the C stack's. */
#include "middle/ir/ssa_repair.h"

#include "middle/ir/debug_values.h"
#include "middle/ir/edit.h"

void define_at_end(SsaRepair *repair, const Block *block, Value value)
{
    map_place(scratch_of(repair->fn), &repair->definitions, block->index)->number = value;
}

static Value current_name(const SsaRepair *repair, Value value)
{
    while (value && opcode_of(repair->fn, value) == OP_DELETED)
        value = map_get(&repair->replacements, value).number;
    return value;
}

static Value definition_in(const SsaRepair *repair, const Block *block)
{
    return map_get(&repair->definitions, block->index).number;
}

/* Climbs through single predecessors to a definition or a join. A join gets a phi, which is added
 * to `new_phis` without its operands. */
static Value search_upwards(SsaRepair *repair, Block *start, ValueList *new_phis)
{
    Function *fn = repair->fn;
    Block *top = start;
    Value value = NO_VALUE;
    for (uint32_t steps = 0; !value; steps++) {
        if ((value = current_name(repair, map_get(&repair->entry_values, top->index).number)))
            break;
        if (top->predecessors.count > 1) {
            value = create_phi(fn, top, repair->type);
            vector_push(scratch_of(fn), new_phis, value);
        } else if (!top->predecessors.count || steps > fn->blocks.count) {
            value = undefined_value(fn, repair->type); /* the entry, or an unreachable cycle */
        } else if (!(value = definition_in(repair, predecessor(top, 0)))) {
            top = predecessor(top, 0);
        }
    }
    for (Block *block = start;; block = predecessor(block, 0)) {
        map_place(scratch_of(fn), &repair->entry_values, block->index)->number = value;
        if (block == top)
            return value;
    }
}

/* The one value other than itself that `phi` merges, or NO_VALUE if there are several. */
static Value only_input(Function *fn, Value phi)
{
    Value only = NO_VALUE;
    for_each_operand (input, fn, phi) {
        if (input == phi || input == only)
            continue;
        if (only)
            return NO_VALUE;
        only = input;
    }
    return only ? only : undefined_value(fn, type_of(fn, phi));
}

/* Only new phis use new phis, so `pending` never gains another instruction. */
static void delete_needless_phis(SsaRepair *repair, ValueList *pending)
{
    Function *fn = repair->fn;
    while (pending->count) {
        Value phi = vector_pop(pending);
        Value input = opcode_of(fn, phi) == OP_PHI ? only_input(fn, phi) : NO_VALUE;
        if (!input)
            continue;
        for_each_use (use, fn, phi)
            vector_push(scratch_of(fn), pending, user_of(fn, use));
        replace_instruction(fn, phi, input);
        map_place(scratch_of(fn), &repair->replacements, phi)->number = input;
    }
}

Value value_at_start(SsaRepair *repair, Block *block)
{
    Function *fn = repair->fn;
    ValueList new_phis = {0};
    Value value = search_upwards(repair, block, &new_phis);
    for (uint32_t i = 0; i < new_phis.count; i++) {
        Value phi = new_phis.items[i];
        for (uint32_t k = 0; k < operand_count(fn, phi); k++) {
            Block *from = predecessor(block_of(fn, phi), k);
            Value input = definition_in(repair, from);
            set_operand(fn, phi, k, input ? input : search_upwards(repair, from, &new_phis));
        }
    }
    delete_needless_phis(repair, &new_phis);
    return current_name(repair, value);
}

Value value_at_end(SsaRepair *repair, Block *block)
{
    Value definition = definition_in(repair, block);
    return definition ? definition : value_at_start(repair, block);
}

void repair_uses(SsaRepair *repair, Value original)
{
    Function *fn = repair->fn;

    /* The new phis add uses that are right already, so list the old ones first. */
    Vector(Use) uses = {0};
    for_each_use (use, fn, original)
        if (block_of_use(fn, use) != block_of(fn, original) ||
            opcode_of(fn, user_of(fn, use)) == OP_PHI)
            vector_push(scratch_of(fn), &uses, use);

    for_each (use, &uses) {
        Block *block = block_of_use(fn, *use);
        bool at_end = opcode_of(fn, user_of(fn, *use)) == OP_PHI;
        set_use(fn, *use, at_end ? value_at_end(repair, block) : value_at_start(repair, block));
        note_repair(fn, original, user_of(fn, *use), used_value(fn, *use));
    }
    note_loss(fn, original);
}

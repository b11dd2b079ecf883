#include "middle/ir/clone.h"

#include "middle/ir/debug_values.h"
#include "middle/ir/ssa_repair.h"
#include "middle/ir/storage.h"

void map_value(Cloner *cloner, Value original, Value copy)
{
    if (cloner->from == cloner->to)
        note_loss(cloner->to, original);
    map_place(scratch_of(cloner->to), &cloner->values, original)->number = copy;
}

Value mapped_value(Cloner *cloner, Value original)
{
    Value copy = map_get(&cloner->values, original).number;
    if (copy)
        return copy;
    if (cloner->from == cloner->to)
        return original;
    copy = import_floating_value(cloner->to, instruction_of(cloner->from, original));
    map_value(cloner, original, copy);
    return copy;
}

Value import_floating_value(Function *fn, const Instruction *original)
{
    Payload payload = original->payload;
    switch (original->opcode) {
    case OP_CONSTANT:
        return constant_from_bits(fn, original->type,
                                  (Uint128)payload.bits.high << 64 | payload.bits.low);
    case OP_UNDEFINED: return undefined_value(fn, original->type);
    case OP_SYMBOL: return symbol_address(fn, payload.symbol);
    case OP_SLOT:
        return with_flags(fn, create_slot(fn, payload.slot.size, payload.slot.alignment),
                          original->flags);
    default: return NO_VALUE;
    }
}

Value copy_without_operands(Function *fn, const Instruction *original, uint32_t count)
{
    Value value = create_instruction(fn, original->opcode, original->type, count, NULL);
    Instruction *copy = instruction_of(fn, value);
    copy->flags = original->flags;
    copy->origin = original->origin;
    copy->payload = original->payload;
    return value;
}

void map_block(Cloner *cloner, const Block *original, Block *copy)
{
    map_place(scratch_of(cloner->to), &cloner->blocks, original->index)->pointer = copy;
}

Block *mapped_block(const Cloner *cloner, const Block *original)
{
    return map_get(&cloner->blocks, original->index).pointer;
}

static void copy_operands(Cloner *cloner, Value original, Value copy)
{
    for (uint32_t i = 0; i < operand_count(cloner->to, copy); i++)
        set_operand(cloner->to, copy, i, mapped_value(cloner, operand(cloner->from, original, i)));
}

Value clone_instruction(Cloner *cloner, Builder *builder, Value original)
{
    const Instruction *instruction = instruction_of(cloner->from, original);
    Value copy = copy_without_operands(cloner->to, instruction, instruction->operand_count);
    copy_operands(cloner, original, copy);
    map_value(cloner, original, copy);
    place_with(builder, copy);
    return copy;
}

/* Operands come later, when every value has its copy. A phi gains them with its edges. */
static void clone_block_outline(Cloner *cloner, const Block *block)
{
    Block *copy = create_block(cloner->to);
    copy->loop_hints = block->loop_hints;
    map_block(cloner, block, copy);
    for_each_instruction (value, cloner->from, block) {
        const Instruction *original = instruction_of(cloner->from, value);
        uint32_t count = original->opcode == OP_PHI ? 0 : original->operand_count;
        Value twin = copy_without_operands(cloner->to, original, count);
        place_at_end(cloner->to, twin, copy);
        map_value(cloner, value, twin);
    }
}

static void clone_edge(Cloner *cloner, Block *source, Edge edge)
{
    Block *target = mapped_block(cloner, edge.block);
    require(target || cloner->from == cloner->to);
    if (!target)
        target = edge.block;
    add_edge(cloner->to, source, target);

    Value original = edge.block->first;
    for_each_phi (phi, cloner->to, target) {
        if (opcode_of(cloner->from, original) != OP_PHI)
            break;
        Value input = mapped_value(cloner, operand(cloner->from, original, edge.index));
        set_operand(cloner->to, phi, target->predecessors.count - 1, input);
        original = instruction_of(cloner->from, original)->next;
    }
}

void clone_blocks(Cloner *cloner, Block *const *blocks, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        clone_block_outline(cloner, blocks[i]);

    for (uint32_t i = 0; i < count; i++) {
        Block *copy = mapped_block(cloner, blocks[i]);
        for_each_instruction (value, cloner->from, blocks[i])
            if (opcode_of(cloner->from, value) != OP_PHI)
                copy_operands(cloner, value, mapped_value(cloner, value));
        for_each (edge, &blocks[i]->successors)
            clone_edge(cloner, copy, *edge);
    }
}

static bool is_used_elsewhere(const Function *fn, Value value)
{
    for_each_use (use, fn, value)
        if (block_of_use(fn, use) != block_of(fn, value))
            return true;
    return false;
}

void repair_copied_values(Cloner *cloner, const Block *block, const Block *copy)
{
    Function *fn = cloner->to;
    for_each_instruction (value, fn, block) {
        if (!is_used_elsewhere(fn, value))
            continue;
        SsaRepair repair = begin_ssa_repair(fn, type_of(fn, value));
        define_at_end(&repair, block, value);
        define_at_end(&repair, copy, mapped_value(cloner, value));
        repair_uses(&repair, value);
    }
}

static uint32_t existing_copy(void *cloner, Value original)
{
    return map_get(&((Cloner *)cloner)->values, original).number;
}

void clone_debug_values(Cloner *cloner)
{
    copy_debug_values(cloner->to, cloner->from, existing_copy, NULL, cloner);
}

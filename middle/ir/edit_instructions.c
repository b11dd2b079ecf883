/* Creating, placing and deleting instructions, and keeping the use lists. */
#include "middle/ir/debug_values.h"
#include "middle/ir/edit.h"
#include "middle/ir/storage.h"

enum { FIRST_USE_CAPACITY = 64 };

static Value allocate_instruction(Function *fn, Opcode opcode, Type type)
{
    if (fn->value_count % INSTRUCTIONS_PER_PAGE == 0)
        vector_push(&fn->arena, &fn->pages,
                    arena_array(&fn->arena, Instruction, INSTRUCTIONS_PER_PAGE));
    Value value = fn->value_count++;
    instruction_of(fn, value)->opcode = opcode;
    instruction_of(fn, value)->type = type;
    return value;
}

/* The uses are on the heap, where growing leaves no old copy behind. */
static Use allocate_uses(Function *fn, Value user, uint32_t count)
{
    Use first = fn->uses.count;
    fn->uses.count += count;
    if (fn->uses.count > fn->uses.capacity) {
        fn->uses.capacity = fn->uses.count + fn->uses.count / 2 + FIRST_USE_CAPACITY;
        fn->uses.items = reallocate(fn->uses.items, fn->uses.capacity * sizeof(UseRecord));
    }
    for (uint32_t i = 0; i < count; i++)
        fn->uses.items[first + i] = (UseRecord){.user = user};
    return first;
}

void reserve_no_value(Function *fn)
{
    allocate_instruction(fn, OP_DELETED, TYPE_VOID);
    allocate_uses(fn, NO_VALUE, 1);
}

static Value floating_value(Function *fn, Opcode opcode, Type type, Payload payload)
{
    uint64_t key =
        hash_combine(hash_combine(opcode << 8 | type, payload.bits.high), payload.bits.low);
    for (;; key++) {
        MapValue *place = map_place(&fn->arena, &fn->floating_values, key);
        if (!place->number) {
            place->number = allocate_instruction(fn, opcode, type);
            *payload_of(fn, place->number) = payload;
        }
        const Instruction *found = instruction_of(fn, place->number);
        if (found->opcode == opcode && found->type == type &&
            payloads_equal(&found->payload, &payload))
            return place->number;
    }
}

Value constant_from_bits(Function *fn, Type type, Uint128 bits)
{
    require(!is_vector(type));
    unsigned width = lane_bits(type);
    uint64_t low = (uint64_t)bits & low_bits_mask(width);
    uint64_t high = width > 64 ? (uint64_t)(bits >> 64) & low_bits_mask(width - 64) : 0;
    return floating_value(fn, OP_CONSTANT, type, (Payload){.bits = {low, high}});
}

Value undefined_value(Function *fn, Type type)
{
    return floating_value(fn, OP_UNDEFINED, type, (Payload){0});
}

Value symbol_address(Function *fn, Symbol *symbol)
{
    Payload payload = {0};
    payload.symbol = symbol;
    return floating_value(fn, OP_SYMBOL, TYPE_POINTER, payload);
}

Value create_slot(Function *fn, uint64_t size, uint64_t alignment)
{
    Value slot = allocate_instruction(fn, OP_SLOT, TYPE_POINTER);
    *payload_of(fn, slot) = (Payload){.slot = {size, alignment}};
    vector_push(&fn->arena, &fn->slots, slot);
    return slot;
}

Value create_parameter(Function *fn, Type type, uint32_t index)
{
    Value parameter = allocate_instruction(fn, OP_PARAMETER, type);
    payload_of(fn, parameter)->index = index;
    return parameter;
}

static inline void link_use(Function *fn, Use use, Value value)
{
    UseRecord *uses = fn->uses.items;
    uses[use].value = value;
    if (!value)
        return;
    Use *first = &instruction_of(fn, value)->first_use;
    uses[use].previous = NO_USE;
    uses[use].next = *first;
    uses[*first].previous = use; /* harmless on NO_USE */
    *first = use;
}

static inline void unlink_use(Function *fn, Use use)
{
    UseRecord *uses = fn->uses.items;
    UseRecord record = uses[use];
    if (!record.value)
        return;
    uses[record.next].previous = record.previous;
    if (record.previous)
        uses[record.previous].next = record.next;
    else
        instruction_of(fn, record.value)->first_use = record.next;
    uses[use].value = NO_VALUE;
}

void set_use(Function *fn, Use use, Value value)
{
    unlink_use(fn, use);
    link_use(fn, use, value);
}

Value create_instruction(Function *fn, Opcode opcode, Type type, uint32_t count,
                         const Value *operands)
{
    Value value = allocate_instruction(fn, opcode, type);
    Instruction *instruction = instruction_of(fn, value);
    instruction->operands = allocate_uses(fn, value, count);
    instruction->operand_count = instruction->operand_capacity = count;
    for (uint32_t i = 0; operands && i < count; i++)
        link_use(fn, instruction->operands + i, operands[i]);
    return value;
}

void append_operand(Function *fn, Value user, Value value)
{
    Instruction *instruction = instruction_of(fn, user);
    if (instruction->operand_count == instruction->operand_capacity) {
        instruction->operand_capacity = MAX(2u, 2 * instruction->operand_count);
        Use moved = allocate_uses(fn, user, instruction->operand_capacity);
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            link_use(fn, moved + i, operand(fn, user, i));
            unlink_use(fn, instruction->operands + i);
        }
        instruction->operands = moved;
    }
    link_use(fn, instruction->operands + instruction->operand_count++, value);
}

void truncate_operands(Function *fn, Value user, uint32_t count)
{
    Instruction *instruction = instruction_of(fn, user);
    while (instruction->operand_count > count)
        unlink_use(fn, instruction->operands + --instruction->operand_count);
}

void remove_operand(Function *fn, Value user, uint32_t index)
{
    uint32_t last = operand_count(fn, user) - 1;
    if (index != last)
        set_operand(fn, user, index, operand(fn, user, last));
    truncate_operands(fn, user, last);
}

static void take_out_of_block(Function *fn, Instruction *instruction)
{
    Block *block = instruction->block;
    if (!block)
        return;
    Value previous = instruction->previous, next = instruction->next;
    *(previous ? &instruction_of(fn, previous)->next : &block->first) = next;
    *(next ? &instruction_of(fn, next)->previous : &block->last) = previous;
    instruction->block = NULL;
}

/* Keeps the block numbered if there is a free number between the neighbours. */
static void number_new_instruction(Function *fn, Instruction *instruction)
{
    uint32_t low = instruction_of(fn, instruction->previous)->order;
    uint32_t high = instruction->next ? instruction_of(fn, instruction->next)->order : low + 2;
    instruction->order = low + (high - low) / 2;
    instruction->block->is_numbered = instruction->order != low;
}

static void place(Function *fn, Value value, Block *block, Value next)
{
    Instruction *instruction = instruction_of(fn, value);
    take_out_of_block(fn, instruction);
    Value *link_back = next ? &instruction_of(fn, next)->previous : &block->last;
    Value previous = *link_back;
    *link_back = value;
    *(previous ? &instruction_of(fn, previous)->next : &block->first) = value;
    instruction->previous = previous;
    instruction->next = next;
    instruction->block = block;
    if (block->is_numbered)
        number_new_instruction(fn, instruction);
}

void place_before(Function *fn, Value value, Value position)
{
    if (value != position)
        place(fn, value, block_of(fn, position), position);
}

void place_at_end(Function *fn, Value value, Block *block)
{
    place(fn, value, block, NO_VALUE);
}

void delete_instruction(Function *fn, Value value)
{
    Instruction *instruction = instruction_of(fn, value);
    take_out_of_block(fn, instruction);
    truncate_operands(fn, value, 0);
    instruction->opcode = OP_DELETED;
    fn->deleted_count++;
}

bool delete_if_dead(Function *fn, Value value)
{
    if (!is_dead(fn, value))
        return false;
    ValueList pending = {0};
    for (;;) {
        const Instruction *instruction = instruction_of(fn, value);
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            Value input = operand(fn, value, i);
            unlink_use(fn, instruction->operands + i);
            if (is_dead(fn, input))
                vector_push(scratch_of(fn), &pending, input);
        }
        delete_instruction(fn, value);
        if (!pending.count)
            return true;
        value = vector_pop(&pending);
    }
}

void replace_uses(Function *fn, Value old, Value replacement)
{
    if (old == replacement)
        return;
    note_replacement(fn, old, replacement);
    for_each_use (use, fn, old)
        link_use(fn, use, replacement);
    instruction_of(fn, old)->first_use = NO_USE;
}

void replace_instruction(Function *fn, Value old, Value replacement)
{
    replace_uses(fn, old, replacement);
    delete_instruction(fn, old);
}

Value create_phi(Function *fn, Block *block, Type type)
{
    Value phi = create_instruction(fn, OP_PHI, type, block->predecessors.count, NULL);
    instruction_of(fn, phi)->origin = instruction_of(fn, block->first)->origin;
    place(fn, phi, block, block->first);
    return phi;
}

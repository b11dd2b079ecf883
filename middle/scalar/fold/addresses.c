/* Folding geps, comparisons of addresses, and loads from read-only data. */
#include "middle/scalar/fold/evaluate.h"
#include "middle/scalar/fold/folder.h"

/* Scales up to this one are free in an address on every target. */
enum { LARGEST_CHEAP_SCALE = 8 };

/* base + index * scale + offset, in arithmetic that wraps. */
typedef struct Address {
    Value base, index;
    uint64_t scale, offset;
    unsigned flags;
} Address;

static Address address_of_gep(const Function *fn, Value gep)
{
    const Instruction *instruction = instruction_of(fn, gep);
    return (Address){
        operand(fn, gep, 0), instruction->operand_count > 1 ? operand(fn, gep, 1) : NO_VALUE,
        instruction->payload.gep.scale, instruction->payload.gep.offset, instruction->flags};
}

/* Takes a gep without an index apart, and leaves any other address whole. */
static Address constant_offset_of(const Function *fn, Value address)
{
    if (is_fixed_offset(fn, address))
        return address_of_gep(fn, address);
    return (Address){.base = address, .flags = FLAG_IN_BOUNDS};
}

/* Moves a constant index to the offset, or a shift of the index to the scale. */
static bool absorb_index(const Function *fn, Address *address)
{
    Value index = address->index;
    if (index && (is_constant(fn, index) || !address->scale)) {
        if (address->scale)
            address->offset += address->scale * unsigned_value(fn, index);
        address->index = NO_VALUE;
        return true;
    }
    if (!is_by_constant(fn, index, OP_SHL))
        return false;
    uint64_t count = unsigned_value(fn, operand(fn, index, 1));
    if (count > floor_log2(LARGEST_CHEAP_SCALE) ||
        address->scale > (uint64_t)LARGEST_CHEAP_SCALE >> count)
        return false;
    address->index = operand(fn, index, 0);
    address->scale <<= count;
    /* The index of a gep that stays in bounds is scaled without overflow. */
    if (!has_flag(fn, index, FLAG_NO_SIGNED_WRAP))
        address->flags &= ~FLAG_IN_BOUNDS;
    return true;
}

/* A base with an index of its own stays: the members of one element share it. */
Value fold_gep(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    Address address = address_of_gep(fn, root), inner = constant_offset_of(fn, address.base);
    bool changed = absorb_index(fn, &address) || inner.base != address.base;
    address.offset += inner.offset;
    if (!address.index && !address.offset)
        return inner.base;
    if (!address.index && is_constant(fn, inner.base))
        return integer_constant(fn, TYPE_POINTER, unsigned_value(fn, inner.base) + address.offset);
    if (!changed)
        return NO_VALUE;
    Value gep =
        build_gep(&folder->builder, inner.base, address.index, address.scale, address.offset);
    return with_flags(fn, gep, address.flags & inner.flags);
}

Value fold_load(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    Address address = constant_offset_of(fn, operand(fn, root, 0));
    if (opcode_of(fn, address.base) != OP_SYMBOL || has_flag(fn, root, FLAG_VOLATILE))
        return NO_VALUE;
    const Relocation *relocation = NULL;
    Value constant = read_constant_data(fn, payload_of(fn, address.base)->symbol, address.offset,
                                        type_of(fn, root), &relocation);
    if (!relocation || relocation->target->kind == SYMBOL_LABEL)
        return constant;
    return build_offset(&folder->builder, symbol_address(fn, relocation->target),
                        relocation->addend);
}

/* Whether the address lies strictly inside an object that shares its bytes with no other. */
static bool is_inside_unique_object(const Function *fn, Address address)
{
    const Payload *payload = payload_of(fn, address.base);
    if (opcode_of(fn, address.base) == OP_SLOT)
        return address.offset < payload->slot.size;
    if (opcode_of(fn, address.base) != OP_SYMBOL)
        return false;
    const Symbol *symbol = payload->symbol;
    if (symbol->alias_of || symbol->flags & SYMBOL_MERGEABLE ||
        !has_final_definition(fn->module, symbol))
        return false;
    return symbol->kind == SYMBOL_FUNCTION ? !address.offset : address.offset < symbol->size;
}

static bool is_never_null(const Function *fn, Address address)
{
    Opcode opcode = opcode_of(fn, address.base);
    if (opcode == OP_SYMBOL && is_undefined_weak(payload_of(fn, address.base)->symbol))
        return false;
    return (opcode == OP_SYMBOL || opcode == OP_SLOT || opcode == OP_ALLOCA) &&
           address.flags & FLAG_IN_BOUNDS;
}

Value fold_pointer_comparison(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    Opcode opcode = opcode_of(fn, root);
    Address left = constant_offset_of(fn, operand(fn, root, 0));
    Address right = constant_offset_of(fn, operand(fn, root, 1));
    bool is_equality = tests_equality(opcode);
    if (left.base == right.base && (is_equality || left.flags & right.flags & FLAG_IN_BOUNDS)) {
        /* Offsets in one object are ordered as signed numbers. */
        Opcode on_offsets = as_signed_comparison(opcode);
        return make(folder, on_offsets, TYPE_I1, 0, integer_constant(fn, TYPE_I64, left.offset),
                    integer_constant(fn, TYPE_I64, right.offset));
    }
    bool differ = is_zero(fn, operand(fn, root, 1))
                      ? is_never_null(fn, left)
                      : is_inside_unique_object(fn, left) && is_inside_unique_object(fn, right);
    return is_equality && differ ? integer_constant(fn, TYPE_I1, opcode == OP_NE) : NO_VALUE;
}

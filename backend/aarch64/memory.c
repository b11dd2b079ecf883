/* Selecting addresses, loads and stores. */
#include "backend/aarch64/select.h"

#include "middle/ir/edit.h"

/* A larger offset stays out of a symbol's relocations, which must reach their page. */
enum { SYMBOL_OFFSET_BITS = 21 };

/* The symbol that `value` is the address of, if adrp can reach that plus `offset`. */
static const Symbol *nearby_symbol(const Function *fn, Value value, int64_t offset)
{
    if (opcode_of(fn, value) != OP_SYMBOL || !fits_signed(offset, SYMBOL_OFFSET_BITS))
        return NULL;
    const Symbol *symbol = payload_of(fn, value)->symbol;
    return binds_locally(fn->module, symbol) ? symbol : NULL;
}

static Register add_offset(Selector *selector, Register base, int64_t offset)
{
    if (!offset)
        return base;
    return emit(selector, ADD, TYPE_POINTER, register_argument(base),
                value_argument(integer_constant(selector->fn, TYPE_I64, offset)));
}

static Register add_index(Selector *selector, Register base, Value index, int64_t scale)
{
    const Function *fn = selector->fn;
    if (is_absorbed(selector, index, OP_SUB) && is_zero(fn, operand(fn, index, 0)))
        return add_index(selector, base, operand(fn, index, 1), -(uint64_t)scale);
    ModifiedOperand word = fold_word_extension(selector, index);
    uint64_t magnitude = scale < 0 ? -(uint64_t)scale : (uint64_t)scale;
    unsigned opcode = scale < 0 ? SUB : ADD;
    if (magnitude == 1 && !word.modifier)
        return emit_folding(selector, opcode, TYPE_POINTER, register_argument(base),
                            value_argument(index));
    if (is_power_of_2(magnitude)) {
        if (!word.modifier || floor_log2(magnitude) > LARGEST_EXTENDED_SHIFT)
            word = (ModifiedOperand){.value = index, .modifier = SHIFT_LEFT};
        word.amount = floor_log2(magnitude);
        return emit_modified(selector, opcode, TYPE_POINTER, base, word);
    }
    Argument factor = value_argument(integer_constant(selector->fn, TYPE_I64, scale));
    if (word.modifier && scale > 0 && scale <= INT32_MAX)
        return emit(selector, word.modifier == EXTEND_SIGNED_WORD ? SMADDL : UMADDL, TYPE_POINTER,
                    value_argument(word.value), factor, register_argument(base));
    return emit(selector, MADD, TYPE_POINTER, value_argument(index), factor,
                register_argument(base));
}

/* The gep without its offset. */
static Register indexed_base(Selector *selector, Value gep)
{
    const Function *fn = selector->fn;
    Register base = register_of(selector, operand(fn, gep, 0));
    int64_t scale = payload_of(fn, gep)->gep.scale;
    return operand_count(fn, gep) == 2 && scale
               ? add_index(selector, base, operand(fn, gep, 1), scale)
               : base;
}

Register aarch64_load_address(Selector *selector, Address address)
{
    if (address.parts.anchor == ANCHOR_REGISTER)
        return add_offset(selector, address.base, address.parts.offset);
    return emit(selector, is_in_frame(&address.parts) ? OBJECT_ADDRESS : SYMBOL_ADDRESS,
                TYPE_POINTER, address_argument(address));
}

Register select_pointer_arithmetic(Selector *selector, Value gep)
{
    const Function *fn = selector->fn;
    Value base = operand(fn, gep, 0);
    int64_t offset = payload_of(fn, gep)->gep.offset;
    if (operand_count(fn, gep) == 2 || !fits_signed(offset, SYMBOL_OFFSET_BITS))
        return add_offset(selector, indexed_base(selector, gep), offset);
    const Symbol *symbol = nearby_symbol(fn, base, offset);
    return aarch64_load_address(selector, symbol ? symbol_plus_offset(symbol, offset)
                                                 : address_from(selector, base, offset));
}

static Address indexed_address(Selector *selector, AddressTerms terms)
{
    ModifiedOperand index = fold_word_extension(selector, terms.index);
    Address address = register_address(register_of(selector, terms.base), 0);
    address.index = register_of(selector, index.value);
    address.parts.scale = terms.scale;
    if (index.modifier)
        address.parts.mode =
            index.modifier == EXTEND_SIGNED_WORD ? MODE_SIGNED_INDEX : MODE_UNSIGNED_INDEX;
    return address;
}

static Address address_in_page(Selector *selector, const Symbol *symbol, int32_t offset)
{
    Register page =
        emit(selector, PAGE, TYPE_POINTER, address_argument(symbol_plus_offset(symbol, offset)));
    Address address = register_address(page, offset);
    address.parts.mode = MODE_LOW_BITS;
    address.parts.symbol = symbol;
    return address;
}

/* The part of a far offset that an addition takes, if the access can then take the rest. Else 0. */
static int64_t whole_pages(int64_t offset, Type type)
{
    int64_t pages = offset & -(int64_t)ONE_IMMEDIATE;
    bool fits = is_arithmetic_immediate(pages) && is_access_offset(offset - pages, type_size(type));
    return fits ? pages : 0;
}

/* Whether `value` is a gep that is best computed but for its offset, which the access adds. */
static bool leaves_offset_to_access(const Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    if (opcode_of(fn, value) != OP_GEP)
        return false;
    if (!is_fixed_offset(fn, value))
        return can_absorb(selector, value);
    return !is_same_everywhere(fn, value) && can_repeat(selector, value) &&
           !is_requested(selector, value);
}

static Address rebased_address(Selector *selector, Register base, int64_t pages, int64_t offset)
{
    Register nearer = add_offset(selector, base, pages);
    last_emitted(selector)->flags |= MACHINE_REBASES;
    return register_address(nearer, offset - pages);
}

Address aarch64_select_address(Selector *selector, Value pointer, Type type)
{
    const Function *fn = selector->fn;
    AddressTerms terms = decompose_address(selector, pointer, type);
    if (terms.index)
        return indexed_address(selector, terms);

    /* No mode has a far offset, or both an index and an offset, but a part can still be folded. */
    if (leaves_offset_to_access(selector, terms.base)) {
        int64_t offset = (uint64_t)terms.offset + payload_of(fn, terms.base)->gep.offset;
        if (is_access_offset(offset, type_size(type)))
            return register_address(indexed_base(selector, terms.base), offset);
        int64_t pages = whole_pages(offset, type);
        if (pages)
            return rebased_address(selector, indexed_base(selector, terms.base), pages, offset);
    }
    const Symbol *symbol = nearby_symbol(fn, terms.base, terms.offset);
    if (symbol && !is_hoisted_here(selector) &&
        alignment_at_offset(MAX(symbol->alignment, 1), terms.offset) >= type_size(type))
        return address_in_page(selector, symbol, terms.offset);
    return address_from(selector, terms.base, terms.offset);
}

Register aarch64_load(Selector *selector, Type type, Address address)
{
    return emit(selector, LOAD, type, address_argument(address));
}

void aarch64_store(Selector *selector, Type type, Address address, Argument source)
{
    Function *fn = selector->fn;
    if (source.kind == IS_VALUE && is_constant(fn, source.value) &&
        (type == TYPE_F32 || type == TYPE_F64)) {
        type = integer_of_size(type_size(type));
        source.value = constant_from_bits(fn, type, constant_bits(fn, source.value));
    }
    emit(selector, STORE, type, source, address_argument(address));
}

Register select_plain_access(Selector *selector, Value access)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, access);
    bool is_store = opcode == OP_STORE || opcode == OP_ATOMIC_STORE;
    Value data = is_store ? operand(fn, access, 1) : access;
    Address address = aarch64_select_address(selector, operand(fn, access, 0), type_of(fn, data));
    Register result = NO_REGISTER;
    if (is_store)
        aarch64_store(selector, type_of(fn, data), address, value_argument(data));
    else
        result = aarch64_load(selector, type_of(fn, data), address);
    if (has_flag(fn, access, FLAG_VOLATILE) || opcode == OP_ATOMIC_LOAD ||
        opcode == OP_ATOMIC_STORE)
        last_emitted(selector)->condition = ACCESS_IS_VOLATILE;
    return result;
}

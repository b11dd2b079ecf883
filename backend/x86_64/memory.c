/* Selecting addresses, loads and stores. */
#include "backend/x86_64/select.h"

/* A symbol plus an offset below this many bits stays within reach of a 32-bit relocation. */
enum { SYMBOL_OFFSET_BITS = 25 };

enum { LARGEST_SCALE = 8 };

static bool is_in_executable(const Selector *selector, const Symbol *symbol)
{
    return code_model(selector) != CODE_PIC && binds_locally(selector->fn->module, symbol);
}

/* The base and the offset. `type` is that of the access, or void for the address itself. */
static Address anchor_terms(Selector *selector, AddressTerms terms, Type type)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, terms.base);
    const Symbol *symbol = payload_of(fn, terms.base)->symbol;
    bool is_near = fits_signed(terms.offset, SYMBOL_OFFSET_BITS);
    if (opcode == OP_SYMBOL && is_near && x86_is_direct(selector, symbol)) {
        if (!terms.index)
            return symbol_plus_offset(symbol, terms.offset);
        if (code_model(selector) == CODE_FIXED)
            return symbol_in_mode(symbol, terms.offset, MODE_ABSOLUTE);
    }
    if (opcode == OP_THREAD_ADDRESS && is_near && type != TYPE_VOID &&
        is_in_executable(selector, symbol))
        return symbol_in_mode(symbol, terms.offset, MODE_THREAD);
    if (is_zero(fn, terms.base))
        return indexed_address(NO_REGISTER, NO_REGISTER, 0, terms.offset);
    return address_from(selector, terms.base, terms.offset);
}

static Address address_of_terms(Selector *selector, AddressTerms terms, Type type)
{
    Address address = anchor_terms(selector, terms, type);
    if (terms.index) {
        address.index = register_of(selector, terms.index);
        address.parts.scale = terms.scale;
    }
    return address;
}

/* Whether `gep` scales its index by what one lea and an address mode achieve together. */
static bool is_scaled_twice(const Selector *selector, Value gep)
{
    const Function *fn = selector->fn;
    if (opcode_of(fn, gep) != OP_GEP || operand_count(fn, gep) != 2 || !can_absorb(selector, gep))
        return false;
    int64_t scale = payload_of(fn, gep)->gep.scale;
    return x86_is_lea_factor(scale / (int)alignment_at_offset(LARGEST_SCALE, scale)) &&
           fits_signed(payload_of(fn, gep)->gep.offset, NEAR_OFFSET_BITS);
}

/* The address of a gep with any scale, plus `offset` instead of its own. */
static Address widely_scaled(Selector *selector, Value gep, int32_t offset)
{
    const Function *fn = selector->fn;
    int64_t scale = payload_of(fn, gep)->gep.scale;
    Address address = address_from(selector, operand(fn, gep, 0), offset);
    if (operand_count(fn, gep) == 2 && scale) {
        unsigned low = alignment_at_offset(LARGEST_SCALE, scale);
        address.index = x86_multiply(selector, TYPE_I64, operand(fn, gep, 1), scale / (int)low);
        address.parts.scale = low;
    }
    return address;
}

/* Leaves the flags alone: this may run between a comparison and its user. */
Address x86_select_address(Selector *selector, Value pointer, Type type)
{
    AddressTerms terms = decompose_address(selector, pointer, type);
    if (!terms.index && is_scaled_twice(selector, terms.base))
        return widely_scaled(selector, terms.base,
                             terms.offset + payload_of(selector->fn, terms.base)->gep.offset);
    return address_of_terms(selector, terms, type);
}

Register x86_load_address(Selector *selector, Address address)
{
    if (address.parts.anchor == ANCHOR_REGISTER && !address.parts.scale && !address.parts.offset)
        return address.base;
    return emit(selector, LEA, TYPE_POINTER, address_argument(address));
}

/* A gep whose scale or offset no address mode has. */
static Register select_wide_gep(Selector *selector, Value gep)
{
    int64_t offset = payload_of(selector->fn, gep)->gep.offset;
    bool is_near = fits_signed(offset, NEAR_OFFSET_BITS);
    Register sum = x86_load_address(selector, widely_scaled(selector, gep, is_near ? offset : 0));
    if (is_near)
        return sum;
    return x86_load_address(selector,
                            indexed_address(sum, x86_integer(selector, TYPE_I64, offset), 1, 0));
}

Register x86_select_gep(Selector *selector, Value gep)
{
    const Function *fn = selector->fn;
    AddressTerms terms = decompose_address(selector, gep, TYPE_VOID);
    if (terms.base == gep)
        return select_wide_gep(selector, gep);
    /* An addition can read one side from memory. */
    if (terms.scale == 1 && !terms.offset &&
        (is_foldable_load(selector, terms.base) || is_foldable_load(selector, terms.index)) &&
        !is_floating(fn, terms.base))
        return emit(selector, ADD, TYPE_POINTER, value_argument(terms.base),
                    value_argument(terms.index));
    return x86_load_address(selector, address_of_terms(selector, terms, TYPE_VOID));
}

Register x86_load(Selector *selector, Type type, Address address)
{
    Argument source = address_argument(address);
    if (is_vector(type) && type_size(type) == 2)
        return emit(selector, TO_VECTOR_32, type,
                    register_argument(x86_load(selector, TYPE_I16, address)));
    if (class_of_type(type) != CLASS_GENERAL)
        return emit(selector, type == TYPE_F80 ? X87_LOAD : VECTOR_LOAD, type, source);
    if (type >= TYPE_I32)
        return emit(selector, LOAD, type, source);
    return emit(selector, type == TYPE_I16 ? ZERO_EXTEND_16 : ZERO_EXTEND_8, TYPE_I32, source);
}

/* Whether `source` is a float constant that one instruction can store as an integer. */
static bool is_short_float(const Function *fn, Argument source, Type type)
{
    return source.kind == IS_VALUE && is_constant(fn, source.value) &&
           (type == TYPE_F32 || (type == TYPE_F64 && is_zero(fn, source.value)));
}

void x86_store(Selector *selector, Type type, Address address, Argument source)
{
    const Function *fn = selector->fn;
    Argument destination = address_argument(address);
    if (is_short_float(fn, source, type)) {
        emit(selector, STORE, integer_of_size(type_size(type)), destination,
             immediate_argument(signed_value(fn, source.value)));
    } else if (type == TYPE_F80) {
        emit(selector, X87_STORE, type, destination, source);
    } else if (is_vector(type) && type_size(type) == 2) {
        emit(selector, STORE, TYPE_I16, destination,
             register_argument(emit(selector, FROM_VECTOR_32, TYPE_I32, source)));
    } else {
        emit(selector, class_of_type(type) == CLASS_VECTOR ? VECTOR_STORE : STORE, type,
             destination, source);
    }
}

void x86_copy_memory(Selector *selector, Address to, Register from, uint64_t size)
{
    Register destination = x86_load_address(selector, to);
    emit(selector, COPY_BYTES, TYPE_I64, register_argument(destination), register_argument(from),
         register_argument(x86_integer(selector, TYPE_I64, size)));
}

/* Without AVX, a packed operand must be aligned. */
bool x86_can_fold_load(const Selector *selector, Value load)
{
    const Function *fn = selector->fn;
    return type_size(type_of(fn, load)) < XMM_SIZE || supports(selector, FEATURE_AVX) ||
           payload_of(fn, load)->access.alignment >= XMM_SIZE;
}

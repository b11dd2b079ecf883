/* Selecting constants and the addresses of symbols. */
#include "backend/x86_64/select.h"

/* An executable reaches a library's variable directly too: the linker gives it a copy. */
bool x86_is_direct(const Selector *selector, const Symbol *symbol)
{
    if (is_undefined_weak(symbol))
        return false;
    return binds_locally(selector->fn->module, symbol) || code_model(selector) == CODE_FIXED ||
           (code_model(selector) == CODE_PIE && symbol->kind == SYMBOL_DATA);
}

Register x86_select_thread_address(Selector *selector, Value value)
{
    const Symbol *symbol = payload_of(selector->fn, value)->symbol;
    if (code_model(selector) == CODE_PIC) {
        selector->function->frame.has_calls = true;
        return emit(selector, THREAD_CALL, TYPE_POINTER,
                    address_argument(symbol_in_mode(symbol, 0, MODE_THREAD_LOOKUP)));
    }
    /* The linker makes the load an immediate if the variable is the executable's own. */
    Register thread = emit_bare(selector, THREAD_POINTER, TYPE_POINTER);
    return emit(selector, ADD, TYPE_POINTER, register_argument(thread),
                address_argument(symbol_in_mode(symbol, 0, MODE_THREAD_GOT)));
}

Register x86_integer(Selector *selector, Type type, uint64_t bits)
{
    Register result = emit(selector, CONSTANT, promoted(type), immediate_argument(bits));
    /* A 32-bit move clears the upper half, and is shorter. */
    if (bits <= UINT32_MAX)
        last_emitted(selector)->type = TYPE_I32;
    return result;
}

Register x86_vector_constant(Selector *selector, Type type, const uint8_t bytes[LARGEST_CONSTANT])
{
    unsigned size = type_size(type);
    bool is_uniform = memcmp(bytes, bytes + 1, size - 1) == 0;
    if (is_uniform && bytes[0] == 0)
        return emit_bare(selector, VECTOR_CLEAR, type);
    if (is_uniform && bytes[0] == UINT8_MAX)
        return emit_bare(selector, VECTOR_ONES, type);
    return emit(selector, VECTOR_CONSTANT, size < 4 ? TYPE_F32 : type,
                address_argument(pooled_constant(selector, bytes, MAX(size, 4))));
}

Argument x86_float_operand(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    uint8_t bytes[LARGEST_CONSTANT];
    if (!is_constant(fn, value) || is_zero(fn, value) || is_hoisted_here(selector))
        return value_argument(value);
    get_constant_bytes(fn, value, bytes);
    return address_argument(pooled_constant(selector, bytes, type_size(type_of(fn, value))));
}

Argument x86_lane_constant(Selector *selector, Type type, uint64_t bits)
{
    uint8_t bytes[LARGEST_CONSTANT];
    unsigned size = MAX(type_size(type), XMM_SIZE);
    for (unsigned index = 0; index < size; index++)
        bytes[index] = bits >> 8 * (index % lane_size(type));
    return address_argument(pooled_constant(selector, bytes, size));
}

Register x86_materialize(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    if (opcode_of(fn, value) == OP_SYMBOL) {
        const Symbol *symbol = payload_of(fn, value)->symbol;
        if (x86_is_direct(selector, symbol))
            return x86_load_address(selector, symbol_plus_offset(symbol, 0));
        return emit(selector, LOAD_GOT, TYPE_POINTER,
                    address_argument(symbol_in_mode(symbol, 0, MODE_GOT)));
    }
    if (is_integer_constant(fn, value))
        return x86_integer(selector, type_of(fn, value), unsigned_value(fn, value));
    uint8_t bytes[LARGEST_CONSTANT];
    get_constant_bytes(fn, value, bytes);
    if (type_of(fn, value) == TYPE_F80)
        return emit(selector, X87_CONSTANT, TYPE_F80,
                    address_argument(pooled_constant(selector, bytes, type_size(TYPE_F80))));
    return x86_vector_constant(selector, type_of(fn, value), bytes);
}

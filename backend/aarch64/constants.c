/* Constants and the addresses of symbols. Each is one machine instruction without inputs, so that
 * the allocator can repeat it rather than spill it. */
#include "backend/aarch64/select.h"

/* Beyond this many moves, a float is cheaper to load. */
enum { LONGEST_FLOAT_MOVES = 2 };

/* The size of the shortest run of bytes that the constant repeats. */
static unsigned period_of(const uint8_t *bytes, unsigned size)
{
    while (size > 1 && memcmp(bytes, bytes + size / 2, size / 2) == 0)
        size /= 2;
    return size;
}

static uint64_t read_bits(const uint8_t *bytes, unsigned size)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < size; i++)
        bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

static bool has_only_full_bytes(const uint8_t *bytes, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        if (bytes[i] != 0 && bytes[i] != UINT8_MAX)
            return false;
    return true;
}

/* Lanes of 2 or 4 bytes, in which one byte differs from all zeros or all ones. */
static Register move_shifted_byte(Selector *selector, Type type, uint64_t bits)
{
    for (unsigned shift = 0; shift < lane_bits(type); shift += 8) {
        uint64_t others = low_bits_mask(lane_bits(type)) & ~((uint64_t)UINT8_MAX << shift);
        bool is_inverted = (bits & others) == others;
        if (is_inverted || !(bits & others))
            return emit(selector, is_inverted ? MVNI_SHIFTED : MOVI_SHIFTED, type,
                        immediate_argument((uint8_t)((is_inverted ? ~bits : bits) >> shift)),
                        immediate_argument(shift));
    }
    return NO_REGISTER;
}

/* Fills a register of `size` bytes with one instruction, if the pattern allows. */
static Register move_repeated(Selector *selector, const uint8_t *bytes, unsigned period,
                              unsigned size)
{
    uint64_t bits = read_bits(bytes, period);
    Type lanes = vector_type(integer_of_size(period), MAX(size, 2 * period) / period);
    if (period == 1 || (period == DOUBLE_WORD && has_only_full_bytes(bytes, period)))
        return emit(selector, MOVI, lanes, immediate_argument(bits));
    Register result = period < DOUBLE_WORD ? move_shifted_byte(selector, lanes, bits) : NO_REGISTER;
    Type real = float_of_size(period);
    if (!result && period == type_size(real) && float_immediate_units(real, bits))
        return emit(selector, FLOAT_IMMEDIATE, vector_type(real, size / period),
                    immediate_argument(bits));
    return result;
}

Register materialize_bytes(Selector *selector, Type type, const uint8_t *bytes)
{
    unsigned size = MAX(type_size(type), WORD), period = period_of(bytes, size);
    Register result =
        period <= DOUBLE_WORD ? move_repeated(selector, bytes, period, size) : NO_REGISTER;
    if (result)
        return result;
    Type carrier = float_of_size(size);
    if (size <= DOUBLE_WORD &&
        plan_moves(read_bits(bytes, size), 8 * size).length <= LONGEST_FLOAT_MOVES)
        return emit(selector, FLOAT_BITS, carrier, immediate_argument(read_bits(bytes, size)));
    return emit(selector, POOLED_CONSTANT, carrier,
                address_argument(pooled_constant(selector, bytes, size)));
}

Register aarch64_materialize(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    if (is_integer_constant(fn, value))
        return emit(selector, CONSTANT, type_of(fn, value),
                    immediate_argument(unsigned_value(fn, value)));
    uint8_t bytes[LARGEST_CONSTANT];
    if (get_constant_bytes(fn, value, bytes))
        return materialize_bytes(selector, type_of(fn, value), bytes);
    const Symbol *symbol = payload_of(fn, value)->symbol;
    return emit(selector, binds_locally(fn->module, symbol) ? SYMBOL_ADDRESS : GOT_ADDRESS,
                TYPE_POINTER, address_argument(symbol_plus_offset(symbol, 0)));
}

bool aarch64_is_dear(const Function *fn, Value constant)
{
    if (is_integer_constant(fn, constant))
        return plan_moves(unsigned_value(fn, constant), register_bits(type_of(fn, constant)))
                   .length > 1;
    if (opcode_of(fn, constant) == OP_GEP)
        constant = operand(fn, constant, 0);
    return !constant || opcode_of(fn, constant) == OP_SYMBOL;
}

Register select_thread_address(Selector *selector, const Symbol *symbol)
{
    unsigned opcode = symbol->flags & SYMBOL_DEFINED ? THREAD_LOCAL : THREAD_INITIAL;
    if (selector->function->options->model == CODE_PIC) {
        /* The descriptor's function changes only x0, the link register and the flags. */
        opcode = THREAD_DYNAMIC;
        selector->function->frame.has_calls = true;
    }
    return emit(selector, opcode, TYPE_POINTER, address_argument(symbol_plus_offset(symbol, 0)));
}

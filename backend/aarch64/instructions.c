/* The instruction table, and the encodings of immediates. */
#include "backend/aarch64/instructions.h"

/* The table's short names. */
enum {
    DEF = FORM_DEF,
    EARLY = FORM_DEF | FORM_EARLY,
    TIED = FORM_DEF | FORM_TIED,
    REG = FORM_REGISTER,
    IMM = FORM_IMMEDIATE,
    MEM = FORM_MEMORY,
    COMMUTES = INSTRUCTION_COMMUTES,
    INVARIANT = INSTRUCTION_CONSTANT,
    SETS = INSTRUCTION_SETS_FLAGS,
    READS = INSTRUCTION_READS_FLAGS,
    BRANCHES = INSTRUCTION_BRANCHES,
    NEEDS_FRAME = INSTRUCTION_NEEDS_FRAME,
};

const InstructionInfo aarch64_instructions[AARCH64_OPCODE_COUNT] = {
    [MACHINE_CALL] = {.template = "bl%R\t%a0", .properties = BARRIER | SETS},
    [MACHINE_ASSEMBLY] = {.properties = BARRIER | SETS},
    [MACHINE_JUMP] = {.template = "b\t%l"},
    [MACHINE_RETURN] = {.template = "ret"},
    [MACHINE_TAIL_CALL] = {.template = "b%R\t%a0", .properties = BARRIER},
#define INSTRUCTION(name, text, bits, ...) \
    [name] = {.template = text, .properties = bits, .forms = {__VA_ARGS__}},
#include "backend/aarch64/instructions.def"
#undef INSTRUCTION
};

const char *const aarch64_condition_names[] = {
    "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "z", "nz",
};

/* The assembler turns a negative immediate into the opposite instruction. */
bool is_arithmetic_immediate(int64_t value)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return !(magnitude & ~UINT64_C(0xfff)) || !(magnitude & ~UINT64_C(0xfff000));
}

/* The value must be a rotated run of ones, repeated in elements of 2 to 64 bits. */
bool is_logical_immediate(uint64_t value, unsigned bits)
{
    value &= low_bits_mask(bits);
    while (bits > 2 && value >> bits / 2 == (value & low_bits_mask(bits / 2))) {
        bits /= 2;
        value &= low_bits_mask(bits);
    }
    uint64_t rotated = (value >> 1 | value << (bits - 1)) & low_bits_mask(bits);
    return __builtin_popcountll(value ^ rotated) == 2;
}

/* Four bits of fraction, and an exponent from -3 to 4. */
unsigned float_immediate_units(Type type, uint64_t bits)
{
    enum { KEPT_BITS = 4, LEAST_EXPONENT = -3, GREATEST_EXPONENT = 4 };
    unsigned fraction_bits = type == TYPE_F32 ? 23 : 52,
             exponent_bits = lane_bits(type) - fraction_bits - 1;
    int64_t exponent =
        (bits >> fraction_bits & low_bits_mask(exponent_bits)) - low_bits_mask(exponent_bits - 1);
    if ((bits & low_bits_mask(fraction_bits - KEPT_BITS)) || exponent < LEAST_EXPONENT ||
        exponent > GREATEST_EXPONENT)
        return 0;
    unsigned significand =
        1 << KEPT_BITS | (bits >> (fraction_bits - KEPT_BITS) & low_bits_mask(KEPT_BITS));
    return significand << (exponent - LEAST_EXPONENT);
}

/* Nine signed bits, or twelve unsigned ones that count in units of the size. */
bool is_access_offset(int64_t offset, unsigned size)
{
    return fits_signed(offset, 9) || (offset > 0 && offset % size == 0 && offset / size < 1 << 12);
}

static unsigned differing_halfwords(uint64_t a, uint64_t b)
{
    unsigned count = 0;
    for (uint64_t difference = a ^ b; difference; difference >>= HALFWORD_BITS)
        count += (difference & HALFWORD_MASK) != 0;
    return count;
}

/* One mov sets a halfword among zeros or ones, or makes a logical immediate. */
MoveSequence plan_moves(uint64_t value, unsigned bits)
{
    uint64_t all = low_bits_mask(bits);
    value &= all;
    MoveSequence best = {value, 1};
    if (value <= HALFWORD_MASK || is_logical_immediate(value, bits))
        return best;
    best.length = UINT8_MAX;
    for (unsigned shift = 0; shift < bits; shift += HALFWORD_BITS) {
        uint64_t place = (uint64_t)HALFWORD_MASK << shift;
        uint64_t repeated = (value >> shift & HALFWORD_MASK) * UINT64_C(0x0001000100010001) & all;
        uint64_t starts[] = {value & place, (value | ~place) & all, repeated};
        for (unsigned i = 0; i < COUNT_OF(starts) - !is_logical_immediate(repeated, bits); i++) {
            unsigned length = 1 + differing_halfwords(starts[i], value);
            if (length < best.length)
                best = (MoveSequence){starts[i], length};
        }
    }
    return best;
}

bool aarch64_is_immediate(unsigned opcode, Type type, int64_t value)
{
    if (instruction_has(opcode, ARITHMETIC))
        return is_arithmetic_immediate(value);
    if (instruction_has(opcode, LOGICAL))
        return is_logical_immediate(value, register_bits(type));
    if (instruction_has(opcode, COUNTS))
        return (uint64_t)value < register_bits(type);
    return instruction_has(opcode, FIVE_BITS) ? (uint64_t)value < 1 << 5 : value == 0;
}

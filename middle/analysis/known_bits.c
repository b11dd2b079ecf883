/* Known bits, by a search of bounded depth through the operands. */
#include "middle/analysis/known_bits.h"

enum {
    MAX_DEPTH = 5,
    MAX_PHI_OPERANDS = 4,
    PHI_DEPTH = 2, /* what remains of the depth beyond a phi, where the search fans out */
};

static KnownBits search(const Function *fn, Value value, int depth);

static unsigned trailing_zeros(KnownBits known)
{
    return ~known.zeros ? __builtin_ctzll(~known.zeros) : 64;
}

/* All bits from the highest of `value` downwards. */
static uint64_t bits_up_to(uint64_t value)
{
    return value ? low_bits_mask(floor_log2(value) + 1) : 0;
}

static KnownBits common_bits(KnownBits a, KnownBits b)
{
    return (KnownBits){a.zeros & b.zeros, a.ones & b.ones};
}

/* A carry is known wherever the least and the greatest sum agree on it. */
static KnownBits bits_of_sum(KnownBits a, KnownBits b, bool carry)
{
    uint64_t least = a.ones + b.ones + carry, greatest = ~a.zeros + ~b.zeros + carry;
    uint64_t known_carries = ~((least ^ a.ones ^ b.ones) ^ (greatest ^ a.zeros ^ b.zeros));
    uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & known_carries;
    return (KnownBits){~least & known, least & known};
}

static KnownBits bits_of_product(KnownBits a, KnownBits b, uint64_t mask)
{
    KnownBits known = {.zeros = low_bits_mask(trailing_zeros(a) + trailing_zeros(b))};
    uint64_t greatest;
    if (!__builtin_mul_overflow(~a.zeros & mask, ~b.zeros & mask, &greatest))
        known.zeros |= ~bits_up_to(greatest);
    return known;
}

static KnownBits bits_of_shift(Opcode opcode, KnownBits input, KnownBits count, Type type)
{
    unsigned bits = lane_bits(type);
    uint64_t mask = type_mask(type), by = count.ones;
    if ((count.zeros | count.ones) != mask || by >= bits) {
        if (opcode == OP_SHL)
            return (KnownBits){.zeros = low_bits_mask(trailing_zeros(input))};
        bool brings_zeros = opcode == OP_LSHR || input.zeros & sign_bit(type);
        return (KnownBits){.zeros = brings_zeros ? ~bits_up_to(~input.zeros & mask) : 0};
    }
    if (opcode == OP_SHL)
        return (KnownBits){input.zeros << by | low_bits_mask(by), input.ones << by};
    if (opcode == OP_LSHR)
        return (KnownBits){input.zeros >> by | ~(mask >> by), input.ones >> by};
    return (KnownBits){sign_extend(input.zeros, bits) >> by, sign_extend(input.ones, bits) >> by};
}

static KnownBits bits_of_binary(const Function *fn, Value value, int depth)
{
    KnownBits a = search(fn, operand(fn, value, 0), depth);
    KnownBits b = search(fn, operand(fn, value, 1), depth);
    Type type = type_of(fn, value);
    uint64_t mask = type_mask(type);
    switch (opcode_of(fn, value)) {
    case OP_AND: return (KnownBits){a.zeros | b.zeros, a.ones & b.ones};
    case OP_OR: return (KnownBits){a.zeros & b.zeros, a.ones | b.ones};
    case OP_XOR:
        return (KnownBits){(a.zeros & b.zeros) | (a.ones & b.ones),
                           (a.zeros & b.ones) | (a.ones & b.zeros)};
    case OP_ADD: return bits_of_sum(a, b, false);
    case OP_SUB: return bits_of_sum(a, (KnownBits){b.ones, b.zeros}, true);
    case OP_MUL: return bits_of_product(a, b, mask);
    case OP_UDIV: return (KnownBits){.zeros = ~bits_up_to((~a.zeros & mask) / MAX(b.ones, 1u))};
    case OP_UREM:
    case OP_UMIN: return (KnownBits){.zeros = ~bits_up_to(MIN(~a.zeros & mask, ~b.zeros & mask))};
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMAX: return common_bits(a, b);
    default: return bits_of_shift(opcode_of(fn, value), a, b, type);
    }
}

static KnownBits bits_of_conversion(const Function *fn, Value value, int depth)
{
    Type from = type_of(fn, operand(fn, value, 0));
    KnownBits input = search(fn, operand(fn, value, 0), depth);
    if (opcode_of(fn, value) == OP_ZEXT)
        input.zeros |= ~type_mask(from);
    if (opcode_of(fn, value) != OP_SEXT)
        return input;
    return (KnownBits){sign_extend(input.zeros, lane_bits(from)),
                       sign_extend(input.ones, lane_bits(from))};
}

/* What the operands from `first` on have in common. */
static KnownBits bits_of_choice(const Function *fn, Value value, uint32_t first, int depth)
{
    KnownBits known = search(fn, operand(fn, value, first), depth);
    for (uint32_t i = first + 1; i < operand_count(fn, value) && (known.zeros | known.ones); i++)
        known = common_bits(known, search(fn, operand(fn, value, i), depth));
    return known;
}

static KnownBits bits_of_instruction(const Function *fn, Value value, int depth)
{
    switch (opcode_of(fn, value)) {
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_UDIV:
    case OP_UREM:
    case OP_SMIN ... OP_UMAX:
    case OP_SHL ... OP_ASHR: return bits_of_binary(fn, value, depth);
    case OP_SEXT ... OP_TRUNC: return bits_of_conversion(fn, value, depth);
    case OP_CLZ ... OP_POPCOUNT:
        return (KnownBits){.zeros = ~bits_up_to(lane_bits(type_of(fn, value)))};
    case OP_SELECT: return bits_of_choice(fn, value, 1, depth);
    case OP_PHI:
        if (!operand_count(fn, value) || operand_count(fn, value) > MAX_PHI_OPERANDS)
            return (KnownBits){0};
        return bits_of_choice(fn, value, 0, MIN(depth, PHI_DEPTH));
    default: return (KnownBits){0};
    }
}

static KnownBits search(const Function *fn, Value value, int depth)
{
    const Instruction *instruction = instruction_of(fn, value);
    KnownBits known = {0};
    if (!is_word(instruction->type))
        return known;
    if (instruction->opcode == OP_CONSTANT)
        known = (KnownBits){~instruction->payload.bits.low, instruction->payload.bits.low};
    else if (depth > 0)
        known = bits_of_instruction(fn, value, depth - 1);
    uint64_t mask = type_mask(instruction->type);
    return (KnownBits){known.zeros & mask, known.ones & mask};
}

KnownBits known_bits(const Function *fn, Value value)
{
    return search(fn, value, MAX_DEPTH);
}

/* Whether, as an operand of `opcode`, `value` leaves the other operand's `demanded` bits alone. */
static bool is_neutral(const Function *fn, Opcode opcode, Value value, uint64_t demanded)
{
    KnownBits known = known_bits(fn, value);
    if (opcode == OP_ADD)
        demanded = bits_up_to(demanded);
    return !(demanded & ~(opcode == OP_AND ? known.ones : known.zeros));
}

Value source_of_bits(const Function *fn, Value value, uint64_t demanded)
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode != OP_AND && opcode != OP_OR && opcode != OP_XOR && opcode != OP_ADD)
        return value;
    demanded &= type_mask(type_of(fn, value));
    for (uint32_t side = 0; side < 2; side++)
        if (is_neutral(fn, opcode, operand(fn, value, !side), demanded))
            return operand(fn, value, side);
    return value;
}

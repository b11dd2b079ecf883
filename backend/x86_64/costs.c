/* Legal address modes, immediates and operations. */
#include "backend/x86_64/costs.h"

#include "backend/x86_64/features.h"
#include "backend/x86_64/registers.h"

enum { UNSUPPORTED = 0, MULTIPLY_COST = 3, SLOW_COST = 12, DIVIDE_COST = 20, X87_COST = 8 };

bool x86_is_legal_address(const Target *target, Type type, AddressMode mode)
{
    (void)target;
    (void)type;
    /* A symbol is counted from the instruction, which leaves room for no register. */
    if (mode.has_symbol && (mode.has_base || mode.scale))
        return false;
    return fits_signed(mode.offset, 32) &&
           (mode.scale == 0 || (mode.scale > 0 && mode.scale <= 8 && is_power_of_2(mode.scale)));
}

bool x86_is_legal_immediate(const Target *target, Opcode opcode, int64_t value)
{
    (void)target;
    return fits_signed(value, 32) && (opcode < OP_SMULH || opcode > OP_UREM);
}

static unsigned integer_cost(const Target *target, Opcode opcode, Type type)
{
    if (type == TYPE_I1)
        return opcode == OP_AND || opcode == OP_OR || opcode == OP_XOR;
    bool is_word = type >= TYPE_I32;
    switch (opcode) {
    case OP_MUL: return MULTIPLY_COST;
    case OP_SMULH:
    case OP_UMULH: return type == TYPE_I64 ? MULTIPLY_COST + 1 : UNSUPPORTED;
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return is_word ? DIVIDE_COST : UNSUPPORTED;
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: return 2;
    case OP_CLZ:
    case OP_CTZ: return is_word ? 2 : UNSUPPORTED;
    case OP_POPCOUNT: return is_word && has_feature(target, FEATURE_POPCNT);
    case OP_BSWAP: return type != TYPE_I8;
    default: return 1;
    }
}

static unsigned float_cost(const Target *target, Opcode opcode, Type type)
{
    if (type == TYPE_F80)
        return opcode > OP_SQRT ? UNSUPPORTED : X87_COST;
    switch (opcode) {
    case OP_FDIV:
    case OP_SQRT: return SLOW_COST;
    case OP_COPYSIGN: return 3;
    case OP_FLOOR ... OP_RINT: return has_feature(target, FEATURE_SSE4_1) ? 2 : UNSUPPORTED;
    case OP_ROUND ... OP_FMAX: return UNSUPPORTED;
    case OP_FMA: return has_feature(target, FEATURE_FMA);
    default: return 1;
    }
}

/* `integer` is the type on the integer side. The unsigned forms go through signed 64 bits. */
static unsigned conversion_cost(Opcode opcode, Type integer)
{
    bool is_signed = opcode == OP_SITOF || opcode == OP_FTOSI;
    return integer == TYPE_I32 || (integer == TYPE_I64 && is_signed) ? 2 : UNSUPPORTED;
}

static unsigned scalar_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    if (opcode == OP_SELECT)
        return is_float(type) ? 4 : 1;
    if (opcode == OP_BITCAST || !opcode_has(opcode, OPCODE_PURE))
        return 1;
    if (type == TYPE_F128 || from == TYPE_F128 || type == TYPE_I128 || from == TYPE_I128)
        return UNSUPPORTED;
    switch (opcode_info[opcode].typing) {
    case TYPING_INTEGER: return integer_cost(target, opcode, type);
    case TYPING_FLOAT: return float_cost(target, opcode, type);
    case TYPING_COMPARE: return from != TYPE_I1 || opcode == OP_EQ || opcode == OP_NE;
    case TYPING_TO_FLOAT: return conversion_cost(opcode, from);
    case TYPING_FROM_FLOAT: return conversion_cost(opcode, type);
    default: return 1;
    }
}

static unsigned packed_shift_cost(const Target *target, Opcode opcode, unsigned bits,
                                  bool is_uniform)
{
    bool is_emulated = opcode == OP_ASHR && bits == 64;
    if (is_uniform)
        return bits == 8 ? (opcode == OP_ASHR ? 5 : 2) : is_emulated ? 3 : 1;
    return has_feature(target, FEATURE_AVX2) && bits >= 32 && !is_emulated;
}

static unsigned packed_integer_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    unsigned bits = lane_bits(type);
    bool has_sse4 = has_feature(target, FEATURE_SSE4_1);
    switch (opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_AND ... OP_XOR: return 1;
    case OP_MUL: return bits == 16 ? 1 : bits == 32 && has_sse4 ? 2 : 7;
    case OP_UMULH: return bits == 16 ? 1 : bits == 32 ? 6 : UNSUPPORTED;
    case OP_SMULH: return bits == 16 ? 1 : bits == 32 ? (has_sse4 ? 6 : 11) : UNSUPPORTED;
    case OP_SHL ... OP_ASHR: return packed_shift_cost(target, opcode, bits, !is_vector(from));
    case OP_SMIN:
    case OP_SMAX: return bits == 16 || (has_sse4 && bits < 64);
    case OP_UMIN:
    case OP_UMAX: return bits == 8 || (has_sse4 && bits < 64);
    default: return UNSUPPORTED;
    }
}

static unsigned packed_comparison_cost(const Target *target, Opcode opcode, unsigned bits)
{
    if (opcode == OP_EQ)
        return bits < 64 || has_feature(target, FEATURE_SSE4_1) ? 1 : 3;
    if (opcode == OP_SGT || opcode == OP_SLT)
        return bits < 64 || has_feature(target, FEATURE_SSE4_2) ? 1 : 6;
    return UNSUPPORTED;
}

static unsigned packed_conversion_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    unsigned to_bits = lane_bits(type), from_bits = lane_bits(from);
    switch (opcode) {
    case OP_SEXT:
    case OP_ZEXT:
        if (has_feature(target, FEATURE_SSE4_1))
            return 1;
        return to_bits == 2 * from_bits ? 1 + (opcode == OP_SEXT) : UNSUPPORTED;
    case OP_TRUNC:
        if (from_bits == 2 * to_bits)
            return 1 + (to_bits < 32) + (type_size(from) > XMM_SIZE);
        return has_feature(target, FEATURE_SSSE3) ? (type_size(from) > XMM_SIZE ? 4 : 1)
                                                  : UNSUPPORTED;
    case OP_SITOF: return from_bits == 32;
    case OP_UITOF: return from_bits == 32 && to_bits == 32 ? 6 : UNSUPPORTED;
    case OP_FTOSI: return to_bits == 32;
    default: return opcode == OP_FCONVERT;
    }
}

/* Without pshufb, narrow lanes mostly move one word at a time. */
static unsigned shuffle_cost(const Target *target, unsigned bits)
{
    if (bits >= 32)
        return 1;
    return has_feature(target, FEATURE_SSSE3) ? 2 : bits == 16 ? 6 : 16;
}

static unsigned lane_moving_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    bool has_avx2 = has_feature(target, FEATURE_AVX2);
    bool is_wide = type_size(type) > XMM_SIZE || type_size(from) > XMM_SIZE;
    switch (opcode) {
    case OP_SPLAT: return has_avx2 || lane_bits(type) >= 32 ? 1 : 3;
    case OP_VECTOR: return lane_count(type) * (is_float(lane_type(type)) ? 1 : 2) - 1;
    case OP_MASKED_LOAD:
    case OP_MASKED_STORE: {
        Type data = is_vector(type) ? type : from;
        bool is_possible = has_avx2 && lane_bits(data) >= 32 && type_size(data) >= XMM_SIZE;
        return is_possible ? (opcode == OP_MASKED_LOAD ? 2 : 3) : UNSUPPORTED;
    }
    case OP_SHUFFLE: return shuffle_cost(target, lane_bits(type)) + is_wide;
    case OP_EXTRACT:
    case OP_INSERT: return 2 + is_wide;
    default: return 1;
    }
}

static bool has_register_for(const Target *target, Type type)
{
    Type lane = lane_type(type);
    return !is_vector(type) ||
           (type_size(type) <= target->vector_size &&
            ((lane >= TYPE_I8 && lane <= TYPE_I64) || lane == TYPE_F32 || lane == TYPE_F64));
}

static unsigned packed_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    if (!has_register_for(target, type) || !has_register_for(target, from))
        return UNSUPPORTED;
    switch (opcode) {
    case OP_SELECT:
        if (from == TYPE_I1)
            return 4;
        if (from != comparison_type(type))
            return UNSUPPORTED;
        return has_feature(target, FEATURE_AVX) ? 2 : 3;
    case OP_ADD ... OP_BSWAP: return packed_integer_cost(target, opcode, type, from);
    case OP_FADD ... OP_FMA: return float_cost(target, opcode, type);
    case OP_EQ ... OP_ULE: return packed_comparison_cost(target, opcode, lane_bits(from));
    case OP_SEXT ... OP_FTOUI: return packed_conversion_cost(target, opcode, type, from);
    default: return lane_moving_cost(target, opcode, type, from);
    }
}

unsigned x86_operation_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    if (is_vector(type) || is_vector(from))
        return packed_cost(target, opcode, type, from);
    return scalar_cost(target, opcode, type, from);
}

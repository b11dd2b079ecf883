/* Legal address modes, immediates and operations. */
#include "backend/x86_64/costs.h"

#include "backend/x86_64/features.h"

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
        return opcode == OP_FMA || opcode == OP_COPYSIGN ? UNSUPPORTED : X87_COST;
    switch (opcode) {
    case OP_FDIV:
    case OP_SQRT: return SLOW_COST;
    case OP_COPYSIGN: return 3;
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

unsigned x86_operation_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    if (is_vector(type) || is_vector(from))
        return type == vector_type(TYPE_I8, 16) && opcode == OP_BITCAST;
    return scalar_cost(target, opcode, type, from);
}

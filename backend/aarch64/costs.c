/* Address modes, immediates and the costs of operations. */
#include "backend/aarch64/costs.h"

#include "backend/aarch64/instructions.h"

/* [base, offset], or [base, index] with the index scaled by one or by the size. */
bool aarch64_is_legal_address(const Target *target, Type type, AddressMode mode)
{
    (void)target;
    int64_t size = MAX(type_size(type), 1);
    if (mode.has_symbol)
        return false;
    if (!mode.scale || (mode.scale == 1 && !mode.has_base))
        return is_access_offset(mode.offset, size);
    return mode.has_base && !mode.offset && (mode.scale == 1 || mode.scale == size);
}

bool aarch64_is_legal_immediate(const Target *target, Opcode opcode, int64_t value)
{
    (void)target;
    if (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_GEP || is_integer_comparison(opcode))
        return is_arithmetic_immediate(value);
    if (opcode >= OP_AND && opcode <= OP_XOR)
        return is_logical_immediate(value, fits_signed(value, 32) ? 32 : 64);
    return (opcode >= OP_SHL && opcode <= OP_ROTR) || value == 0;
}

enum { SIMPLE = 1, DOUBLE = 2, MULTIPLY = 3, CROSSING = 4, DIVIDE = 12 };

/* The cost of an operation for each width of its integers or lanes. Zero: there is none. */
typedef struct Costs {
    uint8_t scalar[4], vector[4]; /* 8, 16, 32 and 64 bits */
} Costs;

/* clang-format off */
#define ANY(cost) {cost, cost, cost, cost}
#define WORDS(cost) {0, 0, cost, cost}
#define NARROW(cost) {cost, cost, cost, 0}
/* clang-format on */

static const Costs costs[OPCODE_COUNT] = {
    [OP_SELECT] = {ANY(SIMPLE), ANY(SIMPLE)},
    [OP_ADD... OP_SUB] = {ANY(SIMPLE), ANY(SIMPLE)},
    [OP_MUL] = {ANY(MULTIPLY), NARROW(MULTIPLY)},
    [OP_SMULH... OP_UMULH] = {WORDS(MULTIPLY + SIMPLE), {0}},
    [OP_SDIV... OP_UDIV] = {WORDS(DIVIDE), {0}},
    [OP_AND... OP_SHL] = {ANY(SIMPLE), ANY(SIMPLE)},
    [OP_LSHR... OP_ASHR] = {WORDS(SIMPLE), ANY(SIMPLE)},
    [OP_ROTR] = {WORDS(SIMPLE), {0}},
    [OP_SMIN... OP_UMAX] = {{0}, NARROW(SIMPLE)},
    [OP_CLZ] = {WORDS(SIMPLE), NARROW(SIMPLE)},
    [OP_CTZ] = {WORDS(DOUBLE), {0}},
    [OP_POPCOUNT] = {WORDS(CROSSING), {SIMPLE}},
    [OP_BSWAP] = {{0, SIMPLE, SIMPLE, SIMPLE}, {0, SIMPLE, SIMPLE, SIMPLE}},
    [OP_FADD... OP_FSUB] = {WORDS(DOUBLE), WORDS(DOUBLE)},
    [OP_FMUL] = {WORDS(MULTIPLY), WORDS(MULTIPLY)},
    [OP_FDIV] = {WORDS(DIVIDE), WORDS(DIVIDE)},
    [OP_FNEG... OP_FABS] = {WORDS(SIMPLE), WORDS(SIMPLE)},
    [OP_SQRT] = {WORDS(DIVIDE), WORDS(DIVIDE)},
    [OP_COPYSIGN] = {WORDS(SIMPLE), {0}},
    [OP_FLOOR... OP_FMAX] = {WORDS(DOUBLE), WORDS(DOUBLE)},
    [OP_FMA] = {WORDS(MULTIPLY), WORDS(MULTIPLY)},
    [OP_EQ] = {WORDS(SIMPLE), ANY(SIMPLE)},
    [OP_NE] = {WORDS(SIMPLE), {0}},
    [OP_SLT... OP_ULE] = {WORDS(SIMPLE), ANY(SIMPLE)},
    [OP_FEQ] = {WORDS(SIMPLE), WORDS(SIMPLE)},
    [OP_FNE] = {WORDS(SIMPLE), {0}},
    [OP_FLT... OP_FLE] = {WORDS(SIMPLE), WORDS(SIMPLE)},
    [OP_FUNORDERED] = {WORDS(SIMPLE), {0}},
    [OP_SEXT... OP_TRUNC] = {ANY(SIMPLE), ANY(SIMPLE)},
    [OP_FCONVERT... OP_FTOUI] = {WORDS(DOUBLE), WORDS(DOUBLE)},
    [OP_BITCAST... OP_ANY_LANE] = {ANY(SIMPLE), ANY(SIMPLE)},
    [OP_GEP... OP_STORE] = {ANY(SIMPLE), ANY(SIMPLE)},
};

static unsigned table_cost(Opcode opcode, Type type)
{
    Type lane = lane_type(type);
    if (type_size(lane) > DOUBLE_WORD || type_size(type) > QUAD_WORD ||
        (is_vector(type) && (lane == TYPE_I1 || lane == TYPE_POINTER)))
        return 0;
    const uint8_t *by_width = is_vector(type) ? costs[opcode].vector : costs[opcode].scalar;
    return by_width[floor_log2(MAX(type_size(lane), 1))];
}

/* Whether the lanes of operand and result are as far apart as the instruction needs. */
static bool has_fitting_lanes(Opcode opcode, Type type, Type from)
{
    unsigned to_bits = lane_bits(type), from_bits = lane_bits(from);
    if (opcode >= OP_SEXT && opcode <= OP_FCONVERT)
        return to_bits == 2 * from_bits || from_bits == 2 * to_bits;
    return !(opcode == OP_SELECT || (opcode >= OP_SITOF && opcode <= OP_FTOUI)) ||
           to_bits == from_bits;
}

unsigned aarch64_operation_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    (void)target;
    if (is_vector(type) && !has_fitting_lanes(opcode, type, from))
        return 0;
    if (is_comparison(opcode))
        return table_cost(opcode, from);
    if (type == TYPE_I1 && opcode >= OP_ADD && opcode <= OP_BSWAP)
        return opcode >= OP_AND && opcode <= OP_XOR;
    if (opcode >= OP_SEXT && opcode <= OP_FTOUI && !table_cost(opcode, from))
        return 0;
    return table_cost(opcode, type);
}

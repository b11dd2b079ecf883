#include "tests/unit/interpreter.h"

#include <math.h>

static Uint128 cut(Uint128 bits, Type type)
{
    return bits << (128 - lane_bits(type)) >> (128 - lane_bits(type));
}

static Int128 as_signed(Uint128 bits, Type type)
{
    return (Int128)(bits << (128 - lane_bits(type))) >> (128 - lane_bits(type));
}

typedef union FloatBits {
    float narrow;
    double wide;
    uint64_t bits;
} FloatBits;

static double as_double(Uint128 bits, Type type)
{
    FloatBits number = {.bits = bits};
    return type == TYPE_F32 ? number.narrow : number.wide;
}

/* All NaNs become one. */
static Uint128 float_bits(double value, Type type)
{
    FloatBits number = {.wide = isnan(value) ? NAN : value};
    if (type == TYPE_F32)
        number.narrow = number.wide;
    return cut(number.bits, type);
}

static Uint128 compute_float(Opcode opcode, Type type, double a, double b)
{
    switch (opcode) {
    case OP_FADD: return float_bits(a + b, type);
    case OP_FSUB: return float_bits(a - b, type);
    case OP_FMUL: return float_bits(a * b, type);
    case OP_FDIV: return float_bits(a / b, type);
    case OP_FNEG: return float_bits(-a, type);
    case OP_FABS: return float_bits(fabs(a), type);
    case OP_SQRT: return float_bits(sqrt(a), type);
    case OP_COPYSIGN: return float_bits(copysign(a, b), type);
    case OP_FCONVERT: return float_bits(a, type);
    case OP_FEQ: return a == b;
    case OP_FNE: return a != b;
    case OP_FLT: return a < b;
    case OP_FLE: return a <= b;
    case OP_FUNORDERED: return isunordered(a, b);
    default: internal_error("cannot interpret %s", opcode_info[opcode].text);
    }
}

static Uint128 compute_integer(Opcode opcode, Type type, Uint128 a, Uint128 b)
{
    Int128 x = as_signed(a, type), y = as_signed(b, type);
    unsigned bits = lane_bits(type);
    uint64_t low = (uint64_t)a, high = (uint64_t)(a >> 64);
    switch (opcode) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_SMULH: return x * y >> bits;
    case OP_UMULH: return a * b >> bits;
    case OP_SDIV: return x / y;
    case OP_UDIV: return a / b;
    case OP_SREM: return x % y;
    case OP_UREM: return a % b;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_SHL: return a << b;
    case OP_LSHR: return a >> b;
    case OP_ASHR: return x >> b;
    case OP_ROTR: return a >> b % bits | a << -b % bits;
    case OP_SMIN: return MIN(x, y);
    case OP_SMAX: return MAX(x, y);
    case OP_UMIN: return MIN(a, b);
    case OP_UMAX: return MAX(a, b);
    case OP_CLZ: return (high ? __builtin_clzll(high) : 64 + __builtin_clzll(low)) - (128 - bits);
    case OP_CTZ: return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high);
    case OP_POPCOUNT: return __builtin_popcountll(low) + __builtin_popcountll(high);
    case OP_BSWAP:
        return ((Uint128)__builtin_bswap64(low) << 64 | __builtin_bswap64(high)) >> (128 - bits);
    case OP_EQ: return a == b;
    case OP_NE: return a != b;
    case OP_SLT: return x < y;
    case OP_SGE: return x >= y;
    case OP_SGT: return x > y;
    case OP_SLE: return x <= y;
    case OP_ULT: return a < b;
    case OP_UGE: return a >= b;
    case OP_UGT: return a > b;
    case OP_ULE: return a <= b;
    case OP_SEXT: return x;
    case OP_ZEXT:
    case OP_TRUNC: return a;
    default: internal_error("cannot interpret %s", opcode_info[opcode].text);
    }
}

/* Only types of up to 64 bits carry flags here. */
static bool is_defined(const Instruction *instruction, Uint128 a, Uint128 b)
{
    Opcode opcode = instruction->opcode;
    Type type = instruction->type;
    Int128 x = as_signed(a, type), y = as_signed(b, type);
    bool is_exact = instruction->flags & FLAG_EXACT;
    if (opcode == OP_CLZ || opcode == OP_CTZ)
        return a;
    if (opcode == OP_UDIV || opcode == OP_UREM)
        return b && !(is_exact && a % b);
    if (opcode == OP_SDIV || opcode == OP_SREM)
        return b && !(y == -1 && a && cut(-a, type) == a) && !(is_exact && x % y);
    if (opcode >= OP_SHL && opcode <= OP_ASHR && b >= lane_bits(type))
        return false;
    if (opcode == OP_LSHR || opcode == OP_ASHR)
        return !is_exact || a >> b << b == a;
    if (!(instruction->flags & FLAGS_NO_WRAP))
        return true;
    Uint128 as_unsigned = compute_integer(opcode, TYPE_I128, a, b);
    Int128 exact = compute_integer(opcode, TYPE_I128, x, opcode == OP_SHL ? b : (Uint128)y);
    return !(instruction->flags & FLAG_NO_UNSIGNED_WRAP && cut(as_unsigned, type) != as_unsigned) &&
           !(instruction->flags & FLAG_NO_SIGNED_WRAP && as_signed(exact, type) != exact);
}

static bool compute(const Function *fn, Value value, Uint128 a, Uint128 b, Uint128 *result)
{
    const Instruction *instruction = instruction_of(fn, value);
    Opcode opcode = instruction->opcode;
    Type type = instruction->type, from = type_of(fn, operand(fn, value, 0));
    if (opcode == OP_GEP) {
        *result = a + b * instruction->payload.gep.scale + instruction->payload.gep.offset;
    } else if (opcode == OP_BITCAST) {
        *result = a;
    } else if (opcode == OP_SITOF || opcode == OP_UITOF) {
        *result = float_bits(opcode == OP_SITOF ? (double)as_signed(a, from) : (double)a, type);
    } else if (is_float(from)) {
        *result = compute_float(opcode, type, as_double(a, from), as_double(b, from));
        return !(instruction->flags & FLAG_FINITE) || isnormal(as_double(*result, type));
    } else if (is_defined(instruction, a, b)) {
        *result = compute_integer(opcode, from, a, b);
    } else {
        return false;
    }
    return true;
}

bool interpret(const Function *fn, Value value, Inputs inputs, Uint128 *result)
{
    const Instruction *instruction = instruction_of(fn, value);
    Uint128 a = 0, b = 0;
    if (instruction->operand_count && !interpret(fn, operand(fn, value, 0), inputs, &a))
        return false;
    switch (instruction->opcode) {
    case OP_CONSTANT: *result = constant_bits(fn, value); break;
    case OP_UNDEFINED: *result = inputs.undefined; break;
    case OP_PARAMETER: *result = inputs.parameters[instruction->payload.index]; break;
    case OP_SELECT: return interpret(fn, operand(fn, value, a ? 1 : 2), inputs, result);
    default:
        if (instruction->operand_count > 1 && !interpret(fn, operand(fn, value, 1), inputs, &b))
            return false;
        if (!compute(fn, value, a, b, result))
            return false;
    }
    *result = cut(*result, instruction->type);
    return true;
}

static uint32_t chosen_successor(const Function *fn, const Block *block, Uint128 choice)
{
    if (opcode_of(fn, block->last) == OP_BRANCH)
        return !choice;
    Int128 number = as_signed(choice, type_of(fn, operand(fn, block->last, 0)));
    for (uint32_t index = 1; index < block->successors.count; index++) {
        SwitchCase range = payload_of(fn, block->last)->cases[index - 1];
        if (range.low <= number && number <= range.high)
            return index;
    }
    return 0;
}

bool interpret_function(const Function *fn, Inputs inputs, Uint128 *result)
{
    for (const Block *block = entry_block(fn);;) {
        Opcode opcode = opcode_of(fn, block->last);
        if (opcode != OP_JUMP && !interpret(fn, operand(fn, block->last, 0), inputs, result))
            return false;
        if (opcode == OP_RETURN)
            return true;
        block = successor(block, opcode == OP_JUMP ? 0 : chosen_successor(fn, block, *result));
    }
}

uint64_t next_random(uint64_t *state)
{
    *state += 1;
    return hash_combine(hash_combine(0, *state), *state);
}

Uint128 edge_value(uint64_t *state, Type type)
{
    static const double floats[] = {0, -0.0, 1, -1, 2, 0.25, 3, 0.1, 1e-310, 1e300, INFINITY, NAN};
    uint64_t choice = next_random(state), detail = next_random(state);
    if (is_float(type))
        return float_bits(choice % 3 ? floats[detail % COUNT_OF(floats)] : (int)detail / 7.0, type);
    Uint128 power = (Uint128)1 << detail % lane_bits(type);
    switch (choice % 6) {
    case 0: return cut((int)(detail % 5) - 2, type);
    case 1: return cut(detail % (lane_bits(type) + 1), type);
    case 2: return cut(power + choice / 6 % 3 - 1, type);
    case 3: return cut(-power + choice / 6 % 3 - 1, type);
    case 4: return cut(((Uint128)1 << (lane_bits(type) - 1)) + detail % 3 - 1, type);
    default: return cut((Uint128)choice << 64 | detail, type);
    }
}

/* Computing with constants. Integers of every width are computed in 128 bits, and floats by
 * support/real.h. */
#include "middle/scalar/fold/evaluate.h"

static Uint128 count_bits(Opcode opcode, Uint128 value, unsigned width)
{
    unsigned count = 0;
    for (unsigned index = 0; index < width; index++) {
        bool is_set = value >> (opcode == OP_CLZ ? width - 1 - index : index) & 1;
        if (is_set && opcode != OP_POPCOUNT)
            break;
        count += is_set == (opcode == OP_POPCOUNT);
    }
    return count;
}

static bool cannot_compute(const Function *fn, Opcode opcode, Value left, Value right)
{
    unsigned width = lane_bits(type_of(fn, left));
    if (opcode == OP_SMULH || opcode == OP_UMULH)
        return width > 64;
    if ((opcode == OP_SDIV || opcode == OP_SREM) && signed_bits(fn, right) == -1)
        return constant_bits(fn, left) == (Uint128)1 << (width - 1);
    return opcode_has(opcode, OPCODE_MAY_TRAP) && is_zero(fn, right);
}

static Uint128 compute_integer(const Function *fn, Opcode opcode, Value left, Value right)
{
    unsigned width = lane_bits(type_of(fn, left));
    Uint128 a = constant_bits(fn, left), b = constant_bits(fn, right);
    Int128 signed_a = signed_bits(fn, left), signed_b = signed_bits(fn, right);
    unsigned rotation = (unsigned)b % width;
    switch (opcode) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_SMULH: return signed_a * signed_b >> width;
    case OP_UMULH: return a * b >> width;
    case OP_SDIV: return signed_a / signed_b;
    case OP_UDIV: return a / b;
    case OP_SREM: return signed_a % signed_b;
    case OP_UREM: return a % b;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_SHL: return b < width ? a << b : 0;
    case OP_LSHR: return b < width ? a >> b : 0;
    case OP_ASHR: return signed_a >> MIN(b, width - 1);
    case OP_ROTR: return rotation ? a >> rotation | a << (width - rotation) : a;
    case OP_SMIN: return MIN(signed_a, signed_b);
    case OP_SMAX: return MAX(signed_a, signed_b);
    case OP_UMIN: return MIN(a, b);
    case OP_UMAX: return MAX(a, b);
    case OP_CLZ ... OP_POPCOUNT: return count_bits(opcode, a, width);
    case OP_BSWAP: return swap_bytes(a, width);
    case OP_EQ: return a == b;
    case OP_NE: return a != b;
    case OP_SLT: return signed_a < signed_b;
    case OP_SGE: return signed_a >= signed_b;
    case OP_SGT: return signed_a > signed_b;
    case OP_SLE: return signed_a <= signed_b;
    case OP_ULT: return a < b;
    case OP_UGE: return a >= b;
    case OP_UGT: return a > b;
    case OP_ULE: return a <= b;
    case OP_SEXT: return signed_a;
    case OP_IS_CONSTANT: return true;
    case OP_OBJECT_SIZE: return -1;
    case OP_TYPE_TEST: return false; /* no function is at a fixed address */
    default: return a;               /* zext, trunc, bitcast */
    }
}

RealFormat real_format(Type type)
{
    return REAL_BINARY32 + (type - TYPE_F32);
}

Real real_value(const Function *fn, Value constant)
{
    return real_from_bits(real_format(type_of(fn, constant)), constant_bits(fn, constant));
}

Value real_constant(Function *fn, Type type, Real value)
{
    return constant_from_bits(fn, type, real_to_bits(real_format(type), value));
}

static bool compare_reals(Opcode opcode, RealOrder order)
{
    switch (opcode) {
    case OP_FEQ: return order == REAL_EQUAL;
    case OP_FNE: return order != REAL_EQUAL;
    case OP_FLT: return order == REAL_LESS;
    case OP_FLE: return order == REAL_LESS || order == REAL_EQUAL;
    default: return order == REAL_UNORDERED;
    }
}

/* The targets differ in the sign of the NaN that arithmetic gives. */
static Value unless_nan(Function *fn, Type type, Real value)
{
    return value.kind == REAL_NAN ? NO_VALUE : real_constant(fn, type, value);
}

static Value evaluate_float(Function *fn, Opcode opcode, Type type, Value left, Value right)
{
    Real a = real_value(fn, left), b = real_value(fn, right);
    Uint128 integer;
    switch (opcode) {
    case OP_FADD: return unless_nan(fn, type, real_add(real_format(type), a, b));
    case OP_FSUB: return unless_nan(fn, type, real_subtract(real_format(type), a, b));
    case OP_FMUL: return unless_nan(fn, type, real_multiply(real_format(type), a, b));
    case OP_FDIV: return unless_nan(fn, type, real_divide(real_format(type), a, b));
    case OP_FNEG: return real_constant(fn, type, real_negate(a));
    case OP_FABS:
    case OP_COPYSIGN:
        a.is_negative = opcode == OP_COPYSIGN && b.is_negative;
        return real_constant(fn, type, a);
    case OP_FCONVERT: return real_constant(fn, type, real_convert(real_format(type), a));
    case OP_FEQ ... OP_FUNORDERED:
        return integer_constant(fn, type, compare_reals(opcode, real_compare(a, b)));
    case OP_FTOSI:
    case OP_FTOUI:
        real_to_integer(a, lane_bits(type), opcode == OP_FTOSI, &integer);
        return constant_from_bits(fn, type, integer);
    default: return NO_VALUE;
    }
}

Value evaluate(Function *fn, Opcode opcode, Type type, const Value *operands)
{
    int8_t count = opcode_info[opcode].operand_count;
    if (!opcode_has(opcode, OPCODE_PURE) || is_vector(type) || count < 1 || count > 2)
        return NO_VALUE;
    Value left = operands[0], right = operands[count - 1];
    if (!is_constant(fn, left) || !is_constant(fn, right))
        return NO_VALUE;
    if (opcode == OP_SITOF || opcode == OP_UITOF) {
        Uint128 bits =
            opcode == OP_SITOF ? (Uint128)signed_bits(fn, left) : constant_bits(fn, left);
        return real_constant(fn, type,
                             real_from_integer(real_format(type), bits, opcode == OP_SITOF));
    }
    if (is_float(type_of(fn, left)) && opcode != OP_BITCAST)
        return evaluate_float(fn, opcode, type, left, right);
    if (cannot_compute(fn, opcode, left, right))
        return NO_VALUE;
    return constant_from_bits(fn, type, compute_integer(fn, opcode, left, right));
}

/* Like gcc, we assume that a constant which the dynamic linker interposes has the same value. */
bool has_constant_data(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_DATA && symbol->flags & SYMBOL_READ_ONLY && !symbol->alias_of &&
           has_strong_definition(symbol);
}

/* The first relocation that ends after `offset`, or null. */
static const Relocation *relocation_from(const Symbol *symbol, uint64_t offset)
{
    uint32_t low = 0, high = symbol->relocations.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Relocation *relocation = &symbol->relocations.items[middle];
        if (relocation->offset + relocation->size <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < symbol->relocations.count ? &symbol->relocations.items[low] : NULL;
}

Value read_constant_data(Function *fn, const Symbol *symbol, uint64_t offset, Type type,
                         const Relocation **relocation)
{
    uint64_t size = type_size(type);
    if (is_vector(type) || !has_constant_data(symbol) || offset > symbol->size ||
        size > symbol->size - offset)
        return NO_VALUE;
    const Relocation *next = relocation_from(symbol, offset);
    if (next && next->offset < offset + size) {
        if (next->offset == offset && next->size == size && type == TYPE_POINTER && !next->base)
            *relocation = next;
        return NO_VALUE;
    }
    Uint128 bits = 0;
    for (uint64_t index = offset + size; index-- > offset;)
        bits = bits << 8 | (index < symbol->byte_count ? symbol->bytes[index] : 0);
    return constant_from_bits(fn, type, bits);
}

/* Selecting vector operations: the helpers of vector.rules, most of which make up for an
 * instruction that SSE lacks at some width. */
#include "backend/x86_64/vector.h"

/* The immediates of pshufd that repeat the odd doublewords, and that swap neighbours. */
enum { ODD_DOUBLEWORDS = 0xf5, SWAPPED_DOUBLEWORDS = 0xb1 };

static bool is_splat_of(const Function *fn, Value value, int8_t byte)
{
    uint8_t bytes[LARGEST_CONSTANT];
    return get_constant_bytes(fn, value, bytes) && bytes[0] == (uint8_t)byte &&
           memcmp(bytes, bytes + 1, type_size(type_of(fn, value)) - 1) == 0;
}

/* Whether each lane is known to have only its low `bits` set. */
static bool fits_unsigned(const Function *fn, Value value, unsigned bits)
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode != OP_ZEXT && opcode != OP_SPLAT)
        return false;
    Value source = operand(fn, value, 0);
    if (opcode == OP_ZEXT)
        return lane_bits(type_of(fn, source)) <= bits;
    return is_constant(fn, source) && unsigned_value(fn, source) <= low_bits_mask(bits);
}

static bool is_splat_of_one(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_SPLAT && is_constant(fn, operand(fn, value, 0)) &&
           unsigned_value(fn, operand(fn, value, 0)) == 1;
}

static bool is_short(const Function *fn, Value value)
{
    return fits_unsigned(fn, value, 15);
}

/* Multiplication. */

/* Takes the even bytes from `even` and the odd bytes from `odd`, whose even bytes are zero. */
static Register merge_bytes(Selector *selector, Type words, Argument even, Argument odd)
{
    even = apply(selector, PAND, words, even, x86_lane_constant(selector, words, UINT8_MAX));
    return emit(selector, POR, words, even, odd);
}

static Argument odd_bytes(Selector *selector, Type words, Argument source)
{
    return apply(selector, PAND, words, source, x86_lane_constant(selector, words, UINT8_MAX << 8));
}

static Register multiply_bytes(Selector *selector, Type type, Value x, Value y)
{
    Type words = filled_with(TYPE_I16, type);
    Argument left = in_register(selector, x), right = in_register(selector, y);
    Argument shifted = apply(selector, PSRL, words, left, immediate_argument(8));
    Argument odd = apply(selector, PMULL, words, shifted, odd_bytes(selector, words, right));
    return merge_bytes(selector, words, apply(selector, PMULL, words, left, right), odd);
}

/* One half of each 64-bit product of 32-bit lanes: the low for OP_MUL, else the high. */
static Register multiply_pairs(Selector *selector, Opcode opcode, Value x, Value y)
{
    unsigned multiply = opcode == OP_SMULH ? PMULDQ : PMULUDQ;
    unsigned half = opcode == OP_MUL ? 0 : DOUBLEWORD;
    Type type = type_of(selector->fn, x);
    Type wide = filled_with(TYPE_I64, type);
    Argument left = in_register(selector, x), right = in_register(selector, y);
    Argument odd_left = apply(selector, PSHUFD, wide, left, immediate_argument(ODD_DOUBLEWORDS));
    Argument odd_right =
        opcode_of(selector->fn, y) == OP_SPLAT
            ? right
            : apply(selector, PSHUFD, wide, right, immediate_argument(ODD_DOUBLEWORDS));
    Register even = emit(selector, multiply, wide, left, right);
    Shuffle shuffle = open_shuffle(even, emit(selector, multiply, wide, odd_left, odd_right));
    for (unsigned lane = 0; lane < lane_count(type); lane++)
        route_bytes(&shuffle, lane * DOUBLEWORD,
                    lane % 2 * SECOND_SOURCE + lane / 2 * QUADWORD + half, DOUBLEWORD);
    return x86_shuffle(selector, shuffle);
}

/* A negative factor makes the unsigned high half too large by the other factor. */
static Register signed_high_product(Selector *selector, Type type, Value x, Value y)
{
    Argument factors[] = {in_register(selector, x), in_register(selector, y)};
    Argument product = register_argument(multiply_pairs(selector, OP_UMULH, x, y));
    type = whole(type);
    for (int side = 0; side < 2; side++) {
        Argument sign = apply(selector, PSRA, type, factors[side], immediate_argument(31));
        product =
            apply(selector, PSUB, type, product, apply(selector, PAND, type, sign, factors[!side]));
    }
    return product.source;
}

static Register multiply_quadwords(Selector *selector, Type type, Value x, Value y)
{
    Value values[] = {x, y};
    Argument factors[] = {in_register(selector, x), in_register(selector, y)};
    Argument product = apply(selector, PMULUDQ, type, factors[0], factors[1]);
    Argument crossed = {.kind = IS_VALUE};
    for (int side = 0; side < 2; side++) {
        if (fits_unsigned(selector->fn, values[side], 32))
            continue;
        Argument high = apply(selector, PSRL, type, factors[side], immediate_argument(32));
        high = apply(selector, PMULUDQ, type, high, factors[!side]);
        crossed = crossed.kind == IS_VALUE ? high : apply(selector, PADD, type, crossed, high);
    }
    if (crossed.kind == IS_VALUE)
        return product.source;
    return emit(selector, PADD, type, product,
                apply(selector, PSLL, type, crossed, immediate_argument(32)));
}

/* Shifts. */

static Register shift_bytes(Selector *selector, Opcode opcode, Type type, Argument source,
                            Argument count)
{
    Type words = filled_with(TYPE_I16, type);
    unsigned shift = PSLL + (opcode - OP_SHL);
    if (count.kind == IS_IMMEDIATE && opcode != OP_ASHR) {
        uint8_t kept =
            opcode == OP_SHL ? UINT8_MAX << count.immediate : UINT8_MAX >> count.immediate;
        Argument shifted = apply(selector, shift, words, source, count);
        return emit(selector, PAND, words, shifted, x86_lane_constant(selector, type, kept));
    }
    if (opcode == OP_SHL) {
        Argument odd = apply(selector, shift, words, odd_bytes(selector, words, source), count);
        return merge_bytes(selector, words, apply(selector, shift, words, source, count), odd);
    }
    Argument even = apply(selector, PSLL, words, source, immediate_argument(8));
    even = apply(selector, PSRL, words, apply(selector, shift, words, even, count),
                 immediate_argument(8));
    return emit(selector, POR, words, even,
                odd_bytes(selector, words, apply(selector, shift, words, source, count)));
}

/* After a logical shift, flipping and subtracting the moved sign bit extends it. */
static Register shift_signed_quadwords(Selector *selector, Type type, Argument source,
                                       Argument count)
{
    Argument sign =
        register_argument(emit(selector, VECTOR_CONSTANT, type, sign_bits(selector, type)));
    sign = apply(selector, PSRL, type, sign, count);
    Argument shifted = apply(selector, PSRL, type, source, count);
    return emit(selector, PSUB, type, apply(selector, PXOR, type, shifted, sign), sign);
}

static Register shift_uniformly(Selector *selector, Opcode opcode, Value x, Value amount)
{
    const Function *fn = selector->fn;
    Type type = whole(type_of(fn, x));
    Argument count;
    if (is_constant(fn, amount)) {
        count = immediate_argument(unsigned_value(fn, amount) % lane_bits(type));
    } else {
        Register scalar = lane_bits(type) < 32 ? x86_zero_extend(selector, TYPE_I32, amount)
                                               : register_of(selector, amount);
        count = register_argument(
            emit(selector, TO_VECTOR_32, vector_type(TYPE_I64, 2), register_argument(scalar)));
    }
    if (lane_bits(type) == 8)
        return shift_bytes(selector, opcode, type, in_register(selector, x), count);
    if (lane_bits(type) == 64 && opcode == OP_ASHR)
        return shift_signed_quadwords(selector, type, in_register(selector, x), count);
    return emit(selector, PSLL + (opcode - OP_SHL), type, value_argument(x), count);
}

/* Masks. */

static Register equal_quadwords(Selector *selector, Value x, Value y)
{
    Type type = vector_type(TYPE_I32, 4);
    Argument halves = apply(selector, PCMPEQ, type, value_argument(x), value_argument(y));
    return emit(selector, PAND, type, halves,
                apply(selector, PSHUFD, type, halves, immediate_argument(SWAPPED_DOUBLEWORDS)));
}

/* The high halves decide, unless they are equal: then the borrow from the low halves does. */
static Register greater_quadwords(Selector *selector, Value x, Value y)
{
    Type type = vector_type(TYPE_I32, 4);
    Argument left = in_register(selector, x), right = in_register(selector, y);
    Argument borrow = apply(selector, PSUB, vector_type(TYPE_I64, 2), right, left);
    borrow = apply(selector, PAND, type, borrow, apply(selector, PCMPEQ, type, left, right));
    Argument high = apply(selector, POR, type, borrow, apply(selector, PCMPGT, type, left, right));
    return emit(selector, PSHUFD, type, high, immediate_argument(ODD_DOUBLEWORDS));
}

static Register blend(Selector *selector, Value mask, Value if_set, Value if_clear)
{
    const Function *fn = selector->fn;
    Type type = whole(type_of(fn, if_set));
    Argument bits = in_register(selector, mask);
    if (is_splat_of(fn, if_clear, 0))
        return emit(selector, PAND, type, bits, value_argument(if_set));
    if (is_splat_of(fn, if_set, 0))
        return emit(selector, PANDN, type, bits, value_argument(if_clear));
    if (supports(selector, FEATURE_AVX))
        return emit(selector, lane_bits(type) >= 32 ? BLENDV : PBLENDVB, type,
                    value_argument(if_clear), value_argument(if_set), bits);
    Argument kept = apply(selector, PAND, type, value_argument(if_set), bits);
    return emit(selector, POR, type, kept,
                apply(selector, PANDN, type, bits, value_argument(if_clear)));
}

void x86_test_any_lane(Selector *selector, Value mask)
{
    unsigned size = type_size(type_of(selector->fn, mask));
    Argument signs = register_argument(emit(selector, size == YMM_SIZE ? PMOVMSKB_32 : PMOVMSKB_16,
                                            TYPE_I32, value_argument(mask)));
    if (size < XMM_SIZE)
        emit(selector, TEST, TYPE_I8, signs, immediate_argument(low_bits_mask(size)));
    else
        emit(selector, TEST_ZERO, TYPE_I32, signs);
}

/* Conversions. */

static Register extend(Selector *selector, Opcode opcode, Type type, Value x)
{
    bool is_signed = opcode == OP_SEXT;
    Type from = whole(type_of(selector->fn, x));
    unsigned width = floor_log2(lane_size(from));
    if (supports(selector, FEATURE_SSE4_1)) {
        /* A result that fills its register reads no more memory than the operand has. */
        Argument source = type == whole(type) ? value_argument(x) : in_register(selector, x);
        Register result =
            emit(selector, (is_signed ? PMOVSXB : PMOVZXB) + width, whole(type), source);
        if (type != whole(type))
            last_emitted(selector)->operands[1].flags &= ~OPERAND_MAY_SPILL;
        return result;
    }
    Argument source = in_register(selector, x);
    if (is_signed && lane_bits(type) < 64)
        return emit(selector, PSRA, whole(type),
                    apply(selector, PUNPCKLBW + width, from, source, source),
                    immediate_argument(lane_bits(from)));
    Argument high = register_argument(emit_bare(selector, VECTOR_CLEAR, from));
    if (is_signed)
        high = apply(selector, PCMPGT, from, high, source);
    return emit(selector, PUNPCKLBW + width, from, source, high);
}

/* Both halves convert exactly, so only the sum rounds. */
static Register convert_unsigned(Selector *selector, Type type, Value x)
{
    enum { FLOAT_65536 = 0x47800000 };
    Type bits = filled_with(TYPE_I32, type);
    type = whole(type);
    Argument source = in_register(selector, x);
    Argument high = apply(selector, PSRL, bits, source, immediate_argument(16));
    high = register_argument(emit(selector, CVTDQ2PS, type, high));
    high = apply(selector, MULF, type, high, x86_lane_constant(selector, type, FLOAT_65536));
    Argument low =
        apply(selector, PAND, bits, source, x86_lane_constant(selector, bits, UINT16_MAX));
    return emit(selector, ADDF, type, high, register_argument(emit(selector, CVTDQ2PS, type, low)));
}

#include "backend/x86_64/vector.rules.inc"

Register x86_select_vector(Selector *selector, Value root)
{
    uint8_t bytes[LARGEST_CONSTANT];
    if (get_constant_bytes(selector->fn, root, bytes))
        return x86_vector_constant(selector, type_of(selector->fn, root), bytes);
    return select_packed(selector, root);
}

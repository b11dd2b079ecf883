/* The guards and helpers of fold.rules, and the matcher that is generated from it. */
#include "middle/analysis/range.h"
#include "middle/scalar/fold/evaluate.h"
#include "middle/scalar/fold/folder.h"

static unsigned flags_of(const Function *fn, Value value)
{
    return instruction_of(fn, value)->flags;
}

static unsigned bits_of(const Function *fn, Value value)
{
    return lane_bits(type_of(fn, value));
}

/* `number` as an unsigned value of the type of `value`. */
static uint64_t masked(const Function *fn, Value value, uint64_t number)
{
    return number & type_mask(type_of(fn, value));
}

static bool is_least_signed(const Function *fn, Value constant)
{
    return unsigned_value(fn, constant) == sign_bit(type_of(fn, constant));
}

static bool is_single_bit(const Function *fn, Value constant)
{
    return is_power_of_2(unsigned_value(fn, constant));
}

static unsigned bit_position(const Function *fn, Value constant)
{
    return floor_log2(unsigned_value(fn, constant));
}

/* The no-wrap flags that applying `opcode` to two constants deserves. */
static unsigned flags_for_constants(const Function *fn, Opcode opcode, Value a, Value b)
{
    Type type = type_of(fn, a);
    return proven_flags(opcode, type, single_range(type, unsigned_value(fn, a)),
                        single_range(type, unsigned_value(fn, b)));
}

/* The flags for x op (a op b), given those of `outer` = (x op a) op b. */
static unsigned regrouped_flags(const Function *fn, Value outer, Value a, Value b)
{
    unsigned flags = flags_of(fn, outer) & flags_of(fn, operand(fn, outer, 0));
    return flags ? flags & flags_for_constants(fn, opcode_of(fn, outer), a, b) : 0;
}

/* The flag under which an operation is monotonic for the comparison. */
static unsigned order_flag(Opcode comparison)
{
    return is_signed_comparison(comparison) ? FLAG_NO_SIGNED_WRAP : FLAG_NO_UNSIGNED_WRAP;
}

/* Which of the outcomes less, equal and greater make the comparison hold. */
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4 };

static unsigned outcomes_of(Opcode comparison)
{
    static const uint8_t outcomes[] = {IF_EQUAL,   IF_LESS | IF_GREATER,
                                       IF_LESS,    IF_GREATER | IF_EQUAL,
                                       IF_GREATER, IF_LESS | IF_EQUAL};
    return outcomes[as_signed_comparison(comparison) - OP_EQ];
}

/* Whether the two order their operands alike, as equality does with any. */
static bool agree_on_sign(Opcode a, Opcode b)
{
    return tests_equality(a) || tests_equality(b) ||
           is_signed_comparison(a) == is_signed_comparison(b);
}

/* `x first y` joined by the `and` or `or` with `x second y`. */
static Value join_comparisons(Folder *folder, Opcode join, Opcode first, Opcode second, Value x,
                              Value y)
{
    unsigned a = outcomes_of(first), b = outcomes_of(second), both = join == OP_AND ? a & b : a | b;
    bool is_signed = is_signed_comparison(first) || is_signed_comparison(second);
    for (int opcode = OP_EQ; opcode <= OP_SLE; opcode++)
        if (outcomes_of(opcode) == both)
            return make(folder, is_signed ? opcode : as_unsigned_comparison(opcode), TYPE_I1, 0, x,
                        y);
    return integer_constant(folder->builder.fn, TYPE_I1, both != 0);
}

/* What picks x if `x comparison y` holds, and else y. */
static Opcode extremum_for(Opcode comparison)
{
    bool is_least = outcomes_of(comparison) & IF_LESS;
    if (is_signed_comparison(comparison))
        return is_least ? OP_SMIN : OP_SMAX;
    return is_least ? OP_UMIN : OP_UMAX;
}

/* Whether `x comparison limit` and `x comparison bound` differ at most for x = bound. */
static bool is_same_threshold(const Function *fn, Opcode comparison, Value limit, Value bound)
{
    bool is_signed = is_signed_comparison(comparison);
    Int128 distance = is_signed ? (Int128)signed_value(fn, limit) - signed_value(fn, bound)
                                : (Int128)unsigned_value(fn, limit) - unsigned_value(fn, bound);
    return distance == (outcomes_of(comparison) & IF_LESS ? 1 : -1);
}

/* |x|, given its `negation`, which is now computed for a positive x too. */
static Value magnitude(Folder *folder, Value x, Value negation)
{
    instruction_of(folder->builder.fn, negation)->flags &= ~FLAG_NO_UNSIGNED_WRAP;
    return make(folder, OP_SMAX, TYPE_VOID, 0, x, negation);
}

/* The constant that comparing x with `constant` always gives, or NO_VALUE. */
static Value decided(Function *fn, Opcode comparison, Value x, Value constant)
{
    Type type = type_of(fn, x);
    uint64_t number = unsigned_value(fn, constant);
    KnownBits known = known_bits(fn, x);
    Range range = range_from_bits(type, known);
    if (opcode_of(fn, x) == OP_SEXT) {
        Range narrow = full_range(type_of(fn, operand(fn, x, 0)));
        range = intersect_ranges(type, range, range_of_result(fn, x, narrow, narrow));
    }
    Truth truth = compare_ranges(comparison, range, single_range(type, number));
    if (tests_equality(comparison) && (number & known.zeros || ~number & known.ones))
        truth = comparison == OP_NE ? TRUTH_TRUE : TRUTH_FALSE;
    return truth == TRUTH_UNKNOWN ? NO_VALUE : integer_constant(fn, TYPE_I1, truth);
}

/* The constant that all bits of `value` are known to make, or NO_VALUE. */
static Value known_constant(Function *fn, Value value)
{
    KnownBits known = known_bits(fn, value);
    Type type = type_of(fn, value);
    return (known.zeros | known.ones) == type_mask(type) ? integer_constant(fn, type, known.ones)
                                                         : NO_VALUE;
}

/* Something simpler than `value` with the same `demanded` bits, or NO_VALUE. */
static Value simpler_for(const Function *fn, Value value, uint64_t demanded)
{
    Value source = is_word(type_of(fn, value)) ? source_of_bits(fn, value, demanded) : value;
    return source == value ? NO_VALUE : source;
}

/* Whether cutting `value` to `type` takes no instruction. */
static bool truncates_freely(const Function *fn, Value value, Type type)
{
    Opcode opcode = opcode_of(fn, value);
    return opcode == OP_CONSTANT ||
           (extends_integer(opcode) && type_of(fn, operand(fn, value, 0)) <= type);
}

/* Whether extending the cut of `constant` to the type of x gives it back. */
static bool fits_before(const Function *fn, Opcode extension, Value x, Value constant)
{
    return extension == OP_SEXT ? fits_signed(signed_value(fn, constant), bits_of(fn, x))
                                : unsigned_value(fn, constant) <= type_mask(type_of(fn, x));
}

static Value resize(Folder *folder, Opcode extension, Type type, Value x)
{
    return make(folder, type < type_of(folder->builder.fn, x) ? OP_TRUNC : extension, type, 0, x);
}

/* What `count` is extended or masked from, where that keeps it modulo `bits`. */
static Value bare_count(const Function *fn, Value count, unsigned bits)
{
    enum { MAX_WRAPPERS = 3 };
    for (int step = 0; step < MAX_WRAPPERS; step++) {
        Opcode opcode = opcode_of(fn, count);
        if (opcode == OP_AND)
            count = source_of_bits(fn, count, bits - 1);
        else if (extends_integer(opcode) && type_of(fn, operand(fn, count, 0)) != TYPE_I1)
            count = operand(fn, count, 0);
    }
    return count;
}

static bool is_negation_modulo(const Function *fn, Value difference, Value x, unsigned bits)
{
    return opcode_of(fn, difference) == OP_SUB && operand(fn, difference, 1) == x &&
           is_constant(fn, operand(fn, difference, 0)) &&
           unsigned_value(fn, operand(fn, difference, 0)) % bits == 0;
}

/* Whether x + y is a multiple of the width, as the counts of a rotation are. */
static bool is_opposite_count(const Function *fn, Value x, Value y)
{
    unsigned bits = bits_of(fn, x);
    Value first = bare_count(fn, x, bits), second = bare_count(fn, y, bits);
    return is_negation_modulo(fn, first, second, bits) ||
           is_negation_modulo(fn, second, first, bits);
}

/* How far `gep` lies from its base. */
static Value distance_of(Folder *folder, Value gep)
{
    Function *fn = folder->builder.fn;
    Value offset = integer_constant(fn, TYPE_I64, payload_of(fn, gep)->gep.offset);
    if (operand_count(fn, gep) == 1)
        return offset;
    Value scale = integer_constant(fn, TYPE_I64, payload_of(fn, gep)->gep.scale);
    unsigned flags = has_flag(fn, gep, FLAG_IN_BOUNDS) ? FLAG_NO_SIGNED_WRAP : 0;
    Value scaled = make(folder, OP_MUL, TYPE_I64, flags, operand(fn, gep, 1), scale);
    return make(folder, OP_ADD, TYPE_I64, 0, scaled, offset);
}

static Value float_of(Function *fn, Type type, int number)
{
    return real_constant(fn, type, real_from_integer(real_format(type), number, true));
}

static bool is_float_number(Function *fn, Value value, int number)
{
    return is_constant(fn, value) && value == float_of(fn, type_of(fn, value), number);
}

/* Whether the float is at least zero, or a NaN, as a sum of squares is. */
static bool is_never_below_zero(const Function *fn, Value value, int depth)
{
    enum { MAX_SIGN_DEPTH = 5 };
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_CONSTANT)
        return !real_value(fn, value).is_negative;
    if (opcode == OP_FABS || opcode == OP_SQRT || opcode == OP_UITOF ||
        (opcode == OP_FMUL && operand(fn, value, 0) == operand(fn, value, 1)))
        return true;
    if (depth == MAX_SIGN_DEPTH ||
        (opcode != OP_FADD && opcode != OP_FMUL && opcode != OP_FCONVERT))
        return false;
    for_each_operand (input, fn, value)
        if (!is_never_below_zero(fn, input, depth + 1))
            return false;
    return true;
}

/* 1 / `divisor`, if that is exact or `division` allows rounding; else NO_VALUE. */
static Value reciprocal(Function *fn, Value division, Value divisor)
{
    Type type = type_of(fn, divisor);
    RealFormat format = real_format(type);
    Real value = real_value(fn, divisor);
    Real inverse = real_divide(format, real_from_integer(format, 1, false), value);
    bool is_exact = value.kind == REAL_FINITE && value.significand << 1 == 0;
    if (!real_is_normal(format, inverse) || !(is_exact || has_flag(fn, division, FLAG_REASSOCIATE)))
        return NO_VALUE;
    return real_constant(fn, type, inverse);
}

/* The value of `type` that the wider float `value` is an exact conversion of, or NO_VALUE. */
static Value narrower_float(Function *fn, Value value, Type type)
{
    if (opcode_of(fn, value) == OP_FCONVERT && type_of(fn, operand(fn, value, 0)) == type)
        return operand(fn, value, 0);
    Value narrow = evaluate(fn, OP_FCONVERT, type, &value);
    return narrow && evaluate(fn, OP_FCONVERT, type_of(fn, value), &narrow) == value ? narrow
                                                                                     : NO_VALUE;
}

/* A store like `store`, of `value`. */
static Value store_instead(Folder *folder, Value store, Value value)
{
    const Function *fn = folder->builder.fn;
    return build_store(&folder->builder, operand(fn, store, 0), value,
                       payload_of(fn, store)->access);
}

#include "fold.rules.inc"

/* Interval arithmetic. Signed and unsigned bounds are computed apart, in 128 bits where nothing
 * wraps, and each pair then tightens the other. */
#include "middle/analysis/range.h"

typedef struct Interval {
    Int128 low, high;
} Interval;

/* Bounds that lie on one side of the sign boundary mean the same in either reading. */
static Range reconcile(Type type, Range range)
{
    uint64_t mask = type_mask(type);
    if ((range.signed_low < 0) == (range.signed_high < 0)) {
        range.low = MAX(range.low, range.signed_low & mask);
        range.high = MIN(range.high, range.signed_high & mask);
    }
    if (!((range.low ^ range.high) & sign_bit(type))) {
        range.signed_low = MAX(range.signed_low, sign_extend(range.low, lane_bits(type)));
        range.signed_high = MIN(range.signed_high, sign_extend(range.high, lane_bits(type)));
    }
    return range;
}

static bool fits_signed_type(Type type, Interval interval)
{
    Range full = full_range(type);
    return interval.low >= full.signed_low && interval.high <= full.signed_high;
}

static bool fits_unsigned_type(Type type, Interval interval)
{
    return interval.low >= 0 && interval.high <= type_mask(type);
}

Range signed_range(Type type, Int128 low, Int128 high)
{
    if (low > high || !fits_signed_type(type, (Interval){low, high}))
        return full_range(type);
    return reconcile(type, (Range){low, high, 0, type_mask(type)});
}

Range unsigned_range(Type type, Int128 low, Int128 high)
{
    Range full = full_range(type);
    if (low > high || !fits_unsigned_type(type, (Interval){low, high}))
        return full;
    return reconcile(type, (Range){full.signed_low, full.signed_high, low, high});
}

Range range_from_bits(Type type, KnownBits known)
{
    return unsigned_range(type, known.ones, ~known.zeros & type_mask(type));
}

Range unite_ranges(Range a, Range b)
{
    return (Range){MIN(a.signed_low, b.signed_low), MAX(a.signed_high, b.signed_high),
                   MIN(a.low, b.low), MAX(a.high, b.high)};
}

Range intersect_ranges(Type type, Range a, Range b)
{
    Range both = {MAX(a.signed_low, b.signed_low), MIN(a.signed_high, b.signed_high),
                  MAX(a.low, b.low), MIN(a.high, b.high)};
    return reconcile(type, both);
}

static Truth truth_from(bool is_true, bool is_false)
{
    return is_true ? TRUTH_TRUE : is_false ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

Truth compare_ranges(Opcode comparison, Range a, Range b)
{
    switch (comparison) {
    case OP_EQ:
        return truth_from(a.low == a.high && b.low == b.high && a.low == b.low,
                          a.high < b.low || b.high < a.low || a.signed_high < b.signed_low ||
                              b.signed_high < a.signed_low);
    case OP_SLT: return truth_from(a.signed_high < b.signed_low, a.signed_low >= b.signed_high);
    case OP_ULT: return truth_from(a.high < b.low, a.low >= b.high);
    case OP_SGT:
    case OP_UGT: return compare_ranges(commuted_opcode(comparison), b, a);
    default: {
        Truth inverse = compare_ranges(inverse_comparison(comparison), a, b);
        return truth_from(inverse == TRUTH_FALSE, inverse == TRUTH_TRUE);
    }
    }
}

/* Only a value at an end can be taken out. */
static Range exclude_value(Type type, Range range, Range single)
{
    if (range.low < range.high) {
        range.low += range.low == single.low;
        range.high -= range.high == single.low;
    }
    if (range.signed_low < range.signed_high) {
        range.signed_low += range.signed_low == single.signed_low;
        range.signed_high -= range.signed_high == single.signed_low;
    }
    return reconcile(type, range);
}

Range constrain_range(Type type, Opcode comparison, Range left, Range right)
{
    Range full = full_range(type), allowed = right;
    Int128 strict = comparison == OP_SLT || comparison == OP_SGT || comparison == OP_ULT ||
                    comparison == OP_UGT;
    if (comparison == OP_NE)
        return right.low == right.high ? exclude_value(type, left, right) : left;
    if (comparison == OP_SLT || comparison == OP_SLE)
        allowed = signed_range(type, full.signed_low, right.signed_high - strict);
    if (comparison == OP_SGT || comparison == OP_SGE)
        allowed = signed_range(type, right.signed_low + strict, full.signed_high);
    if (comparison == OP_ULT || comparison == OP_ULE)
        allowed = unsigned_range(type, 0, right.high - strict);
    if (comparison == OP_UGT || comparison == OP_UGE)
        allowed = unsigned_range(type, right.low + strict, full.high);
    return intersect_ranges(type, left, allowed);
}

static Interval signed_bounds(Range range)
{
    return (Interval){range.signed_low, range.signed_high};
}

static Interval unsigned_bounds(Range range)
{
    return (Interval){range.low, range.high};
}

/* Bounds on an add, sub, mul or shl that does not wrap. Unknown bounds fit no type. */
static Interval exact_result(Opcode opcode, Interval a, Interval b)
{
    const Int128 beyond_any_type = (Int128)1 << 65;
    const Interval unknown = {-beyond_any_type, beyond_any_type};
    if (opcode == OP_ADD)
        return (Interval){a.low + b.low, a.high + b.high};
    if (opcode == OP_SUB)
        return (Interval){a.low - b.high, a.high - b.low};
    if (opcode == OP_SHL) {
        if (b.low < 0 || b.low > b.high || b.high >= lane_bits(TYPE_I64) - 1)
            return unknown;
        b = (Interval){INT64_C(1) << b.low, INT64_C(1) << b.high};
    }
    if (MAX(a.low, a.high) > INT64_MAX || MAX(b.low, b.high) > INT64_MAX)
        return unknown;
    Int128 corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (Interval){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                      MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))};
}

unsigned proven_flags(Opcode opcode, Type type, Range left, Range right)
{
    Interval as_signed = exact_result(opcode, signed_bounds(left), signed_bounds(right));
    Interval as_unsigned = exact_result(opcode, unsigned_bounds(left), unsigned_bounds(right));
    return (fits_signed_type(type, as_signed) ? FLAG_NO_SIGNED_WRAP : 0) |
           (fits_unsigned_type(type, as_unsigned) ? FLAG_NO_UNSIGNED_WRAP : 0);
}

static Range range_of_arithmetic(const Instruction *instruction, Range left, Range right)
{
    Type type = instruction->type;
    Range full = full_range(type);
    Interval a = exact_result(instruction->opcode, signed_bounds(left), signed_bounds(right));
    Interval b = exact_result(instruction->opcode, unsigned_bounds(left), unsigned_bounds(right));
    if (instruction->flags & FLAG_NO_SIGNED_WRAP)
        a = (Interval){MAX(a.low, full.signed_low), MIN(a.high, full.signed_high)};
    if (instruction->flags & FLAG_NO_UNSIGNED_WRAP)
        b = (Interval){MAX(b.low, 0), MIN(b.high, full.high)};
    return intersect_ranges(type, signed_range(type, a.low, a.high),
                            unsigned_range(type, b.low, b.high));
}

static Range range_of_right_shift(Opcode opcode, Type type, Range input, Range count)
{
    unsigned most = MIN(count.high, lane_bits(type) - 1), least = MIN(count.low, most);
    if (opcode == OP_LSHR)
        return unsigned_range(type, input.low >> most, input.high >> least);
    return signed_range(type, input.signed_low >> (input.signed_low < 0 ? least : most),
                        input.signed_high >> (input.signed_high < 0 ? most : least));
}

static Range range_of_division(Opcode opcode, Type type, Range a, Range b)
{
    if (opcode == OP_UDIV)
        return unsigned_range(type, a.low / MAX(b.high, 1u), a.high / MAX(b.low, 1u));
    if (opcode == OP_UREM)
        return unsigned_range(type, 0, MIN(a.high, b.high - 1));
    int64_t low = MIN(a.signed_low, 0), high = MAX(a.signed_high, 0);
    if (opcode == OP_SREM) {
        Int128 limit = MAX(-(Int128)b.signed_low, b.signed_high) - 1;
        return signed_range(type, MAX(low, -limit), MIN(high, limit));
    }
    if (b.signed_low < 0)
        return full_range(type);
    return signed_range(type, low / MAX(b.signed_low, 1), high / MAX(b.signed_low, 1));
}

Range range_of_result(const Function *fn, Value value, Range a, Range b)
{
    const Instruction *instruction = instruction_of(fn, value);
    Type type = instruction->type;
    switch (instruction->opcode) {
    case OP_ADD ... OP_MUL:
    case OP_SHL: return range_of_arithmetic(instruction, a, b);
    case OP_SDIV ... OP_UREM: return range_of_division(instruction->opcode, type, a, b);
    case OP_LSHR:
    case OP_ASHR: return range_of_right_shift(instruction->opcode, type, a, b);
    case OP_AND: return unsigned_range(type, 0, MIN(a.high, b.high));
    case OP_OR:
    case OP_XOR:
        return unsigned_range(type, instruction->opcode == OP_OR ? MAX(a.low, b.low) : 0,
                              low_bits_mask(floor_log2(a.high | b.high | 1) + 1));
    case OP_SMIN:
        return signed_range(type, MIN(a.signed_low, b.signed_low),
                            MIN(a.signed_high, b.signed_high));
    case OP_SMAX:
        return signed_range(type, MAX(a.signed_low, b.signed_low),
                            MAX(a.signed_high, b.signed_high));
    case OP_UMIN: return unsigned_range(type, MIN(a.low, b.low), MIN(a.high, b.high));
    case OP_UMAX: return unsigned_range(type, MAX(a.low, b.low), MAX(a.high, b.high));
    case OP_CLZ ... OP_POPCOUNT: return unsigned_range(type, 0, lane_bits(type));
    case OP_SEXT: return signed_range(type, a.signed_low, a.signed_high);
    case OP_ZEXT: return unsigned_range(type, a.low, a.high);
    case OP_TRUNC:
        return intersect_ranges(type, signed_range(type, a.signed_low, a.signed_high),
                                unsigned_range(type, a.low, a.high));
    default: return full_range(type);
    }
}

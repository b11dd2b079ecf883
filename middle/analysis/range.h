/* Bounds on an integer of at most 64 bits, and arithmetic on them. */
#pragma once

#include "middle/analysis/known_bits.h"

/* The value obeys both pairs of inclusive bounds. Bounds that cross mean that it cannot exist. */
typedef struct Range {
    int64_t signed_low, signed_high;
    uint64_t low, high;
} Range;

typedef enum Truth { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } Truth;

static inline Range full_range(Type type)
{
    int64_t highest = type_mask(type) >> 1;
    return (Range){-highest - 1, highest, 0, type_mask(type)};
}

static inline Range single_range(Type type, uint64_t value)
{
    int64_t number = sign_extend(value, lane_bits(type));
    return (Range){number, number, value & type_mask(type), value & type_mask(type)};
}

/* The full range unless the type can hold both bounds. */
Range signed_range(Type type, Int128 low, Int128 high);
Range unsigned_range(Type type, Int128 low, Int128 high);

Range range_from_bits(Type type, KnownBits known);

Range unite_ranges(Range a, Range b);
Range intersect_ranges(Type type, Range a, Range b);

/* What the integer comparison gives for any values in the two ranges. */
Truth compare_ranges(Opcode comparison, Range a, Range b);

/* What remains of `left` if the comparison holds with some value in `right`. */
Range constrain_range(Type type, Opcode comparison, Range left, Range right);

/* The range of a pure instruction with up to two integer operands, given theirs. */
Range range_of_result(const Function *fn, Value value, Range a, Range b);

/* The no-wrap flags that an add, sub, mul or shl has earned with such operands. */
unsigned proven_flags(Opcode opcode, Type type, Range left, Range right);

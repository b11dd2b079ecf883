/* Which bits of an integer are the same in every run, judged from the few instructions above it. */
#pragma once

#include "middle/ir/function.h"

/* Bits beyond the value's width are in neither set. */
typedef struct KnownBits {
    uint64_t zeros, ones;
} KnownBits;

/* Whether it is a scalar integer of at most 64 bits. Nothing is known of other values. */
static inline bool is_word(Type type)
{
    return type >= TYPE_I1 && type <= TYPE_I64;
}

static inline uint64_t type_mask(Type type)
{
    return low_bits_mask(lane_bits(type));
}

static inline uint64_t sign_bit(Type type)
{
    return type_mask(type) ^ type_mask(type) >> 1;
}

KnownBits known_bits(const Function *fn, Value value);

/* The bits that are not known to be clear. */
static inline uint64_t possible_bits(const Function *fn, Value value)
{
    return ~known_bits(fn, value).zeros & type_mask(type_of(fn, value));
}

static inline bool is_non_negative(const Function *fn, Value value)
{
    return known_bits(fn, value).zeros & sign_bit(type_of(fn, value));
}

/* A value that `value` is computed from and that has the same `demanded` bits, or else itself. */
Value source_of_bits(const Function *fn, Value value, uint64_t demanded);

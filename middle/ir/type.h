/* IR types: scalars, and vectors of them. Aggregates live in memory and have no type.
 * Integers have no sign; the operations have. */
#pragma once

#include "support/common.h"

/* The low four bits name the scalar; the bits above hold the logarithm of the lane count. */
typedef uint8_t Type;

enum {
    TYPE_VOID,
    TYPE_I1, /* a condition: never loaded, stored or passed */
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_I128,
    TYPE_POINTER,
    TYPE_F32,
    TYPE_F64,
    TYPE_F80, /* x87 extended: 10 bytes of value in 16 of storage */
    TYPE_F128,
    SCALAR_TYPE_COUNT
};

enum { LANE_SHIFT = 4, POINTER_SIZE = 8 };

static inline Type lane_type(Type type)
{
    return type & ((1 << LANE_SHIFT) - 1);
}

static inline unsigned lane_count(Type type)
{
    return 1u << (type >> LANE_SHIFT);
}

/* `lanes` is a power of two; one lane gives the scalar. */
static inline Type vector_type(Type lane, unsigned lanes)
{
    return lane | floor_log2(lanes) << LANE_SHIFT;
}

static inline bool is_vector(Type type)
{
    return type >> LANE_SHIFT;
}

/* False for pointers and vectors. */
static inline bool is_integer(Type type)
{
    return type >= TYPE_I1 && type <= TYPE_I128;
}

/* False for vectors. */
static inline bool is_float(Type type)
{
    return type >= TYPE_F32 && type <= TYPE_F128;
}

/* The width of a scalar, or of one lane. */
static inline unsigned lane_bits(Type type)
{
    static const uint8_t bits[SCALAR_TYPE_COUNT] = {0, 1, 8, 16, 32, 64, 128, 64, 32, 64, 80, 128};
    return bits[lane_type(type)];
}

/* Bytes of storage. */
static inline unsigned type_size(Type type)
{
    static const uint8_t sizes[SCALAR_TYPE_COUNT] = {0, 1, 1, 2, 4, 8, 16, 8, 4, 8, 16, 16};
    return sizes[lane_type(type)] * lane_count(type);
}

static inline unsigned lane_size(Type type)
{
    return type_size(lane_type(type));
}

/* The widest integer of at most `size` bytes, which is from 1 to 31. */
static inline Type integer_of_size(unsigned size)
{
    return TYPE_I8 + floor_log2(size);
}

/* What comparing two values of `type` gives: i1, or a vector of integers as wide as the lanes,
 * each all ones or all zeros. */
static inline Type comparison_type(Type type)
{
    if (!is_vector(type))
        return TYPE_I1;
    return vector_type(integer_of_size(lane_size(type)), lane_count(type));
}

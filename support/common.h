/* Integer helpers and internal checks that every part of the compiler uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef __int128 Int128;
typedef unsigned __int128 Uint128;

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

/* These evaluate their arguments twice. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b)                    \
    do {                              \
        __typeof__(a) swapped_ = (a); \
        (a) = (b);                    \
        (b) = swapped_;               \
    } while (0)

/* Reports a fault of the compiler itself, never of its input, and aborts. */
_Noreturn void internal_error(const char *format, ...) PRINTF_LIKE(1);

/* An assertion that stays on in every build: stopping is better than wrong code. */
#define require(condition) \
    ((condition) ? (void)0 : internal_error("%s:%d: %s", __FILE__, __LINE__, #condition))

/* Like realloc, but ends the compilation when memory runs out. */
void *reallocate(void *memory, size_t size);

static inline bool is_power_of_2(uint64_t value)
{
    return value && !(value & (value - 1));
}

/* `value` must not be zero. */
static inline unsigned floor_log2(uint64_t value)
{
    return 63 - __builtin_clzll(value);
}

/* How many bits it takes to write `value`: none for zero. */
static inline unsigned bit_length(uint64_t value)
{
    return value ? floor_log2(value) + 1 : 0;
}

/* The low `bits` of `value`, with their bytes in the opposite order. */
static inline Uint128 swap_bytes(Uint128 value, unsigned bits)
{
    Uint128 result = 0;
    for (unsigned shift = 0; shift < bits; shift += 8)
        result = result << 8 | (uint8_t)(value >> shift);
    return result;
}

/* `alignment` must be a power of two. */
static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & -alignment;
}

/* The alignment of an address `offset` bytes from one that has `alignment`. */
static inline uint64_t alignment_at_offset(uint64_t alignment, uint64_t offset)
{
    uint64_t both = alignment | offset;
    return both & -both;
}

static inline uint64_t low_bits_mask(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

/* Reads the low `bits` of `value` as a signed number. `bits` must not be zero. */
static inline int64_t sign_extend(uint64_t value, unsigned bits)
{
    return bits >= 64 ? (int64_t)value : (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline bool fits_signed(int64_t value, unsigned bits)
{
    return sign_extend(value, bits) == value;
}

/* Folds `value` into a running hash. All bits of the result are usable. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t value)
{
    uint64_t product = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return product ^ product >> 32;
}

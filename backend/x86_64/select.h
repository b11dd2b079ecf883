/* What the files of the x86-64 selector offer each other. */
#pragma once

#include "backend/select/select.h"
#include "backend/x86_64/instructions.h"

static inline bool supports(const Selector *selector, Feature feature)
{
    return has_feature(selector->function->target, feature);
}

/* Narrow integers are computed in 32 bits, which never merges with a register's old contents. */
static inline Type promoted(Type type)
{
    return type < TYPE_I32 ? TYPE_I32 : type;
}

static inline Address indexed_address(Register base, Register index, unsigned scale, int32_t offset)
{
    Anchor anchor = base ? ANCHOR_REGISTER : ANCHOR_NONE;
    return (Address){{.anchor = anchor, .scale = scale, .offset = offset}, base, index};
}

static inline CodeModel code_model(const Selector *selector)
{
    return selector->function->options->model;
}

static inline Address symbol_in_mode(const Symbol *symbol, int32_t offset, unsigned mode)
{
    Address address = symbol_plus_offset(symbol, offset);
    address.parts.mode = mode;
    return address;
}

/* select.c */

Register x86_select(Selector *selector, Value root);

/* float.c */

/* The signs are in the order of the instructions' forms. */
enum { PLAIN_SIGNS, NEGATED_ADDEND, NEGATED_PRODUCT };

/* left * right + addend */
typedef struct MultiplyAdd {
    Value left, right, addend;
    unsigned signs;
} MultiplyAdd;

Register x86_select_fma(Selector *selector, Type type, MultiplyAdd terms);

/* The immediates of the rounding instructions. 8 hides inexactness. */
enum { ROUND_AS_SET = 4, ROUND_DOWN = 8 | 1, ROUND_UP = 8 | 2, ROUND_TO_ZERO = 8 | 3 };

/* Whether every lane is 2, and whether `condition` is left < right in SSE. */
bool x86_is_two(const Function *fn, Value value);
bool x86_is_less(const Function *fn, Value condition, Value left, Value right);

/* memory.c */

Address x86_select_address(Selector *selector, Value pointer, Type type);
Register x86_load_address(Selector *selector, Address address);
Register x86_load(Selector *selector, Type type, Address address);
void x86_store(Selector *selector, Type type, Address address, Argument source);
void x86_copy_memory(Selector *selector, Address to, Register from, uint64_t size);
bool x86_can_fold_load(const Selector *selector, Value load);

/* The address of an access of `type`, as an argument. */
static inline Argument memory_argument(Selector *selector, Value pointer, Type type)
{
    return address_argument(x86_select_address(selector, pointer, type));
}

Register x86_select_gep(Selector *selector, Value gep);

/* constants.c */

/* Whether code reaches the symbol without the GOT. */
bool x86_is_direct(const Selector *selector, const Symbol *symbol);

Register x86_materialize(Selector *selector, Value value);
Register x86_select_thread_address(Selector *selector, Value value);
Register x86_integer(Selector *selector, Type type, uint64_t bits);

/* A float or vector of `type` with these bytes. */
Register x86_vector_constant(Selector *selector, Type type, const uint8_t bytes[LARGEST_CONSTANT]);

/* A float or vector operand, which is read from the pool if it is a constant outside a loop. */
Argument x86_float_operand(Selector *selector, Value value);

/* A pooled constant of at least 16 bytes with `bits` in each lane of `type`. */
Argument x86_lane_constant(Selector *selector, Type type, uint64_t bits);

static inline Argument sign_bits(Selector *selector, Type type)
{
    return x86_lane_constant(selector, type, UINT64_C(1) << (lane_bits(type) - 1));
}

static inline Argument magnitude_bits(Selector *selector, Type type)
{
    return x86_lane_constant(selector, type, low_bits_mask(lane_bits(type) - 1));
}

/* integer.c */

/* `value`, extended to `type`. */
Register x86_zero_extend(Selector *selector, Type type, Value value);
Register x86_sign_extend(Selector *selector, Type type, Value value);

/* If `value` is a load whose users extend only its sign, and all to one type: that type, else void.
 * x86_load_signed then extends it on its way in. */
Type x86_signed_load_type(const Function *fn, Value value);
Register x86_load_signed(Selector *selector, Value load);

/* Whether x86_multiply needs just one lea, and so leaves the flags alone. */
bool x86_is_lea_factor(int64_t factor);

Register x86_multiply(Selector *selector, Type type, Value value, int64_t factor);

/* A quotient and its remainder, or the two halves of a product, come from one instruction. */
bool x86_has_companion(const Selector *selector, Value root);
Register x86_select_pair(Selector *selector, Value root);

Register x86_select_shift(Selector *selector, Value root);

/* conditions.c */

/* Sets the flags, and returns what holds of them if the i1 `value` is true. */
Condition x86_select_condition(Selector *selector, Value value);

Register x86_select_comparison(Selector *selector, Value comparison);
Register x86_select_choice(Selector *selector, Value select);
Register x86_select_extreme(Selector *selector, Value root);

/* The instruction that makes a mask of a comparison of floats. */
unsigned x86_mask_comparison(Opcode opcode);

/* vector.c */

/* Any operation with a vector result, and those that take a vector apart. */
Register x86_select_vector(Selector *selector, Value root);

/* Sets the flags: not equal if a lane of `mask` is set. */
void x86_test_any_lane(Selector *selector, Value mask);

/* x87.c */

/* An address that holds `source`: other registers reach the x87 only through memory. */
Argument x86_in_memory(Selector *selector, Type type, Argument source);

/* From a float, an i32 or a signed i64. */
Register x86_convert_to_x87(Selector *selector, Opcode opcode, Value value);
Register x86_convert_from_x87(Selector *selector, Type type, Value value);

/* After a call and before a return: moves the f80 results, if there are any. */
void x86_take_x87_results(Selector *selector, Value call);
void x86_give_x87_results(Selector *selector, Value exit);

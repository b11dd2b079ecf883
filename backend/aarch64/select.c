/* Selection for AArch64: the helpers of scalar.rules, and the way to the other selectors. */
#include "backend/aarch64/select.h"

#include "middle/ir/edit.h"

static int64_t bits_of(const Function *fn, Value value)
{
    return lane_bits(type_of(fn, value));
}

static bool is_load(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_LOAD;
}

/* Bit fields. */

/* The number of ones in a mask of low bits, or zero for any other number. */
static int64_t mask_width(int64_t mask)
{
    return mask > 0 && is_power_of_2((uint64_t)mask + 1) ? floor_log2(mask) + 1 : 0;
}

/* The same for a mask that starts at bit `position`. */
static int64_t width_above(int64_t mask, int64_t position)
{
    return position >= 0 && position < 64 && !(mask & low_bits_mask(position))
               ? mask_width(mask >> position)
               : 0;
}

static bool is_field(int64_t position, int64_t field_width, int64_t width)
{
    return position >= 0 && field_width > 0 && position <= width - field_width;
}

/* Whether `kept` has all bits but those of `field`, moved to `position`. */
static bool is_hole(int64_t kept, int64_t position, int64_t field, int64_t width)
{
    return kept == sign_extend(~((uint64_t)field << position), width);
}

/* Arithmetic. */

static bool needs_two_additions(int64_t value)
{
    return value > -TWO_IMMEDIATES && value < TWO_IMMEDIATES && !is_arithmetic_immediate(value) &&
           plan_moves(value, 64).length > 1;
}

/* Powers of two and their neighbours. */
static bool is_cheap_factor(const Function *fn, Value value)
{
    if (!is_constant(fn, value) || signed_value(fn, value) <= 1)
        return false;
    uint64_t factor = signed_value(fn, value);
    return is_power_of_2(factor) || is_power_of_2(factor - 1) || is_power_of_2(factor + 1);
}

static Register multiply_by_shifts(Selector *selector, Value input, uint64_t factor)
{
    Type type = type_of(selector->fn, input);
    if (is_power_of_2(factor - 1) && factor > 2)
        return emit_modified(selector, ADD, type, register_of(selector, input),
                             (ModifiedOperand){input, SHIFT_LEFT, floor_log2(factor)});
    Register shifted = emit(selector, LSL, type, value_argument(input),
                            immediate_argument(floor_log2(factor + 1)));
    if (is_power_of_2(factor))
        return shifted;
    return emit(selector, SUB, type, register_argument(shifted), value_argument(input));
}

static Argument shift_count(const Selector *selector, Value count)
{
    return value_argument(shift_count_source(selector, count, type_of(selector->fn, count)));
}

static Argument all_ones(Selector *selector, Value model)
{
    return value_argument(integer_constant(selector->fn, type_of(selector->fn, model), -1));
}

static Argument sign_mask(Selector *selector, Value model)
{
    Type type = type_of(selector->fn, model);
    return value_argument(
        constant_from_bits(selector->fn, type, UINT64_C(1) << (lane_bits(type) - 1)));
}

/* Only vector registers can count bits. */
static Register count_ones(Selector *selector, Value input)
{
    Type bytes = vector_type(TYPE_I8, DOUBLE_WORD);
    Type carrier = float_of_size(type_size(type_of(selector->fn, input)));
    Register moved = emit(selector, FMOV, carrier, value_argument(input));
    /* Writing an f32 clears the rest of the register. */
    moved = widened_register(selector, bytes, moved);
    Register counts = emit(selector, CNT, bytes, register_argument(moved));
    Register sum = emit(selector, ADDV, bytes, register_argument(counts));
    return emit(selector, FMOV, TYPE_I32, register_argument(sum));
}

static Register reinterpret(Selector *selector, Type type, Value input)
{
    if (class_of_type(type) == class_of_type(type_of(selector->fn, input)))
        return register_of(selector, input);
    if (is_vector(type))
        type = float_of_size(type_size(type));
    else if (type < TYPE_I32)
        type = TYPE_I32;
    return emit(selector, FMOV, type, value_argument(input));
}

static Argument flags(Selector *selector, Value condition)
{
    return condition_argument(set_flags_for(selector, condition));
}

static Argument inverse_flags(Selector *selector, Value condition)
{
    return condition_argument(negated(set_flags_for(selector, condition)));
}

static Argument own_flags(Selector *selector, Value comparison)
{
    return condition_argument(compute_flags(selector, comparison));
}

/* Memory and control. */

static Ordering ordering_of(const Function *fn, Value access)
{
    return payload_of(fn, access)->access.ordering;
}

/* Acquiring loads and releasing stores are sequentially consistent among themselves. */
static Argument ordering_bits(const Function *fn, Value access)
{
    static const uint8_t bits[] = {
        [ORDER_ACQUIRE] = ACCESS_ACQUIRES,
        [ORDER_RELEASE] = ACCESS_RELEASES,
        [ORDER_ACQUIRE_RELEASE] = ACCESS_ACQUIRES | ACCESS_RELEASES,
        [ORDER_SEQUENTIAL] = ACCESS_ACQUIRES | ACCESS_RELEASES,
    };
    return condition_argument(bits[ordering_of(fn, access)]);
}

#include "backend/aarch64/scalar.rules.inc"

Register aarch64_select(Selector *selector, Value root)
{
    Opcode opcode = opcode_of(selector->fn, root);
    bool computes_vector = is_vector(type_of(selector->fn, root)) &&
                           opcode_has(opcode, OPCODE_PURE) && opcode != OP_BITCAST;
    if (computes_vector || opcode == OP_EXTRACT || opcode == OP_ANY_LANE)
        return select_vector(selector, root);
    return select_scalar(selector, root);
}

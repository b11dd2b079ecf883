/* Selecting comparisons, and what consumes the flags: set, cmov and their kin. A comparison is
 * repeated for each user; flags.c drops the repetitions that the flags outlive. */
#include "backend/x86_64/select.h"

static const uint8_t integer_conditions[] = {
    [OP_EQ] = IF_EQUAL,    [OP_NE] = IF_NOT_EQUAL,
    [OP_SLT] = IF_LESS,    [OP_SGE] = IF_GREATER_OR_EQUAL,
    [OP_SGT] = IF_GREATER, [OP_SLE] = IF_LESS_OR_EQUAL,
    [OP_ULT] = IF_BELOW,   [OP_UGE] = IF_ABOVE_OR_EQUAL,
    [OP_UGT] = IF_ABOVE,   [OP_ULE] = IF_BELOW_OR_EQUAL,
};

static bool is_constant_equal(const Function *fn, Value value, int64_t number)
{
    return is_integer_constant(fn, value) && signed_value(fn, value) == number;
}

static Condition test_bit(Selector *selector, Value bits, Value position)
{
    Type type = promoted(type_of(selector->fn, bits));
    emit(selector, BT, type, value_argument(bits),
         value_argument(shift_count_source(selector, position, type)));
    return IF_BELOW;
}

/* Tests a load against a mask within one byte, by reading only that byte. */
static void test_loaded_byte(Selector *selector, Value load, uint64_t mask)
{
    unsigned byte = floor_log2(mask) / 8;
    Address address = x86_select_address(selector, operand(selector->fn, load, 0), TYPE_I8);
    address.parts.offset += byte;
    emit(selector, TEST, TYPE_I8, address_argument(address), immediate_argument(mask >> 8 * byte));
}

static Condition test_mask(Selector *selector, Value bits, Value constant)
{
    const Function *fn = selector->fn;
    Type type = type_of(fn, bits);
    uint64_t mask = unsigned_value(fn, constant);
    if (mask == 1 && is_absorbed(selector, bits, OP_LSHR) && !is_constant(fn, operand(fn, bits, 1)))
        return test_bit(selector, operand(fn, bits, 0), operand(fn, bits, 1));
    if (mask && is_foldable_load(selector, bits) &&
        floor_log2(mask) / 8 == (unsigned)__builtin_ctzll(mask) / 8) {
        test_loaded_byte(selector, bits, mask);
    } else if (mask <= UINT32_MAX && !is_foldable_load(selector, bits)) {
        emit(selector, TEST, mask <= UINT8_MAX ? TYPE_I8 : TYPE_I32, value_argument(bits),
             immediate_argument(mask));
    } else if (is_power_of_2(mask) && mask > INT32_MAX) {
        emit(selector, BT, type, value_argument(bits), immediate_argument(floor_log2(mask)));
        return IF_BELOW;
    } else {
        emit(selector, TEST, type, value_argument(bits), value_argument(constant));
    }
    return IF_NOT_EQUAL;
}

/* The condition under which an `and` is not zero. */
static Condition test_conjunction(Selector *selector, Value conjunction)
{
    const Function *fn = selector->fn;
    Value left = operand(fn, conjunction, 0), right = operand(fn, conjunction, 1);
    if (is_constant(fn, right))
        return test_mask(selector, left, right);
    for (int side = 0; side < 2; side++) {
        if (is_absorbed(selector, right, OP_SHL) && is_constant_equal(fn, operand(fn, right, 0), 1))
            return test_bit(selector, left, operand(fn, right, 1));
        SWAP(left, right);
    }
    if (is_foldable_load(selector, right))
        SWAP(left, right);
    emit(selector, TEST, type_of(fn, left), value_argument(left), value_argument(right));
    return IF_NOT_EQUAL;
}

static Condition compare_with_zero(Selector *selector, Opcode opcode, Value value)
{
    Type type = type_of(selector->fn, value);
    if ((opcode == OP_EQ || opcode == OP_NE) && is_absorbed(selector, value, OP_AND))
        return test_conjunction(selector, value) ^ (opcode == OP_EQ);
    emit(selector, TEST_ZERO, type, value_argument(value));
    return opcode == OP_SLT ? IF_SIGN : opcode == OP_SGE ? IF_NO_SIGN : integer_conditions[opcode];
}

static Condition compare_integers(Selector *selector, Opcode opcode, Value left, Value right)
{
    const Function *fn = selector->fn;
    if (is_constant(fn, left)) {
        SWAP(left, right);
        opcode = commuted_opcode(opcode);
    }
    if (is_zero(fn, right))
        return compare_with_zero(selector, opcode, left);
    if ((opcode == OP_SGT || opcode == OP_SLE) && is_constant_equal(fn, right, -1))
        return compare_with_zero(selector, opcode == OP_SGT ? OP_SGE : OP_SLT, left);
    emit(selector, CMP, type_of(fn, left), value_argument(left), value_argument(right));
    return integer_conditions[opcode];
}

/* Unordered operands look equal and below, so the orderings are tested as "above". */
static Condition compare_floats(Selector *selector, Opcode opcode, Value left, Value right)
{
    const Function *fn = selector->fn;
    if (opcode == OP_FLT || opcode == OP_FLE)
        SWAP(left, right);
    if (type_of(fn, left) == TYPE_F80)
        emit(selector, X87_COMPARE, TYPE_F80, value_argument(left), value_argument(right));
    else
        emit(selector, UCOMI, type_of(fn, left), value_argument(left),
             x86_float_operand(selector, right));
    switch (opcode) {
    case OP_FLT: return IF_ABOVE;
    case OP_FLE: return IF_ABOVE_OR_EQUAL;
    case OP_FEQ: return left == right ? IF_NO_PARITY : IF_ORDERED_AND_EQUAL;
    case OP_FNE: return left == right ? IF_PARITY : IF_UNORDERED_OR_NOT_EQUAL;
    default: return IF_PARITY;
    }
}

static Condition compare(Selector *selector, Value comparison)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, comparison);
    if (opcode == OP_ANY_LANE) {
        x86_test_any_lane(selector, operand(fn, comparison, 0));
        return IF_NOT_EQUAL;
    }
    Value left = operand(fn, comparison, 0), right = operand(fn, comparison, 1);
    return is_integer_comparison(opcode) ? compare_integers(selector, opcode, left, right)
                                         : compare_floats(selector, opcode, left, right);
}

static Condition test_register(Selector *selector, Register source)
{
    emit(selector, TEST_ZERO, TYPE_I32, register_argument(source));
    return IF_NOT_EQUAL;
}

Condition x86_select_condition(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    bool is_negated = strip_negations(fn, &value);
    if (is_repeated_comparison(selector, value) || is_absorbed(selector, value, OP_ANY_LANE))
        return compare(selector, value) ^ is_negated;
    if (is_absorbed(selector, value, OP_TRUNC)) {
        emit(selector, TEST, TYPE_I8, value_argument(operand(fn, value, 0)), immediate_argument(1));
        return IF_NOT_EQUAL ^ is_negated;
    }
    return test_register(selector, register_of(selector, value)) ^ is_negated;
}

static Register set(Selector *selector, Condition condition)
{
    if (condition < IF_ORDERED_AND_EQUAL)
        return emit(selector, SET, TYPE_I32, condition_argument(condition));
    bool is_negated = condition != IF_ORDERED_AND_EQUAL;
    Register equal = set(selector, IF_EQUAL ^ is_negated);
    Register ordered = set(selector, IF_NO_PARITY ^ is_negated);
    return emit(selector, is_negated ? OR : AND, TYPE_I32, register_argument(equal),
                register_argument(ordered));
}

Register x86_select_comparison(Selector *selector, Value comparison)
{
    return set(selector, compare(selector, comparison));
}

static Register move_if(Selector *selector, Type type, Condition condition, Value otherwise,
                        Value then)
{
    if (class_of_type(type) != CLASS_GENERAL)
        return emit(selector, type == TYPE_F80 ? X87_CMOV : VECTOR_CMOV, type,
                    condition_argument(negated(condition)), value_argument(otherwise),
                    value_argument(then));
    return emit(selector, CMOV, promoted(type), condition_argument(condition),
                value_argument(otherwise), value_argument(then));
}

unsigned x86_mask_comparison(Opcode opcode)
{
    static const uint16_t instructions[] = {CMPEQF, CMPNEQF, CMPLTF, CMPLEF, CMPUNORDF};
    return instructions[opcode - OP_FEQ];
}

/* A choice between floats by a comparison of floats needs no flags and no branch. */
static Register choose_by_mask(Selector *selector, Value select)
{
    const Function *fn = selector->fn;
    Type type = type_of(fn, select);
    Value comparison = operand(fn, select, 0);
    Value then = operand(fn, select, 1), otherwise = operand(fn, select, 2);
    Argument mask =
        register_argument(emit(selector, x86_mask_comparison(opcode_of(fn, comparison)), type,
                               value_argument(operand(fn, comparison, 0)),
                               x86_float_operand(selector, operand(fn, comparison, 1))));
    if (is_zero(fn, then))
        return emit(selector, ANDN_BITS, type, mask, value_argument(otherwise));
    Register kept = emit(selector, AND_BITS, type, value_argument(then), mask);
    if (is_zero(fn, otherwise))
        return kept;
    Register other = emit(selector, ANDN_BITS, type, mask, value_argument(otherwise));
    return emit(selector, OR_BITS, type, register_argument(kept), register_argument(other));
}

Register x86_select_choice(Selector *selector, Value select)
{
    const Function *fn = selector->fn;
    Type type = type_of(fn, select);
    Value test = operand(fn, select, 0);
    if ((type == TYPE_F32 || type == TYPE_F64) && is_repeated_comparison(selector, test) &&
        type_of(fn, operand(fn, test, 0)) == type)
        return choose_by_mask(selector, select);
    Condition condition = x86_select_condition(selector, test);
    if (condition >= IF_ORDERED_AND_EQUAL)
        condition = test_register(selector, set(selector, condition));
    return move_if(selector, type, condition, operand(fn, select, 2), operand(fn, select, 1));
}

Register x86_select_extreme(Selector *selector, Value root)
{
    static const Opcode comparisons[] = {OP_SLT, OP_SGE, OP_ULT, OP_UGE};
    const Function *fn = selector->fn;
    Value left = operand(fn, root, 0), right = operand(fn, root, 1);
    /* Both are read twice, so neither may be folded. */
    for_each_operand (input, fn, root)
        if (opcode_of(fn, input) == OP_LOAD)
            register_of(selector, input);
    Condition condition =
        compare_integers(selector, comparisons[opcode_of(fn, root) - OP_SMIN], left, right);
    return move_if(selector, type_of(fn, root), condition, right, left);
}

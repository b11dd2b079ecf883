/* split-wide: turns each i128 into two i64.
 *
 *     add a, b    =>    low = add a.low, b.low;  high = a.high + b.high + (low < a.low)
 *
 * Needs lowered calls, and the expand pass to have removed the harder operations. Halves that are
 * known to be zero fold away here, so the product of two extended i64 costs one multiplication. */
#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "support/context.h"

enum { HALF_BITS = 64, HALF_SIZE = 8, WHOLE_SIZE = 2 * HALF_SIZE };

typedef struct Halves {
    Value low, high;
} Halves;

typedef struct Splitter {
    Function *fn;
    Builder builder;
    Halves *halves;  /* by Value */
    ValueList split; /* the i128 instructions, which are deleted at the end */
} Splitter;

static Value half_constant(Splitter *splitter, uint64_t bits)
{
    return integer_constant(splitter->fn, TYPE_I64, bits);
}

static Halves halves_of(Splitter *splitter, Value value)
{
    Function *fn = splitter->fn;
    if (opcode_of(fn, value) == OP_UNDEFINED)
        return (Halves){undefined_value(fn, TYPE_I64), undefined_value(fn, TYPE_I64)};
    if (!is_constant(fn, value))
        return splitter->halves[value];
    Uint128 bits = constant_bits(fn, value);
    Value low = half_constant(splitter, bits);
    return (Halves){low, half_constant(splitter, bits >> HALF_BITS)};
}

static Halves operand_halves(Splitter *splitter, Value value, uint32_t index)
{
    return halves_of(splitter, operand(splitter->fn, value, index));
}

/* An operation on halves, without the work that a zero operand makes needless. */
static Value combine(Splitter *splitter, Opcode opcode, Value left, Value right)
{
    Function *fn = splitter->fn;
    bool is_absorbed = opcode == OP_AND || opcode == OP_MUL || opcode == OP_UMULH;
    if (opcode_has(opcode, OPCODE_COMMUTES) && is_constant(fn, left))
        SWAP(left, right);
    if (is_zero(fn, right))
        return is_absorbed ? right : left;
    if (is_zero(fn, left) && opcode != OP_SUB)
        return is_absorbed || !opcode_has(opcode, OPCODE_COMMUTES) ? left : right;
    if (opcode == OP_AND && right == half_constant(splitter, UINT64_MAX))
        return left;
    return build_binary(&splitter->builder, opcode, left, right);
}

static Value with_constant(Splitter *splitter, Opcode opcode, Value left, uint64_t right)
{
    return combine(splitter, opcode, left, half_constant(splitter, right));
}

static Value sign_of(Splitter *splitter, Value half)
{
    return with_constant(splitter, OP_ASHR, half, HALF_BITS - 1);
}

/* 1 if left < right, else 0. */
static Value is_below(Splitter *splitter, Value left, Value right)
{
    if (left == right || is_zero(splitter->fn, right))
        return half_constant(splitter, 0);
    Builder *builder = &splitter->builder;
    return build_convert(builder, OP_ZEXT, TYPE_I64, build_binary(builder, OP_ULT, left, right));
}

static Halves add_or_subtract(Splitter *splitter, Opcode opcode, Halves left, Halves right)
{
    Value low = combine(splitter, opcode, left.low, right.low);
    Value carry = opcode == OP_ADD ? is_below(splitter, low, left.low)
                                   : is_below(splitter, left.low, right.low);
    Value high = combine(splitter, opcode, left.high, right.high);
    return (Halves){low, combine(splitter, opcode, high, carry)};
}

static bool is_sign_extended(const Function *fn, Halves value)
{
    if (is_constant(fn, value.low) && is_constant(fn, value.high))
        return signed_value(fn, value.high) == signed_value(fn, value.low) >> (HALF_BITS - 1);
    if (opcode_of(fn, value.high) != OP_ASHR || operand(fn, value.high, 0) != value.low)
        return false;
    Value count = operand(fn, value.high, 1);
    return is_constant(fn, count) && unsigned_value(fn, count) == HALF_BITS - 1;
}

static Halves multiply(Splitter *splitter, Halves left, Halves right)
{
    Value low = combine(splitter, OP_MUL, left.low, right.low);
    if (is_sign_extended(splitter->fn, left) && is_sign_extended(splitter->fn, right))
        return (Halves){low, build_binary(&splitter->builder, OP_SMULH, left.low, right.low)};
    Value high = combine(splitter, OP_UMULH, left.low, right.low);
    high = combine(splitter, OP_ADD, high, combine(splitter, OP_MUL, left.low, right.high));
    return (Halves){
        low, combine(splitter, OP_ADD, high, combine(splitter, OP_MUL, left.high, right.low))};
}

static Halves choose(Splitter *splitter, Value condition, Halves if_true, Halves if_false)
{
    Value low = build_select(&splitter->builder, condition, if_true.low, if_false.low);
    return (Halves){low, build_select(&splitter->builder, condition, if_true.high, if_false.high)};
}

/* A shift by 64 + `count`, which leaves only one half's bits. */
static Halves shift_far(Splitter *splitter, Opcode opcode, Halves input, Value count)
{
    Value zero = half_constant(splitter, 0);
    if (opcode == OP_SHL)
        return (Halves){zero, combine(splitter, opcode, input.low, count)};
    Value low = combine(splitter, opcode, input.high, count);
    return (Halves){low, opcode == OP_ASHR ? sign_of(splitter, input.high) : zero};
}

/* A shift by less than 64. */
static Halves shift_near(Splitter *splitter, Opcode opcode, Halves input, Value count)
{
    Function *fn = splitter->fn;
    if (is_zero(fn, count))
        return input;
    Opcode forwards = opcode == OP_SHL ? OP_SHL : OP_LSHR,
           backwards = opcode == OP_SHL ? OP_LSHR : OP_SHL;
    Value giver = opcode == OP_SHL ? input.low : input.high,
          taker = opcode == OP_SHL ? input.high : input.low;
    Value crossing;
    if (is_constant(fn, count)) {
        crossing = with_constant(splitter, backwards, giver, HALF_BITS - unsigned_value(fn, count));
    } else {
        /* In two steps, because a count of zero would need a shift by the whole width. */
        Value rest = with_constant(splitter, OP_XOR, count, HALF_BITS - 1);
        crossing = combine(splitter, backwards, with_constant(splitter, backwards, giver, 1), rest);
    }
    taker = combine(splitter, OP_OR, combine(splitter, forwards, taker, count), crossing);
    giver = combine(splitter, opcode, giver, count);
    return opcode == OP_SHL ? (Halves){giver, taker} : (Halves){taker, giver};
}

static Halves shift(Splitter *splitter, Opcode opcode, Halves input, Value count)
{
    Function *fn = splitter->fn;
    if (is_constant(fn, count)) {
        Value within = half_constant(splitter, unsigned_value(fn, count) % HALF_BITS);
        bool is_far = unsigned_value(fn, count) & HALF_BITS;
        return (is_far ? shift_far : shift_near)(splitter, opcode, input, within);
    }
    Value within = with_constant(splitter, OP_AND, count, HALF_BITS - 1);
    Halves far = shift_far(splitter, opcode, input, within);
    Halves near = shift_near(splitter, opcode, input, within);
    Value is_far = build_with_constant(&splitter->builder, OP_UGE, count, HALF_BITS);
    return choose(splitter, is_far, far, near);
}

static Value compare(Splitter *splitter, Opcode opcode, Halves left, Halves right)
{
    Builder *builder = &splitter->builder;
    if (opcode == OP_EQ || opcode == OP_NE) {
        Value low = combine(splitter, OP_XOR, left.low, right.low);
        Value both =
            combine(splitter, OP_OR, low, combine(splitter, OP_XOR, left.high, right.high));
        return build_with_constant(builder, opcode, both, 0);
    }
    Opcode for_low = is_signed_comparison(opcode) ? opcode + (OP_ULT - OP_SLT) : opcode;
    Value by_high = build_binary(builder, opcode, left.high, right.high);
    if (is_zero(splitter->fn, right.low) && (for_low == OP_ULT || for_low == OP_UGE))
        return by_high;
    Value by_low = build_binary(builder, for_low, left.low, right.low);
    return build_select(builder, build_binary(builder, OP_EQ, left.high, right.high), by_low,
                        by_high);
}

static Halves load_halves(Splitter *splitter, Value address, Access access, unsigned flags)
{
    Builder *builder = &splitter->builder;
    Value low = build_load(builder, TYPE_I64, address, access);
    Value high = build_load(builder, TYPE_I64, build_offset(builder, address, HALF_SIZE),
                            access_at_offset(access, HALF_SIZE));
    return (Halves){with_flags(splitter->fn, low, flags), with_flags(splitter->fn, high, flags)};
}

static void store_halves(Splitter *splitter, Value address, Halves data, Access access,
                         unsigned flags)
{
    Builder *builder = &splitter->builder;
    with_flags(splitter->fn, build_store(builder, address, data.low, access), flags);
    Value upper = build_offset(builder, address, HALF_SIZE);
    with_flags(splitter->fn,
               build_store(builder, upper, data.high, access_at_offset(access, HALF_SIZE)), flags);
}

/* Casts to and from f128 and vectors go through memory. */
static Value cast_slot(Splitter *splitter)
{
    return create_slot(splitter->fn, WHOLE_SIZE, WHOLE_SIZE);
}

static Halves cast_to_halves(Splitter *splitter, Value input)
{
    Value slot = cast_slot(splitter);
    build_store(&splitter->builder, slot, input, plain_access(WHOLE_SIZE));
    return load_halves(splitter, slot, plain_access(WHOLE_SIZE), 0);
}

static Value cast_from_halves(Splitter *splitter, Type type, Halves input)
{
    Value slot = cast_slot(splitter);
    store_halves(splitter, slot, input, plain_access(WHOLE_SIZE), 0);
    return build_load(&splitter->builder, type, slot, plain_access(WHOLE_SIZE));
}

static Halves split_arithmetic(Splitter *splitter, Opcode opcode, Halves left, Halves right)
{
    if (opcode == OP_ADD || opcode == OP_SUB)
        return add_or_subtract(splitter, opcode, left, right);
    if (opcode == OP_MUL)
        return multiply(splitter, left, right);
    if (opcode >= OP_SHL && opcode <= OP_ASHR)
        return shift(splitter, opcode, left, right.low);
    require(opcode >= OP_AND && opcode <= OP_XOR);
    Value low = combine(splitter, opcode, left.low, right.low);
    return (Halves){low, combine(splitter, opcode, left.high, right.high)};
}

static _Noreturn void refuse_assembly(const Function *fn, Value value)
{
    fatal_at(fn->module->context, instruction_of(fn, value)->origin.location,
             "128-bit integers are not supported as register operands of 'asm'");
}

/* For an instruction that gives an i128. */
static Halves split_definition(Splitter *splitter, Value value)
{
    Function *fn = splitter->fn;
    const Instruction *instruction = instruction_of(fn, value);
    Value first = operand(fn, value, 0), low;
    switch (instruction->opcode) {
    case OP_PHI:
        low = create_phi(fn, instruction->block, TYPE_I64);
        return (Halves){low, create_phi(fn, instruction->block, TYPE_I64)};
    case OP_SELECT:
        return choose(splitter, first, operand_halves(splitter, value, 1),
                      operand_halves(splitter, value, 2));
    case OP_SEXT:
        low = build_resize(&splitter->builder, TYPE_I64, first, true);
        return (Halves){low, sign_of(splitter, low)};
    case OP_ZEXT:
        low = build_resize(&splitter->builder, TYPE_I64, first, false);
        return (Halves){low, half_constant(splitter, 0)};
    case OP_BITCAST: return cast_to_halves(splitter, first);
    case OP_LOAD:
        return load_halves(splitter, first, instruction->payload.access, instruction->flags);
    case OP_RESULT: refuse_assembly(fn, first);
    default: {
        Halves left = halves_of(splitter, first);
        return split_arithmetic(splitter, instruction->opcode, left,
                                operand_halves(splitter, value, 1));
    }
    }
}

/* For an instruction that takes an i128 and gives none. Returns what replaces it. */
static Value split_use(Splitter *splitter, Value value)
{
    Function *fn = splitter->fn;
    const Instruction *instruction = instruction_of(fn, value);
    if (instruction->opcode == OP_ASM)
        refuse_assembly(fn, value);
    Halves last = operand_halves(splitter, value, instruction->operand_count - 1);
    switch (instruction->opcode) {
    case OP_TRUNC: return build_convert(&splitter->builder, OP_TRUNC, instruction->type, last.low);
    case OP_BITCAST: return cast_from_halves(splitter, instruction->type, last);
    case OP_STORE:
        store_halves(splitter, operand(fn, value, 0), last, instruction->payload.access,
                     instruction->flags);
        return NO_VALUE;
    default:
        require(is_integer_comparison(instruction->opcode));
        return compare(splitter, instruction->opcode, operand_halves(splitter, value, 0), last);
    }
}

static bool has_wide_operand(const Function *fn, Value value)
{
    for_each_operand (input, fn, value)
        if (type_of(fn, input) == TYPE_I128)
            return true;
    return false;
}

static void split_instruction(Splitter *splitter, Value value)
{
    Function *fn = splitter->fn;
    splitter->builder = builder_before(fn, value);
    if (type_of(fn, value) == TYPE_I128) {
        splitter->halves[value] = split_definition(splitter, value);
        vector_push(scratch_of(fn), &splitter->split, value);
    } else if (has_wide_operand(fn, value)) {
        replace_instruction(fn, value, split_use(splitter, value));
    }
}

static void fill_phis(Splitter *splitter, Value phi)
{
    for (uint32_t i = 0; i < operand_count(splitter->fn, phi); i++) {
        Halves incoming = operand_halves(splitter, phi, i);
        set_operand(splitter->fn, splitter->halves[phi].low, i, incoming.low);
        set_operand(splitter->fn, splitter->halves[phi].high, i, incoming.high);
    }
}

static bool has_wide_values(const Function *fn)
{
    for (Value value = 1; value < fn->value_count; value++)
        if (type_of(fn, value) == TYPE_I128)
            return true;
    return false;
}

bool run_split_wide(Function *fn)
{
    if (!has_wide_values(fn))
        return false;
    Splitter splitter = {.fn = fn, .halves = arena_array(scratch_of(fn), Halves, fn->value_count)};
    const BlockList *order = reverse_postorder(fn);
    for_each (block, order)
        for_each_instruction (value, fn, *block)
            split_instruction(&splitter, value);
    for_each (value, &splitter.split)
        if (opcode_of(fn, *value) == OP_PHI)
            fill_phis(&splitter, *value);
    for_each_reversed (value, &splitter.split)
        delete_instruction(fn, *value);
    return true;
}

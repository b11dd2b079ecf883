/* __builtin_add_overflow and its kin, for any mix of integer types. The exact result is found as
 * two words of the widest of those types, and then compared with what the result's type keeps. */
#include "frontend/lower/builtin/builtin.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/types.h"

/* An operand extended to a word. */
typedef struct Word {
    Value value;
    bool is_signed; /* if not, it is never negative */
} Word;

/* All ones if the word is negative, else zero. */
static Value sign_word(Lowering *lowering, Word word)
{
    Type type = type_of(lowering->fn, word.value);
    return word.is_signed ? emit_with(lowering, OP_ASHR, word.value, lane_bits(type) - 1)
                          : integer_constant(lowering->fn, type, 0);
}

static Value high_half(Lowering *lowering, Value value)
{
    return emit_with(lowering, OP_LSHR, value, 64);
}

static Value low_half(Lowering *lowering, Value value)
{
    return emit(lowering, OP_AND, value, constant_from_bits(lowering->fn, TYPE_I128, UINT64_MAX));
}

static Value multiply_add(Lowering *lowering, Value left, Value right, Value addend)
{
    return emit(lowering, OP_ADD, emit(lowering, OP_MUL, left, right), addend);
}

static Value unsigned_high_product(Lowering *lowering, Value left, Value right)
{
    if (type_of(lowering->fn, left) != TYPE_I128)
        return emit(lowering, OP_UMULH, left, right);
    Value left_low = low_half(lowering, left), left_high = high_half(lowering, left);
    Value right_low = low_half(lowering, right), right_high = high_half(lowering, right);
    Value carry = high_half(lowering, emit(lowering, OP_MUL, left_low, right_low));
    Value first = multiply_add(lowering, left_high, right_low, carry);
    Value second = multiply_add(lowering, left_low, right_high, low_half(lowering, first));
    Value high = multiply_add(lowering, left_high, right_high, high_half(lowering, first));
    return emit(lowering, OP_ADD, high, high_half(lowering, second));
}

static Value high_product(Lowering *lowering, Word left, Word right)
{
    if (left.is_signed && right.is_signed && type_of(lowering->fn, left.value) != TYPE_I128)
        return emit(lowering, OP_SMULH, left.value, right.value);
    /* A negative factor, read as unsigned, is too large by one whole word. */
    Value high = unsigned_high_product(lowering, left.value, right.value);
    if (left.is_signed)
        high = emit(lowering, OP_SUB, high,
                    emit(lowering, OP_AND, sign_word(lowering, left), right.value));
    if (right.is_signed)
        high = emit(lowering, OP_SUB, high,
                    emit(lowering, OP_AND, sign_word(lowering, right), left.value));
    return high;
}

/* Whether the high word is more than the extension of `low`. */
static Value overflows_word(Lowering *lowering, Opcode opcode, Word left, Word right, Word low)
{
    if (opcode == OP_MUL) {
        Value high = high_product(lowering, left, right);
        return emit(lowering, OP_NE, high, sign_word(lowering, low));
    }
    if (left.is_signed && right.is_signed && low.is_signed) {
        Value changed = emit(lowering, OP_XOR, left.value, low.value);
        Value wrong =
            emit(lowering, OP_XOR, right.value, opcode == OP_ADD ? low.value : left.value);
        return emit_with(lowering, OP_SLT, emit(lowering, OP_AND, changed, wrong), 0);
    }
    Value carry = opcode == OP_ADD ? emit(lowering, OP_ULT, low.value, left.value)
                                   : emit(lowering, OP_ULT, left.value, right.value);
    if (!left.is_signed && !right.is_signed && !low.is_signed)
        return carry;
    Value high = sign_word(lowering, left);
    high = emit(lowering, opcode, high, sign_word(lowering, right));
    high = emit(lowering, opcode, high,
                build_resize(&lowering->builder, type_of(lowering->fn, high), carry, false));
    return emit(lowering, OP_NE, high, sign_word(lowering, low));
}

Value lower_overflow_builtin(Lowering *lowering, const Expression *call, const Value *arguments)
{
    static const Opcode opcodes[] = {OP_ADD, OP_SUB, OP_MUL};
    Builder *builder = &lowering->builder;
    Opcode opcode = opcodes[call->builtin - BUILTIN_ADD_OVERFLOW];
    const CType *third = call->call.arguments[2]->type;
    const CType *result_type = third->kind == CTYPE_POINTER ? third->base : third;
    Type narrow = lower_type(result_type), wide = MAX(narrow, TYPE_I32);
    Word words[2];
    for (int i = 0; i < 2; i++)
        wide = MAX(wide, type_of(lowering->fn, arguments[i]));
    for (int i = 0; i < 2; i++) {
        bool is_signed = ctype_is_signed(call->call.arguments[i]->type);
        words[i] = (Word){build_resize(builder, wide, arguments[i], is_signed), is_signed};
    }

    Word low = {emit(lowering, opcode, words[0].value, words[1].value),
                ctype_is_signed(result_type)};
    Value overflows = overflows_word(lowering, opcode, words[0], words[1], low);
    Value result = build_resize(builder, narrow, low.value, false);
    if (narrow != wide) {
        Value kept = build_resize(builder, wide, result, low.is_signed);
        overflows = emit(lowering, OP_OR, overflows, emit(lowering, OP_NE, kept, low.value));
    }
    if (third->kind == CTYPE_POINTER)
        store_lvalue(lowering, lvalue_at(lowering, arguments[2], result_type),
                     scalar_value(result));
    return build_resize(builder, TYPE_I8, overflows, false);
}

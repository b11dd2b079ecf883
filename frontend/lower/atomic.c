/* Atomic accesses. An object of 1, 2, 4 or 8 bytes is accessed as an integer or pointer; any other
 * goes through libatomic, as with gcc. In this file the "bits" of a value are that integer, or for
 * libatomic the address of a temporary. */
#include "frontend/lower/atomic.h"

#include "frontend/lower/arithmetic.h"
#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/types.h"

static bool is_lock_free(const CType *type)
{
    return is_power_of_2(ctype_size(type)) && ctype_size(type) <= POINTER_SIZE;
}

static Type bits_type(const CType *type)
{
    bool is_pointer = type->kind == CTYPE_POINTER || !is_lock_free(type);
    return is_pointer ? TYPE_POINTER : integer_of_size(ctype_size(type));
}

static Value to_bits(Lowering *lowering, const CType *type, RValue value)
{
    Builder *builder = &lowering->builder;
    if (is_lock_free(type) && !is_aggregate(type))
        return build_convert(builder, OP_BITCAST, bits_type(type), value.value);
    LValue copy = create_temporary(lowering, type);
    /* The padding of a long double takes part in comparisons. */
    if (!is_lock_free(type))
        build_fill(builder, copy.address, integer_constant(lowering->fn, TYPE_I8, 0),
                   lower_size(lowering, type), copy.access.alignment);
    store_plainly(lowering, copy, value);
    return is_lock_free(type) ? build_load(builder, bits_type(type), copy.address, copy.access)
                              : copy.address;
}

static RValue from_bits(Lowering *lowering, const CType *type, Value bits)
{
    if (!is_lock_free(type))
        return load_plainly(lowering, lvalue_at(lowering, bits, type));
    if (!is_aggregate(type))
        return scalar_value(build_convert(&lowering->builder, OP_BITCAST, lower_type(type), bits));
    LValue copy = create_temporary(lowering, type);
    build_store(&lowering->builder, copy.address, bits, copy.access);
    return load_plainly(lowering, copy);
}

/* `inputs` are the operands after the address, as many as the opcode has. */
static Value emit_atomic(Lowering *lowering, Opcode opcode, LValue object, const Value *inputs,
                         Ordering ordering)
{
    uint32_t count = opcode_info[opcode].operand_count;
    Value operands[3] = {object.address};
    for (uint32_t i = 1; i < count; i++)
        operands[i] = inputs[i - 1];
    Type type =
        opcode == OP_ATOMIC_LOAD ? bits_type(object.type) : type_of(lowering->fn, operands[1]);
    Value access = build_instruction(&lowering->builder, opcode,
                                     opcode == OP_ATOMIC_STORE ? TYPE_VOID : type, count, operands);
    payload_of(lowering->fn, access)->access.alignment = ctype_size(object.type);
    payload_of(lowering->fn, access)->access.ordering = ordering;
    return access;
}

/* Calls name(size, object, first, [second,] order, order). Only one function reads both orders. */
static Value call_libatomic(Lowering *lowering, const char *name, Type result, LValue object,
                            Value first, Value second)
{
    enum { SEQUENTIALLY_CONSISTENT = 5 };
    Value order = integer_constant(lowering->fn, TYPE_I32, SEQUENTIALLY_CONSISTENT);
    const Value arguments[] = {lower_size(lowering, object.type), object.address, first,
                               second ? second : order,           order,          order};
    return build_named_call(&lowering->builder, name, result, COUNT_OF(arguments), arguments);
}

static Value load_bits(Lowering *lowering, LValue object, Ordering ordering)
{
    if (is_lock_free(object.type))
        return emit_atomic(lowering, OP_ATOMIC_LOAD, object, NULL, ordering);
    Value bits = create_temporary(lowering, object.type).address;
    call_libatomic(lowering, "__atomic_load", TYPE_VOID, object, bits, NO_VALUE);
    return bits;
}

RValue load_atomically(Lowering *lowering, LValue object, Ordering ordering)
{
    return from_bits(lowering, object.type, load_bits(lowering, object, ordering));
}

void store_atomically(Lowering *lowering, LValue object, RValue value, Ordering ordering)
{
    Value bits = to_bits(lowering, object.type, value);
    if (is_lock_free(object.type))
        emit_atomic(lowering, OP_ATOMIC_STORE, object, &bits, ordering);
    else
        call_libatomic(lowering, "__atomic_store", TYPE_VOID, object, bits, NO_VALUE);
}

RValue exchange_atomically(Lowering *lowering, LValue object, RValue value, Ordering ordering)
{
    const CType *type = object.type;
    Value bits = to_bits(lowering, type, value), old;
    if (is_lock_free(type)) {
        old = emit_atomic(lowering, OP_ATOMIC_EXCHANGE, object, &bits, ordering);
    } else {
        old = create_temporary(lowering, type).address;
        call_libatomic(lowering, "__atomic_exchange", TYPE_VOID, object, bits, old);
    }
    return from_bits(lowering, type, old);
}

static Value exchange_bits_if_equal(Lowering *lowering, LValue object, Value *expected,
                                    Value desired, Ordering ordering)
{
    if (!is_lock_free(object.type)) {
        Value is_done = call_libatomic(lowering, "__atomic_compare_exchange", TYPE_I8, object,
                                       *expected, desired);
        return test_value(lowering, scalar_value(is_done));
    }
    Value hoped = *expected;
    *expected =
        emit_atomic(lowering, OP_COMPARE_EXCHANGE, object, (Value[]){hoped, desired}, ordering);
    return emit(lowering, OP_EQ, *expected, hoped);
}

Value compare_and_exchange(Lowering *lowering, LValue object, RValue *expected, RValue desired,
                           Ordering ordering)
{
    Value bits = to_bits(lowering, object.type, *expected);
    Value desired_bits = to_bits(lowering, object.type, desired);
    Value is_done = exchange_bits_if_equal(lowering, object, &bits, desired_bits, ordering);
    *expected = from_bits(lowering, object.type, bits);
    return is_done;
}

Value compare_and_exchange_in_place(Lowering *lowering, LValue object, LValue expected,
                                    RValue desired, Ordering ordering)
{
    /* libatomic works on the bytes themselves, which keeps the padding of a long double. */
    if (!is_lock_free(object.type))
        return exchange_bits_if_equal(lowering, object, &expected.address,
                                      to_bits(lowering, object.type, desired), ordering);
    RValue seen = load_plainly(lowering, expected);
    Value is_done = compare_and_exchange(lowering, object, &seen, desired, ordering);
    Block *failed = create_block(lowering->fn), *join = create_block(lowering->fn);
    branch_to(lowering, is_done, join, failed);
    start_block(lowering, failed);
    store_plainly(lowering, expected, seen);
    start_block(lowering, join);
    return is_done;
}

AtomicUpdate begin_atomic_update(Lowering *lowering, LValue object)
{
    Block *retry = create_block(lowering->fn);
    RValue bits = {0};
    jump_with_value(lowering, retry, &bits,
                    scalar_value(load_bits(lowering, object, ORDER_RELAXED)));
    start_block(lowering, retry);
    return (AtomicUpdate){object, from_bits(lowering, object.type, bits.value), bits.value, retry};
}

void end_atomic_update(Lowering *lowering, const AtomicUpdate *update, RValue value,
                       Ordering ordering)
{
    Value seen = update->old_bits, desired = to_bits(lowering, update->object.type, value);
    Value is_done = exchange_bits_if_equal(lowering, update->object, &seen, desired, ordering);
    Block *done = create_block(lowering->fn);
    branch_to(lowering, is_done, done, update->retry);
    set_operand(lowering->fn, update->old_bits, 1, seen);
    start_block(lowering, done);
}

Value add_atomically(Lowering *lowering, LValue object, Value amount, Ordering ordering)
{
    Value old = emit_atomic(lowering, OP_ATOMIC_ADD, object, &amount, ordering);
    return build_convert(&lowering->builder, OP_BITCAST, lower_type(object.type), old);
}

static bool is_plain_addition(const Expression *update)
{
    const CType *type = update->left->type;
    return is_additive(update->operation) && ctype_is_integer(type) && is_lock_free(type) &&
           ctype_underlying(type)->kind != CTYPE_BOOL && ctype_is_integer(update->computation_type);
}

RValue update_atomically(Lowering *lowering, const Expression *update, LValue object, RValue right,
                         Ordering ordering)
{
    if (is_plain_addition(update)) { /* which wraps, even if signed (C17 7.17.7.5p3) */
        Type type = lower_type(object.type);
        Value amount = build_resize(&lowering->builder, type, right.value, false);
        if (update->operation == OPERATOR_SUBTRACT)
            amount = emit(lowering, OP_SUB, integer_constant(lowering->fn, type, 0), amount);
        Value old = add_atomically(lowering, object, amount, ordering);
        return scalar_value(update->is_postfix ? old : emit(lowering, OP_ADD, old, amount));
    }
    AtomicUpdate loop = begin_atomic_update(lowering, object);
    RValue stored = updated_value(lowering, update, loop.old, right);
    end_atomic_update(lowering, &loop, stored, ordering);
    return update->is_postfix ? loop.old : stored;
}

void emit_fence(Lowering *lowering, Ordering ordering)
{
    Value fence = build_instruction(&lowering->builder, OP_FENCE, TYPE_VOID, 0, NULL);
    payload_of(lowering->fn, fence)->access.ordering = ordering;
}

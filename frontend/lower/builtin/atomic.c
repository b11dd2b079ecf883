/* The __atomic and __sync functions. */
#include "frontend/lower/atomic.h"
#include "frontend/lower/builtin/builtin.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/types.h"

typedef struct AtomicCall {
    const Expression *expression;
    const Value *arguments;
    LValue object;
} AtomicCall;

/* The order in argument `index`. One that is absent or not constant is the strongest. */
static Ordering order_at(const AtomicCall *call, uint32_t index)
{
    enum { ORDER_MASK = 0xffff }; /* the bits above are hints for lock elision */
    static const Ordering orders[] = {ORDER_RELAXED, ORDER_ACQUIRE, ORDER_ACQUIRE, ORDER_RELEASE,
                                      ORDER_ACQUIRE_RELEASE};
    if (index >= call->expression->call.count)
        return ORDER_SEQUENTIAL;
    const Expression *order = call->expression->call.arguments[index];
    bool is_known =
        order->kind == EXPRESSION_INTEGER && (order->integer & ORDER_MASK) < COUNT_OF(orders);
    return is_known ? orders[order->integer & ORDER_MASK] : ORDER_SEQUENTIAL;
}

/* The weakest order that is as strong as both. */
static Ordering combine_orders(Ordering first, Ordering second)
{
    return first == ORDER_SEQUENTIAL || second == ORDER_SEQUENTIAL ? ORDER_SEQUENTIAL
                                                                   : first | second;
}

/* The object of the operand's type that argument `index` points at. */
static LValue object_at(Lowering *lowering, const AtomicCall *call, uint32_t index)
{
    LValue object = lvalue_at(lowering, call->arguments[index], call->object.type);
    object.is_punned = true;
    object.access = plain_access(1);
    return object;
}

static RValue value_at(Lowering *lowering, const AtomicCall *call, uint32_t index)
{
    return load_plainly(lowering, object_at(lowering, call, index));
}

static Value as_bool(Lowering *lowering, Value condition)
{
    return build_resize(&lowering->builder, TYPE_I8, condition, false);
}

static Value lower_compare_exchange(Lowering *lowering, const AtomicCall *call, RValue desired)
{
    Ordering ordering = combine_orders(order_at(call, 4), order_at(call, 5));
    LValue expected = object_at(lowering, call, 1);
    return as_bool(lowering, compare_and_exchange_in_place(lowering, call->object, expected,
                                                           desired, ordering));
}

static Value lower_swap(Lowering *lowering, const AtomicCall *call)
{
    RValue seen = scalar_value(call->arguments[1]);
    Value is_done = compare_and_exchange(lowering, call->object, &seen,
                                         scalar_value(call->arguments[2]), ORDER_SEQUENTIAL);
    return call->expression->builtin == BUILTIN_SWAP_GIVING_VALUE ? seen.value
                                                                  : as_bool(lowering, is_done);
}

static Value combine(Lowering *lowering, Builtin fetch, Value old, Value input)
{
    static const Opcode opcodes[] = {OP_ADD, OP_SUB, OP_AND, OP_OR, OP_XOR, OP_AND};
    Builder *builder = &lowering->builder;
    Value bits = build_convert(builder, OP_BITCAST, type_of(lowering->fn, input), old);
    bits = emit(lowering, opcodes[fetch - BUILTIN_FETCH_ADD], bits, input);
    if (fetch == BUILTIN_FETCH_NAND)
        bits = emit_with(lowering, OP_XOR, bits, -1);
    return build_convert(builder, OP_BITCAST, type_of(lowering->fn, old), bits);
}

static Value lower_fetch(Lowering *lowering, const AtomicCall *call)
{
    bool gives_new = call->expression->builtin >= BUILTIN_ADD_FETCH;
    Builtin fetch =
        call->expression->builtin - (gives_new ? BUILTIN_ADD_FETCH - BUILTIN_FETCH_ADD : 0);
    Value input = call->arguments[1], old;
    Type type = type_of(lowering->fn, input);
    if (fetch <= BUILTIN_FETCH_SUB && type <= TYPE_I64) {
        Value amount = fetch == BUILTIN_FETCH_ADD
                           ? input
                           : emit(lowering, OP_SUB, integer_constant(lowering->fn, type, 0), input);
        old = add_atomically(lowering, call->object, amount, order_at(call, 2));
    } else {
        AtomicUpdate update = begin_atomic_update(lowering, call->object);
        old = update.old.value;
        end_atomic_update(lowering, &update, scalar_value(combine(lowering, fetch, old, input)),
                          order_at(call, 2));
    }
    return gives_new ? combine(lowering, fetch, old, input) : old;
}

static RValue small_constant(Lowering *lowering, LValue object, int value)
{
    return scalar_value(integer_constant(lowering->fn, lower_type(object.type), value));
}

/* The functions that have no result. */
static void lower_transfer(Lowering *lowering, const AtomicCall *call)
{
    LValue object = call->object;
    switch (call->expression->builtin) {
    case BUILTIN_CLEAR:
        store_atomically(lowering, object, small_constant(lowering, object, 0), order_at(call, 1));
        break;
    case BUILTIN_STORE:
        store_atomically(lowering, object, scalar_value(call->arguments[1]), order_at(call, 2));
        break;
    case BUILTIN_STORE_INDIRECT:
        store_atomically(lowering, object, value_at(lowering, call, 1), order_at(call, 2));
        break;
    case BUILTIN_LOAD_INDIRECT:
        store_plainly(lowering, object_at(lowering, call, 1),
                      load_atomically(lowering, object, order_at(call, 2)));
        break;
    default:
        store_plainly(
            lowering, object_at(lowering, call, 2),
            exchange_atomically(lowering, object, value_at(lowering, call, 1), order_at(call, 3)));
    }
}

static Value lower_access(Lowering *lowering, const AtomicCall *call)
{
    LValue object = call->object;
    switch (call->expression->builtin) {
    case BUILTIN_TEST_AND_SET:
        return exchange_atomically(lowering, object, small_constant(lowering, object, 1),
                                   order_at(call, 1))
            .value;
    case BUILTIN_LOAD: return load_atomically(lowering, object, order_at(call, 1)).value;
    case BUILTIN_EXCHANGE:
        return exchange_atomically(lowering, object, scalar_value(call->arguments[1]),
                                   order_at(call, 2))
            .value;
    case BUILTIN_COMPARE_EXCHANGE:
        return lower_compare_exchange(lowering, call, scalar_value(call->arguments[2]));
    case BUILTIN_COMPARE_EXCHANGE_INDIRECT:
        return lower_compare_exchange(lowering, call, value_at(lowering, call, 2));
    case BUILTIN_SWAP_GIVING_TRUTH:
    case BUILTIN_SWAP_GIVING_VALUE: return lower_swap(lowering, call);
    case BUILTIN_FETCH_ADD ... BUILTIN_NAND_FETCH: return lower_fetch(lowering, call);
    default: lower_transfer(lowering, call); return NO_VALUE;
    }
}

Value lower_atomic_builtin(Lowering *lowering, const Expression *expression, const Value *arguments)
{
    static const CType flag_type = {
        .kind = CTYPE_UNSIGNED_CHAR, .is_unsigned = true, .alignment = 1, .size = 1};
    AtomicCall call = {.expression = expression, .arguments = arguments};
    if (expression->builtin == BUILTIN_SIGNAL_FENCE ||
        expression->builtin == BUILTIN_THREAD_FENCE) {
        emit_fence(lowering, expression->builtin == BUILTIN_SIGNAL_FENCE ? ORDER_RELAXED
                                                                         : order_at(&call, 0));
        return NO_VALUE;
    }
    const CType *type = expression->call.arguments[0]->type->base;
    call.object = lvalue_at(lowering, arguments[0], type->kind == CTYPE_VOID ? &flag_type : type);
    return lower_access(lowering, &call);
}

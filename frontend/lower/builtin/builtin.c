/* Built-in functions as instructions: those that belong to no family with a file of its own. */
#include "frontend/lower/builtin/builtin.h"

#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/types.h"
#include "middle/target.h"

static Value lower_bit_operation(Lowering *lowering, Builtin builtin, Value input)
{
    Builder *builder = &lowering->builder;
    Value zero = zero_like(lowering, input);
    switch (builtin) {
    case BUILTIN_ABS: {
        Value negated = emit(lowering, OP_SUB, zero, input);
        return build_select(builder, emit(lowering, OP_SLT, input, zero), negated, input);
    }
    case BUILTIN_BSWAP: return build_unary(builder, OP_BSWAP, input);
    case BUILTIN_CLRSB: { /* the highest bit that differs from the one below it */
        Value changes = emit(lowering, OP_XOR, input, emit_with(lowering, OP_SHL, input, 1));
        return build_unary(builder, OP_CLZ, emit_with(lowering, OP_OR, changes, 1));
    }
    case BUILTIN_CLZ: return build_unary(builder, OP_CLZ, input);
    case BUILTIN_CTZ: return build_unary(builder, OP_CTZ, input);
    case BUILTIN_FFS: {
        Value position = emit_with(lowering, OP_ADD, build_unary(builder, OP_CTZ, input), 1);
        return build_select(builder, emit(lowering, OP_EQ, input, zero), zero, position);
    }
    case BUILTIN_PARITY:
        return emit_with(lowering, OP_AND, build_unary(builder, OP_POPCOUNT, input), 1);
    default: return build_unary(builder, OP_POPCOUNT, input);
    }
}

/* libgcc has a bit for each feature: one word of them in __cpu_model, and the rest apart. */
static Value lower_cpu_test(Lowering *lowering, uint32_t feature)
{
    enum { WORD_SIZE = 4, WORD_BITS = 32, OFFSET_IN_MODEL = 12 };
    Builder *builder = &lowering->builder;
    Module *module = lowering->fn->module;
    uint32_t index = feature / WORD_BITS;
    const Name *name =
        intern_string(&module->context->names, index ? "__cpu_features2" : "__cpu_model");
    Value address = symbol_address(lowering->fn, declare_symbol(module, name, SYMBOL_DATA));
    address = build_offset(builder, address, index ? (index - 1) * WORD_SIZE : OFFSET_IN_MODEL);
    Value word = build_load(builder, TYPE_I32, address, plain_access(WORD_SIZE));
    return emit_with(lowering, OP_AND, emit_with(lowering, OP_LSHR, word, feature % WORD_BITS), 1);
}

/* For _FORTIFY_SOURCE. The test folds away where the room is unknown or plainly enough. */
static void check_room(Lowering *lowering, Value size, Value room)
{
    Block *too_small = create_block(lowering->fn), *enough = create_block(lowering->fn);
    branch_to(lowering, emit(lowering, OP_UGT, size, room), too_small, enough);
    start_block(lowering, too_small);
    build_named_call(&lowering->builder, "__chk_fail", TYPE_VOID, 0, NULL);
    stop_control(lowering, OP_UNREACHABLE);
    start_block(lowering, enough);
}

/* For memcpy and memset. */
static void lower_block_operation(Lowering *lowering, const Expression *call,
                                  const Value *arguments)
{
    Builder *builder = &lowering->builder;
    if (call->call.count == 4)
        check_room(lowering, arguments[2], arguments[3]);
    if (call->builtin == BUILTIN_MEMCPY)
        build_copy(builder, arguments[0], arguments[1], arguments[2], 1);
    else
        build_fill(builder, arguments[0], build_resize(builder, TYPE_I8, arguments[1], false),
                   arguments[2], 1);
}

/* For the functions without a result. */
static void lower_action(Lowering *lowering, Builtin builtin, const Value *arguments)
{
    Builder *builder = &lowering->builder;
    switch (builtin) {
    case BUILTIN_CPU_INIT:
        build_named_call(builder, "__cpu_indicator_init", TYPE_I32, 0, NULL);
        break;
    case BUILTIN_TRAP: stop_control(lowering, OP_TRAP); break;
    case BUILTIN_UNREACHABLE: stop_control(lowering, OP_UNREACHABLE); break;
    case BUILTIN_PREFETCH: build_instruction(builder, OP_PREFETCH, TYPE_VOID, 1, arguments); break;
    case BUILTIN_VA_START: build_instruction(builder, OP_VA_START, TYPE_VOID, 1, arguments); break;
    case BUILTIN_VA_COPY:
        build_copy(builder, arguments[0], arguments[1],
                   long_constant(lowering, lowering->fn->module->target->layout.va_list_size),
                   POINTER_SIZE);
        break;
    default: break;
    }
}

static Value apply_builtin(Lowering *lowering, const Expression *call, const Value *arguments)
{
    Builder *builder = &lowering->builder;
    switch (call->builtin) {
    case BUILTIN_ABS ... BUILTIN_POPCOUNT:
        return build_resize(builder, lower_type(call->type),
                            lower_bit_operation(lowering, call->builtin, arguments[0]), false);
    case BUILTIN_FABS ... BUILTIN_IS_UNORDERED:
    case BUILTIN_INTEGER_POWER:
    case BUILTIN_SQRT: return lower_floating_builtin(lowering, call, arguments);
    case BUILTIN_CONSTANT_P:
        return build_resize(builder, TYPE_I32,
                            build_instruction(builder, OP_IS_CONSTANT, TYPE_I1, 1, arguments),
                            false);
    case BUILTIN_OBJECT_SIZE:
        return build_instruction(builder, OP_OBJECT_SIZE, TYPE_I64, 1, arguments);
    case BUILTIN_EXPECT:
    case BUILTIN_FIRST_ARGUMENT: return arguments[0];
    case BUILTIN_CONVERT_VECTOR ... BUILTIN_SHUFFLE_VECTOR:
        return lower_vector_builtin(lowering, call, arguments);
    case BUILTIN_FRAME_ADDRESS:
    case BUILTIN_RETURN_ADDRESS:
    case BUILTIN_SETJMP ... BUILTIN_UNWIND_INIT:
        return lower_frame_builtin(lowering, call, arguments);
    case BUILTIN_ALLOCA:
        return allocate_on_stack(lowering, arguments[0],
                                 call->call.count == 2 ? call->call.arguments[1]->integer / 8 : 0);
    case BUILTIN_MEMCPY:
    case BUILTIN_MEMSET: lower_block_operation(lowering, call, arguments); return arguments[0];
    case BUILTIN_CPU_SUPPORTS: return lower_cpu_test(lowering, call->call.arguments[0]->integer);
    case BUILTIN_ADD_OVERFLOW ... BUILTIN_MULTIPLY_OVERFLOW:
        return lower_overflow_builtin(lowering, call, arguments);
    case FIRST_ATOMIC_BUILTIN ... BUILTIN_NAND_FETCH:
        return lower_atomic_builtin(lowering, call, arguments);
    default: lower_action(lowering, call->builtin, arguments); return NO_VALUE;
    }
}

RValue lower_builtin(Lowering *lowering, const Expression *call)
{
    Value *arguments = arena_array(lowering->arena, Value, call->call.count);
    for (uint32_t i = 0; i < call->call.count; i++)
        arguments[i] = lower_scalar(lowering, call->call.arguments[i]);
    set_location(lowering, call->location);
    return scalar_value(apply_builtin(lowering, call, arguments));
}

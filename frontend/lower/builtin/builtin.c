/* Built-in functions as instructions. Those for atomics, overflow and vectors have their own files.
 */
#include "frontend/lower/builtin/builtin.h"

#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/types.h"
#include "middle/target.h"

static Value zero_like(Lowering *lowering, Value value)
{
    return integer_constant(lowering->fn, type_of(lowering->fn, value), 0);
}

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

static Value real_constant(Lowering *lowering, const CType *type, Real value)
{
    return constant_from_bits(lowering->fn, lower_type(type), real_to_bits(type->format, value));
}

static Value has_sign_bit(Lowering *lowering, const CType *type, Value input)
{
    if (ctype_size(type) <= sizeof(uint64_t)) {
        Value bits =
            build_convert(&lowering->builder, OP_BITCAST, integer_of_size(ctype_size(type)), input);
        return emit_with(lowering, OP_SLT, bits, 0);
    }
    Value infinity =
        emit(lowering, OP_COPYSIGN, real_constant(lowering, type, real_infinity(false)), input);
    return emit(lowering, OP_FLT, infinity, zero_like(lowering, input));
}

static Value is_finite(Lowering *lowering, const CType *type, Value magnitude)
{
    return emit(lowering, OP_FLT, magnitude, real_constant(lowering, type, real_infinity(false)));
}

static Value is_not_tiny(Lowering *lowering, const CType *type, Value magnitude)
{
    return emit(lowering, OP_FLE, real_constant(lowering, type, real_least_normal(type->format)),
                magnitude);
}

static Value sign_of_infinity(Lowering *lowering, const CType *type, Value input)
{
    Builder *builder = &lowering->builder;
    Value is_highest =
        emit(lowering, OP_FEQ, input, real_constant(lowering, type, real_infinity(false)));
    Value is_lowest =
        emit(lowering, OP_FEQ, input, real_constant(lowering, type, real_infinity(true)));
    Value positive = build_resize(builder, TYPE_I32, is_highest, false);
    return emit(lowering, OP_SUB, positive, build_resize(builder, TYPE_I32, is_lowest, false));
}

/* The arguments are the answers for NaN, infinite, normal, subnormal and zero, and the number. */
static Value classify(Lowering *lowering, const CType *type, const Value *arguments)
{
    enum { CLASS_COUNT = 5 };
    Value magnitude = build_unary(&lowering->builder, OP_FABS, arguments[CLASS_COUNT]);
    Value tests[CLASS_COUNT - 1];
    tests[0] = emit(lowering, OP_FUNORDERED, magnitude, magnitude);
    tests[1] = emit_with(lowering, OP_XOR, is_finite(lowering, type, magnitude), 1);
    tests[2] = is_not_tiny(lowering, type, magnitude);
    tests[3] = emit(lowering, OP_FNE, magnitude, zero_like(lowering, magnitude));
    Value result = arguments[CLASS_COUNT - 1];
    for (int i = CLASS_COUNT - 2; i >= 0; i--)
        result = build_select(&lowering->builder, tests[i], arguments[i], result);
    return result;
}

/* Gives an i1 or an int. */
static Value lower_float_test(Lowering *lowering, const Expression *call, const Value *arguments)
{
    const CType *type = call->call.arguments[call->call.count - 1]->type;
    Value first = arguments[0], last = arguments[call->call.count - 1];
    switch (call->builtin) {
    case BUILTIN_FPCLASSIFY: return classify(lowering, type, arguments);
    case BUILTIN_IS_FINITE:
        return is_finite(lowering, type, build_unary(&lowering->builder, OP_FABS, first));
    case BUILTIN_IS_INFINITE: return sign_of_infinity(lowering, type, first);
    case BUILTIN_IS_NORMAL: {
        Value magnitude = build_unary(&lowering->builder, OP_FABS, first);
        Value finite = is_finite(lowering, type, magnitude);
        return emit(lowering, OP_AND, finite, is_not_tiny(lowering, type, magnitude));
    }
    case BUILTIN_SIGNBIT: return has_sign_bit(lowering, type, first);
    case BUILTIN_IS_LESS_OR_GREATER: {
        Value is_less = emit(lowering, OP_FLT, first, last);
        return emit(lowering, OP_OR, is_less, emit(lowering, OP_FLT, last, first));
    }
    default: return emit(lowering, OP_FUNORDERED, first, last);
    }
}

/* The library is called only to set errno. */
static Value lower_square_root(Lowering *lowering, const Expression *call, Value input)
{
    Function *fn = lowering->fn;
    if (lowering->options.math_errno) {
        Block *start = lowering->builder.block, *negative = create_block(fn),
              *join = create_block(fn);
        branch_to(lowering, emit(lowering, OP_FLT, input, zero_like(lowering, input)), negative,
                  join);
        with_flags(fn, start->last, FLAG_UNLIKELY);
        start_block(lowering, negative);
        Type type = type_of(fn, input);
        build_call(&lowering->builder, simple_signature(fn->module, type, 1, &type),
                   lower_scalar(lowering, call->call.callee), &input);
        start_block(lowering, join);
    }
    return build_unary(&lowering->builder, OP_SQRT, input);
}

static Value lower_integer_power(Lowering *lowering, const CType *type, const Value *arguments)
{
    const char *name = arena_format(lowering->arena, "__powi%cf2", libgcc_letter(type));
    return build_named_call(&lowering->builder, name, lower_type(type), 2, arguments);
}

static Value create_jump_buffer(Lowering *lowering)
{
    enum { JMP_BUF_SIZE = 512 }; /* enough on any target */
    return create_slot(lowering->fn, JMP_BUF_SIZE, STACK_ALIGNMENT);
}

static Value call_setjmp(Lowering *lowering, Value state)
{
    lowering->fn->calls_returns_twice = true;
    return build_named_call(&lowering->builder, "_setjmp", TYPE_I32, 1, &state);
}

/* The program's buffer is too small for the library, so it only points at the real one. */
static Value lower_setjmp(Lowering *lowering, Value buffer)
{
    Value state = create_jump_buffer(lowering);
    build_store(&lowering->builder, buffer, state, plain_access(POINTER_SIZE));
    return call_setjmp(lowering, state);
}

/* _setjmp scrambles the frame pointer, so the function is made to save that itself. */
static void lower_unwind_init(Lowering *lowering)
{
    build_instruction(&lowering->builder, OP_FRAME_ADDRESS, TYPE_POINTER, 0, NULL);
    call_setjmp(lowering, create_jump_buffer(lowering));
}

static void lower_longjmp(Lowering *lowering, Value buffer)
{
    Builder *builder = &lowering->builder;
    const Value arguments[] = {
        build_load(builder, TYPE_POINTER, buffer, plain_access(POINTER_SIZE)),
        integer_constant(lowering->fn, TYPE_I32, 1)};
    build_named_call(builder, "_longjmp", TYPE_VOID, COUNT_OF(arguments), arguments);
    stop_control(lowering, OP_UNREACHABLE);
}

/* A frame pointer leads to the caller's, and the return address lies after that. As with gcc, outer
 * frames are found only if every function on the way keeps one. */
static Value lower_frame_query(Lowering *lowering, const Expression *call)
{
    Builder *builder = &lowering->builder;
    uint32_t level = call->call.arguments[0]->integer;
    bool wants_frame = call->builtin == BUILTIN_FRAME_ADDRESS;
    Value frame =
        build_instruction(builder, wants_frame || level ? OP_FRAME_ADDRESS : OP_RETURN_ADDRESS,
                          TYPE_POINTER, 0, NULL);
    for (uint32_t i = 0; i < level; i++)
        frame = build_load(builder, TYPE_POINTER, frame, plain_access(POINTER_SIZE));
    if (wants_frame || !level)
        return frame;
    return build_load(builder, TYPE_POINTER, build_offset(builder, frame, POINTER_SIZE),
                      plain_access(POINTER_SIZE));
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
    case BUILTIN_LONGJMP: lower_longjmp(lowering, arguments[0]); break;
    case BUILTIN_UNWIND_INIT: lower_unwind_init(lowering); break;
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
    case BUILTIN_FPCLASSIFY ... BUILTIN_IS_UNORDERED:
        return build_resize(builder, TYPE_I32, lower_float_test(lowering, call, arguments), false);
    case BUILTIN_FABS: return build_unary(builder, OP_FABS, arguments[0]);
    case BUILTIN_COPYSIGN: return emit(lowering, OP_COPYSIGN, arguments[0], arguments[1]);
    case BUILTIN_SQRT: return lower_square_root(lowering, call, arguments[0]);
    case BUILTIN_CONSTANT_P:
        return build_resize(builder, TYPE_I32,
                            build_instruction(builder, OP_IS_CONSTANT, TYPE_I1, 1, arguments),
                            false);
    case BUILTIN_OBJECT_SIZE:
        return build_instruction(builder, OP_OBJECT_SIZE, TYPE_I64, 1, arguments);
    case BUILTIN_EXPECT:
    case BUILTIN_FIRST_ARGUMENT: return arguments[0];
    case BUILTIN_INTEGER_POWER: return lower_integer_power(lowering, call->type, arguments);
    case BUILTIN_CONVERT_VECTOR ... BUILTIN_SHUFFLE_VECTOR:
        return lower_vector_builtin(lowering, call, arguments);
    case BUILTIN_FRAME_ADDRESS:
    case BUILTIN_RETURN_ADDRESS: return lower_frame_query(lowering, call);
    case BUILTIN_ALLOCA:
        return allocate_on_stack(lowering, arguments[0],
                                 call->call.count == 2 ? call->call.arguments[1]->integer / 8 : 0);
    case BUILTIN_MEMCPY:
    case BUILTIN_MEMSET: lower_block_operation(lowering, call, arguments); return arguments[0];
    case BUILTIN_CPU_SUPPORTS: return lower_cpu_test(lowering, call->call.arguments[0]->integer);
    case BUILTIN_SETJMP: return lower_setjmp(lowering, arguments[0]);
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

/* Operations that libgcc, libm and libatomic do for us. */
#include "middle/legalize/expand.h"

#include "middle/target.h"

/* How libgcc's names spell each type. */
static const char *const mode_names[SCALAR_TYPE_COUNT] = {
    [TYPE_I32] = "si", [TYPE_I64] = "di", [TYPE_I128] = "ti", [TYPE_F32] = "sf",
    [TYPE_F64] = "df", [TYPE_F80] = "xf", [TYPE_F128] = "tf",
};

typedef struct Routine {
    const char *stem;
    Opcode test; /* for a comparison: how the routine's int compares with zero when it holds */
} Routine;

static const Routine routines[OPCODE_COUNT] = {
    [OP_SDIV] = {.stem = "div"},        [OP_UDIV] = {.stem = "udiv"},
    [OP_SREM] = {.stem = "mod"},        [OP_UREM] = {.stem = "umod"},
    [OP_FADD] = {.stem = "add"},        [OP_FSUB] = {.stem = "sub"},
    [OP_FMUL] = {.stem = "mul"},        [OP_FDIV] = {.stem = "div"},
    [OP_FEQ] = {"eq", OP_EQ},           [OP_FNE] = {"ne", OP_NE},
    [OP_FLT] = {"lt", OP_SLT},          [OP_FLE] = {"le", OP_SLE},
    [OP_FUNORDERED] = {"unord", OP_NE}, [OP_SITOF] = {.stem = "float"},
    [OP_UITOF] = {.stem = "floatun"},   [OP_FTOSI] = {.stem = "fix"},
    [OP_FTOUI] = {.stem = "fixuns"},
};

static const char *math_suffix(const Target *target, Type type)
{
    if (type == target->layout.long_double)
        return "l";
    return type == TYPE_F32 ? "f" : type == TYPE_F64 ? "" : "f128";
}

static const char *routine_name(const Function *fn, Opcode opcode, Type type, Type from)
{
    Arena *arena = scratch_of(fn);
    if (opcode >= OP_SQRT && opcode <= OP_FMA)
        return arena_format(arena, "%s%s", math_function_of(opcode),
                            math_suffix(fn->module->target, type));
    if (opcode == OP_FCONVERT)
        return arena_format(arena, "__%s%s%s2", type > from ? "extend" : "trunc", mode_names[from],
                            mode_names[type]);
    const char *stem = routines[opcode].stem;
    require(stem);
    if (is_comparison(opcode))
        return arena_format(arena, "__%s%s2", stem, mode_names[from]);
    return arena_format(arena, "__%s%s%s", stem, mode_names[from],
                        type == from ? "3" : mode_names[type]);
}

Value call_support_routine(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Opcode opcode = opcode_of(fn, value);
    Value arguments[3] = {0};
    uint32_t count = 0;
    for_each_operand (input, fn, value)
        arguments[count++] = input;
    const char *name = routine_name(fn, opcode, type_of(fn, value), type_of(fn, arguments[0]));
    if (!is_comparison(opcode))
        return build_named_call(builder, name, type_of(fn, value), count, arguments);
    Value order = build_named_call(builder, name, TYPE_I32, count, arguments);
    return build_with_constant(builder, routines[opcode].test, order, 0);
}

/* The library's memory orders are those of <stdatomic.h>. */
static Value library_ordering(Function *fn, Ordering ordering)
{
    static const int numbers[] = {
        [ORDER_RELAXED] = 0,         [ORDER_ACQUIRE] = 2,    [ORDER_RELEASE] = 3,
        [ORDER_ACQUIRE_RELEASE] = 4, [ORDER_SEQUENTIAL] = 5,
    };
    return integer_constant(fn, TYPE_I32, numbers[ordering]);
}

/* The library leaves the value that it found in the place of the expected one. */
static Value wide_compare_exchange(Builder *builder, Value exchange)
{
    Function *fn = builder->fn;
    Access access = plain_access(type_size(TYPE_I128));
    Value expected = create_slot(fn, type_size(TYPE_I128), access.alignment);
    build_store(builder, expected, operand(fn, exchange, 1), access);
    Value ordering = library_ordering(fn, ORDER_SEQUENTIAL);
    Value arguments[] = {operand(fn, exchange, 0), expected, operand(fn, exchange, 2), ordering,
                         ordering};
    build_named_call(builder, "__atomic_compare_exchange_16", TYPE_I8, COUNT_OF(arguments),
                     arguments);
    return build_load(builder, TYPE_I128, expected, access);
}

Value expand_wide_atomic(Builder *builder, Value value)
{
    static const char *const names[] = {
        [OP_ATOMIC_LOAD] = "__atomic_load_16",
        [OP_ATOMIC_STORE] = "__atomic_store_16",
        [OP_ATOMIC_EXCHANGE] = "__atomic_exchange_16",
        [OP_ATOMIC_ADD] = "__atomic_fetch_add_16",
    };
    Function *fn = builder->fn;
    if (opcode_of(fn, value) == OP_COMPARE_EXCHANGE)
        return wide_compare_exchange(builder, value);
    Value arguments[3];
    uint32_t count = 0;
    for_each_operand (input, fn, value)
        arguments[count++] = input;
    arguments[count++] = library_ordering(fn, payload_of(fn, value)->access.ordering);
    return build_named_call(builder, names[opcode_of(fn, value)], type_of(fn, value), count,
                            arguments);
}

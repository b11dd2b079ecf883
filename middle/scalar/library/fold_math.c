/* Functions of <math.h> on floats and doubles: constants are evaluated, and some calls become
 * instructions.
 *
 *     call @log(2)    =>    0.69314718055994529
 *
 * The host computes in long double. A result is taken only where a small error in it would round
 * the same way, so it is the correctly rounded one on any host. */
#include "middle/scalar/fold/folder.h"
#include "middle/target.h"
#include "support/text.h"

#include <float.h>
#include <math.h>

/* The relative error allowed to the host: four to eight units in the last of 64 bits. */
static const long double HOST_ERROR = 0x1p-61L;

typedef struct MathFunction {
    const char *name; /* of the one for doubles */
    long double (*unary)(long double);
    long double (*binary)(long double, long double);
    Opcode opcode; /* that does the same, if any */
} MathFunction;

static const MathFunction math_functions[] = {
    {"acos", .unary = acosl},
    {"asin", .unary = asinl},
    {"atan", .unary = atanl},
    {"atan2", .binary = atan2l},
    {"cbrt", .unary = cbrtl},
    {"ceil", .unary = ceill, .opcode = OP_CEIL},
    {"cos", .unary = cosl},
    {"exp", .unary = expl},
    {"exp2", .unary = exp2l},
    {"floor", .unary = floorl, .opcode = OP_FLOOR},
    {"fmax", .binary = fmaxl, .opcode = OP_FMAX},
    {"fmin", .binary = fminl, .opcode = OP_FMIN},
    {"hypot", .binary = hypotl},
    {"log", .unary = logl},
    {"log10", .unary = log10l},
    {"log2", .unary = log2l},
    {"pow", .binary = powl},
    {"rint", .opcode = OP_RINT}, /* its result depends on the rounding mode */
    {"round", .unary = roundl, .opcode = OP_ROUND},
    {"sin", .unary = sinl},
    {"sqrt", .unary = sqrtl},
    {"tan", .unary = tanl},
    {"trunc", .unary = truncl, .opcode = OP_FTRUNC},
};

typedef union HostFloat {
    float narrow;
    double wide;
    uint64_t bits;
} HostFloat;

static const MathFunction *find_math_function(const char *name, const char *suffix)
{
    for (size_t index = 0; index < COUNT_OF(math_functions); index++) {
        const char *rest = name;
        if (skip_prefix(&rest, math_functions[index].name) && strcmp(rest, suffix) == 0)
            return &math_functions[index];
    }
    return NULL;
}

/* A NaN unless the value is a finite constant. */
static long double host_number(const Function *fn, Value value)
{
    HostFloat number = {.bits = unsigned_value(fn, value)};
    double wide = type_of(fn, value) == TYPE_F32 ? number.narrow : number.wide;
    return is_constant(fn, value) && isfinite(wide) ? wide : NAN;
}

static uint64_t rounded_bits(long double exact, Type type)
{
    HostFloat number = {.bits = 0};
    if (type == TYPE_F32)
        number.narrow = (float)exact;
    else
        number.wide = (double)exact;
    return number.bits;
}

/* Only a normal result is taken: any other may go with an error. */
static Value evaluate_math(Function *fn, const MathFunction *function, Value first, Value last)
{
    Type type = type_of(fn, first);
    long double left = host_number(fn, first), right = host_number(fn, last);
    if (isnan(left) || isnan(right) || (!function->unary && !function->binary))
        return NO_VALUE;
    long double result = function->unary ? function->unary(left) : function->binary(left, right);
    bool is_normal = fabsl(result) >= (type == TYPE_F32 ? FLT_MIN : DBL_MIN) &&
                     fabsl(result) <= (type == TYPE_F32 ? FLT_MAX : DBL_MAX);
    uint64_t bits = rounded_bits(result * (1 - HOST_ERROR), type);
    if (!is_normal || bits != rounded_bits(result * (1 + HOST_ERROR), type))
        return NO_VALUE;
    return constant_from_bits(fn, type, bits);
}

static bool is_host_float(Type type)
{
    return type == TYPE_F32 || type == TYPE_F64;
}

/* fmin and fmax are expanded well everywhere; floor and its kin need an instruction. */
static bool is_better_as_instruction(const Target *target, Opcode opcode, Type type)
{
    return opcode == OP_FMIN || opcode == OP_FMAX ||
           (opcode && target->operation_cost(target, opcode, type, type));
}

Value fold_math_call(Folder *folder, Value root, const char *name)
{
    Function *fn = folder->builder.fn;
    Type type = type_of(fn, root);
    const MathFunction *function = find_math_function(name, type == TYPE_F32 ? "f" : "");
    uint32_t count = function && function->binary ? 2 : 1;
    if (!function || !is_host_float(type) || operand_count(fn, root) != count + 1)
        return NO_VALUE;
    Value arguments[] = {operand(fn, root, 1), operand(fn, root, count)};
    if (type_of(fn, arguments[0]) != type || type_of(fn, arguments[1]) != type)
        return NO_VALUE;

    Value constant = evaluate_math(fn, function, arguments[0], arguments[1]);
    if (constant)
        return constant;
    if (strcmp(function->name, "pow") == 0 && host_number(fn, arguments[1]) == 2)
        return make(folder, OP_FMUL, type, 0, arguments[0], arguments[0]);
    if (is_better_as_instruction(fn->module->target, function->opcode, type))
        return build_instruction(&folder->builder, function->opcode, type, count, arguments);
    return NO_VALUE;
}

Value fold_math_instruction(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    Value first = operand(fn, root, 0), last = operand(fn, root, operand_count(fn, root) - 1);
    if (!is_host_float(type_of(fn, root)) || !is_constant(fn, first))
        return NO_VALUE;
    return evaluate_math(fn, find_math_function(math_function_of(opcode_of(fn, root)), ""), first,
                         last);
}

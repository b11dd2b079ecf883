/* Calls to the C library that are worth less than a call.
 *
 *     call @strcpy(to, "four")    =>    copy to, "four", 5
 *
 * Lowering has dealt with those that are instructions whatever their arguments, such as memcpy. */
#include "middle/scalar/evaluate.h"
#include "middle/scalar/folder.h"
#include "middle/scalar/library.h"
#include "middle/target.h"
#include "support/text.h"

enum { MAX_ARGUMENTS = 3 };

typedef struct LibraryFunction {
    const char *name;
    Value (*fold)(Folder *folder, Value call, const Value *arguments);
    Type result, parameters[MAX_ARGUMENTS];
} LibraryFunction;

/* The integer type that has `size` bytes, or void. */
static Type word_of_size(const Function *fn, Value size)
{
    if (!is_constant(fn, size) || !is_power_of_2(unsigned_value(fn, size)) ||
        unsigned_value(fn, size) > type_size(TYPE_I64))
        return TYPE_VOID;
    return integer_of_size(unsigned_value(fn, size));
}

static Value load_word(Folder *folder, Type type, Value address)
{
    return folded(folder->builder.fn, build_load(&folder->builder, type, address, plain_access(1)));
}

static Value fold_memmove(Folder *folder, Value call, const Value *arguments)
{
    (void)call;
    Type type = word_of_size(folder->builder.fn, arguments[2]);
    if (!type)
        return NO_VALUE;
    build_store(&folder->builder, arguments[0], load_word(folder, type, arguments[1]),
                plain_access(1));
    return arguments[0];
}

static Value fold_memcmp(Folder *folder, Value call, const Value *arguments)
{
    Type type = word_of_size(folder->builder.fn, arguments[2]);
    if (!type || !is_only_tested_for_zero(folder->builder.fn, call))
        return NO_VALUE;
    Value left = load_word(folder, type, arguments[0]);
    Value right = load_word(folder, type, arguments[1]);
    return make(folder, OP_ZEXT, TYPE_I32, 0, make(folder, OP_NE, TYPE_I1, 0, left, right));
}

static Value fold_strlen(Folder *folder, Value call, const Value *arguments)
{
    Function *fn = folder->builder.fn;
    const char *text = constant_string(fn, arguments[0]);
    if (text)
        return integer_constant(fn, TYPE_I64, strlen(text));
    if (!is_only_tested_for_zero(fn, call))
        return NO_VALUE;
    return make(folder, OP_ZEXT, TYPE_I64, 0, load_word(folder, TYPE_I8, arguments[0]));
}

static Value fold_strcpy(Folder *folder, Value call, const Value *arguments)
{
    (void)call;
    Function *fn = folder->builder.fn;
    const char *text = constant_string(fn, arguments[1]);
    if (!text)
        return NO_VALUE;
    Value size = integer_constant(fn, TYPE_I64, strlen(text) + 1);
    build_copy(&folder->builder, arguments[0], arguments[1], size, 1);
    return arguments[0];
}

static Value fold_strcmp(Folder *folder, Value call, const Value *arguments)
{
    (void)call;
    Function *fn = folder->builder.fn;
    const char *left = constant_string(fn, arguments[0]),
               *right = constant_string(fn, arguments[1]);
    if (!left || !right)
        return NO_VALUE;
    int order = strcmp(left, right);
    return integer_constant(fn, TYPE_I32, (order > 0) - (order < 0));
}

static Value fold_pow(Folder *folder, Value call, const Value *arguments)
{
    Function *fn = folder->builder.fn;
    Type type = type_of(fn, call);
    if (arguments[1] != real_constant(fn, type, real_from_integer(real_format(type), 2, false)))
        return NO_VALUE;
    return make(folder, OP_FMUL, type, 0, arguments[0], arguments[0]);
}

static const LibraryFunction library_functions[] = {
    {"memmove", fold_memmove, TYPE_POINTER, {TYPE_POINTER, TYPE_POINTER, TYPE_I64}},
    {"memcmp", fold_memcmp, TYPE_I32, {TYPE_POINTER, TYPE_POINTER, TYPE_I64}},
    {"strlen", fold_strlen, TYPE_I64, {TYPE_POINTER}},
    {"strcpy", fold_strcpy, TYPE_POINTER, {TYPE_POINTER, TYPE_POINTER}},
    {"strcmp", fold_strcmp, TYPE_I32, {TYPE_POINTER, TYPE_POINTER}},
    {"pow", fold_pow, TYPE_F64, {TYPE_F64, TYPE_F64}},
    {"powf", fold_pow, TYPE_F32, {TYPE_F32, TYPE_F32}},
};

static Value fold_if_types_match(Folder *folder, Value call, const LibraryFunction *function)
{
    const Function *fn = folder->builder.fn;
    Value arguments[MAX_ARGUMENTS] = {0};
    for (uint32_t index = 0; index < MAX_ARGUMENTS; index++) {
        if (index + 1 < operand_count(fn, call))
            arguments[index] = operand(fn, call, index + 1);
        if (type_of(fn, arguments[index]) != function->parameters[index])
            return NO_VALUE;
    }
    return type_of(fn, call) == function->result ? function->fold(folder, call, arguments)
                                                 : NO_VALUE;
}

/* fmin and fmax; and floor and its kin, where the target has an instruction. */
static Value fold_to_instruction(Folder *folder, Value call, const char *name)
{
    const Function *fn = folder->builder.fn;
    const Target *target = fn->module->target;
    Type type = type_of(fn, call);
    for (Opcode opcode = OP_FLOOR; (type == TYPE_F32 || type == TYPE_F64) && opcode <= OP_FMAX;
         opcode++) {
        const char *suffix = name;
        uint32_t count = opcode_info[opcode].operand_count;
        if (!skip_prefix(&suffix, math_function_of(opcode)) ||
            strcmp(suffix, type == TYPE_F32 ? "f" : "") != 0 ||
            operand_count(fn, call) != count + 1 ||
            (opcode < OP_FMIN && !target->operation_cost(target, opcode, type, type)))
            continue;
        Value arguments[] = {operand(fn, call, 1), operand(fn, call, count)};
        if (type_of(fn, arguments[0]) == type && type_of(fn, arguments[1]) == type)
            return build_instruction(&folder->builder, opcode, type, count, arguments);
    }
    return NO_VALUE;
}

Value fold_library_call(Folder *folder, Value root)
{
    const Function *fn = folder->builder.fn;
    const char *name = library_callee(fn, root);
    if (!*name || operand_count(fn, root) > MAX_ARGUMENTS + 1)
        return NO_VALUE;
    if (strcmp(name + (name[0] == 'f'), "printf") == 0)
        return fold_output_call(folder, root, name[0] == 'f');
    for (size_t index = 0; index < COUNT_OF(library_functions); index++) {
        const LibraryFunction *function = &library_functions[index];
        if (function->name[0] == name[0] && strcmp(function->name, name) == 0)
            return fold_if_types_match(folder, root, function);
    }
    return fold_to_instruction(folder, root, name);
}

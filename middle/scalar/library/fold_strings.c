/* Calls to the C library that are worth less than a call, above all those of <string.h>.
 *
 *     call @strcpy(to, "four")    =>    copy to, "four", 5
 *
 * Lowering has dealt with those that are instructions whatever their arguments, such as memcpy. */
#include "middle/scalar/fold/folder.h"
#include "middle/scalar/library/library.h"

enum { MAX_ARGUMENTS = 3 };

typedef struct Call {
    Value value, arguments[MAX_ARGUMENTS];
} Call;

typedef struct LibraryFunction {
    const char *name;
    Value (*fold)(Folder *folder, const Call *call);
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

static Value fold_memmove(Folder *folder, const Call *call)
{
    Type type = word_of_size(folder->builder.fn, call->arguments[2]);
    if (!type)
        return NO_VALUE;
    build_store(&folder->builder, call->arguments[0], load_word(folder, type, call->arguments[1]),
                plain_access(1));
    return call->arguments[0];
}

static Value words_differ(Folder *folder, const Call *call, Type type, uint64_t offset)
{
    Value left = load_word(folder, type, fold_offset(&folder->builder, call->arguments[0], offset));
    Value right =
        load_word(folder, type, fold_offset(&folder->builder, call->arguments[1], offset));
    return make(folder, OP_XOR, type, 0, left, right);
}

/* A test for equality takes one word, or two that may overlap. */
static Value fold_memcmp(Folder *folder, const Call *call)
{
    Function *fn = folder->builder.fn;
    uint64_t size =
        is_constant(fn, call->arguments[2]) ? unsigned_value(fn, call->arguments[2]) : 0;
    if (!size || size > 2 * type_size(TYPE_I64) || !is_only_tested_for_zero(fn, call->value))
        return NO_VALUE;
    Type type = integer_of_size(MIN(size, type_size(TYPE_I64)));
    Value bits = words_differ(folder, call, type, 0);
    if (size > type_size(type))
        bits = make(folder, OP_OR, type, 0, bits,
                    words_differ(folder, call, type, size - type_size(type)));
    Value differs = make(folder, OP_NE, TYPE_I1, 0, bits, integer_constant(fn, type, 0));
    return make(folder, OP_ZEXT, TYPE_I32, 0, differs);
}

static Value fold_strlen(Folder *folder, const Call *call)
{
    Function *fn = folder->builder.fn;
    const char *text = constant_string(fn, call->arguments[0]);
    if (text)
        return integer_constant(fn, TYPE_I64, strlen(text));
    if (!is_only_tested_for_zero(fn, call->value))
        return NO_VALUE;
    return make(folder, OP_ZEXT, TYPE_I64, 0, load_word(folder, TYPE_I8, call->arguments[0]));
}

static Value fold_strcpy(Folder *folder, const Call *call)
{
    Function *fn = folder->builder.fn;
    const char *text = constant_string(fn, call->arguments[1]);
    if (!text)
        return NO_VALUE;
    Value size = integer_constant(fn, TYPE_I64, strlen(text) + 1);
    build_copy(&folder->builder, call->arguments[0], call->arguments[1], size, 1);
    return call->arguments[0];
}

static Value fold_strcmp(Folder *folder, const Call *call)
{
    Function *fn = folder->builder.fn;
    const char *left = constant_string(fn, call->arguments[0]),
               *right = constant_string(fn, call->arguments[1]);
    if (!left || !right)
        return NO_VALUE;
    int order = strcmp(left, right);
    return integer_constant(fn, TYPE_I32, (order > 0) - (order < 0));
}

static const LibraryFunction library_functions[] = {
    {"memmove", fold_memmove, TYPE_POINTER, {TYPE_POINTER, TYPE_POINTER, TYPE_I64}},
    {"memcmp", fold_memcmp, TYPE_I32, {TYPE_POINTER, TYPE_POINTER, TYPE_I64}},
    {"strlen", fold_strlen, TYPE_I64, {TYPE_POINTER}},
    {"strcpy", fold_strcpy, TYPE_POINTER, {TYPE_POINTER, TYPE_POINTER}},
    {"strcmp", fold_strcmp, TYPE_I32, {TYPE_POINTER, TYPE_POINTER}},
};

static Value fold_if_types_match(Folder *folder, Value root, const LibraryFunction *function)
{
    const Function *fn = folder->builder.fn;
    Call call = {.value = root};
    for (uint32_t index = 0; index < MAX_ARGUMENTS; index++) {
        if (index + 1 < operand_count(fn, root))
            call.arguments[index] = operand(fn, root, index + 1);
        if (type_of(fn, call.arguments[index]) != function->parameters[index])
            return NO_VALUE;
    }
    return type_of(fn, root) == function->result ? function->fold(folder, &call) : NO_VALUE;
}

Value fold_library_call(Folder *folder, Value root)
{
    const Function *fn = folder->builder.fn;
    const char *name = library_callee(fn, root);
    if (!*name || operand_count(fn, root) > MAX_ARGUMENTS + 1)
        return NO_VALUE;
    if (is_float(type_of(fn, root)))
        return fold_math_call(folder, root, name);
    if (strcmp(name, "printf") == 0)
        return fold_output_call(folder, root, NO_VALUE);
    if (strcmp(name, "fprintf") == 0 && operand_count(fn, root) > 1)
        return fold_output_call(folder, root, operand(fn, root, 1));
    for (size_t index = 0; index < COUNT_OF(library_functions); index++) {
        const LibraryFunction *function = &library_functions[index];
        if (function->name[0] == name[0] && strcmp(function->name, name) == 0)
            return fold_if_types_match(folder, root, function);
    }
    return NO_VALUE;
}

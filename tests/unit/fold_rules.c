/* Checks each rule of middle/scalar/fold/fold.rules. Random instances of its pattern are folded,
 * and the result must agree with the original wherever that is defined. Every instance is tried on
 * all values of an 8-bit input and at the edges of wider ones; the first with two 8-bit inputs is
 * tried on all pairs. A rule that no instance matches fails too. */
#include "middle/scalar/fold/folder.h"
#include "tests/harness/harness.h"
#include "tests/unit/interpreter.h"
#include "tools/rules/rules.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    INSTANCES_PER_RULE = 60,
    MAX_ATTEMPTS = 400000,
    MAX_NAMES = 24,
    INPUTS_PER_INSTANCE = 512,
    BYTE_VALUES = 256,
    MEMORY_SIZE = 32, /* addresses wrap around */
};

typedef struct Checker {
    const Rule *rule;
    Module module;
    uint64_t random;
    bool has_tried_all_pairs;
} Checker;

typedef struct Binding {
    const char *name;
    uint32_t meaning; /* a Value or an Opcode */
} Binding;

typedef struct Instance {
    Builder builder;
    uint64_t *random;
    Type word, real; /* the types that most of its values have */
    uint32_t binding_count;
    Binding bindings[MAX_NAMES];
    Value last_constant;
} Instance;

static uint32_t pick(Instance *instance, uint32_t count)
{
    return next_random(instance->random) % count;
}

static uint32_t *binding_of(Instance *instance, const char *name)
{
    for (uint32_t index = 0; name && index < instance->binding_count; index++)
        if (instance->bindings[index].name && strcmp(instance->bindings[index].name, name) == 0)
            return &instance->bindings[index].meaning;
    require(instance->binding_count < MAX_NAMES);
    instance->bindings[instance->binding_count].name = name;
    return &instance->bindings[instance->binding_count++].meaning;
}

/* Rules often ask for constants that are related. */
static Value some_constant(Instance *instance, Type type)
{
    Function *fn = instance->builder.fn;
    Uint128 last = constant_bits(fn, instance->last_constant), bits = lane_bits(type);
    const Uint128 related[] = {last + 1, last - 1, bits - last, bits - 1, bits / 2, bits * 3 / 4};
    bool is_related = !is_float(type) && pick(instance, 3) == 0;
    return instance->last_constant =
               constant_from_bits(fn, type,
                                  is_related ? related[pick(instance, COUNT_OF(related))]
                                             : edge_value(instance->random, type));
}

/* Mostly a parameter, but at times something of which a guard can know more. */
static Value some_value(Instance *instance, Type type)
{
    Builder *builder = &instance->builder;
    Function *fn = builder->fn;
    uint32_t shape = pick(instance, 12);
    for_each_reversed (old, &fn->parameters) {
        if (type_of(fn, *old) == type && type == TYPE_POINTER)
            return build_gep(builder, *old, NO_VALUE, 0, shape);
        if (type_of(fn, *old) == type && shape >= 10)
            return shape == 10 || !is_integer(type)
                       ? *old
                       : build_binary(builder, OP_ADD, *old, some_constant(instance, type));
        if (type_of(fn, *old) == type && shape == 0 && type != TYPE_I1 && is_integer(type))
            return build_binary(builder, OP_SUB, integer_constant(fn, type, lane_bits(type)), *old);
    }
    if (shape == 1 && (type == TYPE_F64 || (type > TYPE_I8 && type <= TYPE_I128)))
        return build_convert(builder, is_float(type) ? OP_FCONVERT : OP_SEXT + pick(instance, 2),
                             type, some_value(instance, type - 1));
    Value parameter = create_parameter(fn, type, fn->parameters.count);
    vector_push(&fn->arena, &fn->parameters, parameter);
    if (is_float(type) && shape == 2)
        return build_binary(builder, OP_FADD, build_binary(builder, OP_FMUL, parameter, parameter),
                            some_constant(instance, type));
    static const Opcode maskers[] = {OP_AND, OP_AND, OP_OR, OP_ADD};
    if (is_integer(type) && shape - 2 < COUNT_OF(maskers))
        return build_binary(builder, maskers[shape - 2], parameter, some_constant(instance, type));
    return parameter;
}

static Type result_type(Instance *instance, Opcode opcode)
{
    if (is_comparison(opcode))
        return TYPE_I1;
    TypingRule rule = opcode_info[opcode].typing;
    if (rule == TYPING_ACCESS)
        return TYPE_VOID;
    bool is_real = rule == TYPING_FLOAT || rule == TYPING_FLOAT_SIZE || rule == TYPING_TO_FLOAT;
    return is_real ? instance->real : instance->word;
}

/* Void if the opcode cannot have a result of that type. */
static Type operand_type(Instance *instance, Opcode opcode, Type type, uint32_t index, Type first)
{
    Type other = TYPE_I1 + pick(instance, TYPE_I128);
    switch (opcode_info[opcode].typing) {
    case TYPING_SELECT: return index ? type : TYPE_I1;
    case TYPING_INTEGER:
        return is_integer(type) && (opcode != OP_BSWAP || type == TYPE_I32) ? type : TYPE_VOID;
    case TYPING_FLOAT: return is_float(type) ? type : TYPE_VOID;
    case TYPING_COMPARE:
        if (type != TYPE_I1 || index)
            return type == TYPE_I1 ? first : TYPE_VOID;
        return pick(instance, 8) ? (instance->word == TYPE_I1 ? other : instance->word)
                                 : TYPE_POINTER;
    case TYPING_FLOAT_COMPARE: return type == TYPE_I1 ? instance->real : TYPE_VOID;
    case TYPING_WIDEN: return is_integer(type) && other < type ? other : TYPE_VOID;
    case TYPING_NARROW: return is_integer(type) && other > type ? other : TYPE_VOID;
    case TYPING_FLOAT_SIZE: return is_float(type) ? TYPE_F32 + TYPE_F64 - type : TYPE_VOID;
    case TYPING_TO_FLOAT: return other <= TYPE_I64 ? other : TYPE_VOID;
    case TYPING_ACCESS:
        if (opcode == OP_STORE && index == 1)
            return MAX(instance->word, TYPE_I8);
        return index == 2 ? TYPE_I64 : index == 1 && opcode == OP_FILL ? TYPE_I8 : TYPE_POINTER;
    case TYPING_SAME_SIZE:
        return type == TYPE_I64 ? TYPE_POINTER : type == TYPE_POINTER ? TYPE_I64 : TYPE_VOID;
    default: return type == TYPE_POINTER ? type : TYPE_VOID;
    }
}

static unsigned some_flags(Instance *instance, Opcode opcode, Type type)
{
    unsigned allowed = opcode == OP_FADD ? FLAG_FINITE : 0;
    if (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL || opcode == OP_SHL)
        allowed = FLAGS_NO_WRAP;
    if (opcode == OP_SDIV || opcode == OP_UDIV || opcode == OP_LSHR || opcode == OP_ASHR)
        allowed = FLAG_EXACT;
    if (opcode_info[opcode].typing == TYPING_ACCESS)
        allowed = FLAG_VOLATILE;
    return type == TYPE_I128 ? 0 : allowed & next_random(instance->random);
}

static Value instantiate(Instance *instance, const Pattern *pattern, Type type);

static Opcode some_opcode(Instance *instance, const Pattern *pattern)
{
    Opcode choices[OPCODE_COUNT];
    uint32_t count = 0, *bound = binding_of(instance, pattern->detail);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (pattern->opcodes.has[opcode])
            choices[count++] = opcode;
    return *bound ? *bound : (*bound = choices[pick(instance, count)]);
}

static Value instantiate_node(Instance *instance, const Pattern *pattern, Type type)
{
    Function *fn = instance->builder.fn;
    Opcode opcode = some_opcode(instance, pattern);
    type = type ? type : result_type(instance, opcode);
    if (opcode == OP_CONSTANT || opcode == OP_UNDEFINED)
        return opcode == OP_CONSTANT ? some_constant(instance, type) : undefined_value(fn, type);
    Value operands[3] = {0};
    for (uint32_t index = 0; index < pattern->operands.count; index++) {
        Type input = operand_type(instance, opcode, type, index, type_of(fn, operands[0]));
        if (!input ||
            !(operands[index] = instantiate(instance, pattern->operands.items[index], input)))
            return NO_VALUE;
    }
    if (opcode == OP_GEP)
        return build_gep(&instance->builder, operands[0],
                         pick(instance, 2) ? some_value(instance, TYPE_I64) : NO_VALUE, 12, -4);
    if (pattern->operands.count == 2 && commuted_opcode(opcode) && !is_floating(fn, operands[1]) &&
        !is_constant(fn, operands[0]) && pick(instance, 2)) {
        SWAP(operands[0], operands[1]);
        opcode = commuted_opcode(opcode);
    }
    Value value =
        build_instruction(&instance->builder, opcode, type, pattern->operands.count, operands);
    return with_flags(fn, value, some_flags(instance, opcode, type));
}

/* NO_VALUE if the random types do not fit together. A void `type` is free. */
static Value instantiate(Instance *instance, const Pattern *pattern, Type type)
{
    Function *fn = instance->builder.fn;
    uint32_t *bound = binding_of(instance, pattern->name);
    if (*bound)
        return type_of(fn, *bound) == type ? *bound : NO_VALUE;
    if (pattern->kind == PATTERN_INSTRUCTION)
        return *bound = instantiate_node(instance, pattern, type);
    if (pattern->kind == PATTERN_ANY)
        return *bound = some_value(instance, type);
    if (pattern->detail && !isalpha(pattern->detail[0]))
        return *bound = integer_constant(fn, type, strtol(pattern->detail, NULL, 10));
    return *bound = some_constant(instance, type);
}

/* An undefined value may be whatever makes the two agree. */
static bool agree(const Function *fn, Value before, Value after, const Uint128 *parameters)
{
    Uint128 expected, actual = 0;
    bool is_defined = interpret(fn, after, (Inputs){parameters, 0}, &actual);
    for (int choice = 0; choice < 2; choice++) {
        if (!interpret(fn, before, (Inputs){parameters, choice ? actual : 0}, &expected) ||
            (is_defined && actual == expected))
            return true;
    }
    return false;
}

/* Carries out a store, a copy or a fill. An undefined value may be what is there already. */
static void apply_write(const Function *fn, Value write, const Uint128 *parameters, uint8_t *memory)
{
    Uint128 inputs[3] = {0};
    for (uint32_t index = 0; index < operand_count(fn, write); index++)
        interpret(fn, operand(fn, write, index), (Inputs){parameters, 0}, &inputs[index]);
    Opcode opcode = opcode_of(fn, write);
    Value source = operand(fn, write, 1);
    uint64_t size = opcode == OP_STORE ? type_size(type_of(fn, source)) : MIN(inputs[2], 16u);
    for (uint64_t index = 0; index < size && opcode_of(fn, source) != OP_UNDEFINED; index++) {
        Uint128 byte = opcode == OP_STORE ? inputs[1] >> 8 * index : inputs[1];
        memory[(inputs[0] + index) % MEMORY_SIZE] =
            opcode == OP_COPY ? memory[(inputs[1] + index) % MEMORY_SIZE] : byte;
    }
}

/* A write that is its own result is deleted. A volatile one that touches any byte must stay. */
static bool write_alike(const Function *fn, Value before, Value after, const Uint128 *parameters)
{
    uint8_t expected[MEMORY_SIZE], actual[MEMORY_SIZE];
    for (int index = 0; index < MEMORY_SIZE; index++)
        expected[index] = actual[index] = index + 1;
    apply_write(fn, before, parameters, expected);
    if (after != before)
        apply_write(fn, after, parameters, actual);
    bool is_empty = opcode_of(fn, before) != OP_STORE && is_zero(fn, operand(fn, before, 2));
    return memcmp(expected, actual, MEMORY_SIZE) == 0 &&
           (is_empty || !has_flag(fn, before, FLAG_VOLATILE));
}

static bool has_two_bytes(const Function *fn)
{
    return fn->parameters.count >= 2 && type_of(fn, fn->parameters.items[0]) == TYPE_I8 &&
           type_of(fn, fn->parameters.items[1]) == TYPE_I8;
}

/* In the first rounds each 8-bit input in turn takes all values; in later ones the first two. */
static Uint128 choose_input(Checker *checker, const Function *fn, uint32_t index, uint32_t round)
{
    Type type = type_of(fn, fn->parameters.items[index]);
    if (round >= INPUTS_PER_INSTANCE && index < 2)
        return (index ? round / BYTE_VALUES : round) % BYTE_VALUES;
    if (type == TYPE_I8 && index == round / BYTE_VALUES % fn->parameters.count)
        return round % BYTE_VALUES;
    return edge_value(&checker->random, type);
}

static void compare_results(Checker *checker, const Function *fn, Value before, Value after)
{
    const char *name = checker->rule->name;
    cr_assert_eq(type_of(fn, before), type_of(fn, after), "%s changes the type", name);
    uint32_t rounds = INPUTS_PER_INSTANCE;
    if (!checker->has_tried_all_pairs && has_two_bytes(fn)) {
        checker->has_tried_all_pairs = true;
        rounds += BYTE_VALUES * BYTE_VALUES;
    }
    Uint128 parameters[2 * MAX_NAMES] = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t index = 0; index < fn->parameters.count; index++)
            parameters[index] = choose_input(checker, fn, index, round);
        if (!(type_of(fn, before) ? agree : write_alike)(fn, before, after, parameters)) {
            cr_expect_fail("%s is wrong for %#lx, %#lx", name, (uint64_t)parameters[0],
                           (uint64_t)parameters[1]);
            return;
        }
    }
}

/* Returns whether the rule applied. */
static bool try_instance(Checker *checker)
{
    Symbol symbol = {0};
    Function *fn = create_function(&checker->module, &symbol, &(Signature){0});
    static const Type words[] = {TYPE_I1,  TYPE_I8,  TYPE_I8,  TYPE_I16,
                                 TYPE_I32, TYPE_I64, TYPE_I128};
    Instance instance = {.builder = builder_at_end(fn, entry_block(fn), (Origin){0}),
                         .random = &checker->random};
    instance.word = words[pick(&instance, COUNT_OF(words))];
    instance.real = TYPE_F32 + pick(&instance, 2);
    Value before = instantiate(&instance, checker->rule->pattern, TYPE_VOID);
    Folder folder = {.builder = instance.builder};
    Value after = before ? fold_by_rules(&folder, before) : NO_VALUE;
    bool applied = after && strcmp(folder.rule, checker->rule->name) == 0;
    if (applied)
        compare_results(checker, fn, before, after);
    destroy_function(fn);
    arena_reset(&checker->module.arena);
    return applied;
}

Test(fold_rules, apply_and_keep_the_meaning)
{
    Buffer paths = {0};
    RuleFile file = read_rules(test_arena(), source_path("middle/scalar/fold/fold.rules"), &paths);
    for_each (rule, &file.items[0].rules) {
        /* The seed depends on the rule alone, so that a new rule disturbs no other. */
        Checker checker = {rule, .random = strlen(rule->name)};
        int applied = 0;
        for (int attempt = 0; attempt < MAX_ATTEMPTS && applied < INSTANCES_PER_RULE; attempt++)
            applied += try_instance(&checker);
        cr_expect_gt(applied, 0, "%s never applies", rule->name);
        arena_free(&checker.module.arena);
    }
    buffer_free(&paths);
}

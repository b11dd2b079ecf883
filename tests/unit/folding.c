/* Checks the folds that are written in C against the interpreter: one by one, and then together
 * with the passes that rewrite arithmetic, on random functions. */
#include "middle/ir/text.h"
#include "middle/ir/verify.h"
#include "middle/pass.h"
#include "middle/scalar/fold/evaluate.h"
#include "middle/scalar/fold/fold.h"
#include "tests/harness/harness.h"
#include "tests/unit/interpreter.h"

enum { EDGE_CASES = 2000, BYTE_VALUES = 256, RANDOM_FUNCTIONS = 6000, INPUTS_PER_FUNCTION = 256 };

/* A function under construction, which takes two values of one type. */
typedef struct Sample {
    Module module;
    Symbol symbol;
    Function *fn;
    Builder builder;
    uint64_t random;
    ValueList values; /* of that type, for later instructions to use */
} Sample;

static void begin_sample(Sample *sample, Type type, uint64_t seed)
{
    *sample = (Sample){.random = seed};
    const Signature *signature = simple_signature(&sample->module, type, 2, (Type[]){type, type});
    Function *fn = sample->fn = create_function(&sample->module, &sample->symbol, signature);
    sample->builder = builder_at_end(fn, entry_block(fn), (Origin){0});
    for_each (parameter, &fn->parameters)
        vector_push(&sample->module.arena, &sample->values, *parameter);
}

static void end_sample(Sample *sample)
{
    destroy_function(sample->fn);
    arena_free(&sample->module.arena);
    arena_free(&sample->module.scratch);
}

static uint32_t pick(Sample *sample, uint32_t count)
{
    return next_random(&sample->random) % count;
}

static Value some_constant(Sample *sample, Type type)
{
    return constant_from_bits(sample->fn, type, edge_value(&sample->random, type));
}

/* Constants. */

/* Evaluation may decline only what traps, gives a NaN, or needs over 128 bits. */
static void check_evaluation(Sample *sample, Opcode opcode, Type type, Value left, Value right)
{
    Function *fn = sample->fn;
    Value operands[] = {left, right};
    Value constant = evaluate(fn, opcode, type, operands);
    Value value = build_instruction(&sample->builder, opcode, type,
                                    opcode_info[opcode].operand_count, operands);
    Uint128 expected, actual;
    bool is_defined = interpret(fn, value, (Inputs){0}, &expected);
    delete_instruction(fn, value);
    if (!is_defined || (!constant && is_float(type)))
        return;
    if (!constant || !interpret(fn, constant, (Inputs){0}, &actual) || actual != expected)
        cr_assert_fail("%s of %#lx and %#lx at %u bits", opcode_info[opcode].text,
                       unsigned_value(fn, left), unsigned_value(fn, right),
                       lane_bits(type_of(fn, left)));
}

static void check_operation(Opcode opcode, Type from, Type type)
{
    Sample sample;
    begin_sample(&sample, from, opcode);
    bool is_exhaustive = from == TYPE_I8;
    for (int round = 0; round < (is_exhaustive ? BYTE_VALUES * BYTE_VALUES : EDGE_CASES); round++) {
        Value left =
            is_exhaustive ? integer_constant(sample.fn, from, round) : some_constant(&sample, from);
        Value right = is_exhaustive ? integer_constant(sample.fn, from, round / BYTE_VALUES)
                                    : some_constant(&sample, from);
        check_evaluation(&sample, opcode, type, left, right);
    }
    end_sample(&sample);
}

Test(folding, evaluates_integers)
{
    for (int type = TYPE_I8; type <= TYPE_I128; type++) {
        for (int opcode = OP_ADD; opcode <= OP_BSWAP; opcode++)
            if (type != TYPE_I128 || (opcode != OP_SMULH && opcode != OP_UMULH))
                check_operation(opcode, type, type);
        for (int opcode = OP_EQ; opcode <= OP_ULE; opcode++)
            check_operation(opcode, type, TYPE_I1);
        for (int narrow = TYPE_I1; narrow < type; narrow++) {
            check_operation(OP_SEXT, narrow, type);
            check_operation(OP_ZEXT, narrow, type);
            check_operation(OP_TRUNC, type, narrow);
        }
    }
}

Test(folding, evaluates_floats)
{
    for (int type = TYPE_F32; type <= TYPE_F64; type++) {
        for (int opcode = OP_FADD; opcode <= OP_FDIV; opcode++)
            check_operation(opcode, type, type);
        for (int opcode = OP_FEQ; opcode <= OP_FUNORDERED; opcode++)
            check_operation(opcode, type, TYPE_I1);
        check_operation(OP_FABS, type, type);
        check_operation(OP_FCONVERT, type, type == TYPE_F32 ? TYPE_F64 : TYPE_F32);
        check_operation(OP_SITOF, TYPE_I32, type);
        check_operation(OP_UITOF, TYPE_I32, type);
    }
}

/* The bytes of a value. */

static void expect_bytes(const Sample *sample, Value value, const Uint128 *parameters,
                         const void *expected)
{
    Uint128 actual;
    if (!interpret(sample->fn, value, (Inputs){parameters, 0}, &actual) ||
        memcmp(&actual, expected, type_size(type_of(sample->fn, value))) != 0)
        cr_assert_fail("wrong bytes for %#lx", (uint64_t)parameters[0]);
}

static void check_bytes(Type whole, uint64_t offset, Type part)
{
    Sample sample;
    begin_sample(&sample, whole, offset);
    Builder *builder = &sample.builder;
    Value first = sample.values.items[0], second = sample.values.items[1];
    Value extracted = extract_bytes(builder, first, offset, part);
    Value inserted = insert_bytes(builder, first, offset, extract_bytes(builder, second, 0, part));
    Value repeated = repeat_byte(builder, extract_bytes(builder, first, 0, TYPE_I8), part);
    for (int round = 0; round < INPUTS_PER_FUNCTION; round++) {
        Uint128 inputs[] = {edge_value(&sample.random, whole), edge_value(&sample.random, whole)};
        uint8_t bytes[sizeof *inputs];
        memcpy(bytes, &inputs[0], sizeof bytes);
        expect_bytes(&sample, extracted, inputs, bytes + offset);
        expect_bytes(&sample, inserted, inputs,
                     (uint8_t *)memcpy(bytes + offset, &inputs[1], type_size(part)) - offset);
        expect_bytes(&sample, repeated, inputs, memset(bytes, (uint8_t)inputs[0], sizeof bytes));
    }
    end_sample(&sample);
}

Test(folding, reaches_bytes)
{
    for (int whole = TYPE_I8; whole <= TYPE_F64; whole++)
        for (int part = TYPE_I8; part <= TYPE_F64; part++)
            for (uint64_t offset = 0; can_extract(whole, offset, part); offset++)
                check_bytes(whole, offset, part);
}

/* Random functions. */

/* Mostly a recent one, so that expressions grow deep. */
static Value some_value(Sample *sample)
{
    uint32_t count = sample->values.count;
    return sample->values.items[count - 1 - pick(sample, pick(sample, 2) ? 2 : count)];
}

static Value some_operand(Sample *sample, Type type)
{
    return pick(sample, 2) ? some_value(sample) : some_constant(sample, type);
}

/* Mostly of a parameter, so that several tests meet on one value. */
static Value some_comparison(Sample *sample, Type type)
{
    Value left = pick(sample, 3) ? sample->values.items[pick(sample, 2)] : some_value(sample);
    Value right = pick(sample, 4) ? some_constant(sample, type) : some_value(sample);
    Opcode opcode = OP_EQ + pick(sample, OP_ULE - OP_EQ + 1);
    return build_binary(&sample->builder, opcode, left, right);
}

static Value some_condition(Sample *sample, Type type)
{
    Value first = some_comparison(sample, type);
    if (pick(sample, 3))
        return first;
    Value second = some_comparison(sample, type);
    return build_binary(&sample->builder, pick(sample, 2) ? OP_AND : OP_OR, first, second);
}

static Value some_arithmetic(Sample *sample, Type type)
{
    Opcode opcode = OP_ADD + pick(sample, pick(sample, 3) ? OP_UMAX - OP_ADD + 1 : 3);
    Value left = some_value(sample), right = some_operand(sample, type);
    Value value = build_binary(&sample->builder, opcode, left, right);
    bool can_wrap = opcode <= OP_MUL || opcode == OP_SHL;
    return with_flags(sample->fn, value, can_wrap ? pick(sample, 4) & FLAGS_NO_WRAP : 0);
}

static Value some_conversion(Sample *sample, Type type)
{
    Type other = TYPE_I8 + pick(sample, 4);
    Value value = build_resize(&sample->builder, other, some_value(sample), pick(sample, 2));
    return build_resize(&sample->builder, type, value, pick(sample, 2));
}

static Value some_address(Sample *sample, Type type)
{
    Builder *builder = &sample->builder;
    Value base = build_resize(builder, TYPE_I64, some_value(sample), false);
    Value address = build_convert(builder, OP_BITCAST, TYPE_POINTER, base);
    for (int step = 0; step < 2; step++) {
        Value index = build_resize(builder, TYPE_I64, some_operand(sample, type), true);
        index = build_with_constant(builder, OP_SHL, index, pick(sample, 5));
        int64_t scale = pick(sample, 5), offset = (int)pick(sample, 5) - 2;
        address = build_gep(builder, address, pick(sample, 3) ? index : NO_VALUE, scale, offset);
    }
    return build_resize(builder, type, build_convert(builder, OP_BITCAST, TYPE_I64, address),
                        false);
}

/* The bytes of one value, mostly in reverse order. */
static Value some_shuffle(Sample *sample, Type type)
{
    Builder *builder = &sample->builder;
    Value source = some_value(sample), word = integer_constant(sample->fn, type, 0);
    for (unsigned size = type_size(type), index = 0; index < size; index++) {
        int64_t from = pick(sample, 8) ? size - 1 - index : pick(sample, size);
        Value byte = build_with_constant(builder, OP_LSHR, source, 8 * from);
        byte = build_with_constant(builder, OP_AND, byte, UINT8_MAX);
        byte = build_with_constant(builder, OP_SHL, byte, 8 * index);
        word = build_binary(builder, pick(sample, 2) ? OP_OR : OP_ADD, word, byte);
    }
    return word;
}

static Value some_select(Sample *sample, Type type)
{
    Value condition = some_condition(sample, type), if_true = some_operand(sample, type);
    return build_select(&sample->builder, condition, if_true, some_operand(sample, type));
}

/* A few instructions, with tests among them that all leave for one exit. */
static void build_random_function(Sample *sample, Type type, uint64_t seed)
{
    static Value (*const makers[])(Sample *, Type) = {
        some_arithmetic, some_arithmetic, some_arithmetic, some_arithmetic, some_arithmetic,
        some_arithmetic, some_select,     some_conversion, some_address,    some_shuffle,
    };
    begin_sample(sample, type, seed);
    Builder exit = builder_at_end(sample->fn, create_block(sample->fn), (Origin){0});
    build_return(&exit, some_constant(sample, type));
    for (int steps = 3 + pick(sample, 4); steps > 0; steps--) {
        if (pick(sample, 5) < 2) {
            Block *next = create_block(sample->fn);
            build_branch(&sample->builder, some_condition(sample, type), next, exit.block);
            sample->builder.block = next;
        } else {
            Value value = makers[pick(sample, COUNT_OF(makers))](sample, type);
            vector_push(&sample->module.arena, &sample->values, value);
        }
    }
    build_return(&sample->builder, vector_last(&sample->values));
}

static void optimize(Sample *sample)
{
    static bool (*const passes[])(Function *) = {
        run_fold,        run_sccp,   run_gvn,  run_join_tests, run_ranges, run_combine_bytes,
        run_reassociate, run_divide, run_fold, run_extensions, run_gvn,
    };
    for (size_t index = 0; index < COUNT_OF(passes); index++) {
        delete_unreachable_blocks(sample->fn);
        passes[index](sample->fn);
        const char *fault = find_ir_fault(sample->fn);
        if (fault)
            cr_assert_fail("after pass %zu: %s", index, fault);
    }
}

static const char *text_of_sample(Sample *sample)
{
    NameTable names = {0};
    Buffer text = {0};
    sample->symbol.name = intern_string(&names, "sample");
    print_function(&text, sample->fn);
    return buffer_text(&text);
}

static void compare_samples(Sample *before, Sample *after, Type type)
{
    for (int round = 0; round < INPUTS_PER_FUNCTION; round++) {
        Uint128 inputs[] = {type == TYPE_I8 ? (Uint128)round : edge_value(&before->random, type),
                            edge_value(&before->random, type)};
        Uint128 expected, actual;
        if (interpret_function(before->fn, (Inputs){inputs, 0}, &expected) &&
            (!interpret_function(after->fn, (Inputs){inputs, 0}, &actual) || actual != expected))
            cr_assert_fail("for %#lx, %#lx:\n%s%s", (uint64_t)inputs[0], (uint64_t)inputs[1],
                           text_of_sample(before), text_of_sample(after));
    }
}

Test(folding, keeps_the_results_of_random_functions)
{
    for (uint64_t seed = 0; seed < RANDOM_FUNCTIONS; seed++) {
        Type type = TYPE_I8 + seed % 4;
        Sample before, after;
        build_random_function(&before, type, seed << 32);
        build_random_function(&after, type, seed << 32);
        optimize(&after);
        compare_samples(&before, &after, type);
        end_sample(&before);
        end_sample(&after);
    }
}

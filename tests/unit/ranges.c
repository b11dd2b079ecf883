/* Ranges and known bits must hold every value that an instruction can give. */
#include "middle/analysis/range.h"
#include "middle/ir/builder.h"
#include "tests/harness/harness.h"
#include "tests/unit/interpreter.h"

enum { TRIALS = 4000 };

/* Two parameters of one type, with values for them and ranges around those. */
typedef struct Trial {
    Builder builder;
    Type type;
    Uint128 values[2];
    Range ranges[2];
} Trial;

static bool holds(Range range, Type type, uint64_t value)
{
    int64_t number = sign_extend(value, lane_bits(type));
    return range.low <= value && value <= range.high && range.signed_low <= number &&
           number <= range.signed_high;
}

static Value parameter(const Trial *trial, int index)
{
    return trial->builder.fn->parameters.items[index];
}

static bool run(const Trial *trial, Value value, Uint128 *result)
{
    return interpret(trial->builder.fn, value, (Inputs){trial->values, 0}, result);
}

static void check_arithmetic(Trial *trial, Opcode opcode, unsigned flags)
{
    Function *fn = trial->builder.fn;
    Value value = build_binary(&trial->builder, opcode, parameter(trial, 0), parameter(trial, 1));
    bool can_wrap = opcode <= OP_MUL || opcode == OP_SHL;
    Uint128 result;
    if (!run(trial, with_flags(fn, value, can_wrap ? flags : 0), &result))
        return;
    if (!holds(range_of_result(fn, value, trial->ranges[0], trial->ranges[1]), trial->type, result))
        cr_assert_fail("%s leaves its range", opcode_info[opcode].text);
    unsigned proven =
        can_wrap ? proven_flags(opcode, trial->type, trial->ranges[0], trial->ranges[1]) : 0;
    if (!run(trial, with_flags(fn, value, proven), &result))
        cr_assert_fail("%s wraps", opcode_info[opcode].text);
}

static void check_comparison(Trial *trial, Opcode opcode)
{
    Uint128 result;
    run(trial, build_binary(&trial->builder, opcode, parameter(trial, 0), parameter(trial, 1)),
        &result);
    if (compare_ranges(opcode, trial->ranges[0], trial->ranges[1]) ==
        (result ? TRUTH_FALSE : TRUTH_TRUE))
        cr_assert_fail("%s is decided wrongly", opcode_info[opcode].text);
    Range rest = constrain_range(trial->type, result ? opcode : inverse_comparison(opcode),
                                 trial->ranges[0], trial->ranges[1]);
    if (!holds(rest, trial->type, trial->values[0]))
        cr_assert_fail("%s rules out too much", opcode_info[opcode].text);
}

static void check_bits(Trial *trial, Opcode opcode, uint64_t *random)
{
    Value inputs[2];
    for (int side = 0; side < 2; side++) {
        Value masked = build_with_constant(&trial->builder, OP_AND, parameter(trial, side),
                                           edge_value(random, trial->type));
        inputs[side] =
            build_with_constant(&trial->builder, OP_OR, masked, edge_value(random, trial->type));
    }
    Value value = build_binary(&trial->builder, opcode, inputs[0], inputs[1]);
    KnownBits known = known_bits(trial->builder.fn, value);
    Uint128 result;
    if (run(trial, value, &result) && (result & known.zeros || ~result & known.ones))
        cr_assert_fail("%s has other bits", opcode_info[opcode].text);
}

static void run_trial(Module *module, Type type, uint64_t *random)
{
    Symbol symbol = {0};
    Function *fn =
        create_function(module, &symbol, simple_signature(module, type, 2, (Type[]){type, type}));
    Trial trial = {.builder = builder_at_end(fn, entry_block(fn), (Origin){0}), .type = type};
    for (int side = 0; side < 2; side++) {
        trial.values[side] = edge_value(random, type);
        trial.ranges[side] = single_range(type, trial.values[side]);
        for (int more = next_random(random) % 3; more > 0; more--)
            trial.ranges[side] =
                unite_ranges(trial.ranges[side], single_range(type, edge_value(random, type)));
    }
    for (int opcode = OP_ADD; opcode <= OP_UMAX; opcode++) {
        check_arithmetic(&trial, opcode, next_random(random) & FLAGS_NO_WRAP);
        check_bits(&trial, opcode, random);
    }
    for (int opcode = OP_EQ; opcode <= OP_ULE; opcode++)
        check_comparison(&trial, opcode);
    destroy_function(fn);
}

Test(ranges, hold_every_result)
{
    Module module = {0};
    uint64_t random = 0;
    for (int type = TYPE_I1; type <= TYPE_I64; type++)
        for (int trial = 0; trial < TRIALS; trial++)
            run_trial(&module, type, &random);
    arena_free(&module.arena);
}

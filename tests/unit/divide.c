/* Division by constants must agree with the plain instruction: for all 8-bit operands, and for
 * wider ones at the edges and next to multiples of the divisor. */
#include "middle/pass.h"
#include "tests/harness/harness.h"
#include "tests/unit/interpreter.h"

enum { CASES = 256 };

static Uint128 dividend_for(uint64_t *random, Type type, Uint128 divisor, int round)
{
    if (type == TYPE_I8)
        return round;
    uint64_t value = edge_value(random, type);
    if (round % 2)
        value -= value % divisor + round / 2 % 2;
    return value & low_bits_mask(lane_bits(type));
}

/* The original is computed by a twin that the pass cannot see. */
static void check_division(Module *module, Opcode opcode, Type type, Uint128 divisor,
                           uint64_t *random)
{
    Symbol symbols[2] = {0};
    Function *twins[2];
    unsigned flags = opcode <= OP_UDIV && next_random(random) % 4 == 0 ? FLAG_EXACT : 0;
    bool is_tested = opcode >= OP_SREM && next_random(random) % 2;
    for (int index = 0; index < 2; index++) {
        Function *fn = twins[index] =
            create_function(module, &symbols[index], simple_signature(module, type, 1, &type));
        Builder builder = builder_at_end(fn, entry_block(fn), (Origin){0});
        Value division = build_with_constant(&builder, opcode, fn->parameters.items[0], divisor);
        Value result = with_flags(fn, division, flags);
        if (is_tested)
            result = build_convert(&builder, OP_ZEXT, type,
                                   build_with_constant(&builder, OP_EQ, result, 0));
        build_return(&builder, result);
    }
    cr_assert(run_divide(twins[1]));
    for (int round = 0; round < CASES; round++) {
        Uint128 x = dividend_for(random, type, divisor, round), results[2];
        bool is_defined[2];
        for (int index = 0; index < 2; index++) {
            const Function *fn = twins[index];
            is_defined[index] = interpret(fn, operand(fn, entry_block(fn)->last, 0),
                                          (Inputs){&x, 0}, &results[index]);
        }
        if (is_defined[0] && (!is_defined[1] || results[0] != results[1]))
            cr_assert_fail("%s i%u %#lx, %#lx", opcode_info[opcode].text, lane_bits(type),
                           (uint64_t)x, (uint64_t)divisor);
    }
    destroy_function(twins[0]);
    destroy_function(twins[1]);
}

Test(divide, by_constants)
{
    Module module = {0};
    uint64_t random = 0;
    for (int type = TYPE_I8; type <= TYPE_I64; type++) {
        for (int opcode = OP_SDIV; opcode <= OP_UREM; opcode++) {
            for (int round = 1; round < 2 * CASES; round++) {
                Uint128 divisor = round < CASES ? (Uint128)round : edge_value(&random, type);
                if (divisor)
                    check_division(&module, opcode, type, divisor, &random);
            }
        }
    }
    arena_free(&module.arena);
    arena_free(&module.scratch);
}

/* Integer division in lanes, which no target has.
 *
 * A power of two takes shifts, and a small dividend a multiplication by the divisor's reciprocal.
 * Any other quotient of 32-bit numbers is exact in double precision. */
#include "middle/vector/emit/emit.h"

typedef struct Division {
    Emitter *emitter;
    Builder *builder;
    Value dividend, divisor; /* the originals */
    Type lane;
    bool is_signed;
    Range range; /* of the dividend */
} Division;

static Value with_constant(const Division *division, Opcode opcode, Value vector, int64_t constant)
{
    Type lane = lane_type(type_of(division->emitter->fn, vector));
    return build_binary(division->builder, opcode, vector,
                        constant_vector(division->emitter, lane, constant));
}

static Value divide_by_shifts(const Division *division, unsigned twos)
{
    Value x = vector_of(division->emitter, division->dividend, division->lane);
    unsigned width = lane_bits(division->lane);
    if (!division->is_signed)
        return with_constant(division, OP_LSHR, x, twos);
    Value bias = with_constant(division, OP_LSHR, with_constant(division, OP_ASHR, x, width - 1),
                               width - twos);
    return with_constant(division, OP_ASHR, build_binary(division->builder, OP_ADD, x, bias), twos);
}

/* NO_VALUE unless some rounded-up reciprocal is exact over the range, and its product fits. */
static Value divide_by_reciprocal(const Division *division, uint64_t divisor)
{
    enum { HALF_BITS = 16, WORD_BITS = 32 };
    uint64_t highest = division->range.high;
    for (unsigned shift = HALF_BITS; highest <= UINT16_MAX && shift < WORD_BITS; shift++) {
        uint64_t power = UINT64_C(1) << shift, multiplier = power / divisor + 1;
        if (multiplier > UINT16_MAX || (multiplier * divisor - power) * highest >= power)
            continue;
        Type lane = division->lane == TYPE_I16 ? TYPE_I16 : TYPE_I32;
        Value x = vector_of(division->emitter, division->dividend, lane);
        Value product =
            with_constant(division, lane == TYPE_I16 ? OP_UMULH : OP_MUL, x, multiplier);
        unsigned rest = lane == TYPE_I16 ? shift - HALF_BITS : shift;
        return rest ? with_constant(division, OP_LSHR, product, rest) : product;
    }
    return NO_VALUE;
}

static Value divide_as_doubles(const Division *division)
{
    Emitter *emitter = division->emitter;
    Builder *builder = division->builder;
    Type doubles = lanes_of_type(emitter, TYPE_F64);
    Value x =
        build_convert(builder, OP_SITOF, doubles, vector_of(emitter, division->dividend, TYPE_I32));
    Value y =
        build_convert(builder, OP_SITOF, doubles, vector_of(emitter, division->divisor, TYPE_I32));
    return build_convert(builder, OP_FTOSI, lanes_of_type(emitter, TYPE_I32),
                         build_binary(builder, OP_FDIV, x, y));
}

static Value find_quotient(const Division *division, Value original)
{
    const Function *fn = division->emitter->fn;
    Opcode opcode = opcode_of(fn, original);
    int64_t divisor = is_constant(fn, division->divisor) ? signed_value(fn, division->divisor) : 0;
    if (divisor > 1 && is_power_of_2(divisor))
        return divide_by_shifts(division, floor_log2(divisor));
    if (type_of(fn, original) != TYPE_I32)
        return NO_VALUE;
    Value quotient =
        divisor > 1 && !division->is_signed ? divide_by_reciprocal(division, divisor) : NO_VALUE;
    bool reads_alike =
        opcode == OP_SDIV || opcode == OP_SREM || (divisor > 0 && division->range.signed_low >= 0);
    return quotient || !reads_alike ? quotient : divide_as_doubles(division);
}

Value emit_division(Emitter *emitter, Value original)
{
    const Function *fn = emitter->fn;
    Opcode opcode = opcode_of(fn, original);
    Division division = {emitter, &emitter->builder, operand(fn, original, 0),
                         operand(fn, original, 1), .lane = plan_of(emitter->plan, original)->lane};
    division.range = range_in_lanes(emitter->plan, division.dividend);
    division.is_signed = (opcode == OP_SDIV || opcode == OP_SREM) && division.range.signed_low < 0;
    Value quotient = find_quotient(&division, original);
    if (!quotient)
        return NO_VALUE;
    quotient =
        build_resize(division.builder, lanes_of_type(emitter, division.lane), quotient, true);
    if (opcode == OP_SDIV || opcode == OP_UDIV)
        return quotient;
    Value product = build_binary(division.builder, OP_MUL, quotient,
                                 vector_of(emitter, division.divisor, division.lane));
    return build_binary(division.builder, OP_SUB,
                        vector_of(emitter, division.dividend, division.lane), product);
}

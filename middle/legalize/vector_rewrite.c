/* Vector operations that a target lacks, in terms of ones that it has.
 *
 *     umin a, b    =>    select (sgt (xor b, sign), (xor a, sign)), a, b
 *
 * Types stay as they are: cutting them to size comes afterwards. */
#include "middle/legalize/vectors.h"

#include "middle/legalize/expand.h"

/* The cost of a lane that is computed as a scalar: two extracts, the operation and an insert. */
enum { SCALARIZED_LANE_COST = 4, REWRITE_COST = 3 };

static Type with_lanes(Type type, unsigned lanes)
{
    return is_vector(type) ? vector_type(lane_type(type), lanes) : type;
}

static Type with_lane_size(Type type, unsigned size)
{
    return vector_type(integer_of_size(size), lane_count(type));
}

VectorOperation vector_operation_of(const Function *fn, Value value)
{
    VectorOperation operation = {opcode_of(fn, value), type_of(fn, value),
                                 type_of(fn, operand(fn, value, 0))};
    bool is_shift = operation.opcode >= OP_SHL && operation.opcode <= OP_ROTR;
    if (is_shift && opcode_of(fn, operand(fn, value, 1)) == OP_SPLAT)
        operation.from = lane_type(operation.from);
    return operation;
}

unsigned legal_lanes(const Target *target, Type type)
{
    unsigned lanes = lane_count(type);
    while (!is_legal_type(target, vector_type(lane_type(type), lanes)))
        lanes /= 2;
    return lanes;
}

unsigned native_lanes(const Target *target, VectorOperation operation)
{
    unsigned lanes = lane_count(operation.type);
    for (; lanes > 1; lanes /= 2) {
        Type type = with_lanes(operation.type, lanes), from = with_lanes(operation.from, lanes);
        if (is_legal_type(target, type) && is_legal_type(target, from) &&
            target->operation_cost(target, operation.opcode, type, from))
            break;
    }
    return lanes;
}

static bool is_native(const Target *target, Opcode opcode, Type type, Type from)
{
    return native_lanes(target, (VectorOperation){opcode, type, from}) > 1;
}

/* The integer type through which a conversion goes in two steps, or void. */
static Type conversion_step(VectorOperation operation)
{
    unsigned to = lane_size(operation.type), from = lane_size(operation.from);
    switch (operation.opcode) {
    case OP_SEXT:
    case OP_ZEXT: return to > 2 * from ? with_lane_size(operation.type, 2 * from) : TYPE_VOID;
    case OP_TRUNC: return from > 2 * to ? with_lane_size(operation.type, from / 2) : TYPE_VOID;
    case OP_SITOF:
    case OP_UITOF:
        return from < to && to <= POINTER_SIZE ? with_lane_size(operation.type, MAX(2 * from, 4))
                                               : TYPE_VOID;
    case OP_FTOSI:
    case OP_FTOUI:
        return to < from && from <= POINTER_SIZE ? with_lane_size(operation.type, MAX(2 * to, 4))
                                                 : TYPE_VOID;
    default: return TYPE_VOID;
    }
}

/* An unsigned number that is converted through a wider type is a signed one there. */
static void conversion_steps(VectorOperation whole, Type middle, VectorOperation steps[2])
{
    Opcode first = whole.opcode, second = whole.opcode;
    if (whole.opcode == OP_SITOF || whole.opcode == OP_UITOF) {
        first = whole.opcode == OP_SITOF ? OP_SEXT : OP_ZEXT;
        second = OP_SITOF;
    } else if (whole.opcode == OP_FTOSI || whole.opcode == OP_FTOUI) {
        first = OP_FTOSI;
        second = OP_TRUNC;
    }
    steps[0] = (VectorOperation){first, middle, whole.from};
    steps[1] = (VectorOperation){second, whole.type, middle};
}

static bool has_rewrite(const Target *target, VectorOperation operation)
{
    Type type = operation.type, bits = comparison_type(type);
    switch (operation.opcode) {
    case OP_SELECT:
    case OP_FNEG:
    case OP_FABS:
    case OP_COPYSIGN:
        return lane_size(type) <= POINTER_SIZE && is_native(target, OP_XOR, bits, bits);
    case OP_FMIN:
    case OP_FMAX: return is_native(target, OP_FLT, bits, type);
    case OP_ROTR: return is_native(target, OP_SHL, type, operation.from);
    case OP_NE: return is_native(target, OP_EQ, type, operation.from);
    case OP_SMIN ... OP_UMAX:
    case OP_SLT ... OP_ULE: return is_native(target, OP_SGT, type, operation.from);
    case OP_FNE:
    case OP_FUNORDERED: return is_native(target, OP_FEQ, type, operation.from);
    default: return conversion_step(operation) != TYPE_VOID && legal_lanes(target, type) > 1;
    }
}

unsigned vector_operation_cost(const Target *target, Opcode opcode, Type type, Type from)
{
    VectorOperation operation = {opcode, type, from}, steps[2];
    unsigned lanes = native_lanes(target, operation);
    if (lanes > 1)
        return lane_count(type) / lanes *
               target->operation_cost(target, opcode, with_lanes(type, lanes),
                                      with_lanes(from, lanes));
    if (!has_rewrite(target, operation))
        return lane_count(type) *
               (SCALARIZED_LANE_COST +
                target->operation_cost(target, opcode, lane_type(type), lane_type(from)));
    if (conversion_step(operation) == TYPE_VOID)
        return REWRITE_COST * lane_count(type) / legal_lanes(target, type);
    conversion_steps(operation, conversion_step(operation), steps);
    return vector_operation_cost(target, steps[0].opcode, steps[0].type, steps[0].from) +
           vector_operation_cost(target, steps[1].opcode, steps[1].type, steps[1].from);
}

static Value invert(Builder *builder, Value mask)
{
    return build_with_constant(builder, OP_XOR, mask, -1);
}

static Value select_by_bits(Builder *builder, Value select)
{
    Function *fn = builder->fn;
    Type type = type_of(fn, select), bits = comparison_type(type);
    Value mask = operand(fn, select, 0);
    if (!is_vector(type_of(fn, mask))) {
        Value lane = build_convert(builder, OP_SEXT, lane_type(bits), mask);
        mask = build_instruction(builder, OP_SPLAT, bits, 1, &lane);
        return build_select(builder, mask, operand(fn, select, 1), operand(fn, select, 2));
    }
    Value if_true = build_convert(builder, OP_BITCAST, bits, operand(fn, select, 1));
    Value if_false = build_convert(builder, OP_BITCAST, bits, operand(fn, select, 2));
    Value difference = build_binary(builder, OP_XOR, if_true, if_false);
    Value change =
        build_binary(builder, OP_AND, difference, build_resize(builder, bits, mask, true));
    return build_convert(builder, OP_BITCAST, type,
                         build_binary(builder, OP_XOR, if_false, change));
}

/* Any integer comparison, from eq and sgt. */
static Value compare_by_others(Builder *builder, Opcode opcode, Value left, Value right)
{
    if (opcode >= OP_ULT) {
        int64_t sign = UINT64_C(1) << (lane_bits(type_of(builder->fn, left)) - 1);
        left = build_with_constant(builder, OP_XOR, left, sign);
        return build_binary(builder, opcode - (OP_ULT - OP_SLT), left,
                            build_with_constant(builder, OP_XOR, right, sign));
    }
    if (opcode == OP_SLT)
        return build_binary(builder, OP_SGT, right, left);
    return invert(builder, build_binary(builder, inverse_comparison(opcode), left, right));
}

static Value rewrite(Builder *builder, Value value, VectorOperation operation)
{
    Function *fn = builder->fn;
    Value left = operand(fn, value, 0), right = operand(fn, value, operand_count(fn, value) - 1);
    VectorOperation steps[2];
    switch (operation.opcode) {
    case OP_SELECT: return select_by_bits(builder, value);
    case OP_FNEG:
    case OP_FABS:
    case OP_COPYSIGN: return change_sign_bit(builder, value);
    case OP_FMIN:
    case OP_FMAX: return choose_float_extreme(builder, operation.opcode, left, right);
    case OP_ROTR: return rotate_by_shifts(builder, left, right);
    case OP_SMIN ... OP_UMAX: return choose_extreme(builder, operation.opcode, left, right);
    case OP_NE ... OP_ULE: return compare_by_others(builder, operation.opcode, left, right);
    case OP_FNE: return invert(builder, build_binary(builder, OP_FEQ, left, right));
    case OP_FUNORDERED:
        left = build_binary(builder, OP_FEQ, left, left);
        return invert(builder, build_binary(builder, OP_AND, left,
                                            build_binary(builder, OP_FEQ, right, right)));
    default:
        conversion_steps(operation, conversion_step(operation), steps);
        left = build_convert(builder, steps[0].opcode, steps[0].type, left);
        return build_convert(builder, steps[1].opcode, steps[1].type, left);
    }
}

/* A truncation of several registers picks their even half lanes, which packs two into one. */
static Value pack_halves(Builder *builder, Value input, Type type)
{
    Function *fn = builder->fn;
    Type from = type_of(fn, input), half = with_lane_size(from, lane_size(from) / 2);
    Value halves =
        build_convert(builder, OP_BITCAST, with_lanes(half, 2 * lane_count(half)), input);
    uint8_t lanes[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < lane_count(half); i++)
        lanes[i] = 2 * i;
    Value packed = build_shuffle(builder, halves, halves, lane_count(half), lanes);
    return build_convert(builder, OP_TRUNC, type, packed);
}

static bool should_pack(const Target *target, VectorOperation operation)
{
    return operation.opcode == OP_TRUNC && lane_size(operation.from) <= POINTER_SIZE &&
           lane_count(operation.from) <= MAX_LEGAL_LANES &&
           type_size(operation.from) > target->vector_size;
}

static bool rewrite_instruction(Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    if (!is_vector(type_of(fn, value)) || !is_lane_by_lane(opcode))
        return false;
    VectorOperation operation = vector_operation_of(fn, value);
    Builder builder = builder_before(fn, value);
    if (should_pack(fn->module->target, operation)) {
        replace_instruction(fn, value,
                            pack_halves(&builder, operand(fn, value, 0), operation.type));
        return true;
    }
    if (native_lanes(fn->module->target, operation) > 1 ||
        !has_rewrite(fn->module->target, operation))
        return false;
    replace_instruction(fn, value, rewrite(&builder, value, operation));
    return true;
}

void rewrite_vector_operations(Function *fn)
{
    replace_until_stable(fn, rewrite_instruction);
}

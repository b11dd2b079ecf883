/* Building with folding, and reaching the bytes of a value that lives in a register. */
#include "middle/scalar/fold/folder.h"

static Value fold_node(Builder *builder, Opcode opcode, Type type, uint32_t count,
                       const Value *operands)
{
    Folder folder = {.builder = *builder};
    return make_node(&folder, opcode, type, 0, count, operands);
}

Value fold_binary(Builder *builder, Opcode opcode, Value left, Value right)
{
    return fold_node(builder, opcode, TYPE_VOID, 2, (Value[]){left, right});
}

Value fold_with_constant(Builder *builder, Opcode opcode, Value left, int64_t right)
{
    Type type = type_of(builder->fn, left);
    Value constant = integer_constant(builder->fn, lane_type(type), right);
    return fold_binary(builder, opcode, left, build_convert(builder, OP_SPLAT, type, constant));
}

Value fold_convert(Builder *builder, Opcode opcode, Type type, Value input)
{
    return fold_node(builder, opcode, type, 1, &input);
}

Value fold_resize(Builder *builder, Opcode extension, Type type, Value input)
{
    bool narrows = lane_bits(type) < lane_bits(type_of(builder->fn, input));
    return fold_convert(builder, narrows ? OP_TRUNC : extension, type, input);
}

Value fold_offset(Builder *builder, Value base, int64_t offset)
{
    return offset ? folded(builder->fn, build_offset(builder, base, offset)) : base;
}

static bool is_lane(Type whole, uint64_t offset, Type part)
{
    return is_vector(whole) && lane_type(whole) == part && offset % type_size(part) == 0;
}

/* Whether the value can be moved to general registers and back. */
static bool has_integer_form(Type type)
{
    return !is_vector(type) && type <= TYPE_F64;
}

bool can_extract(Type whole, uint64_t offset, Type part)
{
    if (offset > type_size(whole) || type_size(part) > type_size(whole) - offset)
        return false;
    return whole == part || is_lane(whole, offset, part) ||
           (has_integer_form(whole) && has_integer_form(part)) ||
           (is_vector(whole) && is_vector(part) && type_size(whole) == type_size(part));
}

/* A pointer and a float have no cast between them, so each goes by way of an integer. */
static Value as_integer(Builder *builder, Value value)
{
    Type type = integer_of_size(type_size(type_of(builder->fn, value)));
    return fold_convert(builder, OP_BITCAST, type, value);
}

Value extract_bytes(Builder *builder, Value whole, uint64_t offset, Type type)
{
    Function *fn = builder->fn;
    if (type_of(fn, whole) == type || is_vector(type))
        return fold_convert(builder, OP_BITCAST, type, whole);
    if (is_vector(type_of(fn, whole)))
        return folded(fn,
                      build_indexed(builder, OP_EXTRACT, type, whole, offset / type_size(type)));
    Value bits = as_integer(builder, whole);
    if (offset)
        bits = fold_with_constant(builder, OP_LSHR, bits, offset * 8);
    bits = fold_convert(builder, OP_TRUNC, integer_of_size(type_size(type)), bits);
    return fold_convert(builder, OP_BITCAST, type, bits);
}

Value insert_bytes(Builder *builder, Value whole, uint64_t offset, Value part)
{
    Function *fn = builder->fn;
    Type type = type_of(fn, whole);
    unsigned size = type_size(type_of(fn, part));
    if (size == type_size(type))
        return extract_bytes(builder, part, 0, type);
    if (is_vector(type)) {
        Value result = build_instruction(builder, OP_INSERT, type, 2, (Value[]){whole, part});
        payload_of(fn, result)->index = offset / size;
        return result;
    }
    Value bits = as_integer(builder, whole);
    Type integer = type_of(fn, bits);
    Value others =
        constant_from_bits(fn, integer, ~((Uint128)low_bits_mask(size * 8) << offset * 8));
    Value kept = fold_binary(builder, OP_AND, bits, others);
    Value added = fold_convert(builder, OP_ZEXT, integer, as_integer(builder, part));
    if (offset)
        added = fold_with_constant(builder, OP_SHL, added, offset * 8);
    return fold_convert(builder, OP_BITCAST, type, fold_binary(builder, OP_OR, kept, added));
}

Value repeat_byte(Builder *builder, Value byte, Type type)
{
    Function *fn = builder->fn;
    const Uint128 ones = ~(Uint128)0 / UINT8_MAX;
    Type lane = lane_type(type), integer = integer_of_size(type_size(lane));
    Value scalar;
    if (is_constant(fn, byte)) {
        scalar = constant_from_bits(fn, lane, ones * unsigned_value(fn, byte));
    } else {
        Value bits = fold_binary(builder, OP_MUL, fold_convert(builder, OP_ZEXT, integer, byte),
                                 constant_from_bits(fn, integer, ones));
        scalar = fold_convert(builder, OP_BITCAST, lane, bits);
    }
    return build_convert(builder, OP_SPLAT, type, scalar);
}

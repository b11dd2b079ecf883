/* Cutting vectors into pieces, and joining those. */
#include "middle/legalize/vector_pieces.h"

static Value extract_lane(Legalizer *legalizer, Value vector, unsigned lane)
{
    Function *fn = legalizer->fn;
    Opcode opcode = opcode_of(fn, vector);
    if (!is_vector(type_of(fn, vector)))
        return vector;
    if (opcode == OP_VECTOR || opcode == OP_SPLAT)
        return operand(fn, vector, opcode == OP_VECTOR ? lane : 0);
    return build_indexed(&legalizer->builder, OP_EXTRACT, lane_type(type_of(fn, vector)), vector,
                         lane);
}

Value build_from_lanes(Legalizer *legalizer, const Value *lanes, unsigned count)
{
    Type type = vector_type(type_of(legalizer->fn, lanes[0]), count);
    return count == 1 ? lanes[0]
                      : build_instruction(&legalizer->builder, OP_VECTOR, type, count, lanes);
}

Value shuffle_legal(Legalizer *legalizer, Value first, Value second, const uint8_t *mask,
                    unsigned count)
{
    Function *fn = legalizer->fn;
    Type from = type_of(fn, first), type = vector_type(lane_type(from), count);
    bool is_apart = opcode_of(fn, first) == OP_VECTOR && opcode_of(fn, second) == OP_VECTOR;
    if (is_vector(from) && count > 1 && !is_apart &&
        legalizer->target->operation_cost(legalizer->target, OP_SHUFFLE, type, from))
        return build_shuffle(&legalizer->builder, first, second, count, mask);
    Value lanes[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = extract_lane(legalizer, mask[i] < lane_count(from) ? first : second,
                                mask[i] % lane_count(from));
    return build_from_lanes(legalizer, lanes, count);
}

Value slice_pieces(Legalizer *legalizer, Pieces pieces, unsigned first, unsigned count)
{
    Value piece = pieces.values[first / pieces.lanes];
    if (count == pieces.lanes)
        return piece;
    if (pieces.lanes == 1)
        return build_from_lanes(legalizer, pieces.values + first, count);
    uint8_t mask[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < count; i++)
        mask[i] = first % pieces.lanes + i;
    if (count < pieces.lanes)
        return shuffle_legal(legalizer, piece, piece, mask, count);
    Value low = slice_pieces(legalizer, pieces, first, count / 2);
    return shuffle_legal(
        legalizer, low, slice_pieces(legalizer, pieces, first + count / 2, count / 2), mask, count);
}

/* Made once, beside the wide splat, which may lie outside its users' loop. */
static Value narrow_splat(Legalizer *legalizer, Value splat, Type part)
{
    Function *fn = legalizer->fn;
    MapValue *known = map_place(scratch_of(fn), &legalizer->splats, (uint64_t)part << 32 | splat);
    if (!known->number) {
        Builder builder = builder_before(fn, splat);
        known->number =
            build_instruction(&builder, OP_SPLAT, part, 1, (Value[]){operand(fn, splat, 0)});
    }
    return known->number;
}

/* Loading a part again is cheaper than moving it down a register. */
static Value narrow_load(Legalizer *legalizer, Value load, Type part, unsigned first)
{
    Function *fn = legalizer->fn;
    Builder builder = builder_before(fn, load);
    uint64_t offset = first * lane_size(part);
    vector_push(scratch_of(fn), &legalizer->narrowed, load);
    return build_load(&builder, part, build_offset(&builder, operand(fn, load, 0), offset),
                      access_at_offset(payload_of(fn, load)->access, offset));
}

Value slice_value(Legalizer *legalizer, Value value, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Type type = type_of(fn, value), part = vector_type(lane_type(type), count);
    if (!is_vector(type) || part == type)
        return value;
    if (opcode_of(fn, value) == OP_UNDEFINED)
        return undefined_value(fn, part);
    if (opcode_of(fn, value) == OP_SPLAT)
        return count == 1 ? operand(fn, value, 0) : narrow_splat(legalizer, value, part);
    if (opcode_of(fn, value) == OP_LOAD && is_used_once(fn, value) &&
        !has_flag(fn, value, FLAG_VOLATILE) && is_legal_value(legalizer, value))
        return narrow_load(legalizer, value, part, first);
    if (is_legal_value(legalizer, value))
        return slice_pieces(legalizer, (Pieces){&value, lane_count(type)}, first, count);
    return slice_pieces(legalizer, legalizer->pieces[value], first, count);
}

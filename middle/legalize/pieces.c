/* Moves between values and their pieces. */
#include "middle/legalize/pieces.h"

enum { LARGEST_SCALAR_ALIGNMENT = 16 };

uint64_t parameter_alignment(const Parameter *parameter)
{
    if (parameter->aggregate)
        return parameter->aggregate->alignment;
    return MIN(type_size(parameter->type), LARGEST_SCALAR_ALIGNMENT);
}

Value create_value_slot(Function *fn, const Parameter *value)
{
    uint64_t size = parameter_size(value), last_word = size % POINTER_SIZE;
    if (last_word)
        size += type_size(integer_of_size(2 * last_word - 1)) - last_word;
    return create_slot(fn, size, parameter_alignment(value));
}

static Access access_at(const Parameter *value, uint64_t offset)
{
    return plain_access(alignment_at_offset(parameter_alignment(value), offset));
}

/* How many bytes of the piece may be accessed. */
static uint64_t accessible_size(const Function *fn, const Parameter *value, Value address,
                                Piece piece)
{
    uint64_t size = parameter_size(value);
    if (opcode_of(fn, address) == OP_SLOT)
        size = MAX(size, payload_of(fn, address)->slot.size);
    return MIN(size - piece.offset, type_size(piece.type));
}

/* Such a piece holds two members, which scalar replacement should see one by one. */
static bool is_pair(Piece piece)
{
    return lane_count(piece.type) == 2;
}

static Piece lane_of_pair(Piece pair, unsigned lane)
{
    Type type = lane_type(pair.type);
    return (Piece){pair.offset + lane * type_size(type), type, pair.bank};
}

static Value load_piece(Builder *builder, const Parameter *value, Value address, Piece piece)
{
    if (is_pair(piece)) {
        Value lanes[2];
        for (unsigned i = 0; i < COUNT_OF(lanes); i++)
            lanes[i] = load_piece(builder, value, address, lane_of_pair(piece, i));
        return build_instruction(builder, OP_VECTOR, piece.type, COUNT_OF(lanes), lanes);
    }
    uint64_t size = accessible_size(builder->fn, value, address, piece);
    if (size == type_size(piece.type))
        return build_load(builder, piece.type, build_offset(builder, address, piece.offset),
                          access_at(value, piece.offset));

    Type integer = integer_of_size(type_size(piece.type));
    Value bits = NO_VALUE;
    for (uint64_t done = 0; done < size;) {
        Piece chunk = {.offset = piece.offset + done, .type = integer_of_size(size - done)};
        Value part =
            build_resize(builder, integer, load_piece(builder, value, address, chunk), false);
        if (done)
            part = build_binary(builder, OP_OR, bits,
                                build_with_constant(builder, OP_SHL, part, 8 * done));
        bits = part;
        done += type_size(chunk.type);
    }
    return build_convert(builder, OP_BITCAST, piece.type, bits);
}

void store_piece(Builder *builder, const Parameter *value, Value address, Piece piece, Value part)
{
    if (is_pair(piece)) {
        for (unsigned i = 0; i < lane_count(piece.type); i++)
            store_piece(builder, value, address, lane_of_pair(piece, i),
                        build_indexed(builder, OP_EXTRACT, lane_type(piece.type), part, i));
        return;
    }
    uint64_t size = accessible_size(builder->fn, value, address, piece);
    if (size == type_size(piece.type)) {
        build_store(builder, build_offset(builder, address, piece.offset), part,
                    access_at(value, piece.offset));
        return;
    }
    Value bits = build_convert(builder, OP_BITCAST, integer_of_size(type_size(piece.type)), part);
    for (uint64_t done = 0; done < size;) {
        Piece chunk = {.offset = piece.offset + done, .type = integer_of_size(size - done)};
        Value rest = done ? build_with_constant(builder, OP_LSHR, bits, 8 * done) : bits;
        store_piece(builder, value, address, chunk, build_resize(builder, chunk.type, rest, false));
        done += type_size(chunk.type);
    }
}

Value take_piece(Builder *builder, const Parameter *value, Value whole, Piece piece)
{
    if (value->aggregate)
        return load_piece(builder, value, whole, piece);
    if (type_size(piece.type) == type_size(value->type))
        return build_convert(builder, OP_BITCAST, piece.type, whole);
    if (piece.offset)
        whole = build_with_constant(builder, OP_LSHR, whole, 8 * piece.offset);
    return build_convert(builder, OP_TRUNC, piece.type, whole);
}

Value join_pieces(Builder *builder, Type type, uint32_t count, const Value *parts)
{
    if (count == 1)
        return build_convert(builder, OP_BITCAST, type, parts[0]);
    require(type == TYPE_I128 && count == 2);
    Value low = build_convert(builder, OP_ZEXT, type, parts[0]);
    Value high = build_convert(builder, OP_ZEXT, type, parts[1]);
    return build_binary(builder, OP_OR, low, build_with_constant(builder, OP_SHL, high, 64));
}

void store_whole(Builder *builder, const Parameter *value, Value address, Value whole)
{
    if (!value->aggregate) {
        build_store(builder, address, whole, access_at(value, 0));
        return;
    }
    Value size = integer_constant(builder->fn, TYPE_I64, value->aggregate->size);
    build_copy(builder, address, whole, size, value->aggregate->alignment);
}

Value whole_at(Builder *builder, const Parameter *value, Value address)
{
    if (value->aggregate)
        return address;
    return build_load(builder, value->type, address, access_at(value, 0));
}

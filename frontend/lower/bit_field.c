/* Bit-fields. One is read and written through a unit of 1, 2, 4 or 8 bytes, or through several if
 * none fits. A unit never covers another member, which another thread may own (C17 3.14). */
#include "frontend/lower/bit_field.h"

#include "frontend/lower/types.h"

enum { LARGEST_UNIT = 8, MOST_ROOM = 32 };

static BitField bit_field_between(const Member *member, int64_t begin, int64_t end)
{
    return (BitField){member->bit_offset, member->bit_width, member->offset % LARGEST_UNIT,
                      MAX(begin, -MOST_ROOM), MIN(end, MOST_ROOM)};
}

static bool continues_run(const Member *member)
{
    return member->is_bit_field && member->bit_width;
}

BitField bit_field_in_record(const Tag *record, const Member *member)
{
    int64_t offset = member->offset;
    if (record->type->kind == CTYPE_UNION)
        return bit_field_between(member, 0, record->size);
    const Member *first = member, *next = member,
                 *end = record->members.items + record->members.count;
    while (first > record->members.items && continues_run(first - 1) &&
           first->offset + MOST_ROOM > member->offset)
        first--;
    while (next < end && continues_run(next) && next->offset < member->offset + MOST_ROOM)
        next++;
    return bit_field_between(member, first->offset - offset,
                             (next < end ? next->offset : record->size) - offset);
}

BitField bit_field_in_object(const Member *member, uint64_t offset, uint64_t size)
{
    return bit_field_between(member, -offset, size - offset);
}

/* Some of the field's bits: `width` of them, from bit `shift` of the unit. */
typedef struct Unit {
    Type type;
    Value address;
    Access access;
    int shift, width;
} Unit;

/* Bytes, counted from the field's address. */
typedef struct Span {
    int start, size;
} Span;

static bool can_cover(BitField bits, Span unit, int end)
{
    return unit.start >= bits.room_begin && unit.start + unit.size <= bits.room_end &&
           unit.start + unit.size >= end;
}

/* A unit for the bytes from `first` to `end`, or failing that for the first of them. Neighbours
 * should share units, so that their accesses combine: hence the widest aligned one is preferred. */
static Span choose_span(BitField bits, int first, int end, int declared_size)
{
    for (int size = MIN(declared_size, LARGEST_UNIT); size; size /= 2) {
        Span aligned = {first - (bits.position + first) % size, size};
        if (can_cover(bits, aligned, end))
            return aligned;
    }
    for (int size = 1; size <= LARGEST_UNIT; size *= 2) {
        Span anywhere = {MIN(first, bits.room_end - size), size};
        if (can_cover(bits, anywhere, end))
            return anywhere;
    }
    return (Span){first, MIN(1 << floor_log2(end - first), LARGEST_UNIT)};
}

/* The unit for the field's bits from `done` on. */
static Unit next_unit(Lowering *lowering, LValue field, int done)
{
    BitField bits = field.bits;
    Span span = choose_span(bits, (bits.offset + done) / 8, (bits.offset + bits.width + 7) / 8,
                            ctype_size(field.type));
    int shift = bits.offset + done - 8 * span.start;
    return (Unit){
        .type = integer_of_size(span.size),
        .address = build_offset(&lowering->builder, field.address, span.start),
        .access = plain_access(alignment_at_offset(field.access.alignment, span.start)),
        .shift = shift,
        .width = MIN(bits.width - done, 8 * span.size - shift),
    };
}

static Value shift_by(Lowering *lowering, Opcode opcode, Value value, int count)
{
    return count ? emit_with(lowering, opcode, value, count) : value;
}

/* The `width` bits of `value` from bit `shift`, extended to its type. */
static Value extract_bits(Lowering *lowering, Value value, int shift, int width, bool is_signed)
{
    int size = lane_bits(type_of(lowering->fn, value));
    if (is_signed || size > 64) {
        value = shift_by(lowering, OP_SHL, value, size - shift - width);
        return shift_by(lowering, is_signed ? OP_ASHR : OP_LSHR, value, size - width);
    }
    value = shift_by(lowering, OP_LSHR, value, shift);
    return shift + width == size ? value : emit_with(lowering, OP_AND, value, low_bits_mask(width));
}

static Value with_volatility(Lowering *lowering, LValue field, Value access)
{
    return with_flags(lowering->fn, access,
                      field.type->qualifiers & QUALIFIER_VOLATILE ? FLAG_VOLATILE : 0);
}

static Value load_unit(Lowering *lowering, LValue field, Unit unit)
{
    return with_volatility(lowering, field,
                           build_load(&lowering->builder, unit.type, unit.address, unit.access));
}

Value load_bit_field(Lowering *lowering, LValue field)
{
    Value result = NO_VALUE;
    for (int done = 0; done < field.bits.width;) {
        Unit unit = next_unit(lowering, field, done);
        bool is_signed = ctype_is_signed(field.type) && done + unit.width == field.bits.width;
        Value part = load_unit(lowering, field, unit);
        part = extract_bits(lowering, part, unit.shift, unit.width, is_signed);
        part = build_resize(&lowering->builder, lower_type(field.type), part, is_signed);
        result =
            done ? emit(lowering, OP_OR, result, emit_with(lowering, OP_SHL, part, done)) : part;
        done += unit.width;
    }
    return result;
}

Value store_bit_field(Lowering *lowering, LValue field, Value value)
{
    Builder *builder = &lowering->builder;
    for (int done = 0; done < field.bits.width;) {
        Unit unit = next_unit(lowering, field, done);
        Value part =
            build_resize(builder, unit.type, shift_by(lowering, OP_LSHR, value, done), false);
        if (unit.width < (int)lane_bits(unit.type)) {
            uint64_t mask = low_bits_mask(unit.width);
            Value rest = emit_with(lowering, OP_AND, load_unit(lowering, field, unit),
                                   ~(mask << unit.shift));
            part = shift_by(lowering, OP_SHL, emit_with(lowering, OP_AND, part, mask), unit.shift);
            part = emit(lowering, OP_OR, rest, part);
        }
        with_volatility(lowering, field, build_store(builder, unit.address, part, unit.access));
        done += unit.width;
    }
    return extract_bits(lowering, value, 0, field.bits.width, ctype_is_signed(field.type));
}

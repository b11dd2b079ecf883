/* The layout of structs and unions, as gcc has it for the System V and AArch64 ABIs. */
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/record.h"
#include "middle/target.h"

/* `#pragma pack` caps even the alignments that attributes ask for. */
static uint32_t capped(const Sema *sema, uint32_t alignment)
{
    return sema->pack ? MIN(alignment, sema->pack) : alignment;
}

/* `alignment` is in bytes. */
static Uint128 align_bit(Uint128 bit, uint32_t alignment)
{
    Uint128 unit = 8 * (Uint128)alignment;
    return (bit + unit - 1) & -unit;
}

/* Whether a bit-field at `bit` would touch more aligned units than its type has. */
static bool straddles(const Member *field, Uint128 bit)
{
    uint64_t unit = 8 * (uint64_t)ctype_alignment(field->type);
    return align_up((uint64_t)bit % unit + field->bit_width, unit) > 8 * ctype_size(field->type);
}

/* These move `*bit` to where the member starts, and return the alignment that the record needs. */

static uint32_t place_bit_field(const Sema *sema, const Member *field, Uint128 *bit)
{
    uint32_t natural = ctype_alignment(field->type), needed;
    if (field->bit_width == 0) {
        needed = MAX(natural, field->alignment);
        *bit = align_bit(*bit, needed);
    } else {
        /* gcc treats a field that is an aligned integer of its own as that integer. */
        bool is_whole = !field->is_packed && field->bit_width >= 8 &&
                        is_power_of_2(field->bit_width) && *bit % field->bit_width == 0;
        if (field->alignment)
            *bit = align_bit(*bit, capped(sema, field->alignment));
        if (is_whole)
            natural = MAX(natural, field->bit_width / 8u);
        else if (!field->is_packed && !sema->pack && straddles(field, *bit))
            *bit = align_bit(*bit, natural);
        needed = capped(sema, MAX(field->is_packed && !sema->pack ? 1 : natural, field->alignment));
    }
    return field->name || sema->target->layout.unnamed_bit_fields_align ? needed : 1;
}

static uint32_t place_member(const Sema *sema, const Member *member, Uint128 *bit)
{
    uint32_t natural = member->is_packed ? 1 : ctype_alignment(member->type);
    uint32_t alignment = capped(sema, MAX(natural, member->alignment));
    *bit = align_bit(*bit, alignment);
    return alignment;
}

static bool member_has_gaps(const Member *member)
{
    const CType *type = member->type;
    while (type->kind == CTYPE_ARRAY && type->length)
        type = type->base;
    return member->is_bit_field || type->kind == CTYPE_ARRAY ||
           (ctype_is_record(type) && type->tag->has_gaps);
}

/* Those of the members' own types are known already, so this does not recurse. */
static bool has_gaps(const Tag *record)
{
    bool is_union = record->type->kind == CTYPE_UNION;
    uint64_t filled = 0;
    for_each (member, &record->members) {
        if (member->is_bit_field && !member->bit_width && !is_union)
            continue;
        if (member_has_gaps(member))
            return true;
        uint64_t size = ctype_size(member->type);
        filled = is_union ? MAX(filled, size) : filled + size;
    }
    return filled != record->size;
}

bool lay_out_record(const Sema *sema, Tag *record, const AttributeSet *attributes)
{
    Uint128 end = 0; /* in bits */
    for_each (member, &record->members) {
        Uint128 bit = record->type->kind == CTYPE_UNION ? 0 : end;
        member->is_packed |= (attributes->flags & ATTRIBUTE_PACKED) != 0;
        member->alignment = member->is_bit_field ? place_bit_field(sema, member, &bit)
                                                 : place_member(sema, member, &bit);
        member->offset = bit / 8;
        member->bit_offset = bit % 8;
        record->member_alignment = MAX(record->member_alignment, member->alignment);
        bit += member->is_bit_field ? member->bit_width : 8 * (Uint128)ctype_size(member->type);
        if (bit / 8 > MAX_OBJECT_SIZE)
            return false;
        end = MAX(end, bit);
    }
    record->alignment = MAX(record->member_alignment, attributes->alignment);
    record->size = align_bit(end, record->alignment) / 8;
    record->has_gaps = has_gaps(record);
    return record->size <= MAX_OBJECT_SIZE;
}

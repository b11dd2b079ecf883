/* Finds how the bytes of a slot are used, and chooses the pieces that it can be split into. */
#include "middle/analysis/objects.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/memory/slots.h"

#include <stdlib.h>

/* The instructions that the copies and fills of a slot may become: so many, and more for each use.
 */
enum { MAX_CUTS = 256, CUTS_PER_SLICE = 4 };

/* The type that is loaded or stored through `use`, or void for any other use. */
static Type accessed_type(const Function *fn, Use use)
{
    const Instruction *user = instruction_of(fn, user_of(fn, use));
    if (user->flags & FLAG_VOLATILE || use != user->operands)
        return TYPE_VOID;
    if (user->opcode == OP_STORE)
        return type_of(fn, used_value(fn, use + 1));
    return user->opcode == OP_LOAD ? user->type : TYPE_VOID;
}

Type variable_type(const Function *fn, Value slot)
{
    Type type = TYPE_VOID;
    for_each_use (use, fn, slot) {
        if (is_lifetime_mark(opcode_of(fn, user_of(fn, use))))
            continue;
        Type accessed = accessed_type(fn, use);
        if (!accessed || (type && accessed != type))
            return TYPE_VOID;
        type = accessed;
    }
    return has_flag(fn, slot, FLAG_VOLATILE) ? TYPE_VOID : type;
}

/* Finding the slices. */

/* Whether it is a copy or a fill that can be done piece by piece. */
static bool is_cuttable(const Function *fn, Value user)
{
    Opcode opcode = opcode_of(fn, user);
    if ((opcode != OP_COPY && opcode != OP_FILL) || has_flag(fn, user, FLAG_VOLATILE) ||
        !is_constant(fn, operand(fn, user, 2)))
        return false;
    if (opcode == OP_FILL)
        return is_constant(fn, operand(fn, user, 1));
    Value to = strip_geps(fn, operand(fn, user, 0)), from = strip_geps(fn, operand(fn, user, 1));
    return to != from && opcode_of(fn, to) != OP_GEP && opcode_of(fn, from) != OP_GEP;
}

static bool add_address(SlotLayout *layout, Value gep, uint64_t offset)
{
    const Function *fn = layout->fn;
    offset += payload_of(fn, gep)->gep.offset;
    if (operand_count(fn, gep) > 1) {
        if (!is_constant(fn, operand(fn, gep, 1)))
            return false;
        offset += unsigned_value(fn, operand(fn, gep, 1)) * payload_of(fn, gep)->gep.scale;
    }
    vector_push(scratch_of(fn), &layout->addresses, (Slice){.start = offset, .user = gep});
    return true;
}

/* Returns false if the use keeps the slot whole. */
static bool add_use(SlotLayout *layout, Use use, uint64_t offset)
{
    const Function *fn = layout->fn;
    Value user = user_of(fn, use);
    if (opcode_of(fn, user) == OP_GEP)
        return add_address(layout, user, offset);
    if (is_lifetime_mark(opcode_of(fn, user))) {
        vector_push(scratch_of(fn), &layout->marks, user);
        return true;
    }
    Type type = accessed_type(fn, use);
    if (!type && !is_cuttable(fn, user))
        return false;
    uint64_t size = type ? type_size(type) : unsigned_value(fn, operand(fn, user, 2));
    uint64_t limit = payload_of(fn, layout->slot)->slot.size;
    bool is_source = opcode_of(fn, user) == OP_LOAD || operand_index(fn, use) == 1;
    layout->transfer_count += !type;
    vector_push(scratch_of(fn), &layout->slices,
                (Slice){offset, offset + size, user, type, is_source});
    return size && offset <= limit && size <= limit - offset;
}

bool find_slices(SlotLayout *layout, Value slot)
{
    const Function *fn = layout->fn;
    layout->slot = slot;
    layout->slices.count = layout->pieces.count = layout->addresses.count = 0;
    layout->marks.count = layout->transfer_count = 0;
    vector_push(scratch_of(fn), &layout->addresses, (Slice){.user = slot});
    for (uint32_t index = 0; index < layout->addresses.count; index++) {
        Slice address = layout->addresses.items[index];
        for_each_use (use, fn, address.user)
            if (!add_use(layout, use, address.start))
                return false;
    }
    return true;
}

/* Choosing the pieces. */

/* Loads and stores first, by rising start and then by falling end. */
static int compare_slices(const void *first, const void *second)
{
    const Slice *a = first, *b = second;
    if (!a->type != !b->type)
        return a->type ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return a->user < b->user ? -1 : 1;
}

/* The type of a register for the `count` overlapping slices of `piece`, or void. */
static Type piece_type(Piece piece, const Slice *slices, uint32_t count)
{
    uint64_t size = piece.end - piece.start;
    Type type = slices[0].type;
    for (uint32_t index = 0; index < count; index++) {
        const Slice *slice = &slices[index];
        if (can_extract(type, slice->start - piece.start, slice->type) &&
            (is_vector(type) || slice->type == type))
            continue;
        if (is_vector(type) || !is_power_of_2(size) || size > type_size(TYPE_I128))
            return TYPE_VOID;
        type = integer_of_size(size);
        if (!can_extract(type, slice->start - piece.start, slice->type) ||
            !can_extract(type, 0, slices[0].type))
            return TYPE_VOID;
    }
    return type;
}

/* An x87 register holds only 10 of the 16 bytes that a copy or a fill must carry. */
static Type type_for_transfers(const SlotLayout *layout, Type type)
{
    return type == TYPE_F80 && layout->transfer_count ? TYPE_VOID : type;
}

static void add_piece(SlotLayout *layout, uint64_t start, uint64_t end, Type type)
{
    Piece *last = layout->pieces.count ? &vector_last(&layout->pieces) : NULL;
    if (last && !last->type && !type)
        last->end = end;
    else if (start < end)
        vector_push(scratch_of(layout->fn), &layout->pieces, (Piece){start, end, type, 0});
}

void choose_pieces(SlotLayout *layout)
{
    const Slice *slices = layout->slices.items;
    uint32_t scalar_count = layout->slices.count - layout->transfer_count;
    qsort(layout->slices.items, layout->slices.count, sizeof *slices, compare_slices);
    uint64_t covered = 0;
    for (uint32_t first = 0, next; first < scalar_count; first = next) {
        Piece piece = {.start = slices[first].start, .end = slices[first].end};
        for (next = first + 1; next < scalar_count && slices[next].start < piece.end; next++)
            piece.end = MAX(piece.end, slices[next].end);
        add_piece(layout, covered, piece.start, TYPE_VOID);
        Type type = piece_type(piece, slices + first, next - first);
        add_piece(layout, piece.start, piece.end, type_for_transfers(layout, type));
        covered = piece.end;
    }
    add_piece(layout, covered, payload_of(layout->fn, layout->slot)->slot.size, TYPE_VOID);
}

Type chunk_type(uint64_t start, uint64_t end)
{
    return integer_of_size(MIN(UINT64_C(1) << floor_log2(end - start), type_size(TYPE_I64)));
}

void choose_integer_pieces(SlotLayout *layout)
{
    uint64_t size = payload_of(layout->fn, layout->slot)->slot.size;
    for (uint64_t start = 0; start < size; start += type_size(chunk_type(start, size))) {
        Type type = chunk_type(start, size);
        add_piece(layout, start, start + type_size(type), type);
    }
}

Piece *piece_at(const SlotLayout *layout, uint64_t offset)
{
    uint32_t low = 0, high = layout->pieces.count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (layout->pieces.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &layout->pieces.items[low];
}

static bool can_cut_at(const SlotLayout *layout, uint64_t offset)
{
    const Piece *piece = piece_at(layout, offset);
    return !piece->type || offset == piece->start || offset == piece->end ||
           can_extract(piece->type, 0, TYPE_I8);
}

bool is_worth_splitting(const SlotLayout *layout)
{
    uint64_t cuts = 0;
    for_each (slice, &layout->slices) {
        if (slice->type)
            continue;
        if (!can_cut_at(layout, slice->start) || !can_cut_at(layout, slice->end))
            return false;
        cuts += piece_at(layout, slice->end - 1) - piece_at(layout, slice->start);
    }
    bool changes_slot = layout->pieces.count > 1 || layout->pieces.items[0].type;
    return changes_slot && cuts <= MAX_CUTS + CUTS_PER_SLICE * layout->slices.count;
}

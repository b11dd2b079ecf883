/* Scalar replacement of aggregates: give each scalar in a slot a slot of its own.
 *
 *     store s, a; store s+8, b; copy p, s, 16    =>    store x, a; store y, b
 *                                                      store p, load x; store p+8, load y
 *
 * Loads and stores that overlap make one piece, whose parts are reached by shifts and masks.
 * Copies and fills are cut at the edges of the pieces. Bytes that only they touch stay in memory
 * for the time being, as the other side of a copy may yet reveal their shape; at the end, small
 * ones become integers. Keeps the CFG. */
#include "middle/analysis/objects.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/memory/slots.h"

enum {
    LARGEST_SHAPELESS_SLOT = 32, /* bytes that are worth moving as plain integers */
    MAX_SPLITS_PER_SLOT = 8,     /* on average, as slots may hand shapes to and fro */
    SPARE_SPLITS = 256,
};

typedef struct Splitter {
    Function *fn;
    ValueList pending;
    ValueList shapeless; /* only copied and filled so far */
    bool changed;
    SlotLayout layout; /* of the slot at hand */
} Splitter;

static uint64_t piece_alignment(const Splitter *splitter, const Piece *piece)
{
    return alignment_at_offset(payload_of(splitter->fn, splitter->layout.slot)->slot.alignment,
                               piece->start);
}

static Value slot_of_piece(Splitter *splitter, Piece *piece)
{
    Function *fn = splitter->fn;
    if (piece->slot)
        return piece->slot;
    piece->slot = create_slot(fn, piece->end - piece->start, piece_alignment(splitter, piece));
    for_each (mark, &splitter->layout.marks) {
        Builder builder = builder_before(fn, *mark);
        build_instruction(&builder, opcode_of(fn, *mark), TYPE_VOID, 1, &piece->slot);
    }
    if (!piece->type)
        vector_push(scratch_of(fn), &splitter->pending, piece->slot);
    return piece->slot;
}

static Value read_piece(Splitter *splitter, Builder *builder, Piece *piece, uint64_t start,
                        Type type)
{
    Value whole = build_load(builder, piece->type, slot_of_piece(splitter, piece), plain_access(1));
    return extract_bytes(builder, whole, start - piece->start, type);
}

static void write_piece(Splitter *splitter, Builder *builder, Piece *piece, uint64_t start,
                        Value value)
{
    if (type_of(splitter->fn, value) != piece->type) {
        Value old = read_piece(splitter, builder, piece, piece->start, piece->type);
        value = insert_bytes(builder, old, start - piece->start, value);
    }
    build_store(builder, slot_of_piece(splitter, piece), value, plain_access(1));
}

static void rewrite_scalar_access(Splitter *splitter, const Slice *slice)
{
    Function *fn = splitter->fn;
    Piece *piece = piece_at(&splitter->layout, slice->start);
    Builder builder = builder_before(fn, slice->user);
    if (!piece->type || piece->type == slice->type) {
        Value slot = slot_of_piece(splitter, piece);
        uint64_t offset = slice->start - piece->start;
        set_operand(fn, slice->user, 0, build_offset(&builder, slot, offset));
        /* A piece that starts before the access may be less aligned than the whole was. */
        Access *access = &payload_of(fn, slice->user)->access;
        access->alignment =
            MIN(access->alignment, alignment_at_offset(piece_alignment(splitter, piece), offset));
    } else if (slice->is_source) {
        Value value = read_piece(splitter, &builder, piece, slice->start, slice->type);
        replace_instruction(fn, slice->user, value);
    } else {
        write_piece(splitter, &builder, piece, slice->start, operand(fn, slice->user, 1));
        delete_instruction(fn, slice->user);
    }
}

/* Does the work of a copy or a fill for `part`, which lies within `piece`. */
static void transfer_part(Splitter *splitter, const Slice *slice, Piece *piece, Piece part)
{
    Function *fn = splitter->fn;
    uint64_t start = part.start;
    Builder builder = builder_before(fn, slice->user);
    bool is_fill = opcode_of(fn, slice->user) == OP_FILL;
    uint64_t alignment =
        alignment_at_offset(payload_of(fn, slice->user)->access.alignment, start - slice->start);
    Value other = operand(fn, slice->user, !slice->is_source);
    if (!is_fill)
        other = build_offset(&builder, other, start - slice->start);
    if (!part.type) {
        Value own = build_offset(&builder, slot_of_piece(splitter, piece), start - piece->start);
        Value size = integer_constant(fn, TYPE_I64, part.end - start);
        alignment = MIN(alignment, piece_alignment(splitter, piece));
        if (is_fill)
            build_fill(&builder, own, other, size, alignment);
        else if (slice->is_source)
            build_copy(&builder, other, own, size, alignment);
        else
            build_copy(&builder, own, other, size, alignment);
    } else if (slice->is_source) {
        Value value = read_piece(splitter, &builder, piece, start, part.type);
        build_store(&builder, other, value, plain_access(alignment));
    } else {
        Value value = is_fill ? repeat_byte(&builder, other, part.type)
                              : build_load(&builder, part.type, other, plain_access(alignment));
        write_piece(splitter, &builder, piece, start, value);
    }
}

static void rewrite_transfer(Splitter *splitter, const Slice *slice)
{
    Function *fn = splitter->fn;
    for (uint64_t start = slice->start, end; start < slice->end; start = end) {
        Piece *piece = piece_at(&splitter->layout, start);
        Type type = piece->type;
        end = MIN(piece->end, slice->end);
        if (type && end - start < type_size(type)) {
            type = chunk_type(start, end);
            end = start + type_size(type);
        }
        transfer_part(splitter, slice, piece, (Piece){start, end, .type = type});
    }
    Value other = strip_geps(fn, operand(fn, slice->user, !slice->is_source));
    if (opcode_of(fn, other) == OP_SLOT &&
        (!splitter->pending.count || vector_last(&splitter->pending) != other))
        vector_push(scratch_of(fn), &splitter->pending, other);
    delete_instruction(fn, slice->user);
}

static void delete_marks_and_addresses(Splitter *splitter)
{
    for_each (mark, &splitter->layout.marks)
        delete_instruction(splitter->fn, *mark);
    for (uint32_t index = 1; index < splitter->layout.addresses.count; index++)
        delete_instruction(splitter->fn, splitter->layout.addresses.items[index].user);
    splitter->changed = true;
}

/* A slot that is never read, or never written, needs none of its accesses. */
static bool delete_if_one_sided(Splitter *splitter)
{
    Function *fn = splitter->fn;
    for_each (slice, &splitter->layout.slices)
        if (slice->is_source != splitter->layout.slices.items[0].is_source)
            return false;
    for_each (slice, &splitter->layout.slices) {
        if (slice->type && slice->is_source)
            replace_uses(fn, slice->user, undefined_value(fn, slice->type));
        delete_instruction(fn, slice->user);
    }
    delete_marks_and_addresses(splitter);
    return true;
}

/* Finds the slot's slices. Returns false if it is no slot to split, or is gone now. */
static bool take_up_slot(Splitter *splitter, Value slot)
{
    const Function *fn = splitter->fn;
    return is_used(fn, slot) && !has_flag(fn, slot, FLAG_VOLATILE) && !variable_type(fn, slot) &&
           find_slices(&splitter->layout, slot) && !delete_if_one_sided(splitter);
}

static bool has_shape(const SlotLayout *layout)
{
    return layout->transfer_count < layout->slices.count;
}

static void split_into_pieces(Splitter *splitter)
{
    if (!splitter->layout.pieces.count || !is_worth_splitting(&splitter->layout))
        return;
    for_each (slice, &splitter->layout.slices) {
        if (slice->type)
            rewrite_scalar_access(splitter, slice);
        else
            rewrite_transfer(splitter, slice);
    }
    delete_marks_and_addresses(splitter);
}

static void split_by_shape(Splitter *splitter, Value slot)
{
    if (!take_up_slot(splitter, slot))
        return;
    if (has_shape(&splitter->layout))
        choose_pieces(&splitter->layout);
    else
        vector_push(scratch_of(splitter->fn), &splitter->shapeless, slot);
    split_into_pieces(splitter);
}

/* The last chance of a slot: it may have gained a shape while it waited. */
static void split_shapeless(Splitter *splitter, Value slot)
{
    if (!take_up_slot(splitter, slot))
        return;
    if (has_shape(&splitter->layout))
        choose_pieces(&splitter->layout);
    else if (payload_of(splitter->fn, slot)->slot.size <= LARGEST_SHAPELESS_SLOT)
        choose_integer_pieces(&splitter->layout);
    split_into_pieces(splitter);
}

bool split_slots(Function *fn)
{
    Splitter splitter = {.fn = fn, .layout.fn = fn};
    for_each_reversed (slot, &fn->slots)
        vector_push(scratch_of(fn), &splitter.pending, *slot);
    uint64_t budget = (uint64_t)MAX_SPLITS_PER_SLOT * fn->slots.count + SPARE_SPLITS;
    for (; budget && (splitter.pending.count || splitter.shapeless.count); budget--) {
        if (splitter.pending.count)
            split_by_shape(&splitter, vector_pop(&splitter.pending));
        else
            split_shapeless(&splitter, vector_pop(&splitter.shapeless));
    }
    return splitter.changed;
}

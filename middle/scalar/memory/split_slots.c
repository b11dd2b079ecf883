/* Scalar replacement of aggregates: give each scalar in a slot a slot of its own.
 *
 *     store s, a; store s+8, b; copy p, s, 16    =>    store x, a; store y, b
 *                                                      store p, load x; store p+8, load y
 *
 * Loads and stores that overlap make one piece, whose parts are reached by shifts and masks.
 * Copies and fills are cut at the edges of the pieces. Bytes that only they touch stay in memory
 * for the time being, as the other side of a copy may yet reveal their shape; at the end, small
 * ones become integers. Keeps the CFG. */
#include "middle/analysis/alias.h"
#include "middle/scalar/fold/fold.h"
#include "middle/scalar/memory/slots.h"

#include <stdlib.h>

enum {
    LARGEST_SHAPELESS_SLOT = 32, /* bytes that are worth moving as plain integers */
    MAX_CUTS = 256,              /* instructions that the copies and fills of a slot may become */
    MAX_SPLITS_PER_SLOT = 8,     /* on average, as slots may hand shapes to and fro */
};

/* One use of the bytes from `start` up to `end`. */
typedef struct Slice {
    uint64_t start, end;
    Value user;
    Type type;      /* void for a copy or a fill */
    bool is_source; /* it reads them */
} Slice;

typedef struct Piece {
    uint64_t start, end;
    Type type; /* void if it stays in memory */
    Value slot;
} Piece;

typedef struct Splitter {
    Function *fn;
    ValueList pending, shapeless;
    bool changed;

    /* Of the slot at hand. */
    Value slot;
    Vector(Slice) slices;
    Vector(Piece) pieces;
    Vector(Slice) addresses; /* the slot, and the geps on it with their offsets as `start` */
    ValueList marks;
    uint32_t transfer_count;
} Splitter;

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

static bool add_address(Splitter *splitter, Value gep, uint64_t offset)
{
    const Function *fn = splitter->fn;
    offset += payload_of(fn, gep)->gep.offset;
    if (operand_count(fn, gep) > 1) {
        if (!is_constant(fn, operand(fn, gep, 1)))
            return false;
        offset += unsigned_value(fn, operand(fn, gep, 1)) * payload_of(fn, gep)->gep.scale;
    }
    vector_push(scratch_of(fn), &splitter->addresses, (Slice){.start = offset, .user = gep});
    return true;
}

/* Returns false if the use keeps the slot whole. */
static bool add_use(Splitter *splitter, Use use, uint64_t offset)
{
    const Function *fn = splitter->fn;
    Value user = user_of(fn, use);
    if (opcode_of(fn, user) == OP_GEP)
        return add_address(splitter, user, offset);
    if (is_lifetime_mark(opcode_of(fn, user))) {
        vector_push(scratch_of(fn), &splitter->marks, user);
        return true;
    }
    Type type = accessed_type(fn, use);
    if (!type && !is_cuttable(fn, user))
        return false;
    uint64_t size = type ? type_size(type) : unsigned_value(fn, operand(fn, user, 2));
    uint64_t limit = payload_of(fn, splitter->slot)->slot.size;
    bool is_source = opcode_of(fn, user) == OP_LOAD || operand_index(fn, use) == 1;
    splitter->transfer_count += !type;
    vector_push(scratch_of(fn), &splitter->slices,
                (Slice){offset, offset + size, user, type, is_source});
    return size && offset <= limit && size <= limit - offset;
}

static bool find_slices(Splitter *splitter, Value slot)
{
    const Function *fn = splitter->fn;
    splitter->slot = slot;
    splitter->slices.count = splitter->pieces.count = splitter->addresses.count = 0;
    splitter->marks.count = splitter->transfer_count = 0;
    vector_push(scratch_of(fn), &splitter->addresses, (Slice){.user = slot});
    for (uint32_t index = 0; index < splitter->addresses.count; index++) {
        Slice address = splitter->addresses.items[index];
        for_each_use (use, fn, address.user)
            if (!add_use(splitter, use, address.start))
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
static Type type_for_transfers(const Splitter *splitter, Type type)
{
    return type == TYPE_F80 && splitter->transfer_count ? TYPE_VOID : type;
}

static void add_piece(Splitter *splitter, uint64_t start, uint64_t end, Type type)
{
    Piece *last = splitter->pieces.count ? &vector_last(&splitter->pieces) : NULL;
    if (last && !last->type && !type)
        last->end = end;
    else if (start < end)
        vector_push(scratch_of(splitter->fn), &splitter->pieces, (Piece){start, end, type, 0});
}

/* Covers the slot with pieces. */
static void choose_pieces(Splitter *splitter)
{
    const Slice *slices = splitter->slices.items;
    uint32_t scalar_count = splitter->slices.count - splitter->transfer_count;
    qsort(splitter->slices.items, splitter->slices.count, sizeof *slices, compare_slices);
    uint64_t covered = 0;
    for (uint32_t first = 0, next; first < scalar_count; first = next) {
        Piece piece = {.start = slices[first].start, .end = slices[first].end};
        for (next = first + 1; next < scalar_count && slices[next].start < piece.end; next++)
            piece.end = MAX(piece.end, slices[next].end);
        add_piece(splitter, covered, piece.start, TYPE_VOID);
        Type type = piece_type(piece, slices + first, next - first);
        add_piece(splitter, piece.start, piece.end, type_for_transfers(splitter, type));
        covered = piece.end;
    }
    add_piece(splitter, covered, payload_of(splitter->fn, splitter->slot)->slot.size, TYPE_VOID);
}

/* The widest integer that starts at `start` and fits before `end`. */
static Type chunk_type(uint64_t start, uint64_t end)
{
    return integer_of_size(MIN(UINT64_C(1) << floor_log2(end - start), type_size(TYPE_I64)));
}

static void choose_integer_pieces(Splitter *splitter)
{
    uint64_t size = payload_of(splitter->fn, splitter->slot)->slot.size;
    for (uint64_t start = 0; start < size; start += type_size(chunk_type(start, size))) {
        Type type = chunk_type(start, size);
        add_piece(splitter, start, start + type_size(type), type);
    }
}

static Piece *piece_at(const Splitter *splitter, uint64_t offset)
{
    uint32_t low = 0, high = splitter->pieces.count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (splitter->pieces.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &splitter->pieces.items[low];
}

static bool can_cut_at(const Splitter *splitter, uint64_t offset)
{
    const Piece *piece = piece_at(splitter, offset);
    return !piece->type || offset == piece->start || offset == piece->end ||
           can_extract(piece->type, 0, TYPE_I8);
}

static bool is_worth_splitting(const Splitter *splitter)
{
    uint64_t cuts = 0;
    for_each (slice, &splitter->slices) {
        if (slice->type)
            continue;
        if (!can_cut_at(splitter, slice->start) || !can_cut_at(splitter, slice->end))
            return false;
        cuts += piece_at(splitter, slice->end - 1) - piece_at(splitter, slice->start);
    }
    return cuts <= MAX_CUTS + 4 * splitter->slices.count &&
           (splitter->pieces.count > 1 || (splitter->pieces.count && splitter->pieces.items->type));
}

/* Rewriting. */

static uint64_t piece_alignment(const Splitter *splitter, const Piece *piece)
{
    return alignment_at_offset(payload_of(splitter->fn, splitter->slot)->slot.alignment,
                               piece->start);
}

static Value slot_of_piece(Splitter *splitter, Piece *piece)
{
    Function *fn = splitter->fn;
    if (piece->slot)
        return piece->slot;
    piece->slot = create_slot(fn, piece->end - piece->start, piece_alignment(splitter, piece));
    for_each (mark, &splitter->marks) {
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
    Piece *piece = piece_at(splitter, slice->start);
    Builder builder = builder_before(fn, slice->user);
    if (!piece->type || piece->type == slice->type) {
        Value slot = slot_of_piece(splitter, piece);
        set_operand(fn, slice->user, 0, build_offset(&builder, slot, slice->start - piece->start));
    } else if (slice->is_source) {
        Value value = read_piece(splitter, &builder, piece, slice->start, slice->type);
        replace_instruction(fn, slice->user, value);
    } else {
        write_piece(splitter, &builder, piece, slice->start, operand(fn, slice->user, 1));
        delete_instruction(fn, slice->user);
    }
}

/* Does the work of a copy or a fill for a `type` at `start`, or if that is void for the bytes up
 * to `end`. */
static void transfer_part(Splitter *splitter, const Slice *slice, Piece *piece, uint64_t start,
                          uint64_t end, Type type)
{
    Function *fn = splitter->fn;
    Builder builder = builder_before(fn, slice->user);
    bool is_fill = opcode_of(fn, slice->user) == OP_FILL;
    uint64_t alignment =
        alignment_at_offset(payload_of(fn, slice->user)->access.alignment, start - slice->start);
    Value other = operand(fn, slice->user, !slice->is_source);
    if (!is_fill)
        other = build_offset(&builder, other, start - slice->start);
    if (!type) {
        Value own = build_offset(&builder, slot_of_piece(splitter, piece), start - piece->start);
        Value size = integer_constant(fn, TYPE_I64, end - start);
        alignment = MIN(alignment, piece_alignment(splitter, piece));
        if (is_fill)
            build_fill(&builder, own, other, size, alignment);
        else
            build_copy(&builder, slice->is_source ? other : own, slice->is_source ? own : other,
                       size, alignment);
    } else if (slice->is_source) {
        Value value = read_piece(splitter, &builder, piece, start, type);
        build_store(&builder, other, value, plain_access(alignment));
    } else {
        Value value = is_fill ? repeat_byte(&builder, other, type)
                              : build_load(&builder, type, other, plain_access(alignment));
        write_piece(splitter, &builder, piece, start, value);
    }
}

static void rewrite_transfer(Splitter *splitter, const Slice *slice)
{
    Function *fn = splitter->fn;
    for (uint64_t start = slice->start, end; start < slice->end; start = end) {
        Piece *piece = piece_at(splitter, start);
        Type type = piece->type;
        end = MIN(piece->end, slice->end);
        if (type && end - start < type_size(type)) {
            type = chunk_type(start, end);
            end = start + type_size(type);
        }
        transfer_part(splitter, slice, piece, start, end, type);
    }
    Value other = strip_geps(fn, operand(fn, slice->user, !slice->is_source));
    if (opcode_of(fn, other) == OP_SLOT &&
        (!splitter->pending.count || vector_last(&splitter->pending) != other))
        vector_push(scratch_of(fn), &splitter->pending, other);
    delete_instruction(fn, slice->user);
}

static void delete_marks_and_addresses(Splitter *splitter)
{
    for_each (mark, &splitter->marks)
        delete_instruction(splitter->fn, *mark);
    for (uint32_t index = 1; index < splitter->addresses.count; index++)
        delete_instruction(splitter->fn, splitter->addresses.items[index].user);
    splitter->changed = true;
}

/* A slot that is never read, or never written, needs none of its accesses. */
static bool delete_if_one_sided(Splitter *splitter)
{
    Function *fn = splitter->fn;
    for_each (slice, &splitter->slices)
        if (slice->is_source != splitter->slices.items[0].is_source)
            return false;
    for_each (slice, &splitter->slices) {
        if (slice->type && slice->is_source)
            replace_uses(fn, slice->user, undefined_value(fn, slice->type));
        delete_instruction(fn, slice->user);
    }
    delete_marks_and_addresses(splitter);
    return true;
}

static void split_slot(Splitter *splitter, Value slot, bool is_last_chance)
{
    Function *fn = splitter->fn;
    if (!is_used(fn, slot) || has_flag(fn, slot, FLAG_VOLATILE) || variable_type(fn, slot) ||
        !find_slices(splitter, slot) || delete_if_one_sided(splitter))
        return;
    if (splitter->transfer_count < splitter->slices.count)
        choose_pieces(splitter);
    else if (!is_last_chance)
        vector_push(scratch_of(fn), &splitter->shapeless, slot);
    else if (payload_of(fn, slot)->slot.size <= LARGEST_SHAPELESS_SLOT)
        choose_integer_pieces(splitter);
    if (!splitter->pieces.count || !is_worth_splitting(splitter))
        return;
    for_each (slice, &splitter->slices) {
        if (slice->type)
            rewrite_scalar_access(splitter, slice);
        else
            rewrite_transfer(splitter, slice);
    }
    delete_marks_and_addresses(splitter);
}

bool split_slots(Function *fn)
{
    Splitter splitter = {.fn = fn};
    for_each_reversed (slot, &fn->slots)
        vector_push(scratch_of(fn), &splitter.pending, *slot);
    uint64_t budget = (uint64_t)MAX_SPLITS_PER_SLOT * fn->slots.count + MAX_CUTS;
    for (; budget && (splitter.pending.count || splitter.shapeless.count); budget--) {
        if (splitter.pending.count)
            split_slot(&splitter, vector_pop(&splitter.pending), false);
        else
            split_slot(&splitter, vector_pop(&splitter.shapeless), true);
    }
    return splitter.changed;
}

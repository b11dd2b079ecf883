/* The parts of the promote pass: slot_layout.c plans a slot's pieces, split_slots.c gives each a
 * slot, and promote.c turns slots into values. */
#pragma once

#include "middle/ir/function.h"

/* Breaks each slot whose address is only used for accesses at known offsets into one slot for
 * each scalar. Returns whether it changed anything. */
bool split_slots(Function *fn);

/* The type that all loads and stores of a slot have, if they cover it from its start and nothing
 * but lifetime marks use it otherwise. Else void. */
Type variable_type(const Function *fn, Value slot);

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

/* How one slot is used, and how it might be split. The lists are reused from slot to slot. */
typedef struct SlotLayout {
    Function *fn;
    Value slot;
    Vector(Slice) slices;
    uint32_t transfer_count; /* the slices that are copies or fills */
    Vector(Slice) addresses; /* the slot, and the geps on it with their offsets as `start` */
    ValueList marks;         /* of its lifetime */
    Vector(Piece) pieces;    /* in order; they cover the slot */
} SlotLayout;

/* Starts on `slot`, with no pieces. Returns false if some use keeps it whole. */
bool find_slices(SlotLayout *layout, Value slot);

/* Makes a piece of each run of loads and stores that overlap, and of each gap between them. */
void choose_pieces(SlotLayout *layout);

/* Makes pieces of the widest integers that fit. */
void choose_integer_pieces(SlotLayout *layout);

/* For a layout with pieces: whether its copies and fills can be cut to fit, at a fair price. */
bool is_worth_splitting(const SlotLayout *layout);

Piece *piece_at(const SlotLayout *layout, uint64_t offset);

/* The widest integer that starts at `start` and fits before `end`. */
Type chunk_type(uint64_t start, uint64_t end);

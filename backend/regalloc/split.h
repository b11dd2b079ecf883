/* What the ways of splitting a bundle share. */
#pragma once

#include "backend/regalloc/allocator.h"

/* A stretch of the function, and the bundle that takes over what is live in it. */
typedef struct Cut {
    Point from, to;
    Bundle *part;
} Cut;

typedef Vector(Cut) CutList;

static inline void cut_block(Allocator *allocator, CutList *cuts, const MachineBlock *block,
                             Bundle *part)
{
    vector_push(allocator->arena, cuts,
                (Cut){block_start(allocator, block), block_end(allocator, block), part});
}

/* A new bundle to take over part of `bundle`. */
Bundle *create_part(Allocator *allocator, const Bundle *bundle);

/* Moves what lies in the cuts, which are in order, to their parts. The rest stays in `bundle`. */
void carve(Allocator *allocator, Bundle *bundle, const CutList *cuts);

/* Weighs a part and queues it, or spills it if a register would be of no use to it. */
void submit_part(Allocator *allocator, Bundle *part);

/* A bundle within one block. */
typedef struct Piece {
    const MachineBlock *block;
    const Segment *segment; /* the first that reaches into the block */
    uint32_t entry, exit;   /* the junctions at its ends */
    bool is_live_in, is_live_out, is_written;
    bool has_occurrences;
    float cost;        /* of its occurrences in memory, for each run of the block */
    Point first, last; /* of the occurrences, widened to whole instructions */

    /* The registers that are taken: anywhere, up to the first occurrence, and from the last. */
    RegisterSet blocked, blocked_at_entry, blocked_at_exit;
} Piece;

typedef Vector(Piece) PieceList;

/* The ends of blocks that edges tie together: a fork with the starts of its successors, or a join
 * with the ends of its predecessors. Junctions are joined into clusters by union-find. */
typedef struct Junction {
    uint32_t parent;
    float gain; /* of a cluster: what it saves to have the value in the register there */
    Bundle *part;
} Junction;

PieceList collect_pieces(Allocator *allocator, const Bundle *bundle);

/* Makes each junction of the pieces a cluster of its own. */
void reset_junctions(Allocator *allocator, const PieceList *pieces);
Junction *cluster_of(Allocator *allocator, uint32_t junction);

/* The registers that are taken where the bundle is live between two points of a piece. */
RegisterSet blocked_between(Allocator *allocator, const Piece *piece, Point from, Point to);

/* The best register for part of a bundle. */
typedef struct RegionPlan {
    PhysicalRegister physical; /* UNASSIGNED if none gains anything */
    float gain;                /* over leaving all to memory and to single blocks */
    float ideal_gain;          /* of a register that is free everywhere */
} RegionPlan;

RegionPlan plan_region(Allocator *allocator, const Bundle *bundle, const PieceList *pieces);

/* Gives the register to the region where it pays, and submits the rest. */
void split_region(Allocator *allocator, Bundle *bundle, const PieceList *pieces,
                  PhysicalRegister physical);

/* What the steps of the register allocator share. regalloc.h has the overview. */
#pragma once

#include "backend/frame.h"
#include "backend/regalloc/occupancy.h"

/* How an instruction or a phi touches a variable. */
typedef enum OccurrenceFlag {
    OCCURRENCE_READS = 1 << 0,
    OCCURRENCE_WRITES = 1 << 1,
    OCCURRENCE_OPERAND = 1 << 2,   /* touched in place; without this, by a move */
    OCCURRENCE_MAY_SPILL = 1 << 3, /* an operand that can be a slot */
    OCCURRENCE_FIXED = 1 << 4,     /* a move to or from `physical` */
} OccurrenceFlag;

typedef struct Occurrence {
    struct Occurrence *next; /* of the same variable, by rising point */
    Point point;
    float frequency;
    Register partner; /* the variable at the move's other end, if any */
    uint8_t flags;    /* OccurrenceFlag */
    PhysicalRegister physical;
} Occurrence;

typedef struct Bundle Bundle;

/* Part of one variable's life. It is cut only between instructions. */
struct Segment {
    Point from, to; /* `to` is excluded */
    Register variable;
    bool is_stored; /* the web's slot holds the value all along */
    Bundle *bundle;
    Segment *next_of_variable, *next_in_bundle; /* both by rising point */
    Segment *next_in_stretch;                   /* see occupancy.c */
    Occurrence *occurrences;                    /* the first at or after `from` */
};

/* Variables that never overlap, and so can share one register and one slot. */
typedef struct Web {
    RegisterClass register_class;
    uint8_t size;
    bool is_rematerialized;
    bool needs_slot;
    PhysicalRegister hint; /* what its heaviest bundle so far got */
    float hint_weight;
    Point from, to;
    FrameIndex slot;
} Web;

typedef struct Variable {
    Segment *segments;
    Occurrence *occurrences;
    Web *web;
    uint32_t block; /* where it is defined */
    Point horizon;  /* if set, all that is known of the end of its life: it stays in memory */
    bool is_stored_at_definition;
    const MachineInstruction *recipe; /* if set, repeating this replaces a spill slot */
} Variable;

enum { UNASSIGNED = PHYSICAL_REGISTER_COUNT };

/* Of saving and restoring a callee-saved register, in loads at the function's entry. */
#define SAVE_COST 1.0f

struct Bundle {
    Segment *first, *last;
    Web *web;
    float cost;      /* the frequency of its occurrences: what living in memory would cost */
    float weight;    /* the cost for its length; heavier bundles evict lighter ones */
    uint32_t length; /* in points */
    PhysicalRegister physical; /* UNASSIGNED at the end means memory */
    uint8_t region_splits;     /* how many it descends from */
    bool has_waited;           /* for the others to choose, before it is split */
    bool is_temporary;         /* holds a spilled variable for one instruction */
};

typedef struct QueueEntry {
    uint64_t priority;
    Bundle *bundle;
} QueueEntry;

/* One part of a parallel move. From SITE_NOWHERE, it follows the variable's recipe. */
typedef struct Move {
    struct Move *next;
    Site to, from;
    Register variable; /* the source */
    uint8_t size;
    bool is_done;
} Move;

/* A place in the numbering: an instruction, or the label that starts each block. */
typedef struct Position {
    MachineInstruction *instruction; /* null for a label */
    uint32_t block;
    bool has_slot_operand;

    /* Before a label are the moves of the block's one incoming edge. After a jump, though they are
     * emitted ahead of it, are those of its edge into a join. */
    Move *before, *after;
} Position;

typedef Vector(Register) RegisterList;

typedef struct Allocator {
    MachineFunction *function;
    const Machine *machine;
    Arena *arena;
    Arena *scratch;      /* for one step */
    Variable *variables; /* by virtual register */
    Position *positions;
    uint32_t position_count;
    Point *block_starts;    /* by block, and one more for the end */
    uint32_t *edge_indices; /* by block: its place among the predecessors of a join */
    RegisterList *live_out; /* by block, with the inputs of the successor's phis */

    Occupancy occupancy[REGISTER_CLASS_COUNT];
    RegisterOrder order[REGISTER_CLASS_COUNT];
    RegisterSet allocatable[REGISTER_CLASS_COUNT];
    uint8_t largest_size[REGISTER_CLASS_COUNT]; /* zero if the class is unused */
    RegisterSet unsaved; /* callee-saved and so far unused: taking one costs a save */

    Vector(Bundle *) bundles;
    Vector(QueueEntry) queue;
    int64_t eviction_budget; /* in points; once it is spent, long bundles get no register */

    /* For splitting. */
    const bool *is_framed; /* by block, or null: see predict_framed_blocks */
    struct Junction *junctions;
    struct Piece *piece_memory;
    uint32_t piece_capacity;
    int64_t split_budget; /* how many more pieces region splitting may look at */
} Allocator;

static inline Position *position_at(const Allocator *allocator, Point point)
{
    return &allocator->positions[point / POINTS_PER_POSITION];
}

static inline MachineBlock *block_at(const Allocator *allocator, Point point)
{
    return allocator->function->blocks.items[position_at(allocator, point)->block];
}

static inline Point block_start(const Allocator *allocator, const MachineBlock *block)
{
    return allocator->block_starts[block->index];
}

static inline Point block_end(const Allocator *allocator, const MachineBlock *block)
{
    return allocator->block_starts[block->index + 1];
}

static inline Occupancy *occupancy_of(Allocator *allocator, const Bundle *bundle)
{
    return &allocator->occupancy[bundle->web->register_class];
}

#define for_each_segment(segment, bundle) \
    for (Segment *segment = (bundle)->first; segment; segment = segment->next_in_bundle)

#define for_each_occurrence(occurrence, segment)          \
    for (Occurrence *occurrence = (segment)->occurrences; \
         occurrence && occurrence->point < (segment)->to; occurrence = occurrence->next)

/* The steps, in order. */
void find_live_out(Allocator *allocator);
void compute_liveness(Allocator *allocator);
void coalesce(Allocator *allocator);
void assign_registers(Allocator *allocator);
void resolve(Allocator *allocator);
void rewrite_code(Allocator *allocator);
void check_allocation(Allocator *allocator);

/* Bundles. */

Bundle *create_bundle(Allocator *allocator, Web *web);
void append_segment(Bundle *bundle, Segment *segment);

/* What an occurrence costs more in memory than in a register, in loads. */
float cost_in_memory(const Web *web, const Occurrence *occurrence);

/* Sets the cost, length and weight from the segments. */
void weigh_bundle(Bundle *bundle);

/* The registers that the bundle cannot have where `busy` holds, even by evicting. */
RegisterSet forbidden_registers(const Allocator *allocator, const Bundle *bundle, Busy busy);

void enqueue(Allocator *allocator, Bundle *bundle);
Bundle *dequeue(Allocator *allocator);
void assign(Allocator *allocator, Bundle *bundle, PhysicalRegister physical);

/* Replaces a bundle that found no register by smaller ones, or leaves it in memory. */
void split_bundle(Allocator *allocator, Bundle *bundle);

/* Leaves the bundle in memory, and makes temporaries for the operands that need a register. */
void spill_bundle(Allocator *allocator, Bundle *bundle);

/* For a bundle that lives across a call: splits off what lies before the prologue, so that a
 * caller-saved register can hold it there. Returns whether there was any such part. */
bool split_at_prologue(Allocator *allocator, Bundle *bundle);

/* Keeps the bundle in registers only between nearby occurrences. */
void split_into_runs(Allocator *allocator, Bundle *bundle);

/* Whether the instruction is like `x * x`: then both inputs are read in the result's place. */
static inline bool repeats_tied_input(const MachineInstruction *instruction)
{
    const MachineOperand *operands = instruction->operands;
    return (instruction->flags & MACHINE_COMMUTES) && (operands[0].flags & OPERAND_TIED) &&
           operands[0].role == ROLE_DEF && operands[2].role == ROLE_USE &&
           operands[1].virtual_register == operands[2].virtual_register &&
           !(operands[2].flags & OPERAND_FIXED);
}

/* The definition whose place `use` shares, or null. */
static inline MachineOperand *tied_definition(const MachineInstruction *instruction,
                                              const MachineOperand *use)
{
    if (use - instruction->operands == 2 && repeats_tied_input(instruction))
        return &instruction->operands[0];
    for_each_machine_operand (item, instruction)
        if ((item->flags & OPERAND_TIED) && &instruction->operands[item->tied_use] == use)
            return item;
    return NULL;
}

/* Moves. */

static inline FrameIndex create_spill_slot(MachineFunction *function, unsigned size)
{
    return create_frame_object(function, size, MIN(size, STACK_ALIGNMENT));
}

/* SITE_NOWHERE if the web has no slot. */
static inline Site slot_site(const Web *web)
{
    return SITE_OF_SLOTS + web->slot;
}

static inline Site site_of(const Segment *segment)
{
    const Bundle *bundle = segment->bundle;
    return bundle->physical == UNASSIGNED ? slot_site(bundle->web) : bundle->physical;
}

static inline void put_operand_at(MachineOperand *item, Site site)
{
    item->physical = is_register_site(site) ? site : 0;
    item->slot = is_register_site(site) ? NO_FRAME_OBJECT : site - SITE_OF_SLOTS;
}

/* Add to a parallel move, unless the value is there already. */
void add_move(Allocator *allocator, Move **moves, Site to, Site from, Register variable);
void move_from_segment(Allocator *allocator, Move **moves, Site to, const Segment *from);

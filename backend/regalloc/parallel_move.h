/* Turns moves that happen all at once into a sequence of instructions. */
#pragma once

#include "backend/regalloc/allocator.h"

/* Set `allocator` and zero the rest. */
typedef struct Sequencer {
    Allocator *allocator;
    MachineCode code; /* where the instructions go */
    Origin origin;
    Vector(struct SiteState) sites;

    /* For when no register is free: one slot to break a cycle, one to borrow a register. */
    Site cycle_slots[REGISTER_CLASS_COUNT], borrow_slots[REGISTER_CLASS_COUNT];

    /* Of the current move. */
    Point destination;
    RegisterSet involved;
} Sequencer;

/* The registers that are neither moved nor taken at `destination` may be used for scratch. */
void emit_parallel_move(Sequencer *sequencer, Move *moves, Point destination);

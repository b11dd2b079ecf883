/* Which registers of one class are taken at each point of a function.
 *
 * Each point has a word with a bit for each register, and a tree of unions above those words
 * answers "which registers are free over this range?" for all registers at once. */
#pragma once

#include "backend/machine_ir.h"

/* Instructions are numbered in block order, with these points in each. Moves before an instruction
 * read at the last point of the previous one and write at POINT_USE. Moves after it read at
 * POINT_DEF and write at POINT_AFTER. */
typedef uint32_t Point;

enum { POINT_USE, POINT_CLOBBER, POINT_DEF, POINT_AFTER, POINTS_PER_POSITION };

static inline Point position_start(Point point)
{
    return point & -(Point)POINTS_PER_POSITION;
}

static inline Point position_end(Point point)
{
    return position_start(point) + POINTS_PER_POSITION;
}

typedef struct Segment Segment;

typedef struct Busy {
    RegisterSet occupied; /* by segments, which can be evicted */
    RegisterSet reserved; /* by fixed operands and clobbers */
} Busy;

enum { REGISTERS_PER_CLASS = FIRST_VECTOR_REGISTER, OCCUPANCY_LEVELS = 8 };

typedef struct Occupancy {
    Arena *arena;
    unsigned first_register, level_count;
    Point point_count;
    uint64_t *levels[OCCUPANCY_LEVELS];

    struct Stretch *stretches[REGISTERS_PER_CLASS]; /* by register, from its first use on */
} Occupancy;

Occupancy create_occupancy(Arena *arena, RegisterClass register_class, Point point_count);

/* Ranges exclude `to`. Registers of other classes are ignored. */
void reserve_registers(Occupancy *occupancy, RegisterSet registers, Point from, Point to);
void occupy(Occupancy *occupancy, PhysicalRegister physical, Segment *segment);
void vacate(Occupancy *occupancy, PhysicalRegister physical, const Segment *segment);
Busy busy_between(const Occupancy *occupancy, Point from, Point to);

/* The first segment that occupies the register in the range, or null. */
Segment *first_occupant(const Occupancy *occupancy, PhysicalRegister physical, Point from,
                        Point to);

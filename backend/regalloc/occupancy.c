/* A word holds the occupied registers in its low half and the reserved ones in its high half.
 * Each word of one level is the union of FANOUT words of the level below. */
#include "backend/regalloc/occupancy.h"

#include "backend/regalloc/allocator.h"

enum { FANOUT_BITS = 4, FANOUT = 1 << FANOUT_BITS, POINTS_PER_STRETCH = 64 };

/* Who occupies one register during a run of points. */
typedef struct Stretch {
    Segment *entering; /* from an earlier stretch */
    Segment *starting; /* a list, in no order */
} Stretch;

Occupancy create_occupancy(Arena *arena, RegisterClass register_class, Point point_count)
{
    Occupancy occupancy = {.arena = arena,
                           .first_register =
                               register_class == CLASS_GENERAL ? 0 : FIRST_VECTOR_REGISTER,
                           .point_count = point_count};
    for (Point count = point_count; count; count /= FANOUT)
        occupancy.levels[occupancy.level_count++] =
            arena_array(arena, uint64_t, align_up(count + 1, FANOUT));
    return occupancy;
}

static void set_bits(Occupancy *occupancy, uint64_t bits, Point from, Point to)
{
    Point last = to - 1;
    for (unsigned level = 0; level < occupancy->level_count;
         level++, from /= FANOUT, last /= FANOUT)
        for (Point i = from; i <= last; i++)
            occupancy->levels[level][i] |= bits;
}

static uint64_t occupied_bit(PhysicalRegister physical)
{
    return UINT64_C(1) << physical % REGISTERS_PER_CLASS;
}

void reserve_registers(Occupancy *occupancy, RegisterSet registers, Point from, Point to)
{
    uint64_t bits = registers >> occupancy->first_register << REGISTERS_PER_CLASS;
    if (bits)
        set_bits(occupancy, bits, from, to);
}

static Stretch *stretch_at(const Occupancy *occupancy, PhysicalRegister physical, Point point)
{
    return &occupancy->stretches[physical % REGISTERS_PER_CLASS][point / POINTS_PER_STRETCH];
}

/* Sets `entering` wherever the segment enters. Returns the stretch in which it starts. */
static Stretch *mark_entries(Occupancy *occupancy, PhysicalRegister physical,
                             const Segment *segment, Segment *entering)
{
    Stretch *first = stretch_at(occupancy, physical, segment->from);
    for (Stretch *later = stretch_at(occupancy, physical, segment->to - 1); later > first; later--)
        later->entering = entering;
    return first;
}

void occupy(Occupancy *occupancy, PhysicalRegister physical, Segment *segment)
{
    set_bits(occupancy, occupied_bit(physical), segment->from, segment->to);
    Stretch **all = &occupancy->stretches[physical % REGISTERS_PER_CLASS];
    if (!*all)
        *all =
            arena_array(occupancy->arena, Stretch, occupancy->point_count / POINTS_PER_STRETCH + 1);
    Stretch *first = mark_entries(occupancy, physical, segment, segment);
    segment->next_in_stretch = first->starting;
    first->starting = segment;
}

static void clear_bits(Occupancy *occupancy, PhysicalRegister physical, Point from, Point to)
{
    Point last = to - 1;
    for (Point i = from; i <= last; i++)
        occupancy->levels[0][i] &= ~occupied_bit(physical);
    for (unsigned level = 1; level < occupancy->level_count; level++) {
        from /= FANOUT;
        last /= FANOUT;
        for (Point i = from; i <= last; i++) {
            uint64_t word = 0;
            for (unsigned child = 0; child < FANOUT; child++)
                word |= occupancy->levels[level - 1][i * FANOUT + child];
            occupancy->levels[level][i] = word;
        }
    }
}

void vacate(Occupancy *occupancy, PhysicalRegister physical, const Segment *segment)
{
    clear_bits(occupancy, physical, segment->from, segment->to);
    Segment **link = &mark_entries(occupancy, physical, segment, NULL)->starting;
    while (*link != segment)
        link = &(*link)->next_in_stretch;
    *link = segment->next_in_stretch;
}

Busy busy_between(const Occupancy *occupancy, Point from, Point to)
{
    uint64_t word = 0;
    for (unsigned level = 0; from < to; level++, from /= FANOUT, to /= FANOUT) {
        const uint64_t *words = occupancy->levels[level];
        while (from < to && from % FANOUT)
            word |= words[from++];
        while (from < to && to % FANOUT)
            word |= words[--to];
    }
    return (Busy){(word & UINT32_MAX) << occupancy->first_register,
                  word >> REGISTERS_PER_CLASS << occupancy->first_register};
}

static Segment *occupant_at(const Stretch *stretch, Point point)
{
    for (Segment *segment = stretch->starting; segment; segment = segment->next_in_stretch)
        if (segment->from <= point && point < segment->to)
            return segment;
    return stretch->entering;
}

Segment *first_occupant(const Occupancy *occupancy, PhysicalRegister physical, Point from, Point to)
{
    uint64_t bit = occupied_bit(physical);
    while (from < to) {
        if (occupancy->levels[0][from] & bit)
            return occupant_at(stretch_at(occupancy, physical, from), from);

        /* Skip the largest group around `from` in which the register is free. */
        unsigned shift = 0;
        for (unsigned level = 1; level < occupancy->level_count &&
                                 !(occupancy->levels[level][from >> (shift + FANOUT_BITS)] & bit);
             level++)
            shift += FANOUT_BITS;
        from = ((from >> shift) + 1) << shift;
    }
    return NULL;
}

/* Joins variables into webs, the most frequent moves first. Joining too much does no lasting harm:
 * a bundle that finds no register is split again, at better places than the moves had. */
#include "backend/regalloc/allocator.h"

#include <float.h>
#include <stdlib.h>

/* Segments that merging may walk over, for each instruction. Appending walks over none. */
enum { MERGE_BUDGET_PER_POSITION = 400 };

typedef struct Affinity {
    uint32_t rank; /* by frequency */
    Point point;
    Register to, from;
} Affinity;

/* A set of variables under union-find. A root holds the segments of all. */
typedef struct Group {
    Register parent;
    Segment *first, *last;
    Segment *finger; /* where the latest merge began, and so near to where the next will */
} Group;

typedef struct Coalescer {
    Group *groups;
    Vector(Affinity) affinities;
    int64_t budget;
} Coalescer;

static Register find_root(Group *groups, Register variable)
{
    while (groups[variable].parent != variable)
        variable = groups[variable].parent = groups[groups[variable].parent].parent;
    return variable;
}

/* Frequencies within about a tenth rank the same, so merging is a few sweeps along the code. */
static uint32_t rank_of(float frequency)
{
    uint32_t bits;
    memcpy(&bits, &frequency, sizeof bits);
    return bits >> (FLT_MANT_DIG - 4);
}

static int compare_affinities(const void *left, const void *right)
{
    const Affinity *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    if (a->point != b->point)
        return a->point < b->point ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

/* A value with a recipe stays alone, since a web has no recipe. */
static void start_group(Allocator *allocator, Coalescer *coalescer, Register index)
{
    const Variable *variable = &allocator->variables[index];
    Group *group = &coalescer->groups[index];
    *group = (Group){index, variable->segments, NULL, variable->segments};
    for (Segment *segment = group->first; segment; segment = segment->next_in_bundle) {
        segment->next_in_bundle = segment->next_of_variable;
        group->last = segment;
    }
    for (const Occurrence *item = variable->occurrences; item && !variable->recipe;
         item = item->next)
        if (item->partner && !(item->flags & OCCURRENCE_WRITES))
            vector_push(allocator->scratch, &coalescer->affinities,
                        (Affinity){rank_of(item->frequency), item->point, item->partner, index});
}

static bool may_overlap(Coalescer *coalescer, const Segment *a, const Segment *b)
{
    while (a && b) {
        if (coalescer->budget-- < 0)
            return true;
        if (a->to <= b->from)
            a = a->next_in_bundle;
        else if (b->to <= a->from)
            b = b->next_in_bundle;
        else
            return true;
    }
    return false;
}

/* `start` comes before all of `other`. */
static void interleave(Segment *start, Segment *other)
{
    for (Segment **link = &start->next_in_bundle; other; link = &(*link)->next_in_bundle)
        if (!*link || other->from < (*link)->from)
            SWAP(*link, other);
}

static void try_merge(Coalescer *coalescer, Register first, Register second)
{
    Group *early = &coalescer->groups[first], *late = &coalescer->groups[second];
    if (early->first->from > late->first->from)
        SWAP(early, late);
    Segment *start = early->finger->from < late->first->from ? early->finger : early->first;
    if (early->last->to <= late->first->from)
        early->last->next_in_bundle = late->first;
    else if (!may_overlap(coalescer, start, late->first))
        interleave(start, late->first);
    else
        return;
    if (late->last->to > early->last->to)
        early->last = late->last;
    early->finger = late->first;
    late->parent = early->parent;
}

static void join_web(Allocator *allocator, Group *groups, Register index)
{
    Register root = find_root(groups, index);
    VirtualRegister shape = allocator->function->registers.items[index];
    Web **web = &allocator->variables[root].web;
    if (!*web) {
        *web = arena_reserve(allocator->arena, sizeof **web);
        **web = (Web){.register_class = shape.register_class,
                      .is_rematerialized = allocator->variables[root].recipe,
                      .hint = UNASSIGNED,
                      .from = groups[root].first->from,
                      .to = groups[root].last->to};
        Bundle *bundle = create_bundle(allocator, *web);
        bundle->first = groups[root].first;
        bundle->last = groups[root].last;
        for_each_segment (segment, bundle)
            segment->bundle = bundle;
    }
    (*web)->size = MAX((*web)->size, shape.size);
    allocator->variables[index].web = *web;
}

/* Drops the moves inside a web, which cost nothing, and hands the rest to the segments. */
static void distribute_occurrences(const Allocator *allocator, Variable *variable)
{
    for (Occurrence **link = &variable->occurrences; *link;) {
        if (!((*link)->flags & OCCURRENCE_OPERAND) &&
            allocator->variables[(*link)->partner].web == variable->web)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    Occurrence *next = variable->occurrences;
    for (Segment *segment = variable->segments; segment; segment = segment->next_of_variable) {
        while (next && next->point < segment->from)
            next = next->next;
        segment->occurrences = next;
    }
}

void coalesce(Allocator *allocator)
{
    uint32_t count = allocator->function->registers.count;
    Coalescer coalescer = {.groups = arena_reserve(allocator->scratch, count * sizeof(Group)),
                           .budget =
                               (int64_t)MERGE_BUDGET_PER_POSITION * allocator->position_count};
    for (Register index = 0; index < count; index++)
        start_group(allocator, &coalescer, index);

    /* After a longjmp a dead variable is alive again, so no other may have taken over its slot. */
    if (allocator->function->source->calls_returns_twice)
        coalescer.affinities.count = 0;
    if (coalescer.affinities.count)
        qsort(coalescer.affinities.items, coalescer.affinities.count, sizeof(Affinity),
              compare_affinities);
    for_each (affinity, &coalescer.affinities) {
        Register to = find_root(coalescer.groups, affinity->to),
                 from = find_root(coalescer.groups, affinity->from);
        if (to != from && !allocator->variables[to].horizon && !allocator->variables[from].horizon)
            try_merge(&coalescer, to, from);
    }

    for (Register index = 0; index < count; index++)
        if (allocator->variables[index].segments)
            join_web(allocator, coalescer.groups, index);
    for (Register index = 0; index < count; index++)
        distribute_occurrences(allocator, &allocator->variables[index]);
}

/* Resolution: gives spilled webs their slots, and adds the moves that carry each variable from one
 * segment to the next. */
#include "backend/regalloc/allocator.h"

#include <stdlib.h>

/* How many slots a web looks at before it takes a new one. */
enum { SLOT_SEARCH_LIMIT = 32 };

/* Sweeps that look for where a value is in its slot. If they do not settle, it is nowhere. */
enum { STORE_ANALYSIS_SWEEPS = 4 };

/* A loop may well run this much longer than estimated, and a store in it with it. */
enum { LOOP_MISTRUST = 8 };

/* What the space of a further store is worth, in runs of the definition. */
static const float EXTRA_STORE_COST = 0.06f;

/* How much more often the later stores must run, for one at the definition to replace them. Ahead
 * of the prologue that would cost a frame as well. */
static const float STORE_MARGIN = 1.01f, FRAMELESS_MARGIN = 2;

typedef struct SharedSlot {
    FrameIndex object;
    uint8_t size;
    Point free_from;
} SharedSlot;

/* A variable passes from one segment to another. */
typedef struct Transition {
    Segment *from, *to;
    Move **moves;
    const MachineBlock *block; /* where the moves run */
} Transition;

typedef struct Resolver {
    Allocator *allocator;
    Segment **at_exit; /* by block, for the current variable */
    Vector(Transition) transitions;
} Resolver;

static int compare_starts(const void *left, const void *right)
{
    const Variable *a = *(const Variable *const *)left, *b = *(const Variable *const *)right;
    if (a->web->from != b->web->from)
        return a->web->from < b->web->from ? -1 : 1;
    return a < b ? -1 : 1;
}

/* Webs that lie apart in the numbering share a slot, unless a longjmp could return between them. */
static void assign_slots(Allocator *allocator)
{
    MachineFunction *function = allocator->function;
    Vector(const Variable *) spilled = {0};
    for (Register index = 0; index < function->registers.count; index++) {
        const Variable *variable = &allocator->variables[index];
        if (variable->web && variable->web->needs_slot &&
            variable->segments->from == variable->web->from)
            vector_push(allocator->arena, &spilled, variable);
    }
    if (spilled.count)
        qsort(spilled.items, spilled.count, sizeof *spilled.items, compare_starts);

    Vector(SharedSlot) slots = {0};
    uint32_t cursor = 0, limit = function->source->calls_returns_twice ? 0 : SLOT_SEARCH_LIMIT;
    for_each (variable, &spilled) {
        Web *web = (*variable)->web;
        SharedSlot *found = NULL;
        for (uint32_t tries = MIN(limit, slots.count); tries && !found; tries--) {
            SharedSlot *slot = &slots.items[cursor++ % slots.count];
            found = slot->size == web->size && slot->free_from <= web->from ? slot : NULL;
        }
        if (!found) {
            FrameIndex object = create_spill_slot(function, web->size);
            vector_push(allocator->arena, &slots, (SharedSlot){object, web->size, 0});
            found = &vector_last(&slots);
        }
        found->free_from = web->to;
        web->slot = found->object;
    }
}

void add_move(Allocator *allocator, Move **moves, Site to, Site from, Register variable)
{
    if (to == from || to == SITE_NOWHERE)
        return;
    Move *move = arena_reserve(allocator->arena, sizeof *move);
    *move = (Move){*moves, to, from, variable, allocator->function->registers.items[variable].size,
                   false};
    *moves = move;
}

void move_from_segment(Allocator *allocator, Move **moves, Site to, const Segment *from)
{
    if (!from->is_stored || to != slot_site(from->bundle->web))
        add_move(allocator, moves, to, site_of(from), from->variable);
}

/* No edge is critical, so one of its ends belongs to it alone. */
static Transition along_edge(const Allocator *allocator, const MachineBlock *from,
                             const MachineBlock *to)
{
    if (to->predecessors.count == 1)
        return (Transition){.moves = &position_at(allocator, block_start(allocator, to))->before,
                            .block = to};
    return (Transition){.moves = &position_at(allocator, block_end(allocator, from) - 1)->after,
                        .block = from};
}

static void add_edge_transitions(Resolver *resolver, Segment *segment, const MachineBlock *block)
{
    for_each (from, &block->predecessors) {
        Transition transition = along_edge(resolver->allocator, *from, block);
        transition.from = resolver->at_exit[(*from)->index];
        transition.to = segment;
        if (transition.from != segment)
            vector_push(resolver->allocator->arena, &resolver->transitions, transition);
    }
}

static void collect_transitions(Resolver *resolver, const Variable *variable)
{
    Allocator *allocator = resolver->allocator;
    const Point *starts = allocator->block_starts;
    for (Segment *segment = variable->segments; segment; segment = segment->next_of_variable)
        for (uint32_t block = position_at(allocator, segment->from)->block;
             starts[block] < segment->to; block++)
            resolver->at_exit[block] = segment;

    resolver->transitions.count = 0;
    for (Segment *segment = variable->segments, *previous = NULL; segment;
         previous = segment, segment = segment->next_of_variable) {
        Position *position = position_at(allocator, segment->from);
        uint32_t block = position->block;
        bool starts_block = starts[block] == segment->from;
        if (previous && !starts_block)
            vector_push(allocator->arena, &resolver->transitions,
                        (Transition){previous, segment, &position->before,
                                     block_at(allocator, segment->from)});
        if (!previous || !starts_block)
            block++; /* no edge brings the value into this one */
        for (; starts[block] < segment->to; block++)
            add_edge_transitions(resolver, segment, allocator->function->blocks.items[block]);
    }
}

static bool is_in_memory(const Segment *segment)
{
    return segment->bundle->physical == UNASSIGNED;
}

static void set_stored(const Variable *variable, bool is_stored)
{
    for (Segment *segment = variable->segments; segment; segment = segment->next_of_variable)
        segment->is_stored = is_stored || is_in_memory(segment);
}

/* The slot lacks the value in just those segments that the definition reaches through registers. */
static void find_stored_segments(const Resolver *resolver, const Variable *variable)
{
    set_stored(variable, true);
    variable->segments->is_stored = is_in_memory(variable->segments);
    for (int sweep = 0; sweep < STORE_ANALYSIS_SWEEPS; sweep++) {
        bool changed = false;
        for_each (transition, &resolver->transitions) {
            if (!transition->from->is_stored && transition->to->is_stored &&
                !is_in_memory(transition->to)) {
                transition->to->is_stored = false;
                changed = true;
            }
        }
        if (!changed)
            return;
    }
    set_stored(variable, false);
}

/* Stores the variable once at its definition, if that beats storing where it leaves a register. */
static void place_stores(const Resolver *resolver, Register index)
{
    Allocator *allocator = resolver->allocator;
    const Variable *variable = &allocator->variables[index];
    find_stored_segments(resolver, variable);

    const MachineBlock *home = block_at(allocator, variable->segments->from);
    float frequency = 0;
    uint32_t count = 0;
    for_each (transition, &resolver->transitions) {
        if (!transition->from->is_stored && is_in_memory(transition->to)) {
            bool is_deeper = transition->block->loop_depth > home->loop_depth;
            frequency += transition->block->frequency * (is_deeper ? LOOP_MISTRUST : 1) +
                         (count ? EXTRA_STORE_COST * home->frequency : 0);
            count++;
        }
    }
    bool is_frameless = allocator->is_framed && !allocator->is_framed[home->index];
    float margin = is_frameless ? FRAMELESS_MARGIN : STORE_MARGIN;
    if (count && frequency > margin * home->frequency) {
        set_stored(variable, true);
        allocator->variables[index].is_stored_at_definition = true;
    }
}

static void connect_segments(Resolver *resolver, Register index)
{
    const Variable *variable = &resolver->allocator->variables[index];
    bool is_split = false;
    for (const Segment *segment = variable->segments; segment; segment = segment->next_of_variable)
        is_split |= segment->bundle->physical != variable->segments->bundle->physical;
    if (!is_split)
        return;

    collect_transitions(resolver, variable);
    if (variable->web->needs_slot)
        place_stores(resolver, index);
    for_each (transition, &resolver->transitions)
        move_from_segment(resolver->allocator, transition->moves, site_of(transition->to),
                          transition->from);
}

void resolve(Allocator *allocator)
{
    assign_slots(allocator);
    Resolver resolver = {
        .allocator = allocator,
        .at_exit = arena_array(allocator->arena, Segment *, allocator->function->blocks.count)};
    for (Register index = 0; index < allocator->function->registers.count; index++)
        connect_segments(&resolver, index);
}

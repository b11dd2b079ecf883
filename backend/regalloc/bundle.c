/* Bundles: their making, their weight, and the queue in which they wait for a register. */
#include "backend/regalloc/allocator.h"

#include <float.h>

/* Added to each length, so that among short bundles frequency counts for more than length. */
enum { LENGTH_OFFSET = 20 * POINTS_PER_POSITION };

/* Who chooses first. */
enum { RANK_WAITING, RANK_LOCAL, RANK_GLOBAL, RANK_TEMPORARY };

/* Relative to a load or a store. */
static const float RECIPE_COST = 0.4f, SLOT_OPERAND_COST = 0.7f, MOVE_COST = 0.6f;

Bundle *create_bundle(Allocator *allocator, Web *web)
{
    Bundle *bundle = arena_reserve(allocator->arena, sizeof *bundle);
    *bundle = (Bundle){.web = web, .physical = UNASSIGNED};
    vector_push(allocator->arena, &allocator->bundles, bundle);
    return bundle;
}

void append_segment(Bundle *bundle, Segment *segment)
{
    *(bundle->last ? &bundle->last->next_in_bundle : &bundle->first) = segment;
    bundle->last = segment;
    segment->next_in_bundle = NULL;
    segment->bundle = bundle;
}

float cost_in_memory(const Web *web, const Occurrence *occurrence)
{
    unsigned flags = occurrence->flags;
    if (web->is_rematerialized)
        return flags & OCCURRENCE_OPERAND ? RECIPE_COST : 0;
    if (!(flags & OCCURRENCE_OPERAND))
        return MOVE_COST;
    float accesses = (flags & OCCURRENCE_READS) && (flags & OCCURRENCE_WRITES) ? 2 : 1;
    return flags & OCCURRENCE_MAY_SPILL ? accesses * SLOT_OPERAND_COST : accesses;
}

void weigh_bundle(Bundle *bundle)
{
    bundle->cost = 0;
    bundle->length = 0;
    for_each_segment (segment, bundle) {
        bundle->length += segment->to - segment->from;
        for_each_occurrence (occurrence, segment)
            bundle->cost += occurrence->frequency * cost_in_memory(bundle->web, occurrence);
    }
    bundle->weight = bundle->cost / (float)(bundle->length + LENGTH_OFFSET);

    /* Spilling a value that the very next instruction consumes would free no register. */
    if (bundle->is_temporary)
        bundle->weight = FLT_MAX;
    else if (bundle->cost > 0 && bundle->length <= POINTS_PER_POSITION + 1 &&
             bundle->first->from % POINTS_PER_POSITION == POINT_DEF)
        bundle->weight = FLT_MAX / 2;
}

RegisterSet forbidden_registers(const Allocator *allocator, const Bundle *bundle, Busy busy)
{
    const Web *web = bundle->web;
    RegisterSet allocatable = allocator->allocatable[web->register_class];

    /* Where every caller-saved register is reserved there may be a call, which keeps only part of
     * the others. No temporary lives across one. */
    bool is_too_wide = web->register_class == CLASS_VECTOR && !bundle->is_temporary &&
                       web->size > allocator->machine->callee_saved_vector_size;
    if (is_too_wide && !(allocatable & ~allocator->machine->callee_saved & ~busy.reserved))
        return ~(RegisterSet)0;
    return busy.reserved | ~allocatable;
}

/* Long bundles are the hardest to place. Those inside one block pack best from left to right, and
 * taking other equals in that order too keeps the work within the cache. */
static uint64_t priority_of(const Allocator *allocator, const Bundle *bundle)
{
    uint32_t rank = RANK_GLOBAL, order = bundle->length;
    if (bundle->is_temporary) {
        rank = RANK_TEMPORARY;
    } else if (bundle->has_waited) {
        rank = RANK_WAITING;
        memcpy(&order, &bundle->weight, sizeof order); /* positive floats order like their bits */
    } else if (position_at(allocator, bundle->first->from)->block ==
               position_at(allocator, bundle->last->to - 1)->block) {
        rank = RANK_LOCAL;
        order = 0;
    }
    return ((uint64_t)rank << 31 | order) << 31 | (INT32_MAX - bundle->first->from);
}

/* The queue is a binary heap. */
void enqueue(Allocator *allocator, Bundle *bundle)
{
    QueueEntry entry = {priority_of(allocator, bundle), bundle};
    vector_push(allocator->arena, &allocator->queue, entry);
    QueueEntry *heap = allocator->queue.items;
    uint32_t hole = allocator->queue.count - 1;
    for (; hole && heap[(hole - 1) / 2].priority < entry.priority; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

Bundle *dequeue(Allocator *allocator)
{
    QueueEntry *heap = allocator->queue.items;
    Bundle *top = heap[0].bundle;
    QueueEntry last = vector_pop(&allocator->queue);
    uint32_t hole = 0, count = allocator->queue.count;
    for (uint32_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && heap[child + 1].priority > heap[child].priority;
        if (heap[child].priority <= last.priority)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return top;
}

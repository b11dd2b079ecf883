/* Sharing frame space between slots. Two slots conflict if one is alive where the other's lifetime
 * starts. The largest slot chooses first, and takes the first object with no conflict. */
#include "backend/select/internal.h"
#include "support/bitset.h"

#include <stdlib.h>

/* Steps of work for each value of the function. Slots left over after that keep to themselves. */
enum { BUDGET_PER_VALUE = 64 };

typedef struct Mark {
    Value slot;
    const Block *block;
    bool is_start;
} Mark;

typedef struct Candidate {
    Value slot;
    uint64_t size;
    Vector(uint32_t) starts;
} Candidate;

typedef struct SharedObject {
    FrameIndex object;
    BitSet alive; /* at which start marks */
} SharedObject;

typedef struct Sharing {
    Selector *selector;
    Arena *arena;
    Vector(Mark) marks;   /* block by block */
    uint32_t *first_mark; /* by block index */
    Value *visitor;       /* by block index: the last slot that was alive on entry */
    Vector(const Block *) worklist;
    Vector(Candidate) candidates;
    Vector(SharedObject) objects;
    int64_t budget;
} Sharing;

/* Lists the lifetime marks, and makes a candidate of each slot that has a start. */
static void collect_marks(Sharing *sharing)
{
    const Function *fn = sharing->selector->fn;
    Map candidate_by_slot = {0};
    for_each_block (block, fn) {
        sharing->first_mark[block->index] = sharing->marks.count;
        for_each_instruction (value, fn, block) {
            Opcode opcode = opcode_of(fn, value);
            if (opcode != OP_LIFETIME_START && opcode != OP_LIFETIME_END)
                continue;
            Value slot = operand(fn, value, 0);
            vector_push(sharing->arena, &sharing->marks,
                        (Mark){slot, block, opcode == OP_LIFETIME_START});
            if (opcode == OP_LIFETIME_END || opcode_of(fn, slot) != OP_SLOT)
                continue;
            MapValue *number = map_place(sharing->arena, &candidate_by_slot, slot);
            if (!number->number) {
                vector_push(sharing->arena, &sharing->candidates,
                            (Candidate){.slot = slot, .size = payload_of(fn, slot)->slot.size});
                number->number = sharing->candidates.count;
            }
            vector_push(sharing->arena, &sharing->candidates.items[number->number - 1].starts,
                        sharing->marks.count - 1);
        }
    }
}

/* Follows a live slot from mark `index` to the end of `block`. */
static void follow(Sharing *sharing, Value slot, const Block *block, uint32_t index, BitSet *alive)
{
    for (; index < sharing->marks.count && sharing->marks.items[index].block == block; index++) {
        const Mark *mark = &sharing->marks.items[index];
        sharing->budget--;
        if (mark->is_start)
            bitset_add(alive, index);
        else if (mark->slot == slot)
            return;
    }
    for_each (edge, &block->successors) {
        sharing->budget--;
        if (sharing->visitor[edge->block->index] != slot) {
            sharing->visitor[edge->block->index] = slot;
            vector_push(sharing->arena, &sharing->worklist, edge->block);
        }
    }
}

static BitSet find_lifetime(Sharing *sharing, const Candidate *candidate)
{
    BitSet alive = bitset_create(sharing->arena, sharing->marks.count);
    sharing->budget -= alive.size / 64;
    for_each (start, &candidate->starts)
        if (!bitset_has(&alive, *start))
            follow(sharing, candidate->slot, sharing->marks.items[*start].block, *start, &alive);
    while (sharing->worklist.count) {
        const Block *block = vector_pop(&sharing->worklist);
        follow(sharing, candidate->slot, block, sharing->first_mark[block->index], &alive);
    }
    return alive;
}

/* Adds `alive` to the object's lifetime, unless the two meet. */
static bool try_to_join(Sharing *sharing, SharedObject *shared, const BitSet *alive)
{
    uint32_t words = alive->size / 64 + 1;
    sharing->budget -= words;
    for (uint32_t word = 0; word < words; word++)
        if (shared->alive.words[word] & alive->words[word])
            return false;
    for (uint32_t word = 0; word < words; word++)
        shared->alive.words[word] |= alive->words[word];
    return true;
}

static void place_slot(Sharing *sharing, const Candidate *candidate)
{
    Selector *selector = sharing->selector;
    BitSet alive = find_lifetime(sharing, candidate);
    for_each (shared, &sharing->objects) {
        if (try_to_join(sharing, shared, &alive)) {
            FrameObject *object = &selector->function->frame_objects.items[shared->object];
            uint32_t alignment = payload_of(selector->fn, candidate->slot)->slot.alignment;
            object->alignment = MAX(object->alignment, alignment);
            selector->values[candidate->slot].object = shared->object;
            return;
        }
    }
    FrameIndex object = frame_object_of(selector, candidate->slot);
    vector_push(sharing->arena, &sharing->objects, (SharedObject){object, alive});
}

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *left = first, *right = second;
    if (left->size != right->size)
        return left->size > right->size ? -1 : 1;
    return left->slot < right->slot ? -1 : 1;
}

void share_slots(Selector *selector)
{
    const Function *fn = selector->fn;
    if (fn->slots.count < 2)
        return;
    Arena *arena = selector->function->arena;
    Sharing sharing = {
        .selector = selector,
        .arena = arena,
        .first_mark = arena_array(arena, uint32_t, fn->blocks.count),
        .visitor = arena_array(arena, Value, fn->blocks.count),
        .budget = (int64_t)BUDGET_PER_VALUE * fn->value_count,
    };
    collect_marks(&sharing);
    if (sharing.candidates.count < 2)
        return;
    qsort(sharing.candidates.items, sharing.candidates.count, sizeof(Candidate),
          compare_candidates);
    for_each (candidate, &sharing.candidates)
        if (sharing.budget > 0)
            place_slot(&sharing, candidate);
}

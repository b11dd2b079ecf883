/* Finds which version of each variable is current at each source location.
 *
 * A store starts a version, whose value is what it stores. So does a join of different versions;
 * its value is that of the first load that sees it, which promotion will replace by a phi.
 * Only variables that nothing but plain loads and stores can reach have versions. */
#include "middle/analysis/dominators.h"
#include "middle/ir/debug_values.h"
#include "middle/pass.h"

typedef struct Tracked {
    uint32_t position;
    uint32_t store_count;
} Tracked;

typedef struct Tracker {
    Function *fn;
    DebugInstance *instance;
    Map tracked;              /* by slot */
    Vector(Tracked *) owners; /* by entry: whose version it is */
    uint32_t position_count;
    uint32_t **at_end; /* by block: the versions, by position */
} Tracker;

static bool is_plain_access(const Function *fn, Use use, Value slot)
{
    Value user = user_of(fn, use);
    Opcode opcode = opcode_of(fn, user);
    if ((opcode != OP_LOAD && opcode != OP_STORE) || operand_index(fn, use) != 0)
        return false;
    Type type = type_of(fn, opcode == OP_LOAD ? user : operand(fn, user, 1));
    return type_size(type) == payload_of(fn, slot)->slot.size;
}

static void consider(Tracker *tracker, const DebugVariable *variable, uint32_t position)
{
    Function *fn = tracker->fn;
    Value slot =
        variable->symbol ? NO_VALUE : tracker->instance->entries.items[variable->index].value;
    if (opcode_of(fn, slot) != OP_SLOT || position >= MOST_VERSIONED_POSITIONS)
        return;
    Tracked tracked = {.position = position};
    for_each_use (use, fn, slot) {
        if (!is_plain_access(fn, use, slot))
            return;
        tracked.store_count += opcode_of(fn, user_of(fn, use)) == OP_STORE;
    }
    map_place(scratch_of(fn), &tracker->tracked, slot)->pointer =
        arena_copy(scratch_of(fn), &tracked, sizeof tracked);
    tracker->position_count = MAX(tracker->position_count, position + 1);
}

static uint32_t new_version(Tracker *tracker, Tracked *owner, Value value)
{
    DebugInstance *instance = tracker->instance;
    vector_push(&tracker->fn->arena, &instance->entries, (DebugValue){.value = value});
    vector_extend(scratch_of(tracker->fn), &tracker->owners, instance->entries.count);
    vector_last(&tracker->owners) = owner;
    return instance->entries.count - 1;
}

/* A back edge is not known yet, but cannot bring another version of what is stored only once. */
static uint32_t version_at_start(Tracker *tracker, const Block *block, uint32_t position)
{
    uint32_t version = 0;
    bool differs = false, is_first = true, has_back_edge = false;
    for_each (edge, &block->predecessors) {
        const uint32_t *versions = tracker->at_end[edge->block->index];
        has_back_edge |= !versions;
        if (!versions)
            continue;
        differs |= !is_first && versions[position] != version;
        version = MAX(version, versions[position]);
        is_first = false;
    }
    Tracked *owner = version ? tracker->owners.items[version] : NULL;
    if (owner && (differs || (has_back_edge && owner->store_count > 1)))
        return new_version(tracker, owner, NO_VALUE);
    return version;
}

static bool is_version_of(const Tracker *tracker, uint32_t version, const DebugVariable *variable)
{
    return version && !variable->symbol &&
           tracker->owners.items[version] ==
               map_get(&tracker->tracked, tracker->instance->entries.items[variable->index].value)
                   .pointer;
}

/* A macro's argument may stand in several places. There only what they agree on is kept. */
static void record_point(Tracker *tracker, DebugPoint *point, const Block *block,
                         const uint32_t *current)
{
    bool is_new = !point->versions;
    uint32_t count =
        MIN(point->scope->first_position + point->scope->variables.count, MOST_VERSIONED_POSITIONS);
    if (is_new) {
        point->versions = arena_array(&tracker->fn->module->arena, uint32_t, count);
        point->block = block->index;
    }
    for (const DebugScope *scope = point->scope; scope; scope = scope->parent) {
        uint32_t end = MIN(scope->first_position + scope->variables.count, tracker->position_count);
        for (uint32_t position = scope->first_position; position < end; position++) {
            const DebugVariable *variable =
                &scope->variables.items[position - scope->first_position];
            if (is_new && is_version_of(tracker, current[position], variable))
                point->versions[position] = current[position];
            else if (point->versions[position] != current[position])
                point->versions[position] = 0;
        }
    }
}

static void follow_access(Tracker *tracker, Value access, uint32_t *current)
{
    Function *fn = tracker->fn;
    Tracked *variable = map_get(&tracker->tracked, operand(fn, access, 0)).pointer;
    if (!variable)
        return;
    uint32_t *version = &current[variable->position];
    if (opcode_of(fn, access) == OP_STORE)
        *version = new_version(tracker, variable, operand(fn, access, 1));
    else if (!*version || tracker->owners.items[*version] != variable)
        *version = new_version(tracker, variable, access);
    else if (!tracker->instance->entries.items[*version].value)
        tracker->instance->entries.items[*version].value = access;
}

static void track_block(Tracker *tracker, const Block *block)
{
    Function *fn = tracker->fn;
    uint32_t *current = arena_array(scratch_of(fn), uint32_t, tracker->position_count);
    for (uint32_t position = 0; position < tracker->position_count; position++)
        current[position] = version_at_start(tracker, block, position);
    for_each_instruction (value, fn, block) {
        DebugPoint *point =
            find_debug_point(tracker->instance, instruction_of(fn, value)->origin.location);
        if (point)
            record_point(tracker, point, block, current);
        if (opcode_of(fn, value) == OP_LOAD || opcode_of(fn, value) == OP_STORE)
            follow_access(tracker, value, current);
    }
    tracker->at_end[block->index] = current;
}

bool run_track_variables(Function *fn)
{
    Tracker tracker = {.fn = fn, .instance = find_debug_instance(fn, 0)};
    if (!tracker.instance || fn->calls_returns_twice)
        return false;
    for_each (scope, &tracker.instance->source->scopes)
        for (uint32_t i = 0; i < (*scope)->variables.count; i++)
            consider(&tracker, &(*scope)->variables.items[i], (*scope)->first_position + i);
    tracker.at_end = arena_array(scratch_of(fn), uint32_t *, fn->blocks.count);
    for_each (block, reverse_postorder(fn))
        track_block(&tracker, *block);
    return false;
}

/* Keeping the variables' entries true while the IR changes. */
#include "middle/ir/debug_values.h"

/* A longer chain of replacements is given up, which also ends a cycle. */
enum { MOST_STEPS = 64, NO_SOURCE_BLOCK = UINT32_MAX };

DebugInstance *add_debug_instance(Function *fn, DebugFunction *source, uint32_t inlined_call,
                                  uint32_t entry_count)
{
    if (!fn->debug)
        fn->debug = arena_new(&fn->arena, DebugValues);
    DebugValues *values = fn->debug;
    vector_push(&fn->arena, &values->instances, (DebugInstance){source, inlined_call, {0}});
    map_place(&fn->arena, &values->instance_by_call, inlined_call)->number =
        values->instances.count;
    DebugInstance *instance = &vector_last(&values->instances);
    vector_extend(&fn->arena, &instance->entries, entry_count);
    return instance;
}

DebugInstance *find_debug_instance(const Function *fn, uint32_t inlined_call)
{
    uint32_t number = fn->debug ? map_get(&fn->debug->instance_by_call, inlined_call).number : 0;
    return number ? &fn->debug->instances.items[number - 1] : NULL;
}

DebugPoint *find_debug_point(const DebugInstance *instance, Location location)
{
    return instance ? map_get(&instance->source->points, location).pointer : NULL;
}

void note_replacement(Function *fn, Value old, Value replacement)
{
    if (fn->debug)
        map_place(&fn->arena, &fn->debug->successors, old)->number = replacement;
}

void note_loss(Function *fn, Value value)
{
    if (fn->debug && !is_constant(fn, value))
        map_place(&fn->arena, &fn->debug->is_lost, value)->number = true;
}

void note_stale_memory(Function *fn, Value object)
{
    if (opcode_of(fn, object) == OP_SLOT)
        note_loss(fn, object);
}

static uint64_t repair_key(Value value, uint32_t inlined_call, uint32_t block)
{
    return hash_combine(hash_combine(value, (uint64_t)inlined_call << 32),
                        (uint64_t)block << 32 | value);
}

static void add_repair(Function *fn, Value old, Origin origin, Value replacement)
{
    const DebugPoint *point =
        find_debug_point(find_debug_instance(fn, origin.inlined_call), origin.location);
    if (point)
        map_place(&fn->arena, &fn->debug->repairs,
                  repair_key(old, origin.inlined_call, point->block))
            ->number = replacement;
}

void note_repair(Function *fn, Value old, Value user, Value replacement)
{
    if (!fn->debug || opcode_of(fn, user) == OP_PHI || replacement == old)
        return;
    Origin origin = instruction_of(fn, user)->origin;
    for (; origin.inlined_call; origin = fn->module->inlined_calls.items[origin.inlined_call].call)
        add_repair(fn, old, origin, replacement);
    add_repair(fn, old, origin, replacement);
    ValueList *known = &fn->debug->repairing_values;
    if (!known->count || vector_last(known) != replacement)
        vector_push(&fn->arena, known, replacement);
}

void note_repair_in_block(Function *fn, Value old, const Block *block, Value replacement)
{
    if (fn->debug)
        for_each_instruction (user, fn, block)
            note_repair(fn, old, user, replacement);
}

/* Sets `known.value`, and spells it out if it is a constant or a symbol. */
static DebugValue settle(const Function *fn, DebugValue known, Value value)
{
    switch (opcode_of(fn, value)) {
    case OP_DELETED:
    case OP_UNDEFINED: return (DebugValue){0};
    case OP_SYMBOL:
        return (DebugValue){.number = known.number, .symbol = payload_of(fn, value)->symbol};
    case OP_CONSTANT:
        if (type_size(type_of(fn, value)) > sizeof known.number)
            return (DebugValue){0};
        return (DebugValue){.is_constant = true,
                            .number = known.number + unsigned_value(fn, value)};
    default: known.value = value; return known;
    }
}

DebugValue current_debug_value(const Function *fn, const DebugInstance *instance, uint32_t entry,
                               uint32_t block)
{
    DebugValue known = instance->entries.items[entry];
    if (!known.value)
        return known;
    Value value = known.value;
    for (int steps = 0; value && steps < MOST_STEPS; steps++) {
        Value next = map_get(&fn->debug->successors, value).number;
        if (map_get(&fn->debug->is_lost, value).number) {
            value = map_get(&fn->debug->repairs, repair_key(value, instance->inlined_call, block))
                        .number;
        } else if (next) {
            value = next;
        } else if (is_fixed_offset(fn, value) && is_floating(fn, operand(fn, value, 0))) {
            known.number += payload_of(fn, value)->gep.offset;
            value = operand(fn, value, 0);
        } else {
            return settle(fn, known, value);
        }
    }
    return (DebugValue){0};
}

void copy_debug_values(Function *to, const Function *from, DebugTranslation *translate_value,
                       DebugTranslation *translate_call, void *translator)
{
    if (!from->debug)
        return;
    for_each (instance, &from->debug->instances) {
        uint32_t call = translate_call ? translate_call(translator, instance->inlined_call)
                                       : instance->inlined_call;
        DebugInstance *copy =
            add_debug_instance(to, instance->source, call, instance->entries.count);
        for (uint32_t i = 0; i < instance->entries.count; i++) {
            DebugValue known = current_debug_value(from, instance, i, NO_SOURCE_BLOCK);
            copy->entries.items[i] =
                known.value ? settle(to, known, translate_value(translator, known.value)) : known;
        }
    }
}

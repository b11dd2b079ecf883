/* Nothing is computed in advance: objects and escapes are found on demand, and remembered. */
#include "middle/analysis/objects.h"

#include "middle/analysis/library_effects.h"

enum { MAX_MERGES = 24 }; /* phis and selects that one search for an object passes */

typedef enum Escape { ESCAPE_UNKNOWN, ESCAPE_NEVER, ESCAPE_MAYBE } Escape;

unsigned known_effects(Aliases *aliases, Value call)
{
    const Symbol *callee = direct_callee(aliases->fn, call);
    if (!callee || callee->flags & SYMBOL_DEFINED)
        return 0;
    MapValue *known =
        map_place(scratch_of(aliases->fn), &aliases->library_functions, pointer_key(callee));
    if (!known->number)
        known->number = library_effects(aliases->fn, call) + 1;
    return known->number - 1;
}

Value strip_geps(const Function *fn, Value address)
{
    for (int length = 0; length < MAX_GEP_CHAIN && opcode_of(fn, address) == OP_GEP; length++)
        address = operand(fn, address, 0);
    return address;
}

static bool is_merge(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_PHI || opcode_of(fn, value) == OP_SELECT;
}

static bool is_listed(const Value *values, uint32_t count, Value value)
{
    for (uint32_t index = 0; index < count; index++)
        if (values[index] == value)
            return true;
    return false;
}

/* The one object that flows into a phi or select, or else the merge itself. */
static Value find_merged_object(const Function *fn, Value merge)
{
    Value merges[MAX_MERGES] = {merge}, object = NO_VALUE;
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        if (operand_count(fn, merges[next]) > MAX_MERGES)
            return merge;
        for_each_operand (input, fn, merges[next]) {
            if (!input)
                return merge;
            Value source = strip_geps(fn, input);
            if (type_of(fn, input) != TYPE_POINTER || source == object ||
                is_listed(merges, count, source))
                continue;
            if (is_merge(fn, source) && count < MAX_MERGES)
                merges[count++] = source;
            else if (object || is_merge(fn, source))
                return merge;
            else
                object = source;
        }
    }
    return object ? object : merge;
}

Value object_of(Aliases *aliases, Value address)
{
    Function *fn = aliases->fn;
    Value source = strip_geps(fn, address);
    if (!is_merge(fn, source))
        return source;
    MapValue *known = map_place(scratch_of(fn), &aliases->merged_objects, source);
    if (opcode_of(fn, known->number) == OP_DELETED)
        known->number = find_merged_object(fn, source);
    return known->number;
}

static bool is_aggregate_parameter(const Function *fn, Value object)
{
    if (opcode_of(fn, object) != OP_PARAMETER)
        return false;
    uint32_t index = payload_of(fn, object)->index;
    return index < fn->signature->parameter_count && fn->signature->parameters[index].aggregate;
}

bool is_new_object(Aliases *aliases, Value object)
{
    const Function *fn = aliases->fn;
    switch (opcode_of(fn, object)) {
    case OP_SLOT:
    case OP_ALLOCA: return true;
    case OP_PARAMETER: return is_aggregate_parameter(fn, object);
    case OP_CALL: {
        const Symbol *callee = direct_callee(fn, object);
        return callee && (callee->flags & SYMBOL_MALLOC ||
                          known_effects(aliases, object) & LIBRARY_ALLOCATES);
    }
    default: return false;
    }
}

static bool is_restricted(const Function *fn, Value object)
{
    if (opcode_of(fn, object) == OP_PARAMETER && fn->signature->returns_aggregate &&
        !fn->signature->is_lowered && payload_of(fn, object)->index == 0)
        return true;
    return has_flag(fn, object, FLAG_DISTINCT);
}

const Symbol *global_of(const Function *fn, Value object)
{
    if (opcode_of(fn, object) != OP_SYMBOL && opcode_of(fn, object) != OP_THREAD_ADDRESS)
        return NULL;
    const Symbol *symbol = payload_of(fn, object)->symbol;
    return symbol->alias_of ? symbol->alias_of : symbol;
}

uint64_t object_size(const Function *fn, Value object)
{
    if (opcode_of(fn, object) == OP_SLOT)
        return payload_of(fn, object)->slot.size;
    if (is_aggregate_parameter(fn, object))
        return fn->signature->parameters[payload_of(fn, object)->index].aggregate->size;
    const Symbol *symbol = global_of(fn, object);
    return symbol && symbol->kind == SYMBOL_DATA && symbol->linkage != LINKAGE_WEAK ? symbol->size
                                                                                    : 0;
}

/* Escape. */

/* Whether a use of a pointer, other than deriving one from it, lets it out of sight. */
static bool leaks_pointer(Aliases *aliases, Use use)
{
    const Function *fn = aliases->fn;
    Value user = user_of(fn, use);
    switch (opcode_of(fn, user)) {
    case OP_LOAD:
    case OP_COPY:
    case OP_FILL:
    case OP_PREFETCH:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return false;
    case OP_STORE: return operand_index(fn, use) != 0;
    case OP_CALL: {
        unsigned effects = known_effects(aliases, user);
        return !effects || (effects & LIBRARY_RETURNS_FIRST && operand_index(fn, use) == 1 &&
                            is_used(fn, user));
    }
    default: return !is_integer_comparison(opcode_of(fn, user));
    }
}

static bool find_escape(Aliases *aliases, Value object)
{
    Function *fn = aliases->fn;
    if (fn->calls_returns_twice || fn->has_regions || has_flag(fn, object, FLAG_VOLATILE))
        return true;
    Map seen_merges = {0};
    ValueList pending = {0};
    vector_push(scratch_of(fn), &pending, object);
    while (pending.count) {
        Value pointer = vector_pop(&pending);
        if (object_of(aliases, pointer) != object)
            return true;
        for_each_use (use, fn, pointer) {
            Value user = user_of(fn, use);
            if (is_merge(fn, user)) {
                if (map_place(scratch_of(fn), &seen_merges, user)->number++)
                    continue;
            } else if (opcode_of(fn, user) != OP_GEP) {
                if (leaks_pointer(aliases, use))
                    return true;
                continue;
            }
            vector_push(scratch_of(fn), &pending, user);
        }
    }
    return false;
}

static bool escapes(Aliases *aliases, Value object)
{
    Escape escape = map_get(&aliases->escapes, object).number;
    if (escape == ESCAPE_UNKNOWN) {
        escape = find_escape(aliases, object) ? ESCAPE_MAYBE : ESCAPE_NEVER;
        map_place(scratch_of(aliases->fn), &aliases->escapes, object)->number = escape;
    }
    return escape == ESCAPE_MAYBE;
}

bool is_private_object(Aliases *aliases, Value object)
{
    return is_new_object(aliases, object) && !escapes(aliases, object);
}

static bool comes_from_outside(const Function *fn, Value pointer)
{
    Opcode opcode = opcode_of(fn, pointer);
    return opcode == OP_PARAMETER || opcode == OP_LOAD || opcode == OP_CALL;
}

/* Whether `object` is unique, and `other` cannot have been derived from it. */
static bool excludes(Aliases *aliases, Value object, Value other)
{
    const Function *fn = aliases->fn;
    if (global_of(fn, object))
        return global_of(fn, object)->flags & SYMBOL_UNREACHED && comes_from_outside(fn, other);
    if (!is_new_object(aliases, object) && !is_restricted(fn, object))
        return false;
    /* A constant may be anything: old code makes a pointer of an integer by adding it to null. */
    bool is_older = is_floating(fn, other) && !is_constant(fn, other);
    return is_older || global_of(fn, other) || is_new_object(aliases, other) ||
           is_restricted(fn, other) || !escapes(aliases, object);
}

bool are_distinct_objects(Aliases *aliases, Value first, Value second)
{
    const Function *fn = aliases->fn;
    if (first == second || opcode_of(fn, first) == OP_DELETED ||
        opcode_of(fn, second) == OP_DELETED)
        return false;
    if (global_of(fn, first) && global_of(fn, second))
        return global_of(fn, first) != global_of(fn, second);
    return excludes(aliases, first, second) || excludes(aliases, second, first);
}

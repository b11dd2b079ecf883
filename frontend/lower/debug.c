/* Describing functions, scopes and variables for a debugger. */
#include "frontend/lower/debug.h"

#include "frontend/lower/symbols.h"
#include "middle/ir/debug_values.h"

void begin_describing_function(Lowering *lowering)
{
    UnitLowering *unit = lowering->unit;
    if (!unit->module->debug)
        return;
    const Declaration *declaration = lowering->definition->declaration;
    lowering->description = arena_new(&unit->module->arena, DebugFunction);
    *lowering->description = (DebugFunction){
        .symbol = lowering->fn->symbol,
        .name = declaration->name,
        .type = describe_type(unit, lowering->definition->type),
        .location = declaration->location,
        .end = lowering->definition->body->end,
    };
}

/* The first entry of an instance stands for none, hence the shift of the variables' indices. */
void end_describing_function(Lowering *lowering)
{
    if (!lowering->description)
        return;
    uint32_t count = lowering->definition->locals.count;
    DebugInstance *instance = add_debug_instance(lowering->fn, lowering->description, 0, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Local local = lowering->locals[i];
        instance->entries.items[i + 1].value = local.placement ? local.placement : local.slot;
    }
}

static DebugVariable describe_variable(UnitLowering *unit, const Declaration *variable)
{
    bool is_automatic = variable->storage == STORAGE_AUTOMATIC;
    return (DebugVariable){
        .name = variable->name,
        .type = describe_type(unit, variable->type),
        .location = variable->location,
        .symbol = is_automatic ? NULL : symbol_of(unit, variable),
        .index = is_automatic ? variable->index + 1 : 0,
        .is_parameter = variable->is_parameter,
        .is_indirect = variable->type->is_variable_length,
    };
}

const DebugScope *describe_scope(Lowering *lowering, const Scope *scope, const DebugScope *outer)
{
    DebugFunction *function = lowering->description;
    if (!function || !scope)
        return outer;
    Arena *arena = &lowering->fn->module->arena;
    DebugScope described = {.parent = outer, .index = function->scopes.count + 1};
    for_each (variable, &scope->variables)
        if ((*variable)->name)
            vector_push(arena, &described.variables, describe_variable(lowering->unit, *variable));
    if (outer && !described.variables.count)
        return outer;
    described.first_position = outer ? outer->first_position + outer->variables.count : 0;
    vector_push(arena, &function->scopes, arena_copy(arena, &described, sizeof described));
    return vector_last(&function->scopes);
}

void describe_location(Lowering *lowering, Location location)
{
    Arena *arena = &lowering->fn->module->arena;
    DebugFunction *function = lowering->description;
    if (!location || !function->scopes.count)
        return;
    MapValue *place = map_place(arena, &function->points, location);
    DebugPoint point = {.scope = lowering->scope ? lowering->scope->description
                                                 : function->scopes.items[0]};
    if (!place->pointer)
        place->pointer = arena_copy(arena, &point, sizeof point);
}

void describe_globals(UnitLowering *unit, const TranslationUnit *tree)
{
    Module *module = unit->module;
    if (!module->debug)
        return;
    for_each (global, &tree->globals) {
        const Declaration *variable = *global;
        if (variable->kind == DECLARATION_VARIABLE && variable->name && !variable->is_implicit &&
            variable->storage != STORAGE_LOCAL_STATIC &&
            (variable->is_defined || variable->is_referenced))
            vector_push(&module->arena, &module->debug->variables,
                        describe_variable(unit, variable));
    }
    complete_described_types(unit);
}

/* Variables and their lifetimes: slots, variable-length arrays, cleanups and lifetime marks.
 *
 * The marks let scopes share stack memory. They go at the start of a scope and on the ways out.
 * If it turns out that a label or a case leads into the scope, they are taken away again. */
#include "frontend/lower/debug.h"

enum { STACK_ARRAY_ALIGNMENT = 16 };

static Value create_pointer_slot(Lowering *lowering)
{
    return create_slot(lowering->fn, POINTER_SIZE, POINTER_SIZE);
}

static Value slot_of(Lowering *lowering, const Declaration *variable)
{
    Value *slot = &lowering->locals[variable->index].slot;
    if (*slot)
        return *slot;
    const CType *type = variable->type;
    if (type->is_variable_length)
        return *slot = create_pointer_slot(lowering);
    uint64_t size = ctype_size(type), alignment = declaration_alignment(variable);
    if (type->kind == CTYPE_ARRAY && size >= STACK_ARRAY_ALIGNMENT)
        alignment = MAX(alignment, STACK_ARRAY_ALIGNMENT);
    *slot = create_slot(lowering->fn, size, alignment);
    return with_flags(lowering->fn, *slot,
                      type->qualifiers & QUALIFIER_VOLATILE ? FLAG_VOLATILE : 0);
}

static Value load_pointer(Lowering *lowering, Value slot)
{
    return build_load(&lowering->builder, TYPE_POINTER, slot, plain_access(POINTER_SIZE));
}

static Value variable_address(Lowering *lowering, const Declaration *variable)
{
    if (lowering->rebound.count) {
        Value address = map_get(&lowering->rebound, pointer_key(variable)).number;
        if (address)
            return address;
    }
    if (variable->storage == STORAGE_AUTOMATIC) {
        Value slot = slot_of(lowering, variable);
        return variable->type->is_variable_length ? load_pointer(lowering, slot) : slot;
    }
    Symbol *symbol = symbol_of(lowering->unit, variable);
    if (!variable->is_thread_local)
        return symbol_address(lowering->fn, symbol);
    Value address = build_instruction(&lowering->builder, OP_THREAD_ADDRESS, TYPE_POINTER, 0, NULL);
    payload_of(lowering->fn, address)->symbol = symbol;
    return address;
}

LValue variable_lvalue(Lowering *lowering, const Declaration *variable)
{
    LValue object = lvalue_at(lowering, variable_address(lowering, variable), variable->type);
    if (variable->alignment)
        object.access.alignment = MIN(object.access.alignment, variable->alignment);
    return object;
}

Value rebind_variable(Lowering *lowering, const Declaration *variable, Value address)
{
    MapValue *place = map_place(lowering->arena, &lowering->rebound, pointer_key(variable));
    Value previous = place->number;
    place->number = address;
    if (address && variable->storage == STORAGE_AUTOMATIC && !variable->type->is_variable_length)
        lowering->locals[variable->index].placement = address;
    return previous;
}

/* Both pointers live in slots, as a computed goto can hide that this dominates their uses. */
static void allocate_array(Lowering *lowering, const Declaration *variable)
{
    Builder *builder = &lowering->builder;
    Local *local = &lowering->locals[variable->index];
    local->saved_stack = create_pointer_slot(lowering);
    Value stack = build_instruction(builder, OP_STACK_SAVE, TYPE_POINTER, 0, NULL);
    build_store(builder, local->saved_stack, stack, plain_access(POINTER_SIZE));

    Value size = lower_size(lowering, variable->type);
    Value array = build_instruction(builder, OP_ALLOCA, TYPE_POINTER, 1, &size);
    payload_of(lowering->fn, array)->slot.alignment =
        MAX(declaration_alignment(variable), STACK_ARRAY_ALIGNMENT);
    build_store(builder, slot_of(lowering, variable), array, plain_access(POINTER_SIZE));
}

void lower_declaration(Lowering *lowering, const Declaration *variable)
{
    if (variable->type->is_variable_length)
        allocate_array(lowering, variable);
    if (variable->initializer)
        initialize_object(lowering, variable_lvalue(lowering, variable), variable->initializer);
    if (variable->cleanup || variable->type->is_variable_length)
        lowering->cleanups = variable;
}

static void run_cleanup(Lowering *lowering, const Declaration *variable, bool restores_stack)
{
    if (variable->cleanup)
        lower_effects(lowering, variable->cleanup);
    if (variable->type->is_variable_length && restores_stack) {
        Value stack = load_pointer(lowering, lowering->locals[variable->index].saved_stack);
        build_instruction(&lowering->builder, OP_STACK_RESTORE, TYPE_VOID, 1, &stack);
    }
}

void run_all_cleanups(Lowering *lowering)
{
    for (const Declaration *variable = lowering->cleanups; variable;
         variable = variable->outer_cleanup)
        run_cleanup(lowering, variable, false);
}

static void mark_lifetimes(Lowering *lowering, const OpenScope *scope, Opcode mark)
{
    if (!scope->is_entered_sideways)
        for_each (slot, &scope->marked_slots)
            build_instruction(&lowering->builder, mark, TYPE_VOID, 1, slot);
}

static void remove_lifetime_marks(Function *fn, const OpenScope *scope)
{
    for_each (slot, &scope->marked_slots) {
        for_each_use (use, fn, *slot) {
            Opcode opcode = opcode_of(fn, user_of(fn, use));
            if (opcode == OP_LIFETIME_START || opcode == OP_LIFETIME_END)
                delete_instruction(fn, user_of(fn, use));
        }
    }
}

void leave_scopes(Lowering *lowering, const Declaration *kept, const OpenScope *outer)
{
    /* Later variables have higher indices, so the two chains can be walked like sorted lists. */
    for (const Declaration *variable = lowering->cleanups; variable;
         variable = variable->outer_cleanup) {
        while (kept && kept->index > variable->index)
            kept = kept->outer_cleanup;
        if (kept == variable)
            break;
        run_cleanup(lowering, variable, true);
    }
    for (const OpenScope *scope = lowering->scope; scope != outer; scope = scope->outer)
        mark_lifetimes(lowering, scope, OP_LIFETIME_END);
}

static bool may_stay_in_memory(const Declaration *variable)
{
    const CType *type = variable->type;
    return !type->is_variable_length &&
           (variable->is_address_taken || type->kind == CTYPE_ARRAY || ctype_is_record(type));
}

void begin_scope(Lowering *lowering, OpenScope *scope, const Statement *statement)
{
    *scope = (OpenScope){.outer = lowering->scope, .statement = statement};
    scope->description =
        describe_scope(lowering, statement->scope, scope->outer ? scope->outer->description : NULL);
    lowering->scope = scope;
    if (!statement->scope)
        return;
    bool wants_marks = lowering->options.is_optimizing && scope->outer && lowering->builder.block;
    for_each (variable, &statement->scope->variables) {
        if ((*variable)->storage != STORAGE_AUTOMATIC)
            continue;
        Value slot = slot_of(lowering, *variable);
        if (wants_marks && may_stay_in_memory(*variable))
            vector_push(lowering->arena, &scope->marked_slots, slot);
    }
    mark_lifetimes(lowering, scope, OP_LIFETIME_START);
}

void end_scope(Lowering *lowering)
{
    OpenScope *scope = lowering->scope;
    if (lowering->builder.block)
        leave_scopes(lowering, scope->statement->cleanups, scope->outer);
    if (scope->is_entered_sideways)
        remove_lifetime_marks(lowering->fn, scope);
    lowering->cleanups = scope->statement->cleanups;
    lowering->scope = scope->outer;
}

void note_sideways_entry(Lowering *lowering, const OpenScope *outer)
{
    for (OpenScope *scope = lowering->scope; scope != outer; scope = scope->outer)
        scope->is_entered_sideways = true;
}

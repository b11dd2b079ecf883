/* Variables and their lifetimes: slots, variable-length arrays, cleanups and lifetime marks.
 *
 * The marks let scopes share stack memory. They go at the start of a scope and on the ways out.
 * If it turns out that a label or a case leads into the scope, they are taken away again. */
#include "frontend/lower/scope.h"

#include "frontend/lower/debug.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/initializer.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/symbols.h"

static Value create_pointer_slot(Lowering *lowering)
{
    return create_slot(lowering->fn, POINTER_SIZE, POINTER_SIZE);
}

/* Made on first use. */
static Value slot_of(Lowering *lowering, const Declaration *variable)
{
    Value *slot = &lowering->locals[variable->index].slot;
    if (*slot)
        return *slot;
    const CType *type = variable->type;
    uint64_t size = ctype_size(type), alignment = declaration_alignment(variable);
    if (type->kind == CTYPE_ARRAY && size >= STACK_ALIGNMENT)
        alignment = MAX(alignment, STACK_ALIGNMENT);
    *slot = type->is_variable_length ? create_pointer_slot(lowering)
                                     : create_slot(lowering->fn, size, alignment);
    bool stays_in_memory =
        type->qualifiers & QUALIFIER_VOLATILE || lowering->definition->calls_builtin_setjmp;
    return with_flags(lowering->fn, *slot, stays_in_memory ? FLAG_VOLATILE : 0);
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

Value allocate_on_stack(Lowering *lowering, Value size, uint32_t alignment)
{
    Value memory = build_instruction(&lowering->builder, OP_ALLOCA, TYPE_POINTER, 1, &size);
    payload_of(lowering->fn, memory)->slot.alignment = MAX(alignment, STACK_ALIGNMENT);
    return memory;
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
    Value array = allocate_on_stack(lowering, size, declaration_alignment(variable));
    build_store(builder, slot_of(lowering, variable), array, plain_access(POINTER_SIZE));
}

void lower_declaration(Lowering *lowering, const Declaration *variable)
{
    if (variable->type->is_variable_length) {
        allocate_array(lowering, variable);
        /* Freeing the array would also free what alloca has given since. */
        if (!variable->encloses_alloca)
            vector_push(lowering->arena, &lowering->arrays, variable);
    }
    if (variable->initializer)
        initialize_object(lowering, variable_lvalue(lowering, variable), variable->initializer);
    if (variable->cleanup)
        vector_push(lowering->arena, &lowering->cleanups, variable);
}

void run_cleanups(Lowering *lowering, uint32_t kept)
{
    for (uint32_t i = lowering->cleanups.count; i-- > kept;)
        lower_effects(lowering, lowering->cleanups.items[i]->cleanup);
}

/* Freeing the outermost array frees those after it. */
static void free_arrays(Lowering *lowering, uint32_t kept)
{
    if (kept == lowering->arrays.count)
        return;
    const Declaration *outermost = lowering->arrays.items[kept];
    Value stack = load_pointer(lowering, lowering->locals[outermost->index].saved_stack);
    build_instruction(&lowering->builder, OP_STACK_RESTORE, TYPE_VOID, 1, &stack);
}

static uint32_t depth_of(const OpenScope *scope)
{
    return scope ? scope->depth : 0;
}

static bool is_entered_sideways(const OpenScope *scope)
{
    return scope->entry_depth < scope->depth;
}

static void mark_lifetimes(Lowering *lowering, const OpenScope *scope, Opcode mark)
{
    if (!is_entered_sideways(scope))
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

Nesting current_nesting(const Lowering *lowering)
{
    return (Nesting){lowering->scope, lowering->cleanups.count, lowering->arrays.count};
}

/* How many of `variables`, whose scopes nest, are in scope at `label`. */
static uint32_t count_in_scope(const VariableList *variables, const Label *label)
{
    uint32_t low = 0, high = variables->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Declaration *variable = variables->items[middle];
        if (variable->first_label <= label->position && label->position < variable->end_label)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A scope that holds a label has no lifetime marks, so a jump may end all scopes. */
Nesting nesting_at_label(const Lowering *lowering, const Label *label)
{
    return (Nesting){NULL, count_in_scope(&lowering->cleanups, label),
                     count_in_scope(&lowering->arrays, label)};
}

/* Many jumps times many variables would be too many marks. Without one, a slot only lives longer.
 */
enum { MOST_JUMP_WORK = 100000 };

void leave_scopes(Lowering *lowering, Nesting target)
{
    run_cleanups(lowering, target.cleanup_count);
    free_arrays(lowering, target.array_count);
    for (const OpenScope *scope = lowering->scope;
         scope != target.scope && lowering->jump_work < MOST_JUMP_WORK; scope = scope->outer) {
        mark_lifetimes(lowering, scope, OP_LIFETIME_END);
        lowering->jump_work += 1 + scope->marked_slots.count;
    }
}

static bool may_stay_in_memory(const Declaration *variable)
{
    const CType *type = variable->type;
    return !type->is_variable_length &&
           (variable->is_address_taken || type->kind == CTYPE_ARRAY || ctype_is_record(type));
}

void begin_scope(Lowering *lowering, OpenScope *scope, const Scope *source)
{
    *scope = (OpenScope){.outer = lowering->scope, .outside = current_nesting(lowering)};
    scope->depth = scope->entry_depth = depth_of(scope->outer) + 1;
    scope->description =
        describe_scope(lowering, source, scope->outer ? scope->outer->description : NULL);
    lowering->scope = scope;
    if (!source)
        return;
    bool wants_marks = lowering->options.is_optimizing && scope->outer && lowering->builder.block;
    for_each (variable, &source->variables) {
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
    if (lowering->builder.block) {
        run_cleanups(lowering, scope->outside.cleanup_count);
        free_arrays(lowering, scope->outside.array_count);
        mark_lifetimes(lowering, scope, OP_LIFETIME_END);
    }
    if (is_entered_sideways(scope))
        remove_lifetime_marks(lowering->fn, scope);
    if (scope->outer)
        scope->outer->entry_depth = MIN(scope->outer->entry_depth, scope->entry_depth);
    lowering->cleanups.count = scope->outside.cleanup_count;
    lowering->arrays.count = scope->outside.array_count;
    lowering->scope = scope->outer;
}

void note_sideways_entry(Lowering *lowering, const OpenScope *outer)
{
    lowering->scope->entry_depth = MIN(lowering->scope->entry_depth, depth_of(outer));
}

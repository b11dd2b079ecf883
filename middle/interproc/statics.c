/* What the whole module shows of its internal symbols.
 *
 * - Data whose address goes only into loads and stores cannot be reached by any pointer.
 * - If it is never written either, it is read-only, and loads from it fold.
 * - A parameter that gets the same constant at every call of a function is that constant. */
#include "middle/analysis/call_order.h"
#include "middle/interproc/references.h"
#include "middle/pass.h"

enum {
    MAX_GEP_DEPTH = 8,
    LARGEST_READ_ONLY_ZEROS = 4096, /* read-only zeros take room in the file */
};

typedef struct Call {
    Function *caller;
    Value value;
} Call;

typedef struct Usage {
    bool escapes, is_written;
    Vector(Call) calls;
} Usage;

static void note_data_uses(const Function *fn, Value address, Usage *usage, int depth)
{
    for_each_use (use, fn, address) {
        Value user = user_of(fn, use);
        Opcode opcode = opcode_of(fn, user);
        bool is_first = operand_index(fn, use) == 0;
        if (opcode == OP_GEP && depth < MAX_GEP_DEPTH)
            note_data_uses(fn, user, usage, depth + 1);
        else if (has_flag(fn, user, FLAG_VOLATILE) || opcode < OP_LOAD || opcode > OP_FILL ||
                 (opcode == OP_STORE && !is_first))
            usage->escapes = true;
        else
            usage->is_written |= opcode != OP_LOAD && is_first;
    }
}

static void note_function_uses(Function *fn, Value address, Usage *usage)
{
    const Function *callee = payload_of(fn, address)->symbol->body;
    for_each_use (use, fn, address) {
        Value user = user_of(fn, use);
        if (callee && opcode_of(fn, user) == OP_CALL && operand_index(fn, use) == 0 &&
            signatures_match(payload_of(fn, user)->signature, callee->signature))
            vector_push(scratch_of(fn), &usage->calls, (Call){fn, user});
        else
            usage->escapes = true;
    }
}

/* By symbol index. */
static Usage *find_usage(Module *module)
{
    Usage *usage = arena_array(&module->scratch, Usage, module->symbol_limit);
    for_each (item, &module->symbols) {
        Symbol *symbol = *item;
        usage[symbol->index].escapes |= is_exposed(symbol) || symbol->alias_of || symbol->section;
        if (symbol->alias_of)
            usage[symbol->alias_of->index].escapes = true;
        for_each (relocation, &symbol->relocations)
            usage[relocation->target->index].escapes = true;
        Function *fn = symbol->body;
        for (Value value = NO_VALUE + 1; fn && value < fn->value_count; value++) {
            const Symbol *used = referenced_symbol(fn, value);
            if (used && used->kind == SYMBOL_FUNCTION)
                note_function_uses(fn, value, &usage[used->index]);
            else if (used)
                note_data_uses(fn, value, &usage[used->index], 0);
        }
    }
    return usage;
}

/* A constant or a symbol of another function, as a value of `fn`; else NO_VALUE. */
static Value imported(Function *fn, const Function *from, Value value)
{
    if (is_constant(from, value))
        return constant_from_bits(fn, type_of(from, value), constant_bits(from, value));
    bool is_global = opcode_of(from, value) == OP_SYMBOL &&
                     payload_of(from, value)->symbol->kind != SYMBOL_LABEL;
    return is_global ? symbol_address(fn, payload_of(from, value)->symbol) : NO_VALUE;
}

/* What every call passes, apart from those that pass the parameter on to itself; or NO_VALUE. */
static Value common_argument(Function *fn, const Usage *usage, uint32_t index)
{
    Value common = NO_VALUE;
    for_each (call, &usage->calls) {
        Value argument = operand(call->caller, call->value, index + 1);
        if (call->caller == fn && argument == fn->parameters.items[index])
            continue;
        argument = imported(fn, call->caller, argument);
        if (!argument || (common && argument != common))
            return NO_VALUE;
        common = argument;
    }
    return common;
}

/* An argument that the callee ignores becomes undefined, which takes no instruction to pass. */
static bool propagate_arguments(Function *fn, const Usage *usage)
{
    bool changed = false;
    for (uint32_t index = 0; index < fn->parameters.count; index++) {
        Value parameter = fn->parameters.items[index];
        if (fn->signature->parameters[index].aggregate ||
            (index == 0 && fn->signature->returns_aggregate))
            continue;
        Value common = common_argument(fn, usage, index);
        if (common)
            replace_uses(fn, parameter, common);
        if (is_used(fn, parameter))
            continue;
        for_each (call, &usage->calls)
            set_operand(call->caller, call->value, index + 1,
                        undefined_value(call->caller, type_of(fn, parameter)));
        changed = true;
    }
    return changed;
}

static bool classify_data(Symbol *symbol, const Usage *usage)
{
    uint32_t old_flags = symbol->flags;
    symbol->flags |= SYMBOL_UNREACHED;
    if (!usage->is_written && !(symbol->flags & SYMBOL_THREAD_LOCAL) &&
        (symbol->byte_count || symbol->size <= LARGEST_READ_ONLY_ZEROS))
        symbol->flags |= SYMBOL_READ_ONLY;
    return symbol->flags != old_flags;
}

bool run_constant_arguments(Module *module)
{
    const Usage *usage = find_usage(module);
    SymbolList order = functions_bottom_up(&module->scratch, module);
    bool changed = false;
    /* Callers first, so that a constant travels down a chain of calls. */
    for_each_reversed (symbol, &order)
        if (!usage[(*symbol)->index].escapes)
            changed |= propagate_arguments((*symbol)->body, &usage[(*symbol)->index]);
    return changed;
}

bool run_statics(Module *module)
{
    const Usage *usage = find_usage(module);
    bool changed = false;
    for_each (symbol, &module->symbols)
        if ((*symbol)->kind == SYMBOL_DATA && !usage[(*symbol)->index].escapes)
            changed |= classify_data(*symbol, &usage[(*symbol)->index]);
    return changed;
}

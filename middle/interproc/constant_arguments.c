/* Constant arguments: where all calls of a function are in sight, a parameter that gets the same
 * constant at each of them is that constant. Keeps the signature. */
#include "middle/analysis/call_order.h"
#include "middle/interproc/references.h"
#include "middle/pass.h"

typedef struct Call {
    Function *caller;
    Value value;
} Call;

typedef struct Callers {
    Vector(Call) calls;
    bool are_incomplete; /* the function's address has other uses */
} Callers;

static void note_calls(Function *fn, Value address, const Function *callee, Callers *callers)
{
    for_each_use (use, fn, address) {
        Value user = user_of(fn, use);
        if (opcode_of(fn, user) == OP_CALL && operand_index(fn, use) == 0 &&
            signatures_match(payload_of(fn, user)->signature, callee->signature))
            vector_push(scratch_of(fn), &callers->calls, (Call){fn, user});
        else
            callers->are_incomplete = true;
    }
}

/* By symbol index. */
static Callers *find_callers(Module *module)
{
    Callers *callers = arena_array(&module->scratch, Callers, module->symbol_limit);
    for_each (symbol, &module->symbols) {
        Function *fn = (*symbol)->body;
        for (Value value = NO_VALUE + 1; fn && value < fn->value_count; value++) {
            const Symbol *used = referenced_symbol(fn, value);
            if (used && used->body)
                note_calls(fn, value, used->body, &callers[used->index]);
        }
    }
    return callers;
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
static Value common_argument(Function *fn, const Callers *callers, uint32_t index)
{
    Value common = NO_VALUE;
    for_each (call, &callers->calls) {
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
static bool propagate_arguments(Function *fn, const Callers *callers)
{
    bool changed = false;
    for (uint32_t index = 0; index < fn->parameters.count; index++) {
        Value parameter = fn->parameters.items[index];
        if (fn->signature->parameters[index].aggregate ||
            (index == 0 && fn->signature->returns_aggregate))
            continue;
        Value common = common_argument(fn, callers, index);
        if (common)
            replace_uses(fn, parameter, common);
        if (is_used(fn, parameter))
            continue;
        for_each (call, &callers->calls)
            set_operand(call->caller, call->value, index + 1,
                        undefined_value(call->caller, type_of(fn, parameter)));
        changed = true;
    }
    return changed;
}

bool run_constant_arguments(Module *module)
{
    const bool *is_named_elsewhere = find_named_outside_code(module);
    const Callers *callers = find_callers(module);
    SymbolList order = functions_bottom_up(&module->scratch, module);
    bool changed = false;
    /* Callers first, so that a constant travels down a chain of calls. */
    for_each_reversed (item, &order) {
        const Symbol *symbol = *item;
        if (!is_named_elsewhere[symbol->index] && !callers[symbol->index].are_incomplete)
            changed |= propagate_arguments(symbol->body, &callers[symbol->index]);
    }
    return changed;
}

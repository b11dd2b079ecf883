/* Giving functions their slots, so that all code, ours or not, sees one address for each. */
#include "middle/cfi/slots.h"

#include "middle/interproc/references.h"
#include "middle/ir/edit.h"
#include "support/context.h"

static bool is_direct_call(const Function *fn, Use use)
{
    return opcode_of(fn, user_of(fn, use)) == OP_CALL && operand_index(fn, use) == 0;
}

static void mark_uses_in(const Function *fn, bool *is_taken)
{
    for (Value value = NO_VALUE + 1; value < fn->value_count; value++)
        if (referenced_symbol(fn, value))
            for_each_use (use, fn, value)
                is_taken[aliased_symbol(referenced_symbol(fn, value))->index] |=
                    !is_direct_call(fn, use);
}

static bool is_exported(const Symbol *symbol)
{
    return !is_internal(symbol) && symbol->flags & SYMBOL_DEFINED &&
           symbol->linkage != LINKAGE_INLINE_ONLY;
}

const bool *find_address_taken(Module *module)
{
    bool *is_taken = arena_array(&module->scratch, bool, module->symbol_limit);
    for_each (symbol, &module->symbols) {
        /* Unseen code may take the address of what is exported, but only calls main. */
        if (is_exported(*symbol) && strcmp((*symbol)->name->text, "main") != 0)
            is_taken[aliased_symbol(*symbol)->index] = true;
        for_each (relocation, &(*symbol)->relocations)
            is_taken[aliased_symbol(relocation->target)->index] = true;
        if ((*symbol)->body)
            mark_uses_in((*symbol)->body, is_taken);
    }
    return is_taken;
}

bool can_have_slot(const Module *module, const Symbol *function)
{
    return is_exported(function) ? has_final_definition(module, function)
                                 : !is_undefined_weak(function);
}

Symbol *add_jump_slot(Module *module, Symbol *function)
{
    const char *stem = arena_format(&module->scratch, "%s.cfi", function->name->text);
    Symbol *slot = create_unique_symbol(module, stem, SYMBOL_FUNCTION, LINKAGE_INTERNAL);
    slot->flags |= SYMBOL_USED;
    vector_push(&module->arena, &slot->relocations, (Relocation){.target = function});
    vector_push(&module->arena, &module->jump_slots, slot);
    if (is_exported(function)) {
        exchange_names(module, slot, function);
        SWAP(slot->linkage, function->linkage);
        SWAP(slot->visibility, function->visibility);
    }
    return slot;
}

/* Direct calls skip the slot. */
static void redirect_uses_in(Function *fn, Symbol *const *slots)
{
    for (Value value = NO_VALUE + 1, end = fn->value_count; value < end; value++) {
        Symbol *slot =
            referenced_symbol(fn, value) ? slots[referenced_symbol(fn, value)->index] : NULL;
        if (!slot)
            continue;
        for_each_use (use, fn, value)
            if (!is_direct_call(fn, use))
                set_use(fn, use, symbol_address(fn, slot));
    }
}

void redirect_to_slots(Module *module)
{
    Symbol **slots = arena_array(&module->scratch, Symbol *, module->symbol_limit);
    for_each (slot, &module->jump_slots)
        slots[(*slot)->relocations.items->target->index] = *slot;
    for_each (item, &module->symbols) {
        Symbol *symbol = *item;
        if (symbol->alias_of && slots[symbol->alias_of->index])
            symbol->alias_of = slots[symbol->alias_of->index];
        for_each (relocation, &symbol->relocations)
            if (symbol->kind == SYMBOL_DATA && slots[relocation->target->index])
                relocation->target = slots[relocation->target->index];
        if (symbol->body)
            redirect_uses_in(symbol->body, slots);
    }
}

/* Dead symbols: drop the functions and data that nothing reachable refers to, and count the
 * references to the others for the inliner. */
#include "middle/interproc/references.h"
#include "middle/pass.h"

typedef struct Marker {
    Module *module;
    bool *is_live; /* by symbol index */
    Vector(Symbol *) pending;
} Marker;

static void add_reference(Marker *marker, Symbol *symbol)
{
    if (!symbol)
        return;
    symbol->reference_count++;
    if (!marker->is_live[symbol->index]) {
        marker->is_live[symbol->index] = true;
        vector_push(&marker->module->scratch, &marker->pending, symbol);
    }
}

static void add_references_from(Marker *marker, const Symbol *symbol)
{
    add_reference(marker, symbol->alias_of);
    for_each (relocation, &symbol->relocations) {
        add_reference(marker, relocation->target);
        add_reference(marker, relocation->base);
    }
    const Function *fn = symbol->body;
    if (!fn)
        return;
    for_each (label, &fn->labels)
        add_reference(marker, *label);
    for_each_value (value, fn)
        if (referenced_symbol(fn, value))
            for_each_use (use, fn, value)
                add_reference(marker, referenced_symbol(fn, value));
}

bool run_dead_symbols(Module *module)
{
    Marker marker = {module, arena_array(&module->scratch, bool, module->symbol_limit), {0}};
    for_each (symbol, &module->symbols)
        (*symbol)->reference_count = 0;
    for_each (symbol, &module->symbols)
        if (is_exposed(*symbol) && (*symbol)->flags & SYMBOL_DEFINED &&
            (*symbol)->linkage != LINKAGE_INLINE_ONLY)
            add_reference(&marker, *symbol);
    while (marker.pending.count)
        add_references_from(&marker, vector_pop(&marker.pending));
    uint32_t old_count = module->symbols.count;
    retain_symbols(module, marker.is_live);
    return module->symbols.count != old_count;
}

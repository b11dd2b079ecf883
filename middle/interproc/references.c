#include "middle/interproc/references.h"

bool *find_named_outside_code(Module *module)
{
    bool *is_named = arena_array(&module->scratch, bool, module->symbol_limit);
    for_each (item, &module->symbols) {
        const Symbol *symbol = *item;
        is_named[symbol->index] |= is_exposed(symbol) || symbol->alias_of || symbol->section;
        if (symbol->alias_of)
            is_named[symbol->alias_of->index] = true;
        for_each (relocation, &symbol->relocations)
            is_named[relocation->target->index] = true;
    }
    return is_named;
}

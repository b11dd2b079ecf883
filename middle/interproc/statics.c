/* Static data whose address goes only into loads and stores cannot be reached by any pointer. If it
 * is never written either, it is read-only, and loads from it fold. */
#include "middle/interproc/references.h"
#include "middle/pass.h"

enum {
    MAX_GEP_DEPTH = 8,
    LARGEST_READ_ONLY_ZEROS = 4096, /* read-only zeros take room in the file */
};

typedef struct Usage {
    bool escapes, is_written;
} Usage;

static void note_data_uses(const Function *fn, Value address, Usage *usage, int depth)
{
    for_each_use (use, fn, address) {
        Value user = user_of(fn, use);
        Opcode opcode = opcode_of(fn, user);
        bool is_first = operand_index(fn, use) == 0;
        if (opcode == OP_GEP && depth < MAX_GEP_DEPTH)
            note_data_uses(fn, user, usage, depth + 1);
        else if (has_flag(fn, user, FLAG_VOLATILE) || !is_ordinary_access(opcode) ||
                 (opcode == OP_STORE && !is_first))
            usage->escapes = true;
        else
            usage->is_written |= opcode != OP_LOAD && is_first;
    }
}

/* By symbol index. */
static Usage *find_usage(Module *module)
{
    Usage *usage = arena_array(&module->scratch, Usage, module->symbol_limit);
    for_each (symbol, &module->symbols) {
        const Function *fn = (*symbol)->body;
        for (Value value = NO_VALUE + 1; fn && value < fn->value_count; value++) {
            const Symbol *used = referenced_symbol(fn, value);
            if (used && used->kind == SYMBOL_DATA)
                note_data_uses(fn, value, &usage[used->index], 0);
        }
    }
    return usage;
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

bool run_statics(Module *module)
{
    const bool *is_named_elsewhere = find_named_outside_code(module);
    const Usage *usage = find_usage(module);
    bool changed = false;
    for_each (item, &module->symbols) {
        Symbol *symbol = *item;
        if (symbol->kind == SYMBOL_DATA && !is_named_elsewhere[symbol->index] &&
            !usage[symbol->index].escapes)
            changed |= classify_data(symbol, &usage[symbol->index]);
    }
    return changed;
}

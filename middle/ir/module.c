#include "middle/ir/module.h"

#include "middle/ir/function.h"
#include "middle/options.h"
#include "support/context.h"

#include <stdlib.h>

Module *create_module(Context *context, const struct Target *target, const CodeOptions *options)
{
    Module *module = reallocate(NULL, sizeof *module);
    *module = (Module){.context = context, .target = target, .options = options};
    vector_extend(&module->arena, &module->inlined_calls, 1);
    return module;
}

void destroy_module(Module *module)
{
    for_each (symbol, &module->symbols)
        if ((*symbol)->body)
            destroy_function((*symbol)->body);
    arena_free(&module->arena);
    arena_free(&module->scratch);
    free(module);
}

Symbol *find_symbol(const Module *module, const Name *name)
{
    return map_get(&module->symbol_by_name, pointer_key(name)).pointer;
}

Symbol *declare_symbol(Module *module, const Name *name, SymbolKind kind)
{
    MapValue *place = map_place(&module->arena, &module->symbol_by_name, pointer_key(name));
    if (place->pointer)
        return place->pointer;

    Symbol *symbol = arena_new(&module->arena, Symbol);
    *symbol = (Symbol){.name = name, .index = module->symbol_limit++, .kind = kind};
    vector_push(&module->arena, &module->symbols, symbol);
    return place->pointer = symbol;
}

Symbol *create_unique_symbol(Module *module, const char *stem, SymbolKind kind, Linkage linkage)
{
    const Name *name = NULL;
    for (uint32_t number = module->symbol_limit; !name || find_symbol(module, name); number++) {
        const char *text = arena_format(&module->scratch, "%s.%u", stem, number);
        name = intern_string(&module->context->names, text);
    }
    Symbol *symbol = declare_symbol(module, name, kind);
    symbol->linkage = linkage;
    symbol->flags = SYMBOL_DEFINED;
    return symbol;
}

Symbol *create_constant_data(Module *module, const char *stem, uint64_t size, uint32_t alignment)
{
    Symbol *symbol = create_unique_symbol(module, stem, SYMBOL_DATA, LINKAGE_PRIVATE);
    symbol->flags |= SYMBOL_READ_ONLY;
    symbol->alignment = alignment;
    symbol->size = symbol->byte_count = size;
    symbol->bytes = arena_allocate(&module->arena, size);
    return symbol;
}

void exchange_names(Module *module, Symbol *a, Symbol *b)
{
    SWAP(a->name, b->name);
    map_place(&module->arena, &module->symbol_by_name, pointer_key(a->name))->pointer = a;
    map_place(&module->arena, &module->symbol_by_name, pointer_key(b->name))->pointer = b;
}

void retain_symbols(Module *module, const bool *keep)
{
    uint32_t kept = 0;
    for_each (item, &module->symbols) {
        Symbol *symbol = *item;
        if (keep[symbol->index]) {
            module->symbols.items[kept++] = symbol;
            continue;
        }
        if (symbol->body)
            destroy_function(symbol->body);
        map_place(&module->arena, &module->symbol_by_name, pointer_key(symbol->name))->pointer =
            NULL;
    }
    module->symbols.count = kept;
}

/* In a shared library, the dynamic linker may bind an exported name to another module's. */
static bool is_interposable(const Module *module, const Symbol *symbol)
{
    return module->options->model == CODE_PIC && !is_internal(symbol) &&
           symbol->visibility == VISIBILITY_DEFAULT;
}

bool has_strong_definition(const Symbol *symbol)
{
    return (symbol->flags & SYMBOL_DEFINED) &&
           (is_internal(symbol) || symbol->linkage == LINKAGE_EXTERNAL);
}

bool has_final_definition(const Module *module, const Symbol *symbol)
{
    return has_strong_definition(symbol) && !is_interposable(module, symbol);
}

bool binds_locally(const Module *module, const Symbol *symbol)
{
    if (is_undefined_weak(symbol) || is_interposable(module, symbol))
        return false;
    if (is_internal(symbol) || symbol->visibility != VISIBILITY_DEFAULT)
        return true;
    return (symbol->flags & SYMBOL_DEFINED) && symbol->linkage != LINKAGE_INLINE_ONLY;
}

const Signature *simple_signature(Module *module, Type result, uint32_t count, const Type *types)
{
    Parameter *parameters = arena_array(&module->arena, Parameter, count + 1);
    for (uint32_t i = 0; i < count; i++)
        parameters[i].type = types[i];
    parameters[count].type = result;

    Signature *signature = arena_new(&module->arena, Signature);
    *signature = (Signature){.parameters = parameters,
                             .parameter_count = count,
                             .results = &parameters[count],
                             .result_count = result != TYPE_VOID};
    return signature;
}

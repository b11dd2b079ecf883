/* The symbols of functions and static variables, with their linkage and attributes. */
#include "frontend/lower/symbols.h"

#include "frontend/lower/debug.h"
#include "frontend/lower/type_test.h"
#include "frontend/lower/types.h"

UnitLowering *begin_lowering(Module *module, const LanguageOptions *options)
{
    UnitLowering *unit = arena_new(&module->arena, UnitLowering);
    unit->module = module;
    unit->options = options;
    if (options->debug_info)
        module->debug = arena_new(&module->arena, DebugUnit);
    return unit;
}

static const Name *linker_name(const Declaration *declaration)
{
    if ((declaration->attributes & ATTRIBUTE_WEAKREF) && declaration->arguments->alias)
        return declaration->arguments->alias;
    return declaration->assembly_name ? declaration->assembly_name : declaration->name;
}

static Symbol *create_symbol(Module *module, const Declaration *declaration)
{
    SymbolKind kind = declaration->kind == DECLARATION_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_DATA;
    if (!declaration->name)
        return create_unique_symbol(module, "literal", kind, LINKAGE_PRIVATE);
    if (declaration->storage == STORAGE_LOCAL_STATIC && !declaration->assembly_name)
        return create_unique_symbol(module, declaration->name->text, kind, LINKAGE_INTERNAL);
    return declare_symbol(module, linker_name(declaration), kind);
}

Symbol *symbol_of(UnitLowering *unit, const Declaration *declaration)
{
    vector_extend(&unit->module->arena, &unit->globals, declaration->index + 1);
    Global *global = &unit->globals.items[declaration->index];
    if (!global->symbol)
        global->symbol = create_symbol(unit->module, declaration);
    return global->symbol;
}

bool returns_twice(const Declaration *function)
{
    /* The C library leaves it to the compiler to know these, under any leading underscores. */
    static const char *const known[] = {"setjmp", "sigsetjmp", "vfork", "getcontext"};
    const char *name = function->name->text;
    while (*name == '_')
        name++;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (*name == *known[i] && strcmp(name, known[i]) == 0)
            return true;
    return function->attributes & ATTRIBUTE_RETURNS_TWICE;
}

static uint32_t function_flags(const UnitLowering *unit, const Declaration *function)
{
    static const struct {
        AttributeFlag attribute;
        uint32_t flags;
    } meanings[] = {
        {ATTRIBUTE_ALWAYS_INLINE, SYMBOL_ALWAYS_INLINE},
        {ATTRIBUTE_COLD, SYMBOL_COLD},
        {ATTRIBUTE_CONST, SYMBOL_CONST},
        {ATTRIBUTE_CONSTRUCTOR, SYMBOL_CONSTRUCTOR},
        {ATTRIBUTE_DESTRUCTOR, SYMBOL_DESTRUCTOR},
        {ATTRIBUTE_MALLOC, SYMBOL_MALLOC},
        {ATTRIBUTE_NO_STACK_PROTECTOR, SYMBOL_NO_STACK_GUARD},
        {ATTRIBUTE_NOINLINE, SYMBOL_NO_INLINE},
        {ATTRIBUTE_NOIPA, SYMBOL_NO_INLINE | SYMBOL_USED},
        {ATTRIBUTE_NORETURN, SYMBOL_NO_RETURN},
        {ATTRIBUTE_PURE, SYMBOL_PURE},
    };
    uint32_t flags = function->is_inline ? SYMBOL_INLINE_HINT : 0;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (function->attributes & meanings[i].attribute)
            flags |= meanings[i].flags;
    if (returns_twice(function))
        flags |= SYMBOL_RETURNS_TWICE;
    if (unit->options->no_builtins || unit->options->is_freestanding || function->is_namesake)
        flags |= SYMBOL_NO_BUILTIN;

    /* C's `const` and `pure` disregard aggregates that travel in memory; the IR's do not. */
    const CType *type = function->type;
    bool uses_memory = is_aggregate(type->base) || !type->has_prototype || type->is_variadic;
    for (uint64_t i = 0; i < type->length && !uses_memory; i++)
        uses_memory = is_aggregate(type->parameters[i]);
    if (uses_memory && (flags & SYMBOL_CONST))
        flags = (flags & ~SYMBOL_CONST) | SYMBOL_PURE;
    if (is_aggregate(type->base) || (flags & SYMBOL_NO_RETURN))
        flags &= ~(SYMBOL_CONST | SYMBOL_PURE);
    return flags;
}

static uint32_t variable_flags(const Declaration *variable)
{
    if (variable->is_thread_local)
        return SYMBOL_THREAD_LOCAL;
    unsigned kept = QUALIFIER_CONST | QUALIFIER_VOLATILE | QUALIFIER_ATOMIC;
    return (variable->type->qualifiers & kept) == QUALIFIER_CONST ? SYMBOL_READ_ONLY : 0;
}

static bool is_common(const UnitLowering *unit, const Declaration *declaration)
{
    bool is_wanted = unit->options->common || (declaration->attributes & ATTRIBUTE_COMMON);
    return is_wanted && !(declaration->attributes & ATTRIBUTE_NOCOMMON) &&
           declaration->kind == DECLARATION_VARIABLE && declaration->is_defined &&
           !declaration->initializer && !declaration->is_thread_local &&
           !declaration->arguments->section && !declaration->arguments->alias;
}

static Linkage linkage_of(const UnitLowering *unit, const Declaration *declaration,
                          const Symbol *symbol)
{
    bool is_defined = symbol->flags & SYMBOL_DEFINED;
    if (!declaration->name)
        return LINKAGE_PRIVATE;
    if (declaration->storage != STORAGE_EXTERNAL && is_defined)
        return LINKAGE_INTERNAL;
    if (declaration->is_inline_only && symbol->body)
        return LINKAGE_INLINE_ONLY;
    if (declaration->attributes & ATTRIBUTE_WEAK)
        return LINKAGE_WEAK;
    return is_common(unit, declaration) ? LINKAGE_COMMON : LINKAGE_EXTERNAL;
}

static Visibility visibility_of(const UnitLowering *unit, const Declaration *declaration)
{
    switch (declaration->arguments->visibility) {
    case DECLARED_DEFAULT: return VISIBILITY_DEFAULT;
    case DECLARED_HIDDEN: return VISIBILITY_HIDDEN;
    case DECLARED_PROTECTED: return VISIBILITY_PROTECTED;
    case DECLARED_NO_VISIBILITY: break;
    }
    const char *chosen = unit->options->visibility;
    bool is_defined = declaration->is_defined || declaration->arguments->alias;
    if (!chosen || strcmp(chosen, "default") == 0 || !is_defined || declaration->is_inline_only ||
        declaration->storage != STORAGE_EXTERNAL)
        return VISIBILITY_DEFAULT;
    return strcmp(chosen, "protected") == 0 ? VISIBILITY_PROTECTED : VISIBILITY_HIDDEN;
}

/* Keeps the symbol from --gc-sections by a pointer to it, which stored IR needs no flag for. */
static void anchor_symbol(Module *module, Symbol *symbol)
{
    Symbol *anchor = create_constant_data(module, "retained", sizeof(uint64_t), sizeof(uint64_t));
    anchor->flags |= SYMBOL_USED;
    anchor->section = RETAINED_SECTION;
    vector_push(&module->arena, &anchor->relocations,
                (Relocation){.size = sizeof(uint64_t), .target = symbol});
}

/* Several declarations can share a symbol through `asm` labels; they add to what it has. */
static void describe_symbol(UnitLowering *unit, const Declaration *declaration, Symbol *symbol)
{
    const AttributeArguments *arguments = declaration->arguments;
    if (declaration->attributes & ATTRIBUTE_USED)
        symbol->flags |= SYMBOL_USED;
    if (declaration->attributes & ATTRIBUTE_RETAIN && declaration->is_defined &&
        !declaration->is_inline_only && !declaration->is_thread_local)
        anchor_symbol(unit->module, symbol);
    if (declaration->kind == DECLARATION_FUNCTION) {
        symbol->flags |= function_flags(unit, declaration);
        if (unit->options->check_indirect_calls && (!symbol->c_type || declaration->is_defined))
            symbol->c_type = function_type_code(unit, "", declaration->type);
        symbol->alignment = MAX(symbol->alignment, declaration->alignment);
        symbol->constructor_priority |= arguments->constructor_priority;
        symbol->destructor_priority |= arguments->destructor_priority;
    } else {
        symbol->flags |= variable_flags(declaration);
        symbol->alignment = MAX(symbol->alignment, MAX(declaration_alignment(declaration), 1));
    }
    if (arguments->section)
        symbol->section = arguments->section->text;
    if (symbol->linkage == LINKAGE_EXTERNAL)
        symbol->linkage = linkage_of(unit, declaration, symbol);
    if (symbol->visibility == VISIBILITY_DEFAULT)
        symbol->visibility = visibility_of(unit, declaration);
    if (!symbol->location || declaration->is_defined)
        symbol->location = declaration->location;
}

static bool is_alias(const Declaration *declaration)
{
    return declaration->arguments->alias && !(declaration->attributes & ATTRIBUTE_WEAKREF);
}

static bool needs_definition(const UnitLowering *unit, const Declaration *variable)
{
    if (variable->kind != DECLARATION_VARIABLE || !variable->is_defined ||
        variable->arguments->alias)
        return false;
    return variable->index >= unit->globals.count || !unit->globals.items[variable->index].has_data;
}

static void define_alias(UnitLowering *unit, const Declaration *declaration)
{
    Symbol *symbol = symbol_of(unit, declaration);
    symbol->alias_of = declare_symbol(unit->module, declaration->arguments->alias, symbol->kind);
    symbol->flags |= SYMBOL_DEFINED;
    symbol->size = symbol->kind == SYMBOL_DATA ? ctype_size(declaration->type) : 0;
}

/* Lets an alias name the definition itself, even if it was written as the alias of an alias. */
static void resolve_alias(UnitLowering *unit, const Declaration *declaration)
{
    Symbol *symbol = symbol_of(unit, declaration), *target = symbol->alias_of;
    for (uint32_t steps = 0; target->alias_of && steps < unit->module->symbols.count; steps++)
        target = target->alias_of;
    if (target->alias_of || !(target->flags & SYMBOL_DEFINED) ||
        target->linkage == LINKAGE_INLINE_ONLY)
        error_at(unit->module->context, declaration->location,
                 "'%s' is an alias of '%s', which is not defined in this file",
                 declaration->name->text, declaration->arguments->alias->text);
    symbol->alias_of = target;
}

/* A weakref makes its target weak only if nothing else here names or defines that. */
static void describe_weak_reference(UnitLowering *unit, const Declaration *declaration)
{
    Symbol *symbol = unit->globals.items[declaration->index].symbol;
    if (!symbol->location && !(symbol->flags & SYMBOL_DEFINED))
        symbol->linkage = LINKAGE_WEAK;
}

static bool has_symbol(const UnitLowering *unit, const Declaration *declaration)
{
    return declaration->index < unit->globals.count &&
           unit->globals.items[declaration->index].symbol;
}

static void add_file_assembly(Module *module, const TranslationUnit *tree)
{
    Arena *arena = &module->arena;
    for_each (text, &tree->assembly)
        vector_push(arena, &module->assembly, arena_string(arena, *text, strlen(*text)));
    for_each (each, &tree->versions)
        vector_push(arena, &module->assembly,
                    arena_format(arena, ".symver %s, %s", linker_name(each->entity)->text,
                                 each->version->text));
}

void finish_lowering(UnitLowering *unit, const TranslationUnit *tree)
{
    for_each (global, &tree->globals) {
        if (is_alias(*global))
            define_alias(unit, *global);
        else if (needs_definition(unit, *global))
            define_variable(unit, NULL, *global);
    }
    describe_globals(unit, tree);
    for_each (global, &tree->globals)
        if (has_symbol(unit, *global) && !((*global)->attributes & ATTRIBUTE_WEAKREF))
            describe_symbol(unit, *global, symbol_of(unit, *global));
    for_each (global, &tree->globals) {
        if (is_alias(*global))
            resolve_alias(unit, *global);
        else if (has_symbol(unit, *global) && ((*global)->attributes & ATTRIBUTE_WEAKREF))
            describe_weak_reference(unit, *global);
    }
    add_file_assembly(unit->module, tree);
}

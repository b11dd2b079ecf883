/* Each part's symbols are mapped to the program's: an internal one to a symbol of its own, renamed
 * if its name is taken, and an external one to the symbol of its name. Then the winning
 * definitions move over, with their references mapped. */
#include "middle/link/merge.h"

#include "middle/ir/clone.h"
#include "support/context.h"

typedef struct Part {
    Module *module;
    Symbol **targets;    /* by the index of the part's symbol */
    uint32_t call_shift; /* added to the numbers of its inlined calls */
} Part;

typedef struct Merger {
    Module *program;
    Arena arena;
    Vector(const Symbol *) winners; /* by the index of the program's symbol */
} Merger;

/* Which of two symbols of one name a linker takes. */
typedef enum Strength {
    STRENGTH_WEAK_REFERENCE,
    STRENGTH_REFERENCE,
    STRENGTH_INLINE_ONLY,
    STRENGTH_WEAK,
    STRENGTH_COMMON,
    STRENGTH_STRONG,
} Strength;

void merge_code_options(CodeOptions *options, const CodeOptions *more)
{
    if (more->level > options->level)
        options->optimize_size = more->optimize_size;
    else if (more->level == options->level)
        options->optimize_size &= more->optimize_size;
    options->level = MAX(options->level, more->level);
    options->stack_protector = MAX(options->stack_protector, more->stack_protector);
    options->keep_frame_pointer |= more->keep_frame_pointer;
    options->function_sections |= more->function_sections;
    options->data_sections |= more->data_sections;
    options->math_errno |= more->math_errno;
    options->freestanding |= more->freestanding;
    options->debug_info |= more->debug_info;
    options->check_indirect_calls |= more->check_indirect_calls;
    for (PassId pass = NO_PASS; pass < PASS_COUNT; pass++)
        options->is_disabled[pass] |= more->is_disabled[pass];
}

static Strength strength_of(const Symbol *symbol)
{
    if (!(symbol->flags & SYMBOL_DEFINED))
        return symbol->linkage == LINKAGE_WEAK ? STRENGTH_WEAK_REFERENCE : STRENGTH_REFERENCE;
    switch (symbol->linkage) {
    case LINKAGE_INLINE_ONLY: return STRENGTH_INLINE_ONLY;
    case LINKAGE_WEAK: return STRENGTH_WEAK;
    case LINKAGE_COMMON: return STRENGTH_COMMON;
    default: return STRENGTH_STRONG;
    }
}

static Visibility narrower(Visibility a, Visibility b)
{
    return a == VISIBILITY_HIDDEN || b == VISIBILITY_DEFAULT ? a : b;
}

/* Lets `symbol` compete for `target`. The first of equals wins. */
static void offer(Merger *merger, Symbol *target, const Symbol *symbol)
{
    vector_extend(&merger->arena, &merger->winners, target->index + 1);
    const Symbol **winner = &merger->winners.items[target->index];
    bool is_first = !*winner;
    Symbol before = *target;
    if (is_first || strength_of(symbol) > strength_of(*winner)) {
        *winner = symbol;
        *target = *symbol;
        target->name = before.name;
        target->index = before.index;
    }
    /* An inline definition serves only the calls in its own file (C17 6.7.4p7). */
    if (!is_first && target->linkage == LINKAGE_INLINE_ONLY) {
        target->body = NULL;
        discard_definition(target);
    }
    target->visibility = narrower(before.visibility, symbol->visibility);
    target->c_type = target->c_type ?: before.c_type ?: symbol->c_type;
    target->flags |= (before.flags | symbol->flags) & (SYMBOL_USED | SYMBOL_RETURNS_TWICE);
    /* A function of <math.h> may be `const` only by one file's -fno-math-errno. */
    if (!is_first && strength_of(target) < STRENGTH_WEAK &&
        !(before.flags & symbol->flags & SYMBOL_CONST))
        target->flags &= ~SYMBOL_CONST;
    if (target->kind == SYMBOL_DATA && target->flags & SYMBOL_DEFINED && !target->alias_of)
        target->alignment = MAX(before.alignment, MAX(target->alignment, symbol->alignment));
    if (target->linkage == LINKAGE_COMMON && symbol->linkage == LINKAGE_COMMON)
        target->size = MAX(target->size, symbol->size);
}

/* The optimizer and the back end may yet make up calls to these. */
static bool may_be_called_by_name(const Symbol *symbol)
{
    const char *name = symbol->name->text;
    return starts_with(name, "__") || starts_with(name, "mem") || starts_with(name, "GOMP_");
}

static void resolve(Merger *merger, Part *part, bool internal)
{
    Module *program = merger->program;
    for_each (item, &part->module->symbols) {
        const Symbol *symbol = *item;
        if (is_internal(symbol) != internal)
            continue;
        Symbol *target =
            internal && (find_symbol(program, symbol->name) || may_be_called_by_name(symbol))
                ? create_unique_symbol(program, symbol->name->text, symbol->kind, symbol->linkage)
                : declare_symbol(program, symbol->name, symbol->kind);
        offer(merger, part->targets[symbol->index] = target, symbol);
    }
}

static Symbol *target_of(const Part *part, const Symbol *symbol)
{
    return symbol ? part->targets[symbol->index] : NULL;
}

static Origin moved_origin(const Part *part, Origin origin)
{
    origin.inlined_call += origin.inlined_call ? part->call_shift : 0;
    return origin;
}

static void move_function(Module *program, const Part *part, Function *fn, Symbol *target)
{
    fn->symbol->body = NULL;
    fn->symbol = target;
    fn->module = program;
    for (Value value = NO_VALUE + 1; value < fn->value_count; value++) {
        Instruction *instruction = instruction_of(fn, value);
        instruction->origin = moved_origin(part, instruction->origin);
        if (opcode_info[instruction->opcode].payload == PAYLOAD_SYMBOL)
            instruction->payload.symbol = target_of(part, instruction->payload.symbol);
    }
    for_each_block (block, fn)
        block->label = target_of(part, block->label);
    for_each (label, &fn->labels)
        *label = target_of(part, *label);
    compact_function(fn); /* files the symbols' values under their new keys */
    arena_reset(&program->scratch);
}

static void move_definitions(Merger *merger, Part *part)
{
    Module *program = merger->program;
    part->call_shift = program->inlined_calls.count - 1;
    for (uint32_t i = 1; i < part->module->inlined_calls.count; i++) {
        InlinedCall call = part->module->inlined_calls.items[i];
        vector_push(&program->arena, &program->inlined_calls,
                    (InlinedCall){target_of(part, call.callee), moved_origin(part, call.call)});
    }
    for_each (symbol, &part->module->symbols) {
        Symbol *target = target_of(part, *symbol);
        if (merger->winners.items[target->index] != *symbol)
            continue;
        vector_push(&program->arena, &program->symbols, target);
        target->alias_of = target_of(part, target->alias_of);
        for_each (relocation, &target->relocations) {
            relocation->target = target_of(part, relocation->target);
            relocation->base = target_of(part, relocation->base);
        }
        if (target->body)
            move_function(program, part, target->body, target);
    }
}

void merge_modules(Module *program, Module *const *modules, uint32_t count)
{
    Merger merger = {.program = program};
    Part *parts = arena_array(&merger.arena, Part, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] =
            (Part){modules[i], arena_array(&merger.arena, Symbol *, modules[i]->symbol_limit), 0};
        resolve(&merger, &parts[i], false);
    }
    /* Internal symbols come second, as only they can give way to a name. */
    for (uint32_t i = 0; i < count; i++)
        resolve(&merger, &parts[i], true);
    /* The symbols are listed anew in link order, which is also the order of the constructors. */
    program->symbols.count = 0;
    for (uint32_t i = 0; i < count; i++)
        move_definitions(&merger, &parts[i]);
    arena_free(&merger.arena);
}

void discard_definition(Symbol *symbol)
{
    if (symbol->body)
        destroy_function(symbol->body);
    *symbol = (Symbol){.name = symbol->name,
                       .index = symbol->index,
                       .kind = symbol->kind,
                       .visibility = symbol->visibility,
                       .flags = symbol->flags & SYMBOL_THREAD_LOCAL,
                       .location = symbol->location,
                       .c_type = symbol->c_type};
}

void internalize(Module *program, const NameList *visible)
{
    bool *is_visible = arena_array(&program->scratch, bool, program->symbol_limit);
    for_each (name, visible)
        if (find_symbol(program, *name))
            is_visible[find_symbol(program, *name)->index] = true;

    for_each (item, &program->symbols) {
        Symbol *symbol = *item;
        if (is_internal(symbol) || strength_of(symbol) < STRENGTH_WEAK ||
            is_visible[symbol->index] || symbol->flags & SYMBOL_USED ||
            may_be_called_by_name(symbol))
            continue;
        symbol->linkage = LINKAGE_INTERNAL;
        symbol->visibility = VISIBILITY_DEFAULT;
        if (symbol->section)
            symbol->flags |= SYMBOL_USED; /* it may be reached through its section's bounds */
    }
}

/* Reading the chosen objects' IR into one module, and hiding what the rest of the link cannot
 * reach. */
#include "driver/lto/whole_program.h"

/* The script or response file that a linker option names, or NULL. */
static const char *script_named_by(const char *previous, const char *option)
{
    bool names_one = !strcmp(previous, "-T") || !strcmp(previous, "--script") ||
                     skip_prefix(&option, "-T") || skip_prefix(&option, "--script=") ||
                     skip_prefix(&option, "@");
    return names_one ? option : NULL;
}

/* The words of the linker's options and scripts. */
static void add_linker_words(WholeProgram *program, NameList *words, NameTable *names)
{
    static const char entries[] = "_start _init _fini";
    Arena *arena = arena_of(program->driver);
    add_symbol_words(arena, words, names, entries, strlen(entries));
    for_each (script, &program->trace.scripts)
        add_symbol_words(arena, words, names, script->start, script->size);
    const char *previous = "";
    for_each (input, program->inputs) {
        const char *text = input->path, *script = script_named_by(previous, text);
        previous = text;
        if (input->kind != INPUT_LINKER_OPTION)
            continue;
        Bytes file = script ? map_file(script) : (Bytes){0};
        add_symbol_words(arena, words, names, file.start, file.size);
        add_symbol_words(arena, words, names, text, strlen(text));
        if (skip_prefix(&text, "-u") || skip_prefix(&text, "-e"))
            add_symbol_words(arena, words, names, text, strlen(text));
    }
}

static void add_global_names(Arena *arena, NameList *names, Module *module, ElfSymbolList symbols)
{
    for_each (symbol, &symbols)
        if (!symbol->is_local)
            vector_push(arena, names, intern_string(&module->context->names, symbol->name));
}

static NameList visible_names(WholeProgram *program, Module *module)
{
    Arena *arena = arena_of(program->driver);
    NameList names = assembly_words(arena, module);
    add_linker_words(program, &names, &module->context->names);
    add_global_names(arena, &names, module, read_elf_symbols(arena, program->trace.output, true));
    for_each (unit, &program->units)
        if (!unit->is_merged)
            add_global_names(arena, &names, module, symbols_of(program, unit));
    return names;
}

/* The merged object comes early in the final link. Its weak definitions must not thereby win over
 * those of the foreign objects that came before theirs. */
static void yield_to_earlier(Module *part, const Map *defined_earlier)
{
    for_each (symbol, &part->symbols)
        if ((*symbol)->linkage == LINKAGE_WEAK &&
            map_get(defined_earlier, pointer_key((*symbol)->name)).number)
            discard_definition(*symbol);
}

void load_whole_program(WholeProgram *program, Module *module)
{
    Arena *arena = arena_of(program->driver);
    Context *context = module->context;
    Map defined_earlier = {0};
    for_each (unit, &program->units) {
        if (!unit->is_merged) {
            ElfSymbolList symbols = symbols_of(program, unit);
            for_each (symbol, &symbols)
                if (symbol->is_defined && !symbol->is_local)
                    map_place(arena, &defined_earlier,
                              pointer_key(intern_string(&context->names, symbol->name)))
                        ->number = true;
            continue;
        }
        Module *part = create_module(context, module->target, module->options);
        vector_push(arena, &program->parts, part);
        if (!load_stored_module(&unit->stored, part))
            report_damage(context, unit);
        yield_to_earlier(part, &defined_earlier);
    }
    merge_modules(module, program->parts.items, program->parts.count);
    NameList visible = visible_names(program, module);
    internalize(module, &visible);
}

void free_whole_program(WholeProgram *program)
{
    for_each (part, &program->parts)
        destroy_module(*part);
}

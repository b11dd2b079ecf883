/* An object whose IR is not merged is "foreign": it is linked as machine code, like one of gcc's,
 * and every name that it mentions stays visible. */
#include "driver/whole_program.h"

#include "driver/output.h"
#include "driver/process.h"

/* Linkers print a section of this name whenever they link its object. */
static const char unchecked_warning[] =
    ".pushsection .gnu.warning,\"\",%progbits\n"
    ".string \"this object's indirect calls are not checked: -fsanitize=cfi-icall needs minicc "
    "to link it\"\n.popsection";

/* The protections that the stored format has no field for: a byte each, if any is on. */
#define PROTECTIONS_SECTION ".minicc.protections"

enum { PROBE_STACK, MARK_BRANCH_TARGETS, PROTECT_RETURNS, PROTECTION_COUNT };

/* Adds a section that linkers leave out of their output. */
static void embed_section(Module *module, const char *name, const char *bytes, size_t length)
{
    enum { BYTES_PER_LINE = 4096 };
    Buffer text = {0};
    buffer_format(&text, ".pushsection %s,\"e\",%%progbits\n", name);
    for (size_t offset = 0; offset < length; offset += BYTES_PER_LINE) {
        buffer_string(&text, ".ascii ");
        buffer_quoted(&text, bytes + offset, MIN(length - offset, (size_t)BYTES_PER_LINE));
        buffer_char(&text, '\n');
    }
    buffer_string(&text, ".popsection");
    vector_push(&module->arena, &module->assembly,
                arena_string(&module->arena, text.bytes, text.length));
    buffer_free(&text);
}

void embed_ir(Module *module)
{
    Buffer stored = {0};
    store_module(&stored, module);
    embed_section(module, STORED_SECTION, stored.bytes, stored.length);
    buffer_free(&stored);

    const CodeOptions *code = module->options;
    const char protections[] = {[PROBE_STACK] = code->probe_stack,
                                [MARK_BRANCH_TARGETS] = code->mark_branch_targets,
                                [PROTECT_RETURNS] = code->protect_returns};
    if (memchr(protections, true, PROTECTION_COUNT))
        embed_section(module, PROTECTIONS_SECTION, protections, PROTECTION_COUNT);
    if (code->check_indirect_calls)
        vector_push(&module->arena, &module->assembly, unchecked_warning);
}

static void merge_protections(CodeOptions *code, Bytes object)
{
    Bytes protections = find_section(object, PROTECTIONS_SECTION);
    if (protections.size < PROTECTION_COUNT)
        return;
    code->probe_stack |= protections.start[PROBE_STACK];
    code->mark_branch_targets |= protections.start[MARK_BRANCH_TARGETS];
    code->protect_returns |= protections.start[PROTECT_RETURNS];
}

static ElfSymbolList symbols_of(WholeProgram *program, const Unit *unit)
{
    return read_elf_symbols(arena_of(program->driver), unit->object->contents, false);
}

/* Whether the linker is told to send other files' calls of `name` to a wrapper. */
static bool is_wrapped(const WholeProgram *program, const char *name)
{
    const char *previous = "";
    for_each (input, program->inputs) {
        const char *option = input->path;
        if (ends_with(previous, "-wrap") || skip_prefix(&option, "--wrap=") ||
            skip_prefix(&option, "-wrap="))
            if (!strcmp(option, name))
                return true;
        previous = input->path;
    }
    return false;
}

static bool names_object(WholeProgram *program, const InputFile *input, const LinkedObject *object)
{
    const char *path = input->kind == INPUT_LINKER_FILE
                           ? as_file_argument(arena_of(program->driver), input->path)
                           : input->path;
    return !object->archive && !strcmp(object->title, path);
}

/* Whether the final link can do without the object: an archive's member is just not drawn in. */
static bool can_be_left_out(WholeProgram *program, const LinkedObject *object)
{
    for_each (input, program->inputs)
        if (object->archive || names_object(program, input, object))
            return true;
    return false;
}

/* Why a unit with sound IR must stay machine code all the same, or NULL. */
static const char *obstacle(WholeProgram *program, const Unit *unit)
{
    if (!unit->stored.is_mergeable)
        return "assembly text or an alias of a weak symbol ties it to its own object";
    if (unit->object->is_ambiguous)
        return "its archive has several members of that name";
    if (!can_be_left_out(program, unit->object))
        return "it is named by the linker's script or response file, or by -l";
    if (program->merged_count && unit->stored.features != program->target.features)
        return "it is compiled for another instruction set than the objects before it";
    ElfSymbolList symbols = symbols_of(program, unit);
    unsigned files = 0;
    for_each (symbol, &symbols) {
        if (symbol->is_defined && !symbol->is_local && program->has_wrappers &&
            is_wrapped(program, symbol->name))
            return "it defines a symbol that --wrap names";
        files += symbol->is_file_name;
    }
    return files > 1 ? "it has been combined with other objects" : NULL;
}

static _Noreturn void report_damage(Context *context, const Unit *unit)
{
    fatal_at(context, NO_LOCATION, "%s: its IR is damaged; compile it again, or link with -fno-lto",
             unit->object->title);
}

static bool open_unit(WholeProgram *program, Unit *unit, Bytes section)
{
    Context *context = &program->driver->context;
    const char *title = unit->object->title;
    StoredStatus status = open_stored_module(&unit->stored, section.start, section.size);
    if (status == STORED_OTHER_VERSION)
        warning_at(context, WARNING_LTO, NO_LOCATION,
                   "%s: its IR is from another version of minicc; linking its machine code", title);
    else if (status == STORED_DAMAGED ||
             (status == STORED_GOOD &&
              strcmp(unit->stored.triple, program->target.toolchain.triple) != 0))
        report_damage(context, unit);
    return status == STORED_GOOD;
}

static void consider_unit(WholeProgram *program, Unit *unit)
{
    Context *context = &program->driver->context;
    Bytes section = find_section(unit->object->contents, STORED_SECTION);
    if (!section.start || !open_unit(program, unit, section))
        return;
    const char *reason = obstacle(program, unit);
    if (reason && unit->stored.options.check_indirect_calls)
        fatal_at(context, NO_LOCATION, "%s: cannot check its indirect calls, as %s",
                 unit->object->title, reason);
    if (reason) {
        remark_at(context, REMARK_MISSED, "lto", NO_LOCATION, "%s is not merged: %s",
                  unit->object->title, reason);
        return;
    }
    remark_at(context, REMARK_PASSED, "lto", NO_LOCATION, "%s is merged", unit->object->title);
    unit->is_merged = true;
    program->merged_count++;
    program->target.features = unit->stored.features;
    merge_code_options(&program->code, &unit->stored.options);
    merge_protections(&program->code, unit->object->contents);
}

bool plan_whole_program(WholeProgram *program, Driver *driver, const InputList *inputs)
{
    const Options *options = &driver->options;
    *program = (WholeProgram){
        .driver = driver, .inputs = inputs, .target = driver->target, .code = options->code};
    if ((options->lto == SETTING_OFF && !keeps_ir(options)) || options->link.is_relocatable ||
        options->is_dry_run)
        return false;
    if ((!options->lto && !inputs_have_section(driver, inputs, STORED_SECTION)) ||
        !trace_link(driver, inputs, &program->trace))
        return false;

    program->code.is_whole_program = true;
    program->code.model = options->link.is_shared ? CODE_PIC : CODE_PIE;
    for_each (input, inputs)
        program->has_wrappers |= input->kind == INPUT_LINKER_OPTION && strstr(input->path, "-wrap");
    for_each (object, &program->trace.objects) {
        Unit unit = {.object = object};
        consider_unit(program, &unit);
        vector_push(arena_of(driver), &program->units, unit);
    }
    return program->merged_count > 0;
}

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

/* The merged object comes first in the final link. Its weak definitions must not thereby win over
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

static bool is_whole_archive_option(const InputFile *input)
{
    return input->kind == INPUT_LINKER_OPTION && ends_with(input->path, "-whole-archive");
}

static bool is_linked_whole(WholeProgram *program, const char *archive)
{
    bool is_whole = false;
    for_each (input, program->inputs) {
        const char *name = input->kind == INPUT_LIBRARY
                               ? archive_name(arena_of(program->driver), input->path)
                               : input->path;
        if (is_whole_archive_option(input))
            is_whole = !ends_with(input->path, "-no-whole-archive");
        else if (is_whole &&
                 !strcmp(input->kind == INPUT_LIBRARY ? base_name(archive) : archive, name))
            return true;
    }
    return false;
}

/* A foreign archive member that the merged code might no longer draw in, though it matters: all of
 * an archive that was linked whole, and any with constructors or destructors. Such a member is
 * named outright. */
static bool must_be_extracted(WholeProgram *program, const Unit *unit)
{
    const LinkedObject *object = unit->object;
    if (unit->is_merged || !object->archive)
        return false;
    bool runs_unasked = find_section(object->contents, ".init_array").start ||
                        find_section(object->contents, ".fini_array").start;
    return is_linked_whole(program, object->archive) || (runs_unasked && !object->is_ambiguous);
}

static bool is_merged_file(WholeProgram *program, const InputFile *input)
{
    for_each (unit, &program->units)
        if (unit->is_merged && names_object(program, input, unit->object))
            return true;
    return false;
}

InputList final_link_inputs(WholeProgram *program, const char *merged_path)
{
    Driver *driver = program->driver;
    Arena *arena = arena_of(driver);
    InputList inputs = {0};
    vector_push(arena, &inputs, (InputFile){INPUT_LINKER_FILE, merged_path});
    for_each (unit, &program->units) {
        if (!must_be_extracted(program, unit))
            continue;
        const char *path = create_temporary_file(driver, "member.o");
        Bytes contents = unit->object->contents;
        write_whole_file(driver, path, contents.start, contents.size);
        vector_push(arena, &inputs, (InputFile){INPUT_LINKER_FILE, path});
    }
    for_each (input, program->inputs)
        if (!is_whole_archive_option(input) && !is_merged_file(program, input))
            vector_push(arena, &inputs, *input);
    return inputs;
}

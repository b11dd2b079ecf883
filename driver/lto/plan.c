/* Choosing the objects to merge. One whose IR is not merged is "foreign": it is linked as machine
 * code, like one of gcc's, and every name that it mentions stays visible. */
#include "driver/lto/embed.h"
#include "driver/lto/whole_program.h"
#include "driver/process.h"

ElfSymbolList symbols_of(WholeProgram *program, const Unit *unit)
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

bool names_object(WholeProgram *program, const InputFile *input, const LinkedObject *object)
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

void report_damage(Context *context, const Unit *unit)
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

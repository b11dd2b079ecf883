/* The inputs of the final link, where one object stands for all that were merged. */
#include "driver/lto/whole_program.h"
#include "driver/output.h"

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

/* How the objects of the trial link use the names that they do not define for good. */
typedef struct NameUses {
    Map needed, weak;  /* by name_key; `weak` only in merged units */
    StringList tables; /* the sections that some `__start_` or `__stop_` name stands for */
} NameUses;

static uint64_t name_key(WholeProgram *program, const char *name)
{
    return pointer_key(intern_string(&program->driver->context.names, name));
}

static void note_name_uses(WholeProgram *program, const Unit *unit, NameUses *uses)
{
    Arena *arena = arena_of(program->driver);
    ElfSymbolList symbols = symbols_of(program, unit);
    for_each (symbol, &symbols) {
        const char *name = symbol->name;
        if (symbol->is_weak ? unit->is_merged : !symbol->is_defined)
            map_place(arena, symbol->is_weak ? &uses->weak : &uses->needed, name_key(program, name))
                ->number = true;
        if (!symbol->is_defined &&
            (skip_prefix(&name, "__start_") || skip_prefix(&name, "__stop_")))
            vector_push(arena, &uses->tables, name);
    }
}

static bool adds_to_table(Bytes object, const NameUses *uses)
{
    for_each (table, &uses->tables)
        if (find_section(object, *table).start)
            return true;
    return find_section(object, ".init_array").start || find_section(object, ".fini_array").start;
}

/* The merged code may no longer call what drew a member in. If the member matters all the same, by
 * adding to a table or by defining a weak name, returns a name that draws it in; else NULL. */
static const char *name_to_keep(WholeProgram *program, const Unit *member, const NameUses *uses)
{
    if (!strcmp(base_name(member->object->archive), "libc.a"))
        return NULL; /* its tables serve only its own code */
    const char *name = NULL;
    bool matters = adds_to_table(member->object->contents, uses);
    ElfSymbolList symbols = symbols_of(program, member);
    for_each (symbol, &symbols) {
        if (!symbol->is_defined || symbol->is_local)
            continue;
        uint64_t key = name_key(program, symbol->name);
        matters |= map_get(&uses->weak, key).number;
        if (map_get(&uses->needed, key).number && (!name || !symbol->is_weak))
            name = symbol->name;
    }
    return matters ? name : NULL;
}

/* Makes sure of the foreign members that matter. Those of a whole archive are named outright. */
static void add_foreign_members(WholeProgram *program, InputList *inputs)
{
    Driver *driver = program->driver;
    Arena *arena = arena_of(driver);
    NameUses uses = {0};
    for_each (unit, &program->units)
        note_name_uses(program, unit, &uses);
    for_each (unit, &program->units) {
        const LinkedObject *member = unit->object;
        if (unit->is_merged || !member->archive)
            continue;
        if (is_linked_whole(program, member->archive)) {
            const char *path = create_temporary_file(driver, "member.o");
            write_whole_file(driver, path, member->contents.start, member->contents.size);
            vector_push(arena, inputs, (InputFile){INPUT_LINKER_FILE, path});
            continue;
        }
        const char *name = name_to_keep(program, unit, &uses);
        if (name)
            vector_push(
                arena, inputs,
                (InputFile){INPUT_LINKER_OPTION, arena_format(arena, "--undefined=%s", name)});
    }
}

static bool is_merged_file(WholeProgram *program, const InputFile *input)
{
    for_each (unit, &program->units)
        if (unit->is_merged && names_object(program, input, unit->object))
            return true;
    return false;
}

/* How many inputs stay before the merged object, so that constructors keep their order. It has to
 * precede every archive that gave a member, or a merged member would be drawn in again. */
static uint32_t count_leading_inputs(WholeProgram *program)
{
    uint32_t count = 0;
    for_each (unit, &program->units) {
        if (unit->is_merged || unit->object->archive)
            break;
        for (uint32_t i = count; i < program->inputs->count; i++) {
            if (names_object(program, &program->inputs->items[i], unit->object)) {
                count = i + 1;
                break;
            }
        }
    }
    return count;
}

static void copy_inputs(WholeProgram *program, uint32_t first, uint32_t end, InputList *inputs)
{
    for (uint32_t i = first; i < end; i++) {
        const InputFile *input = &program->inputs->items[i];
        if (!is_whole_archive_option(input) && !is_merged_file(program, input))
            vector_push(arena_of(program->driver), inputs, *input);
    }
}

InputList final_link_inputs(WholeProgram *program, const char *merged_path)
{
    Arena *arena = arena_of(program->driver);
    InputList inputs = {0};
    uint32_t leading = count_leading_inputs(program);
    copy_inputs(program, 0, leading, &inputs);
    vector_push(arena, &inputs, (InputFile){INPUT_LINKER_FILE, merged_path});
    add_foreign_members(program, &inputs);
    copy_inputs(program, leading, program->inputs->count, &inputs);
    return inputs;
}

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

/* The merged code may no longer call what drew a foreign member into the trial link. This finds the
 * members that matter all the same, and has the linker take them again. */
typedef struct Keeper {
    WholeProgram *program;
    InputList *inputs;
    Map first_users;   /* by name_key: the first unit that needs a definition */
    Map is_weak;       /* by name_key: whether some merged unit has the name as weak */
    Map is_kept;       /* by unit */
    StringList tables; /* the sections that some `__start_` or `__stop_` name stands for */
} Keeper;

static uint64_t name_key(const Keeper *keeper, const char *name)
{
    return pointer_key(intern_string(&keeper->program->driver->context.names, name));
}

static void note_name_uses(Keeper *keeper, Unit *unit)
{
    Arena *arena = arena_of(keeper->program->driver);
    ElfSymbolList symbols = symbols_of(keeper->program, unit);
    for_each (symbol, &symbols) {
        const char *name = symbol->name;
        if (symbol->is_weak && unit->is_merged)
            map_place(arena, &keeper->is_weak, name_key(keeper, name))->number = true;
        if (symbol->is_defined)
            continue;
        if (!symbol->is_weak && !map_get(&keeper->first_users, name_key(keeper, name)).pointer)
            map_place(arena, &keeper->first_users, name_key(keeper, name))->pointer = unit;
        if (skip_prefix(&name, "__start_") || skip_prefix(&name, "__stop_"))
            vector_push(arena, &keeper->tables, name);
    }
}

/* Whether the member adds to a table, or defines a name that merged code has as weak. */
static bool matters_uncalled(const Keeper *keeper, const Unit *member)
{
    Bytes object = member->object->contents;
    for_each (table, &keeper->tables)
        if (find_section(object, *table).start)
            return true;
    ElfSymbolList symbols = symbols_of(keeper->program, member);
    for_each (symbol, &symbols)
        if (symbol->is_defined && !symbol->is_local &&
            map_get(&keeper->is_weak, name_key(keeper, symbol->name)).number)
            return true;
    return find_section(object, ".init_array").start || find_section(object, ".fini_array").start;
}

/* The unit that drew `member` in, or NULL, and in `reason` the definition that it needed. A weak
 * definition counts last, since another may have served. */
static const Unit *find_user(const Keeper *keeper, const Unit *member, ElfSymbol *reason)
{
    const Unit *best = NULL;
    ElfSymbolList symbols = symbols_of(keeper->program, member);
    for_each (symbol, &symbols) {
        if (!symbol->is_defined || symbol->is_local)
            continue;
        const Unit *user = map_get(&keeper->first_users, name_key(keeper, symbol->name)).pointer;
        if (user &&
            (!best || (symbol->is_weak == reason->is_weak ? user < best : reason->is_weak))) {
            best = user;
            *reason = *symbol;
        }
    }
    return best;
}

/* Asks only for a name that merged code needed. One that a foreign member needs may be defined in
 * an earlier archive too, where --undefined would find it first; so that member is kept instead. */
static void keep_member(Keeper *keeper, const Unit *member)
{
    Arena *arena = arena_of(keeper->program->driver);
    while (member && member->object->archive &&
           !map_place(arena, &keeper->is_kept, pointer_key(member))->number++) {
        if (!strcmp(base_name(member->object->archive), "libc.a"))
            return; /* its tables serve only its own code */
        ElfSymbol reason = {0};
        member = find_user(keeper, member, &reason);
        if (member && member->is_merged) {
            const char *option = arena_format(arena, "--undefined=%s", reason.name);
            vector_push(arena, keeper->inputs, (InputFile){INPUT_LINKER_OPTION, option});
            return;
        }
    }
}

/* The members of a whole archive are named outright. */
static void add_foreign_members(WholeProgram *program, InputList *inputs)
{
    Driver *driver = program->driver;
    Keeper keeper = {.program = program, .inputs = inputs};
    for_each (unit, &program->units)
        note_name_uses(&keeper, unit);
    for_each (unit, &program->units) {
        const LinkedObject *member = unit->object;
        if (unit->is_merged || !member->archive)
            continue;
        if (is_linked_whole(program, member->archive)) {
            const char *path = create_temporary_file(driver, "member.o");
            write_whole_file(driver, path, member->contents.start, member->contents.size);
            vector_push(arena_of(driver), inputs, (InputFile){INPUT_LINKER_FILE, path});
        } else if (matters_uncalled(&keeper, unit)) {
            keep_member(&keeper, unit);
        }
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

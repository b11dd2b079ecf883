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

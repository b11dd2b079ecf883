/* Given -t twice, GNU ld prints each file that it opens, and after an archive each member that it
 * takes: as "(ARCHIVE)MEMBER", or for a thin archive as the member's own path. */
#include "driver/lto/trace.h"

#include "driver/link.h"
#include "driver/output.h"

typedef struct Tracer {
    Arena *arena;
    LinkTrace *trace;
    const InputList *inputs;

    /* The archive that was named last. */
    const char *archive;
    Bytes archive_file;
    MemberList members;
} Tracer;

static void open_archive(Tracer *tracer, const char *path)
{
    if (tracer->archive && !strcmp(tracer->archive, path))
        return;
    tracer->archive = path;
    tracer->archive_file = map_file(path);
    tracer->members = read_archive(tracer->arena, tracer->archive_file);
}

static void add_members(Tracer *tracer, const char *title, const char *name)
{
    LinkTrace *trace = tracer->trace;
    uint32_t first = trace->objects.count;
    /* Members that share a name are all listed when the first of them is taken. */
    for_each (object, &trace->objects)
        if (object->is_ambiguous && !strcmp(object->title, title))
            return;
    for_each (member, &tracer->members)
        if (!strcmp(member->name, name))
            vector_push(tracer->arena, &trace->objects,
                        (LinkedObject){title, member->contents, tracer->archive, false});
    for (uint32_t i = first; i < trace->objects.count; i++)
        trace->objects.items[i].is_ambiguous = trace->objects.count > first + 1;
}

/* Paths may hold parentheses too, so try each one as the end of the archive's. */
static bool trace_member(Tracer *tracer, const char *line)
{
    for (const char *end = line; *line == '(' && (end = strchr(end + 1, ')'));) {
        open_archive(tracer, arena_string(tracer->arena, line + 1, end - line - 1));
        if (is_archive(tracer->archive_file)) {
            add_members(tracer, line, end + 1);
            return true;
        }
    }
    return false;
}

static bool is_thin_member(const Tracer *tracer, const char *path)
{
    for_each (input, tracer->inputs)
        if (!strcmp(input->path, path))
            return false;
    for_each (member, &tracer->members)
        if (!member->contents.start && !strcmp(base_name(member->name), base_name(path)))
            return true;
    return false;
}

static void trace_line(Tracer *tracer, const char *line)
{
    if (trace_member(tracer, line))
        return;
    Bytes file = map_file(line);
    if (is_relocatable_object(file))
        vector_push(tracer->arena, &tracer->trace->objects,
                    (LinkedObject){line, file,
                                   is_thin_member(tracer, line) ? tracer->archive : NULL, false});
    else if (is_thin_archive(file))
        open_archive(tracer, line);
    else if (file.start && !is_archive(file) && !is_elf(file))
        vector_push(tracer->arena, &tracer->trace->scripts, file);
}

bool trace_link(Driver *driver, const InputList *inputs, LinkTrace *trace)
{
    const char *output = create_temporary_file(driver, "trial"),
               *log = create_temporary_file(driver, "trace");
    if (!run_traced_linker(driver, inputs, output, log))
        return false;
    *trace = (LinkTrace){.output = map_file(output)};
    Tracer tracer = {.arena = arena_of(driver), .trace = trace, .inputs = inputs};
    Bytes lines = map_file(log);
    char *rest = arena_string(tracer.arena, lines.start, lines.size);
    while (rest)
        trace_line(&tracer, strsep(&rest, "\n"));
    return true;
}

static bool file_has_section(Arena *arena, const char *path, const char *section)
{
    Bytes file = map_file(path);
    MemberList members = read_archive(arena, file);
    for_each (member, &members) {
        int folder = *member->name == '/' ? 0 : base_name(path) - path;
        if (!member->contents.start)
            member->contents = map_file(arena_format(arena, "%.*s%s", folder, path, member->name));
        if (find_section(member->contents, section).start)
            return true;
    }
    return find_section(file, section).start;
}

bool inputs_have_section(Driver *driver, const InputList *inputs, const char *section)
{
    Arena *arena = arena_of(driver);
    for_each (input, inputs) {
        if (input->kind != INPUT_LIBRARY) {
            if (file_has_section(arena, input->path, section))
                return true;
            continue;
        }
        for_each (folder, &driver->options.link.folders)
            if (file_has_section(
                    arena, arena_format(arena, "%s/%s", *folder, archive_name(arena, input->path)),
                    section))
                return true;
    }
    return false;
}

const char *archive_name(Arena *arena, const char *library)
{
    return *library == ':' ? library + 1 : arena_format(arena, "lib%s.a", library);
}

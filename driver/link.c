/* A program is crt1, crti, crtbegin, its own objects, the libraries, crtend and crtn. glibc has the
 * crt files but for begin and end; those come with libgcc, whose arithmetic helpers we call too. */
#include "driver/link.h"

#include "driver/installation.h"
#include "driver/process.h"

static bool is_position_independent(const LinkOptions *link)
{
    return link->is_shared || link->is_static_pie || (link->is_pie && !link->is_static);
}

static void add_start_file(Command *command, const char *name, const char *package)
{
    Driver *driver = command->driver;
    const char *path = find_library_file(driver, name);
    if (!path)
        fatal_at(&driver->context, NO_LOCATION, "cannot find '%s' for %s; install the package %s",
                 name, driver->target.toolchain.triple, library_package(driver, package));
    add_arguments(command, path);
}

static void add_opening_files(Command *command, const LinkOptions *link)
{
    bool moves = is_position_independent(link);
    if (!link->is_shared)
        add_start_file(command,
                       link->is_static_pie ? "rcrt1.o"
                       : moves             ? "Scrt1.o"
                                           : "crt1.o",
                       "libc6-dev");
    add_start_file(command, "crti.o", "libc6-dev");
    add_start_file(command,
                   moves             ? "crtbeginS.o"
                   : link->is_static ? "crtbeginT.o"
                                     : "crtbegin.o",
                   "libgcc-12-dev");
}

static void add_closing_files(Command *command, const LinkOptions *link)
{
    add_start_file(command, is_position_independent(link) ? "crtendS.o" : "crtend.o",
                   "libgcc-12-dev");
    add_start_file(command, "crtn.o", "libc6-dev");
}

static void add_output_kind(Command *command, const LinkOptions *link)
{
    if (link->is_relocatable) {
        add_arguments(command, "-r");
        return;
    }
    add_arguments(command, "--build-id", "--eh-frame-hdr", "--hash-style=gnu", "--as-needed", "-z",
                  "relro");
    if (link->is_static)
        add_arguments(command, "-static");
    if (link->is_shared)
        add_arguments(command, "-shared");
    else if (link->is_static_pie)
        add_arguments(command, "-pie", "--no-dynamic-linker", "-z", "text");
    else if (!link->is_static)
        add_arguments(command, "-dynamic-linker", command->driver->target.toolchain.dynamic_linker,
                      link->is_pie ? "-pie" : NULL);
    if (link->export_dynamic)
        add_arguments(command, "--export-dynamic");
}

static bool may_use_threads(const Options *options)
{
    for_each (input, &options->inputs)
        if (input->kind == INPUT_MINI_C)
            return true;
    return options->language.openmp;
}

/* The runtime's one member is linked only if something uses it. A program exports it, so that its
 * libraries share one pool of threads, and a library that may hold it is never unloaded. */
static void add_runtime(Command *command, const LinkOptions *link)
{
    Driver *driver = command->driver;
    if (link->uses_libgomp)
        add_arguments(command, "-lgomp");
    const char *name =
        arena_format(arena_of(driver), "libminicc-%s.a", driver->target.toolchain.triple);
    add_arguments(command, find_library_file(driver, name)); /* absent while it is being built */
    if (link->is_shared && may_use_threads(&driver->options))
        add_arguments(command, "-z", "nodelete");
    bool linker_has_patterns = !link->linker || strcmp(link->linker, "gold") != 0;
    if (!link->is_shared && !link->is_static && linker_has_patterns)
        add_arguments(command, "--export-dynamic-symbol=GOMP_*", "--export-dynamic-symbol=omp_*",
                      "--export-dynamic-symbol=__minicc_*");
}

static void add_libraries(Command *command, const LinkOptions *link)
{
    add_runtime(command, link);
    if (link->is_static)
        add_arguments(command, "--start-group", "-lm", "-lgcc", "-lgcc_eh", "-lc", "--end-group");
    else if (link->has_static_libgcc)
        add_arguments(command, "--push-state", "--as-needed", "-lm", "--pop-state", "-lgcc",
                      "-lgcc_eh", "-lc");
    else
        add_arguments(command, "--push-state", "--as-needed", "-lm", "-lgcc", "-lgcc_s",
                      "--pop-state", "-lc");
}

static void add_folders(Command *command, const StringList *folders)
{
    for_each (folder, folders)
        add_arguments(command, arena_format(arena_of(command->driver), "-L%s", *folder));
}

static void add_input(Command *command, const InputFile *input)
{
    Arena *arena = arena_of(command->driver);
    if (input->kind == INPUT_LIBRARY)
        add_arguments(command, arena_format(arena, "-l%s", input->path));
    else
        add_arguments(command, input->kind == INPUT_LINKER_FILE
                                   ? as_file_argument(arena, input->path)
                                   : input->path);
}

static Command linker_command(Driver *driver, const InputList *inputs, const char *output_path)
{
    const Options *options = &driver->options;
    const LinkOptions *link = &options->link;
    bool is_binutils =
        !link->linker || !strcmp(link->linker, "bfd") || !strcmp(link->linker, "gold");
    Command command = {driver, "the linker",
                       .package = is_binutils ? binutils_package(driver) : link->linker};
    add_arguments(&command, tool_command(driver, "ld"), "-m",
                  driver->target.toolchain.linker_emulation, "-o", output_path);
    if (*options->sysroot)
        add_arguments(&command, arena_format(arena_of(driver), "--sysroot=%s", options->sysroot));
    if (link->strip)
        add_arguments(&command, "-s");
    add_output_kind(&command, link);
    if (!link->omit_start_files)
        add_opening_files(&command, link);

    StringList standard_folders = library_folders(driver);
    add_folders(&command, &link->folders);
    add_folders(&command, &standard_folders);
    for_each (input, inputs)
        add_input(&command, input);
    if (!link->omit_libraries)
        add_libraries(&command, link);
    if (!link->omit_start_files)
        add_closing_files(&command, link);
    return command;
}

bool run_linker(Driver *driver, const InputList *inputs, const char *output_path)
{
    Command command = linker_command(driver, inputs, output_path);
    start_command(&command, NULL);
    return finish_command(&command);
}

bool run_traced_linker(Driver *driver, const InputList *inputs, const char *output_path,
                       const char *log)
{
    /* Each linker has its own form of trace, and we read the default one's. */
    const char *chosen = driver->options.link.linker;
    driver->options.link.linker = NULL;
    Command command = linker_command(driver, inputs, output_path);
    driver->options.link.linker = chosen;
    add_arguments(&command, "-t", "-t", "--no-fatal-warnings");
    command.log = log;
    start_command(&command, NULL);
    return wait_for_command(&command) == 0;
}

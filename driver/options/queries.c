/* Build systems parse these answers, so they have gcc's layout. */
#include "driver/options/queries.h"

#include "driver/installation.h"
#include "middle/pass.h"

/* Meson chooses its flags by the compiler that this text names, and by the first version in it. */
static void print_version(const Driver *driver, Buffer *out)
{
    buffer_format(out,
                  "minicc (takes the options of GCC and of clang 14.0) version %s\nTarget: %s\n",
                  MINICC_VERSION, driver->target.toolchain.triple);
}

static void print_passes(Buffer *out)
{
    for (const Pass *pass = pass_table + 1; pass < pass_table + PASS_COUNT; pass++)
        buffer_format(out, "%-20s %s%s\n", pass->name, pass->description,
                      pass->is_optional ? "" : " (always on)");
}

static void print_list(Buffer *out, const char *title, const StringList *folders)
{
    buffer_format(out, "%s: =", title);
    for_each (folder, folders)
        buffer_format(out, "%s%s/", folder == folders->items ? "" : ":", *folder);
    buffer_char(out, '\n');
}

static void print_search_folders(Driver *driver, Buffer *out)
{
    StringList libraries = library_folders(driver);
    buffer_format(out, "install: %s/\n", driver->installation.resources);
    print_list(out, "programs", &driver->options.tool_prefixes);
    print_list(out, "libraries", &libraries);
}

static const char *path_or_name(Driver *driver, const char *name)
{
    const char *path = find_library_file(driver, name);
    return path ? path : name;
}

static const char *short_answer(Driver *driver)
{
    const Options *options = &driver->options;
    switch (options->query) {
    case QUERY_VERSION_NUMBER: return MINICC_VERSION;
    case QUERY_MACHINE: return driver->target.toolchain.triple;
    case QUERY_FILE: return path_or_name(driver, options->query_subject);
    case QUERY_LIBGCC: return path_or_name(driver, "libgcc.a");
    case QUERY_PROGRAM: return tool_command(driver, options->query_subject);
    case QUERY_SYSROOT: return options->sysroot;
    case QUERY_MULTILIB_OS_FOLDER: return "../lib";
    case QUERY_MULTILIBS: return ".;";
    default: return ".";
    }
}

void answer_query(Driver *driver, Buffer *out)
{
    switch (driver->options.query) {
    case QUERY_HELP: print_help(out); break;
    case QUERY_MANUAL: print_manual(out); break;
    case QUERY_COMPLETION: print_completion(out); break;
    case QUERY_VERSION: print_version(driver, out); break;
    case QUERY_PASSES: print_passes(out); break;
    case QUERY_SEARCH_FOLDERS: print_search_folders(driver, out); break;
    default: buffer_format(out, "%s\n", short_answer(driver));
    }
}

static void print_folders(Buffer *out, const StringList *folders)
{
    for_each (folder, folders)
        buffer_format(out, " %s\n", *folder);
}

void describe_configuration(Driver *driver, Buffer *out)
{
    const IncludePath *path = &driver->options.preprocess.path;
    print_version(driver, out);
    if (!driver->options.inputs.count)
        return;
    buffer_string(out, "#include \"...\" search starts here:\n");
    print_folders(out, &path->quoted);
    buffer_string(out, "#include <...> search starts here:\n");
    print_folders(out, &path->user);
    print_folders(out, &path->system);
    buffer_string(out, "End of search list.\n");
}

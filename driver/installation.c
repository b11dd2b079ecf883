/* A native target has its files in /usr/include and /usr/lib/TRIPLE, a foreign one in /usr/TRIPLE.
 * Our own are beside the executable in a build folder, and in ../lib/minicc once installed. */
#include "driver/installation.h"

#include "backend/backend.h"
#include "support/file.h"
#include "support/map.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static const char *find_resources(Driver *driver)
{
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) < 0)
        fatal_at(&driver->context, NO_LOCATION, "cannot find my own executable: %s",
                 strerror(errno));
    *strrchr(path, '/') = '\0';
    if (exists(arena_format(arena_of(driver), "%s/runtime/include", path)))
        return arena_format(arena_of(driver), "%s/runtime", path);
    return arena_format(arena_of(driver), "%.*s/lib/minicc",
                        (int)MAX(base_name(path) - path - 1, 0), path);
}

static void apply_machine_options(Driver *driver)
{
    for_each (option, &driver->options.machine_options) {
        const char *name = *option;
        if (skip_prefix(&name, "arch=") && !set_architecture(&driver->target, name))
            error_at(&driver->context, NO_LOCATION, "-march=%s is not supported for %s", name,
                     driver->target.toolchain.triple);
    }
    for_each (option, &driver->options.machine_options)
        if (!starts_with(*option, "arch=") && !set_machine_option(&driver->target, *option))
            error_at(&driver->context, NO_LOCATION, "'-m%s' is not supported for %s", *option,
                     driver->target.toolchain.triple);
}

/* Reduces x86_64-pc-linux-gnu and the like, whose vendor means nothing, to the architecture. */
static const char *without_vendor(Arena *arena, const char *triple)
{
    bool is_linux = triple && (ends_with(triple, "-linux-gnu") || ends_with(triple, "-linux"));
    return is_linux ? arena_string(arena, triple, strcspn(triple, "-")) : triple;
}

void choose_target(Driver *driver)
{
    const char *name = driver->options.target_name;
    if (!find_target(&driver->target, without_vendor(arena_of(driver), name))) {
        const char *known = target_triple(0);
        for (unsigned i = 1; target_triple(i); i++)
            known = arena_format(arena_of(driver), "%s, %s", known, target_triple(i));
        fatal_at(&driver->context, NO_LOCATION, "unknown target '%s'; the targets are %s", name,
                 known);
    }
    Target host;
    driver->installation.is_cross =
        !find_target(&host, NULL) ||
        strcmp(host.toolchain.triple, driver->target.toolchain.triple) != 0;
    driver->installation.resources = find_resources(driver);
    apply_machine_options(driver);
}

static void add_from_environment(Driver *driver, StringList *folders, const char *variable)
{
    const char *next = getenv(variable);
    while (next && *next) {
        size_t length = strcspn(next, ":");
        vector_push(arena_of(driver), folders,
                    length ? arena_string(arena_of(driver), next, length) : ".");
        next += length + (next[length] == ':');
    }
}

/* Adds a folder under the system root: `before` alone, or with the triple and `after`. */
static void add_standard(Driver *driver, StringList *folders, const char *before, const char *after)
{
    const char *triple = after ? driver->target.toolchain.triple : "";
    vector_push(arena_of(driver), folders,
                arena_format(arena_of(driver), "%s%s%s%s", driver->options.sysroot, before, triple,
                             after ? after : ""));
}

/* Keeps the folders that exist and are not in `seen`, and adds them to it. */
static void keep_new_folders(Arena *arena, StringList *folders, Map *seen)
{
    uint32_t kept = 0;
    for_each (folder, folders) {
        struct stat status;
        if (stat(*folder, &status) == 0 && S_ISDIR(status.st_mode) &&
            !map_place(arena, seen, file_identity(&status))->number++)
            folders->items[kept++] = *folder;
    }
    folders->count = kept;
}

void complete_include_path(Driver *driver)
{
    Arena *arena = arena_of(driver);
    Options *options = &driver->options;
    IncludePath *path = &options->preprocess.path;
    add_from_environment(driver, &path->user, "CPATH");
    add_from_environment(driver, &path->system, "C_INCLUDE_PATH");
    if (!options->omit_standard_folders) {
        vector_push(arena, &path->system,
                    arena_format(arena, "%s/include", driver->installation.resources));
        if (driver->installation.is_cross)
            add_standard(driver, &path->system, "/usr/", "/include");
        else
            add_standard(driver, &path->system, "/usr/local/include", NULL);
        add_standard(driver, &path->system, "/usr/include/", "");
        add_standard(driver, &path->system, "/usr/include", NULL);
    }
    for_each (folder, &options->late_folders)
        vector_push(arena, &path->system, *folder);

    /* A system folder keeps its place and its standing even if -I names it too. */
    Map seen = {0}, seen_quoted = {0};
    keep_new_folders(arena, &path->system, &seen);
    keep_new_folders(arena, &path->user, &seen);
    keep_new_folders(arena, &path->quoted, &seen_quoted);
}

/* The subfolder of `parent` with the highest version that holds libgcc, or NULL. */
static const char *newest_libgcc_in(Arena *arena, const char *parent)
{
    DIR *folder = opendir(parent);
    if (!folder)
        return NULL;
    const char *newest = NULL;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *path = arena_format(arena, "%s/%s", parent, entry->d_name);
        if (entry->d_name[0] != '.' && (!newest || strverscmp(path, newest) > 0) &&
            exists(arena_format(arena, "%s/libgcc.a", path)))
            newest = path;
    }
    closedir(folder);
    return newest;
}

static const char *libgcc_folder(Driver *driver)
{
    const char *const roots[] = {driver->options.sysroot, ""};
    const char *const parents[] = {"gcc", "gcc-cross"};
    const char **folder = &driver->installation.libgcc_folder;
    for (size_t root = 0; root < COUNT_OF(roots); root++)
        for (size_t parent = 0; parent < COUNT_OF(parents) && !*folder; parent++)
            *folder = newest_libgcc_in(
                arena_of(driver), arena_format(arena_of(driver), "%s/usr/lib/%s/%s", roots[root],
                                               parents[parent], driver->target.toolchain.triple));
    return *folder;
}

StringList library_folders(Driver *driver)
{
    StringList folders = {0};
    for_each (prefix, &driver->options.tool_prefixes)
        vector_push(arena_of(driver), &folders, *prefix);
    if (!driver->installation.is_cross)
        add_from_environment(driver, &folders, "LIBRARY_PATH");
    if (libgcc_folder(driver))
        vector_push(arena_of(driver), &folders, libgcc_folder(driver));
    if (driver->installation.is_cross)
        add_standard(driver, &folders, "/usr/", "/lib");
    add_standard(driver, &folders, "/usr/lib/", "");
    add_standard(driver, &folders, "/lib/", "");
    add_standard(driver, &folders, "/usr/lib", NULL);
    add_standard(driver, &folders, "/lib", NULL);
    keep_new_folders(arena_of(driver), &folders, &(Map){0});
    return folders;
}

const char *find_library_file(Driver *driver, const char *name)
{
    const char *path =
        arena_format(arena_of(driver), "%s/%s", driver->installation.resources, name);
    if (exists(path))
        return path;
    StringList folders = library_folders(driver);
    for_each (folder, &folders)
        if (exists(path = arena_format(arena_of(driver), "%s/%s", *folder, name)))
            return path;
    return NULL;
}

const char *tool_command(Driver *driver, const char *tool)
{
    Arena *arena = arena_of(driver);
    const char *linker = strcmp(tool, "ld") ? NULL : driver->options.link.linker;
    if (linker)
        tool = arena_format(arena, "ld.%s", linker);
    for_each (prefix, &driver->options.tool_prefixes) {
        const char *path = arena_format(arena, "%s/%s", *prefix, tool);
        if (access(path, X_OK) == 0)
            return path;
    }
    bool serves_every_target = linker && (!strcmp(linker, "lld") || !strcmp(linker, "mold"));
    if (!driver->installation.is_cross || serves_every_target)
        return tool;
    return arena_format(arena, "%s-%s", driver->target.toolchain.triple, tool);
}

const char *library_package(Driver *driver, const char *native)
{
    if (!driver->installation.is_cross)
        return native;
    return arena_format(arena_of(driver), "%s-%s-cross", native,
                        driver->target.toolchain.debian_architecture);
}

const char *binutils_package(Driver *driver)
{
    if (!driver->installation.is_cross)
        return "binutils";
    char *package = arena_format(arena_of(driver), "binutils-%s", driver->target.toolchain.triple);
    for (char *underscore; (underscore = strchr(package, '_'));)
        *underscore = '-';
    return package;
}

const char *cross_root(Driver *driver)
{
    if (*driver->options.sysroot)
        return driver->options.sysroot;
    return arena_format(arena_of(driver), "/usr/%s", driver->target.toolchain.triple);
}

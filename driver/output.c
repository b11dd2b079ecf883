/* An output is renamed into place once it is complete, so no reader ever sees a part of it. */
#include "driver/output.h"

#include "driver/process.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail(Driver *driver, const char *path)
{
    fatal_at(&driver->context, NO_LOCATION, "cannot write '%s': %s",
             strcmp(path, "-") ? path : "standard output", strerror(errno));
}

/* A file is listed before it exists, so that no signal can come between the two. */
static Temporary *list_temporary(Driver *driver, const char *path)
{
    Temporary *temporary = arena_new(arena_of(driver), Temporary);
    temporary->path = path;
    temporary->older = driver->temporaries;
    driver->temporaries = temporary;
    return temporary;
}

/* Lists a new name that begins with `length` bytes of `prefix`. */
static Temporary *list_random_name(Driver *driver, const char *prefix, size_t length)
{
    Arena *arena = arena_of(driver);
    const char *path = arena_format(arena, "%.*s.minicc-%08x%08x", (int)length, prefix,
                                    arc4random(), arc4random());
    return list_temporary(driver, as_file_argument(arena, path));
}

static int create_file(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
}

static void remove_temporary(Temporary *temporary)
{
    if (temporary->path && unlink(temporary->path) != 0)
        rmdir(temporary->path);
    temporary->path = NULL;
}

static void check_is_no_input(Driver *driver, const char *path, const struct stat *output)
{
    for_each (input, &driver->options.inputs) {
        struct stat status;
        if (input->kind <= INPUT_LINKER_FILE && stat(input->path, &status) == 0 &&
            status.st_dev == output->st_dev && status.st_ino == output->st_ino)
            fatal_at(&driver->context, NO_LOCATION,
                     "the output '%s' would overwrite the input '%s'", path, input->path);
    }
}

/* Devices and pipes are written in place, even where they lead to a file. */
static bool is_written_in_place(Driver *driver, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return true;
    check_is_no_input(driver, path, &status);
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") ||
           starts_with(path, "/proc/self/fd/");
}

Output open_output(Driver *driver, const char *path, WorkingName name)
{
    Output output = {path, path, NULL, STDOUT_FILENO};
    if (!strcmp(path, "-") || !strcmp(path, "/dev/stdout") || driver->options.is_dry_run)
        return output;

    if (is_written_in_place(driver, path)) {
        output.descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        output.temporary = list_random_name(driver, path, base_name(path) - path);
        if (name == OWN_NAME) {
            const char *folder = output.temporary->path;
            if (mkdir(folder, S_IRWXU) != 0)
                fail(driver, path);
            output.temporary = list_temporary(
                driver, arena_format(arena_of(driver), "%s/%s", folder, base_name(path)));
        }
        output.working_path = output.temporary->path;
        output.descriptor = create_file(output.working_path);
    }
    if (output.descriptor < 0)
        fail(driver, path);
    return output;
}

bool close_output(Driver *driver, Output *output, bool is_good)
{
    if (output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0 && is_good)
        fail(driver, output->path);
    if (!output->temporary)
        return is_good;
    if (is_good && rename(output->working_path, output->path) != 0)
        fail(driver, output->path);
    if (is_good)
        output->temporary->path = NULL;
    return is_good;
}

void write_whole_file(Driver *driver, const char *path, const void *bytes, size_t length)
{
    Output output = open_output(driver, path, ANY_NAME);
    if (!write_descriptor(output.descriptor, bytes, length))
        fail(driver, path);
    close_output(driver, &output, true);
}

static const char *temporary_folder(Driver *driver)
{
    if (driver->temporary_folder)
        return driver->temporary_folder;
    const char *parent = getenv("TMPDIR");
    parent = arena_format(arena_of(driver), "%s/", parent && *parent ? parent : P_tmpdir);
    driver->temporary_folder = list_random_name(driver, parent, strlen(parent))->path;
    if (mkdir(driver->temporary_folder, S_IRWXU) != 0)
        fatal_at(&driver->context, NO_LOCATION, "cannot create a temporary file in '%s': %s",
                 parent, strerror(errno));
    return driver->temporary_folder;
}

const char *create_temporary_file(Driver *driver, const char *name)
{
    const char *path = arena_format(arena_of(driver), "%s/%u-%.100s", temporary_folder(driver),
                                    ++driver->temporary_count, name);
    int descriptor = create_file(list_temporary(driver, path)->path);
    if (descriptor < 0)
        fail(driver, path);
    close(descriptor);
    return path;
}

void remove_temporaries(Driver *driver)
{
    for (Temporary *temporary = driver->temporaries; temporary; temporary = temporary->older)
        remove_temporary(temporary);
}

/* An output is renamed into place once it is complete, so no reader ever sees a part of it. */
#include "driver/output.h"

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

/* Creates a file of a new name that starts with `prefix`, and returns its descriptor. It is
 * listed before it exists, so that no signal can come between the two. */
static int create_unique(Driver *driver, const char *prefix, const char *suffix, mode_t mode)
{
    enum { LONGEST_SUFFIX = 100 };
    Temporary *temporary = arena_new(arena_of(driver), Temporary);
    temporary->older = driver->temporaries;
    driver->temporaries = temporary;
    suffix += strlen(suffix) - MIN(strlen(suffix), (size_t)LONGEST_SUFFIX);
    for (;;) {
        temporary->path =
            arena_format(arena_of(driver), "%sminicc-%08x-%s", prefix, arc4random(), suffix);
        int descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0)
            return descriptor;
        temporary->path = NULL;
        if (errno != EEXIST)
            return -1;
    }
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

Output open_output(Driver *driver, const char *path)
{
    Output output = {path, path, NULL, STDOUT_FILENO};
    if (!strcmp(path, "-") || !strcmp(path, "/dev/stdout") || driver->options.is_dry_run)
        return output;

    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISREG(status.st_mode))
        check_is_no_input(driver, path, &status);
    if (exists && (!S_ISREG(status.st_mode) || starts_with(path, "/dev/std") ||
                   starts_with(path, "/dev/fd/"))) {
        output.descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        const char *name = base_name(path);
        const char *prefix = arena_format(arena_of(driver), "%.*s.", (int)(name - path), path);
        output.descriptor = create_unique(driver, prefix, name, DEFFILEMODE);
        output.temporary = driver->temporaries;
        output.working_path = output.temporary->path;
    }
    if (output.descriptor < 0)
        fail(driver, path);
    return output;
}

void write_output(Driver *driver, const Output *output, const Buffer *text)
{
    if (!write_descriptor(output->descriptor, text->bytes, text->length))
        fail(driver, output->path);
}

bool close_output(Driver *driver, Output *output, bool is_good)
{
    if (output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0 && is_good)
        fail(driver, output->path);
    if (!output->temporary)
        return is_good;
    if (!is_good)
        unlink(output->working_path);
    else if (rename(output->working_path, output->path) != 0)
        fail(driver, output->path);
    output->temporary->path = NULL;
    return is_good;
}

void write_whole_file(Driver *driver, const char *path, const Buffer *text)
{
    Output output = open_output(driver, path);
    write_output(driver, &output, text);
    close_output(driver, &output, true);
}

const char *create_temporary_file(Driver *driver, const char *name)
{
    const char *folder = getenv("TMPDIR");
    folder = arena_format(arena_of(driver), "%s/", folder && *folder ? folder : P_tmpdir);
    int descriptor = create_unique(driver, folder, name, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        fatal_at(&driver->context, NO_LOCATION, "cannot create a temporary file in '%s': %s",
                 folder, strerror(errno));
    close(descriptor);
    return driver->temporaries->path;
}

void remove_temporaries(Driver *driver)
{
    for (Temporary *temporary = driver->temporaries; temporary; temporary = temporary->older) {
        if (temporary->path)
            unlink(temporary->path);
        temporary->path = NULL;
    }
}

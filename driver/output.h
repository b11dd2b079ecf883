/* Output files that appear whole or not at all, and temporary files that never stay. */
#pragma once

#include "driver/driver.h"

/* A file being written under another path, beside its own. */
typedef struct Output {
    const char *path;         /* "-" is standard output */
    const char *working_path; /* the same for a device or a pipe, which is written in place */
    Temporary *temporary;
    int descriptor;
} Output;

/* What an output is called while it is written. A linker puts that name into a library's version
 * table, so it gets the output's own, in a temporary folder. */
typedef enum WorkingName { ANY_NAME, OWN_NAME } WorkingName;

/* These end the run if the file cannot be created or written. */
Output open_output(Driver *driver, const char *path, WorkingName name);
void write_whole_file(Driver *driver, const char *path, const void *bytes, size_t length);

/* Closes the output and, if `is_good`, gives it its name. Returns `is_good`. */
bool close_output(Driver *driver, Output *output, bool is_good);

/* A new empty file, deleted at the end of the run. Its name tells of `name`, and is the same on
 * every run, as linkers copy it into symbol tables. */
const char *create_temporary_file(Driver *driver, const char *name);

/* Safe in a signal handler. */
void remove_temporaries(Driver *driver);

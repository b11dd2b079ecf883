/* Output files that appear whole or not at all, and temporary files that never stay. */
#pragma once

#include "driver/driver.h"

/* A file being written under another name, in the same folder. */
typedef struct Output {
    const char *path;         /* "-" is standard output */
    const char *working_path; /* the same for a device or a pipe, which is written in place */
    Temporary *temporary;
    int descriptor;
} Output;

/* These end the run if the file cannot be created or written. */
Output open_output(Driver *driver, const char *path);
void write_output(Driver *driver, const Output *output, const Buffer *text);

/* Closes the output. If `is_good`, gives it its name; otherwise deletes it. Returns `is_good`. */
bool close_output(Driver *driver, Output *output, bool is_good);

void write_whole_file(Driver *driver, const char *path, const Buffer *text);

/* A new empty file whose name ends in `name`, deleted at the end of the run. */
const char *create_temporary_file(Driver *driver, const char *name);

/* Safe in a signal handler. */
void remove_temporaries(Driver *driver);

/* The linker's command line. */
#pragma once

#include "driver/driver.h"

/* Links `inputs`, which hold no source files, with the start files and the standard libraries. */
bool run_linker(Driver *driver, const InputList *inputs, const char *output_path);

/* The same in silence, with a list of the files that the linker reads going to the file `log`. */
bool run_traced_linker(Driver *driver, const InputList *inputs, const char *output_path,
                       const char *log);

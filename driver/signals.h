/* Leaving nothing behind, however the run ends. */
#pragma once

#include "driver/driver.h"

enum { EXIT_INTERNAL_ERROR = 4 }; /* as in gcc */

/* Calls `work` on a stack deep enough for any input within the stated limits, and returns its
 * result. A signal meanwhile stops the child process and removes the temporary files; a crash is
 * also reported, with the pass and the function that it happened in. */
int run_guarded(Driver *driver, int (*work)(Driver *driver));

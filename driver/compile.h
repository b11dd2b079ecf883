/* One source file, from its text to assembly or to an earlier goal. */
#pragma once

#include "driver/driver.h"

/* Where a compilation's text goes. */
typedef struct Sink {
    int descriptor;
    int error; /* the errno of the first write that failed, or zero */
} Sink;

/* Takes `input` as far as `goal`, which is GOAL_ASSEMBLY or an earlier stop, and writes any
 * dependency file that the options ask for. Returns false after errors in the input. */
bool compile(Driver *driver, const InputFile *input, Goal goal, Sink *sink);

/* The name that an output has without -o: that of `path` in this folder, with another ending. */
const char *default_output_name(Arena *arena, const char *path, const char *ending);

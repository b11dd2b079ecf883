/* One source file, from its text to assembly or to an earlier goal. */
#pragma once

#include "driver/driver.h"

typedef struct Job {
    const InputFile *input;
    Goal goal;       /* GOAL_ASSEMBLY, or an earlier stop */
    int descriptor;  /* where the text goes */
    int write_error; /* set to the errno of the first write that fails */

    struct WholeProgram *program; /* if set, this is compiled, and `input` only names it */
    bool is_explanation;          /* the text is the page of --explain instead */
} Job;

/* Also writes any dependency file that the options ask for. Returns false after errors. */
bool compile(Driver *driver, Job *job);

/* The name that an output has without -o: that of `path` in this folder, with another ending. */
const char *default_output_name(Arena *arena, const char *path, const char *ending);

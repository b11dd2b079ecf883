/* The state of one job, shared by the files that do its stages. */
#pragma once

#include "driver/compile/compile.h"
#include "middle/pipeline.h"

typedef struct Compilation {
    Driver *driver;
    Job *job;
    Context context;
    LanguageOptions language;
    CodeOptions code;
    PreprocessOptions preprocess;
    Arena preprocessor_memory;
    Pipeline pipeline;
    Buffer text;         /* output that is not written yet */
    Buffer dependencies; /* the make rule */
    double front_end_seconds, back_end_seconds;
} Compilation;

/* Writes the text so far. */
void flush_text(Compilation *compilation);

/* preprocessing.c */

Preprocessor *start_preprocessor(Compilation *compilation);

/* Keeps the make rule, if one is wanted, and frees the preprocessor. */
void finish_preprocessor(Compilation *compilation, Preprocessor *preprocessor);
void preprocess_to_text(Compilation *compilation);

/* translation.c */

/* From the input to a module, and from that to IR text or assembly. */
void translate(Compilation *compilation);

/* One run of the compiler's command. */
#pragma once

#include "driver/options/options.h"

#include <sys/types.h>

/* Where the target's tools and files are on this machine. */
typedef struct Installation {
    bool is_cross;
    const char *resources;     /* our own headers and runtimes */
    const char *libgcc_folder; /* NULL until it has been looked for */
} Installation;

/* A file or an empty folder to delete unless the run succeeds in making it an output. */
typedef struct Temporary {
    const char *volatile path; /* NULL once it is gone */
    struct Temporary *older;
} Temporary;

/* Set the arguments and zero the rest. */
typedef struct Driver {
    int argument_count;
    char **arguments;

    Context context;
    Options options;
    Target target;
    Installation installation;
    const char *temporary_folder; /* NULL until it is needed */
    unsigned temporary_count;

    /* What a signal handler needs to clean up, and to say where a crash happened. */
    Temporary *volatile temporaries;
    volatile pid_t child;
    const Context *volatile compilation;
    const char *volatile input_path;
} Driver;

/* Does all that the command line asks, and returns the exit status. */
int run_driver(Driver *driver);

static inline Arena *arena_of(Driver *driver)
{
    return &driver->context.arena;
}

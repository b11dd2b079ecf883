/* Running other programs, one at a time and without a shell. */
#pragma once

#include "driver/driver.h"

typedef struct Command {
    Driver *driver;
    const char *title; /* for messages: "the linker" */
    StringList arguments;
    const char *package; /* the Debian package that has the program, or NULL */
    const char *log;     /* if set, the output goes to this file, and the messages nowhere */
} Command;

/* Appends the strings, up to any that is NULL. */
#define add_arguments(command, ...) \
    add_argument_array(command, (const char *const[]){__VA_ARGS__, NULL})
void add_argument_array(Command *command, const char *const *arguments);

/* Starts the command, and shows it under -v and -###. If `input` is not NULL, it gets a pipe to
 * the program's standard input, or -1 in a dry run. Ends the run if the program cannot start. */
void start_command(Command *command, int *input);

/* Waits for the program, and returns its exit status in the shell's way. Reports a signal. */
int wait_for_command(Command *command);

/* Like wait_for_command, but reports any failure and returns whether there was none. */
bool finish_command(Command *command);

/* Ends the running program, if there is one. Safe in a signal handler. */
void stop_child(Driver *driver, int signal_number);

/* `path`, spelled so that no program takes it for an option or a response file. */
static inline const char *as_file_argument(Arena *arena, const char *path)
{
    return *path == '-' || *path == '@' ? arena_format(arena, "./%s", path) : path;
}

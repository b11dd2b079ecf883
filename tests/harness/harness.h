/* What tests share: files, temporary folders and commands.
 * Each test is a process of its own, so all memory here lasts until the test ends. */
#pragma once

#include "support/text.h"

#include <criterion/criterion.h>

Arena *test_arena(void);

#define text_of(...) arena_format(test_arena(), __VA_ARGS__)

/* The compiler under test: $MINICC, or else the one in this build. */
const char *minicc_path(void);

/* A path in the source tree. */
const char *source_path(const char *relative);

/* A path in this test's temporary folder, which is removed when the test ends. */
const char *temporary_path(const char *name);

/* The contents with a terminating zero. Fails the test if the file cannot be read. */
char *read_file(const char *path);

/* Writes a file in the temporary folder and returns its path. */
const char *write_temporary(const char *name, const char *text);

bool file_exists(const char *path);

typedef struct Command {
    StringList words;
    const char *directory;  /* null: the temporary folder */
    const char *input;      /* null: none */
    StringList environment; /* NAME=value, on top of the test's own */
} Command;

typedef struct Outcome {
    int status; /* 128 plus the signal's number if it was killed */
    char *output, *errors;
} Outcome;

/* A command of the given words. */
#define COMMAND(...) command_of((const char *[]){__VA_ARGS__, NULL})
Command command_of(const char *const *words);

void add_word(Command *command, const char *word);

/* Adds each blank-separated word of `text`, which may be null. */
void add_words(Command *command, const char *text);

/* Runs it with a time limit. */
Outcome run_command(Command command);

/* The same, but fails the test unless the status is zero. */
Outcome run_successfully(Command command);

enum { TARGET_COUNT = 2 };
extern const char *const target_names[TARGET_COUNT]; /* "x86_64", "aarch64" */

/* The command that runs a program built for `target`: under QEMU if that is foreign. */
Command command_on_target(const char *target, const char *program);

/* The name of gcc for `target`. */
const char *gcc_for(const char *target);

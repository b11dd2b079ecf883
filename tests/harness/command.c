/* Running a command and collecting what it prints. */
#include "tests/harness/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIME_LIMIT_SECONDS = 300, CANNOT_RUN = 127, KILLED = 128 };

const char *const target_names[TARGET_COUNT] = {"x86_64", "aarch64"};

Command command_of(const char *const *words)
{
    Command command = {0};
    while (*words)
        add_word(&command, *words++);
    return command;
}

void add_word(Command *command, const char *word)
{
    vector_push(test_arena(), &command->words, word);
}

void add_words(Command *command, const char *text)
{
    char *rest = text_of("%s", text ? text : "");
    for (char *word; (word = strtok_r(rest, " ", &rest));)
        add_word(command, word);
}

static _Noreturn void become(const Command *command, const int *streams)
{
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        dup2(streams[stream], stream);
    for_each (setting, &command->environment)
        putenv((char *)*setting);
    alarm(TIME_LIMIT_SECONDS);
    if (chdir(command->directory) == 0)
        execvp(command->words.items[0], (char *const *)command->words.items);
    perror(command->words.items[0]);
    _exit(CANNOT_RUN);
}

static char *read_stream(int stream)
{
    return read_file(text_of("/proc/self/fd/%d", stream));
}

Outcome run_command(Command command)
{
    if (!command.directory)
        command.directory = temporary_path("");
    add_word(&command, NULL);
    int streams[STDERR_FILENO + 1];
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        streams[i] = memfd_create("stream", MFD_CLOEXEC);
    if (command.input)
        cr_assert_geq(pwrite(streams[STDIN_FILENO], command.input, strlen(command.input), 0), 0);

    pid_t child = fork();
    if (child == 0)
        become(&command, streams);
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);

    Outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : KILLED + WTERMSIG(status),
                       read_stream(streams[STDOUT_FILENO]), read_stream(streams[STDERR_FILENO])};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        close(streams[i]);
    return outcome;
}

Outcome run_successfully(Command command)
{
    Outcome outcome = run_command(command);
    const char *line = "";
    for_each (word, &command.words)
        line = text_of("%s %s", line, *word);
    cr_assert_eq(outcome.status, 0, "status %d from%s\n%.2000s%.2000s", outcome.status, line,
                 outcome.errors, outcome.output);
    return outcome;
}

Command command_on_target(const char *target, const char *program)
{
    struct utsname host;
    uname(&host);
    if (strcmp(host.machine, target) == 0)
        return COMMAND(program);
    return COMMAND(text_of("qemu-%s", target), "-L", text_of("/usr/%s-linux-gnu", target), program);
}

const char *gcc_for(const char *target)
{
    return text_of("%s-linux-gnu-gcc", target);
}

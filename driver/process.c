/* Child processes, by posix_spawn. */
#include "driver/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PIPE_SIZE = 1 << 20, /* so that we seldom wait for the assembler */
    SIGNAL_STATUS = 128,
};

void add_argument_array(Command *command, const char *const *arguments)
{
    for (; *arguments; arguments++)
        vector_push(arena_of(command->driver), &command->arguments, *arguments);
}

/* So that a shell would read it back. */
static void print_command(const Command *command)
{
    Buffer line = {0};
    for_each (argument, &command->arguments) {
        bool is_plain = **argument && !strpbrk(*argument, " \t\n\"'\\$`*?[]{}()<>|&;#~!");
        buffer_string(&line, is_plain ? " " : " '");
        for (const char *next = *argument; *next; next++)
            buffer_string(&line, *next == '\'' ? "'\\''" : (char[]){*next, '\0'});
        buffer_string(&line, is_plain ? "" : "'");
    }
    fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

/* Returns an error number. The child gets back the signals that we ignore for ourselves. */
static int spawn(Command *command, int input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input >= 0)
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);

    if (command->log) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command->log, O_WRONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }

    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    vector_push(arena_of(command->driver), &command->arguments, NULL);
    command->arguments.count--;
    char *const *arguments = (char *const *)command->arguments.items;
    int error = posix_spawnp((pid_t *)&command->driver->child, arguments[0], &actions, &attributes,
                             arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

void start_command(Command *command, int *input)
{
    Driver *driver = command->driver;
    int ends[2] = {-1, -1};
    if (driver->options.is_verbose || driver->options.is_dry_run)
        print_command(command);
    if (!driver->options.is_dry_run) {
        int error = input && pipe2(ends, O_CLOEXEC) != 0 ? errno : spawn(command, ends[0]);
        const char *program = command->arguments.items[0];
        if (error == ENOENT && command->package)
            fatal_at(&driver->context, NO_LOCATION, "cannot find '%s'; install the package %s",
                     program, command->package);
        if (error)
            fatal_at(&driver->context, NO_LOCATION, "cannot run '%s': %s", program,
                     strerror(error));
    }
    if (ends[0] >= 0) {
        close(ends[0]);
        fcntl(ends[1], F_SETPIPE_SZ, PIPE_SIZE);
    }
    if (input)
        *input = ends[1];
}

int wait_for_command(Command *command)
{
    Driver *driver = command->driver;
    int status = 0;
    if (driver->child && waitpid(driver->child, &status, 0) < 0)
        fatal_at(&driver->context, NO_LOCATION, "cannot wait for '%s': %s",
                 command->arguments.items[0], strerror(errno));
    driver->child = 0;
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    if (WTERMSIG(status) != SIGPIPE)
        error_at(&driver->context, NO_LOCATION, "%s was killed: %s", command->title,
                 strsignal(WTERMSIG(status)));
    return SIGNAL_STATUS + WTERMSIG(status);
}

bool finish_command(Command *command)
{
    Context *context = &command->driver->context;
    uint32_t errors = context->diagnostics.error_count;
    int status = wait_for_command(command);
    if (status && errors == context->diagnostics.error_count)
        error_at(context, NO_LOCATION, "%s failed with exit status %d", command->title, status);
    return !status;
}

void stop_child(Driver *driver, int signal_number)
{
    pid_t child = driver->child;
    if (!child)
        return;
    kill(child, signal_number);
    waitpid(child, NULL, 0);
    driver->child = 0;
}

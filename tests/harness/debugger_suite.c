/* The suite that builds programs with -g for both targets and follows them in gdb. */
#include "tests/harness/test_file.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *compile(const TestFile *file, const char *target, const char *mode,
                           const char *name)
{
    const char *path = temporary_path(name);
    run_successfully(compiler_command(file, text_of("--target=%s %s -o %s", target, mode, path)));
    return path;
}

static const char *disassembly(const char *object)
{
    return run_successfully(COMMAND("llvm-objdump", "-dr", object)).output;
}

static void check_information(const TestFile *file, const char *target)
{
    const char *plain = disassembly(compile(file, target, "-c", "program.o"));
    const char *object = compile(file, target, "-c -g", "program.o");
    cr_assert(strcmp(plain, disassembly(object)) == 0, "%s (%s): -g changes the code", file->path,
              target);
    run_successfully(COMMAND("llvm-dwarfdump", "--verify", object));
}

/* Starts the emulator, which waits for the debugger on `socket`. */
static pid_t start_emulator(Command emulated, const char *socket)
{
    enum { POLL_MICROSECONDS = 10000 };
    const char *program = vector_pop(&emulated.words);
    add_word(&emulated, "-g");
    add_word(&emulated, socket);
    add_word(&emulated, program);
    add_word(&emulated, NULL);
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t emulator;
    cr_assert_eq(posix_spawnp(&emulator, emulated.words.items[0], &silence, NULL,
                              (char *const *)emulated.words.items, environ),
                 0);
    while (access(socket, F_OK) != 0) {
        cr_assert_eq(waitpid(emulator, NULL, WNOHANG), 0, "the emulator has ended");
        usleep(POLL_MICROSECONDS);
    }
    return emulator;
}

static const char *script_of(const TestFile *file, const char *start)
{
    static const char marker[] = "// gdb: ";
    const char *script = text_of("set width 0\nset print address off\n%s\n", start);
    for (const char *line = file->text; (line = strstr(line, marker));) {
        line += strlen(marker);
        script = text_of("%s%.*s\n", script, (int)strcspn(line, "\n"), line);
    }
    return write_temporary("script", script);
}

static void debug_program(const TestFile *file, const char *target)
{
    const char *program = compile(file, target, "-g", "program"), *start = "starti";
    Command run = command_on_target(target, program);
    pid_t emulator = 0;
    if (run.words.count > 1) {
        emulator = start_emulator(run, temporary_path("socket"));
        start = text_of("set sysroot /usr/%s-linux-gnu\ntarget remote ./socket", target);
    }
    /* The C library's own debugging information would only cost time. */
    Outcome outcome =
        run_command(COMMAND("gdb-multiarch", "-nx", "-batch", "-iex", "set debug-file-directory",
                            "-x", script_of(file, start), program));
    if (emulator) {
        kill(emulator, SIGKILL);
        waitpid(emulator, NULL, 0);
    }
    cr_assert_eq(outcome.status, 0, "%s (%s):\n%s%s", file->path, target, outcome.output,
                 outcome.errors);
    check_output(file, outcome.output);
}

FILE_TESTS(debugger, "tests/debugger/*.{c,mc}")
{
    TestFile file = open_test_file(path->relative);
    setenv("OMP_NUM_THREADS", "1", true);
    for (int i = 0; i < TARGET_COUNT; i++) {
        check_information(&file, target_names[i]);
        debug_program(&file, target_names[i]);
    }
}

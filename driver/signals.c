/* The work runs on a thread of its own, which takes all signals, on a separate signal stack so
 * that an overflow can be reported too. A handler has no argument to find the driver by, so the
 * driver's address lies just below that stack. */
#include "driver/signals.h"

#include "driver/output.h"
#include "driver/process.h"
#include "support/file.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { WORK_STACK_SIZE = 512 << 20, SIGNAL_STACK_SIZE = 64 << 10 };

static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int crashes[] = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};

typedef struct Guard {
    Driver *driver;
    int (*work)(Driver *driver);
    int result;
    sigset_t original_mask;
    char signal_stack[SIGNAL_STACK_SIZE];
} Guard;

static Driver *guarded_driver(void)
{
    stack_t stack;
    sigaltstack(NULL, &stack);
    return ((Guard *)((char *)stack.ss_sp - offsetof(Guard, signal_stack)))->driver;
}

static void handle_interruption(int number)
{
    Driver *driver = guarded_driver();
    stop_child(driver, number);
    remove_temporaries(driver);
    signal(number, SIG_DFL);
    raise(number);
}

static void say(const char *before, const char *subject, const char *after)
{
    const char *const parts[] = {before, subject, after};
    for (size_t i = 0; subject && i < COUNT_OF(parts); i++)
        write_descriptor(STDERR_FILENO, parts[i], strlen(parts[i]));
}

/* An abort comes from a failed check, which has spoken already. */
static void handle_crash(int number)
{
    Driver *driver = guarded_driver();
    const Context *compilation = driver->compilation;
    if (number != SIGABRT)
        say("minicc: internal error: ", sigdescr_np(number), "\n");
    say("minicc: note: while compiling '", driver->input_path, "'\n");
    if (compilation) {
        say("minicc: note: in the pass '", compilation->current_pass, "'\n");
        say("minicc: note: in the function '", compilation->current_function, "'\n");
    }
    say("This is a bug in minicc ", MINICC_VERSION,
        ". Please report it on the project's issue tracker, with this\n"
        "message, the command line, and the file that the same command writes with -E.\n");
    stop_child(driver, SIGKILL);
    remove_temporaries(driver);
    _exit(EXIT_INTERNAL_ERROR);
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK}, before;
    sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

static void *run_thread(void *argument)
{
    Guard *guard = argument;
    stack_t stack = {.ss_sp = guard->signal_stack, .ss_size = SIGNAL_STACK_SIZE}, original_stack;
    sigaltstack(&stack, &original_stack);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++)
        handle(interruptions[i], handle_interruption);
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        handle(crashes[i], handle_crash);
    /* A closed pipe and a file size limit are then errors of write, which we report. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, we could not wait for a child */

    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, &guard->original_mask, &blocked);
    guard->result = guard->work(guard->driver);
    stop_child(guard->driver, SIGKILL);
    remove_temporaries(guard->driver);
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    sigaltstack(&original_stack, NULL);
    return NULL;
}

/* For the exit when memory runs out. */
static void clean_up_at_exit(int status, void *driver)
{
    (void)status;
    stop_child(driver, SIGKILL);
    remove_temporaries(driver);
}

int run_guarded(Driver *driver, int (*work)(Driver *driver))
{
    Guard guard;
    guard.driver = driver;
    guard.work = work;
    on_exit(clean_up_at_exit, driver);
    mallopt(M_ARENA_MAX, 1); /* a second thread's heap would grow a page at a time */

    sigset_t blocked;
    sigfillset(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, &guard.original_mask);

    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORK_STACK_SIZE);
    int error = pthread_create(&thread, &attributes, run_thread, &guard);
    pthread_attr_destroy(&attributes);
    if (error)
        fatal_at(&driver->context, NO_LOCATION, "cannot reserve %d MB of stack: %s",
                 WORK_STACK_SIZE >> 20, strerror(error));
    pthread_join(thread, NULL);
    return guard.result;
}

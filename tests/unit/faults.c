/* Hostile input and a failing machine: each gives one clear message and leaves no file behind. */
#include "support/buffer.h"
#include "tests/harness/harness.h"

#include <signal.h>
#include <sys/stat.h>

static const char program[] = "int table[9000] = {[8999] = 1}; int main(void) { return 0; }\n";

/* Runs minicc in the folder `work`, which is also its place for temporary files. `setup` is a
 * shell command for before that. */
static Outcome run_in_empty_folder(const char *setup, const char *arguments)
{
    mkdir(temporary_path("work"), S_IRWXU);
    const char *script =
        text_of("cd work; export TMPDIR=$PWD; %s; exec \"$0\" %s", setup, arguments);
    Outcome outcome = run_command(COMMAND("sh", "-c", script, minicc_path()));
    cr_expect_str_empty(run_successfully(COMMAND("ls", "-A", "work")).output);
    return outcome;
}

static void expect_failure(const char *setup, const char *arguments, const char *message)
{
    Outcome outcome = run_in_empty_folder(setup, arguments);
    cr_expect_eq(outcome.status, 1, "status %d: %.2000s", outcome.status, outcome.errors);
    cr_expect(strstr(outcome.errors, message), "no '%s' in: %.2000s", message, outcome.errors);
}

static void expect_rejected(Buffer *source, const char *message)
{
    write_temporary("input.c", buffer_text(source));
    buffer_free(source);
    expect_failure(":", "-c ../input.c", message);
}

static void repeat(Buffer *text, const char *piece, int count)
{
    while (count--)
        buffer_string(text, piece);
}

/* Makes a script the tool of that name, for -B.. to find. */
static void mock_tool(const char *name, const char *script)
{
    chmod(write_temporary(name, text_of("#!/bin/sh\n%s\n", script)), S_IRWXU);
}

Test(faults, macro_that_doubles_fifty_times)
{
    Buffer source = {0};
    buffer_string(&source, "#define M0\n");
    for (int i = 1; i <= 50; i++)
        buffer_format(&source, "#define M%d M%d M%d\n", i, i - 1, i - 1);
    buffer_string(&source, "M50\n");
    expect_rejected(&source, "input.c:52:1: fatal error: macro expansion exceeds the limit");
}

Test(faults, token_that_doubles_fifty_times)
{
    Buffer source = {0};
    buffer_string(&source, "#define PASTE(x) x##x\n#define TWICE(x) PASTE(x)\n");
    repeat(&source, "TWICE(", 50);
    buffer_char(&source, 'a');
    repeat(&source, ")", 50);
    expect_rejected(&source, "macro expansion exceeds the limit");
}

Test(faults, a_long_string_repeated_for_gigabytes)
{
    Buffer source = {0};
    buffer_string(&source, "#define TWICE(x) x x\nchar *text =\n");
    repeat(&source, "TWICE(", 20);
    buffer_char(&source, '"');
    repeat(&source, "text", 1 << 16);
    buffer_char(&source, '"');
    repeat(&source, ")", 20);
    expect_rejected(&source, "input.c:3:121: fatal error: macro expansion exceeds the limit");
    expect_failure(":", "-E ../input.c -o out",
                   "input.c:3:121: fatal error: the preprocessed text");
}

Test(faults, deep_macro_calls)
{
    Buffer source = {0};
    buffer_string(&source, "#define F(x) x\n");
    repeat(&source, "F(", 2100);
    repeat(&source, ")", 2100);
    expect_rejected(&source, "macro calls are nested more than 2000 deep");
}

Test(faults, a_million_parentheses)
{
    Buffer source = {0};
    buffer_string(&source, "#if ");
    repeat(&source, "(", 1000000);
    expect_rejected(&source, "the condition is nested more than 2000 deep");
    buffer_string(&source, "int x = ");
    repeat(&source, "(", 1000000);
    expect_rejected(&source, "input.c:1:");
}

Test(faults, inclusions_that_double)
{
    for (int i = 0; i < 40; i++)
        write_temporary(text_of("%d.h", i),
                        text_of("#include \"%d.h\"\n#include \"%d.h\"\n", i + 1, i + 1));
    write_temporary("40.h", "");
    expect_failure(":", "-c -xc ../0.h", "the translation unit exceeds the limit");
}

Test(faults, files_that_are_not_text)
{
    write_temporary("input.c", program);
    expect_failure("iconv -t UTF-16 ../input.c >../wide.c", "-c ../wide.c", "encoded as UTF-16");
    expect_failure("iconv -t UTF-16BE ../input.c >../wide.c", "-c ../wide.c", "encoded as UTF-16");
    expect_failure(":", "@../wide.c", "encoded as UTF-16");
    expect_failure(":", "-c -xc /bin/sh", "is a binary file");
    write_temporary("controls.c", "char text[] = \"\1\2\3\4\";");
    cr_expect_eq(run_in_empty_folder(":", "-fsyntax-only ../controls.c").status, 0);
    expect_failure("mkdir ../folder.c", "-c ../folder.c", "Is a directory");
    expect_failure("echo @../loop >../loop", "@../loop", "response files");
}

Test(faults, outputs_that_cannot_be_written)
{
    write_temporary("input.c", program);
    expect_failure(":", "../input.c -o absent/out", "cannot write 'absent/out'");
    expect_failure("TMPDIR=absent", "../input.c", "cannot create a temporary file in 'absent/'");
    expect_failure(":", "-c ../input.c -o .", "Is a directory");
    expect_failure(":", "-S ../input.c -o /dev/full", "No space left on device");
    expect_failure("ulimit -f 8", "-E -dM ../input.c -o out", "File too large");
    expect_failure("ulimit -f 8", "-c ../input.c", "the assembler");
}

Test(faults, tools_that_die)
{
    write_temporary("input.c", program);
    mock_tool("ld", "echo partial >\"$4\"; exit 3");
    expect_failure(":", "-B.. ../input.c", "the linker failed with exit status 3");
    mock_tool("as", "echo partial >\"$2\"; kill -KILL $$");
    expect_failure(":", "-B.. -c ../input.c", "the assembler was killed");
}

Test(faults, interruption)
{
    write_temporary("input.c", program);
    mock_tool("ld", "echo partial >\"$4\"; kill -TERM $PPID; exec sleep 60");
    cr_expect_eq(run_in_empty_folder(":", "-B.. ../input.c").status, 128 + SIGTERM);
    signal(SIGINT, SIG_DFL); /* a job in the background starts with Ctrl-C ignored */
    mock_tool("as", "echo partial >\"$2\"; kill -INT $PPID; exec sleep 60");
    cr_expect_eq(run_in_empty_folder(":", "-B.. -c ../input.c").status, 128 + SIGINT);
}

/* The mock assembler's open returns once the front end is reading the same pipe. */
Test(faults, a_crash_says_where_it_was_and_how_to_report_it)
{
    mock_tool("as", "exec 3>../pipe.c; kill -SEGV $PPID; exec sleep 60");
    Outcome outcome = run_in_empty_folder("mkfifo ../pipe.c", "-B.. ../pipe.c");
    cr_expect_eq(outcome.status, 4);
    cr_expect(strstr(outcome.errors, "internal error: Segmentation fault"));
    cr_expect(strstr(outcome.errors, "while compiling '../pipe.c'"));
    cr_expect(strstr(outcome.errors, "in the pass 'front end'"));
    cr_expect(strstr(outcome.errors, "Please report"));
}

Test(faults, too_many_parameters_and_too_much_to_embed)
{
    Buffer source = {0};
    buffer_string(&source, "#define WIDE(");
    for (int i = 0; i < 4095; i++)
        buffer_format(&source, "p%d, ", i);
    buffer_string(&source, "last)\n");
    expect_rejected(&source, "too many macro parameters");
    buffer_string(&source, "#embed \"large\"\n");
    run_successfully(COMMAND("truncate", "-s", "33M", "large"));
    expect_rejected(&source, "File too large");
}

Test(faults, the_limit_on_errors)
{
    Buffer source = {0};
    repeat(&source, "#error\n", 30);
    expect_rejected(&source, "too many errors, stopping now [-fmax-errors=20]");
    expect_failure(":", "-c -fmax-errors=0 ../input.c", "input.c:30:2: error");
    expect_failure(":", "-c -Wfatal-errors ../input.c", "[-fmax-errors=1]");
}

Test(faults, closed_standard_streams)
{
    write_temporary("input.c", "#warning astray\n");
    cr_expect_eq(run_in_empty_folder(":", "-S ../input.c -o ../input.s 2>&-").status, 0);
    cr_expect_null(strstr(read_file(temporary_path("input.s")), "astray"));
    expect_failure(":", "-E ../input.c >&-", "Bad file descriptor");
}

/* The suites that build whole programs for both targets and run them. */
#include "tests/harness/test_file.h"

typedef struct ProgramTest {
    TestFile file;
    const char *threads;   /* the counts to try */
    const char *directory; /* where it runs */
} ProgramTest;

static void expect_output(const ProgramTest *test, const char *target, const char *build,
                          const char *threads)
{
    const TestFile *file = &test->file;
    Command command = command_on_target(target, temporary_path("program"));
    const char *processor = directive(file, "processor", NULL);
    if (processor)
        command = COMMAND(text_of("qemu-%s", target), "-cpu", processor, "-L",
                          text_of("/usr/%s-linux-gnu", target), temporary_path("program"));
    command.directory = test->directory;
    add_words(&command, directive(file, "arguments", NULL));
    vector_push(test_arena(), &command.environment, text_of("OMP_NUM_THREADS=%s", threads));
    Outcome outcome = run_command(command);

    int stem = (int)(strrchr(file->name, '.') - file->name);
    const char *expected = read_file(text_of("%s%.*s.expected", file->directory, stem, file->name));
    size_t same = 0;
    while (expected[same] && expected[same] == outcome.output[same])
        same++;
    bool agrees = expected[same] == outcome.output[same];
    while (same && expected[same - 1] != '\n')
        same--;
    cr_assert(agrees && outcome.status == 0,
              "%s (%s, %s, %s threads): status %d\nexpected: %.300s\nprinted:  %.300s\n%.1000s",
              file->path, target, build, threads, outcome.status, expected + same,
              outcome.output + same, outcome.errors);
}

static void test_program(const ProgramTest *test)
{
    static const char *const levels[] = {"-O0", "-O2"};
    Command thread_counts = {0};
    add_words(&thread_counts, test->threads);
    for (int i = 0; i < TARGET_COUNT; i++) {
        const char *target = target_names[i];
        if (!strstr(directive(&test->file, "targets", target), target))
            continue;
        for (size_t level = 0; level < COUNT_OF(levels); level++) {
            const char *mode =
                text_of("%s --target=%s -o %s", levels[level], target, temporary_path("program"));
            run_successfully(compiler_command(&test->file, mode));
            for_each (threads, &thread_counts.words)
                expect_output(test, target, levels[level], *threads);
        }
    }
}

FILE_TESTS(programs, "tests/programs/*/*.{c,mc,ir}")
{
    TestFile file = open_test_file(path->relative);
    test_program(&(ProgramTest){file, directive(&file, "threads", "2"), file.directory});
}

/* With `parallel` erased and the prelude's headers forced in, Mini-C is C. */
static void build_with_gcc(const TestFile *file, const char *target)
{
    static const char *const prelude[] = {"stdio.h",  "stdlib.h", "string.h",  "math.h",
                                          "stdint.h", "stddef.h", "stdbool.h", "limits.h",
                                          "ctype.h",  "assert.h"};
    Command command =
        COMMAND(gcc_for(target), "-O1", "-ffp-contract=off", "-x", "c",
                "-Dparallel=", source_path(file->path), "-lm", "-o", temporary_path("program"));
    for (size_t i = 0; i < COUNT_OF(prelude); i++)
        add_words(&command, text_of("-include %s", prelude[i]));
    run_successfully(command);
}

/* Examples write files, so they run in the temporary folder. */
FILE_TESTS(examples, "examples/*.mc")
{
    ProgramTest test = {open_test_file(path->relative), "1 2 7", NULL};
    test_program(&test);
    build_with_gcc(&test.file, target_names[0]);
    expect_output(&test, target_names[0], "gcc", "1");
}

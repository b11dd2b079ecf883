/* The suites that check what the compiler prints. */
#include "tests/harness/test_file.h"

#include <stdlib.h>

static Outcome run_compiler(const TestFile *file, const char *mode, const char *default_status)
{
    Outcome outcome = run_command(compiler_command(file, mode));
    cr_assert_eq(outcome.status, atoi(directive(file, "status", default_status)),
                 "%s: status %d\n%.6000s", file->path, outcome.status, outcome.errors);
    return outcome;
}

/* Remarks, if the flags ask for any, come before the IR. */
FILE_TESTS(ir, "tests/ir/*/*.ir")
{
    TestFile file = open_test_file(path->relative);
    char *passes = text_of("%s", directive(&file, "run", ""));
    for (char *blank; (blank = strchr(passes, ' '));)
        *blank = ',';
    Outcome outcome = run_compiler(&file, text_of("--emit-ir --passes=%s", passes), "0");
    check_output(&file, text_of("%s%s", outcome.errors, outcome.output));
    if (outcome.status != 0)
        return;

    const char *printed = write_temporary("printed.ir", outcome.output);
    run_successfully(COMMAND(minicc_path(), "--emit-ir", "--passes=", printed));
}

FILE_TESTS(diagnostics, "tests/diagnostics/*/*.{c,mc}")
{
    TestFile file = open_test_file(path->relative);
    const char *assembly = temporary_path("out.s");
    Outcome outcome = run_compiler(&file, text_of("-S -o %s", assembly), "1");
    check_output(&file, outcome.errors);
    cr_assert(outcome.status == 0 || !file_exists(assembly), "%s: a failed run left output",
              file.path);
}

FILE_TESTS(output, "tests/output/*/*.{c,mc,ir,S}")
{
    TestFile file = open_test_file(path->relative);
    check_output(&file, run_compiler(&file, "", "0").output);
}

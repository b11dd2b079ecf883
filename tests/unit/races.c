/* -Wrace reports exactly the lines that are marked `// race`, at every level of optimization.
 * Those that are also marked `irregular` get only a warning. */
#include "tests/harness/harness.h"

static void expect_marked_lines(const char *name, const char *severity, int status)
{
    static const char *const levels[] = {"-O0", "-O2"};
    const char *path = source_path(text_of("tests/diagnostics/parallel/inputs/%s", name));
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Outcome outcome = run_command(
            COMMAND(minicc_path(), levels[i], "-fopenmp", "-fmax-errors=0", "-S", path));
        cr_assert_eq(outcome.status, status, "%s", outcome.errors);
        char *text = read_file(path);
        for (int number = 1; text; number++) {
            const char *line = strsep(&text, "\n"), *place = text_of("%s:%d:", name, number);
            const char *expected = strstr(line, "irregular") ? "warning" : severity;
            bool is_reported = false;
            for (const char *message = outcome.errors; (message = strstr(message, place));
                 message++)
                is_reported |= starts_with(strchr(message + strlen(place), ' ') + 1, expected);
            cr_expect_eq(is_reported, strstr(line, "// race") != NULL, "%s at %s: %s", place,
                         levels[i], line);
        }
    }
}

Test(races, are_errors_in_parallel_for)
{
    expect_marked_lines("racy.mc", "error", 1);
}

Test(races, are_warnings_in_openmp)
{
    expect_marked_lines("racy.c", "warning", 0);
}

Test(races, look_alikes_pass_in_silence)
{
    expect_marked_lines("innocent.mc", "", 0);
}

/* Tests that are files, with their directives in comments. docs/testing.md lists the directives. */
#pragma once

#include "tests/harness/harness.h"

#include <criterion/parameterized.h>

enum { LONGEST_TEST_PATH = 200 };

/* Criterion copies a parameter into the test's process, so it holds no pointers. */
typedef struct TestPath {
    char relative[LONGEST_TEST_PATH];
} TestPath;

/* The files that match a glob pattern in the source tree and lie in no `inputs` folder. If $ONLY
 * is set, those whose path contains it. */
struct criterion_test_params find_tests(const char *pattern);

/* Defines the test `suite/files`, which runs its body with each `path` that matches. */
#define FILE_TESTS(suite, pattern)            \
    ParameterizedTestParameters(suite, files) \
    {                                         \
        return find_tests(pattern);           \
    }                                         \
    ParameterizedTest(TestPath *path, suite, files)

typedef struct TestFile {
    const char *path; /* from the root of the source tree */
    const char *directory, *name;
    const char *text;
    const char *comment; /* what starts a directive */
} TestFile;

TestFile open_test_file(const char *relative);

/* What follows `name:` in the first directive of that name, or `otherwise`. */
const char *directive(const TestFile *file, const char *name, const char *otherwise);

/* The compiler with --verify-each and the file's name and flags, to be run in its folder. */
Command compiler_command(const TestFile *file, const char *mode);

/* Holds `output` to the file's `check`, `next` and `not` directives, of which there must be one. */
void check_output(const TestFile *file, const char *output);

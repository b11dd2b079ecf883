#include "tests/harness/test_file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum CheckKind { CHECK_LATER, CHECK_NEXT, CHECK_NOT, CHECK_KIND_COUNT } CheckKind;

static const char *const check_names[CHECK_KIND_COUNT] = {"check", "next", "not"};

struct criterion_test_params find_tests(const char *pattern)
{
    glob_t found = {0};
    glob(source_path(pattern), GLOB_BRACE, NULL, &found);
    TestPath *paths = arena_array(test_arena(), TestPath, found.gl_pathc + 1);
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *relative = found.gl_pathv[i] + strlen(source_path(""));
        if (!strstr(relative, "/inputs/") && (!getenv("ONLY") || strstr(relative, getenv("ONLY"))))
            snprintf(paths[count++].relative, LONGEST_TEST_PATH, "%s", relative);
    }
    globfree(&found);
    return cr_make_param_array(TestPath, paths, count);
}

TestFile open_test_file(const char *relative)
{
    const char *path = source_path(relative), *name = strrchr(path, '/') + 1;
    const char *comment = strcmp(strrchr(name, '.'), ".ir") == 0 ? ";" : "//";
    return (TestFile){relative, arena_string(test_arena(), path, name - path), name,
                      read_file(path), comment};
}

static char *find_directive(const TestFile *file, const char *text, const char *name)
{
    return strstr(text, text_of("%s %s:", file->comment, name));
}

/* The rest of the line after the colon, without blanks around it. */
static const char *directive_value(const char *start)
{
    start = strchr(start, ':') + 1;
    start += strspn(start, " ");
    size_t length = strcspn(start, "\r\n");
    while (length && start[length - 1] == ' ')
        length--;
    return arena_string(test_arena(), start, length);
}

const char *directive(const TestFile *file, const char *name, const char *otherwise)
{
    const char *start = find_directive(file, file->text, name);
    return start ? directive_value(start) : otherwise;
}

Command compiler_command(const TestFile *file, const char *mode)
{
    Command command = COMMAND(minicc_path(), "--verify-each");
    command.directory = file->directory;
    add_words(&command, mode);
    add_word(&command, file->name);
    add_words(&command, directive(file, "flags", NULL));
    return command;
}

static StringList split_lines(const char *text)
{
    StringList lines = {0};
    for (char *rest = text_of("%s", text); rest;)
        vector_push(test_arena(), &lines, strsep(&rest, "\n"));
    return lines;
}

/* A diagnostic quotes its source line, where a directive would otherwise match itself. */
static StringList lines_without_checks(const TestFile *file, const char *output)
{
    StringList lines = split_lines(output);
    for_each (line, &lines) {
        for (CheckKind kind = 0; kind < CHECK_KIND_COUNT; kind++) {
            char *start = find_directive(file, *line, check_names[kind]);
            if (start)
                *start = '\0';
        }
    }
    return lines;
}

typedef struct Matcher {
    const TestFile *file;
    const char *output;
    StringList lines;
    uint32_t position;    /* the first line after the last match */
    StringList forbidden; /* since that match */
} Matcher;

static void check_forbidden(Matcher *matcher, uint32_t end)
{
    for_each (text, &matcher->forbidden)
        for (uint32_t i = matcher->position; i < end; i++)
            cr_assert(!strstr(matcher->lines.items[i], *text),
                      "%s: '%s' must not be on line %u of:\n%.6000s", matcher->file->path, *text,
                      i + 1, matcher->output);
    matcher->forbidden.count = 0;
}

static void apply_check(Matcher *matcher, CheckKind kind, const char *text)
{
    if (kind == CHECK_NOT) {
        vector_push(test_arena(), &matcher->forbidden, text);
        return;
    }
    uint32_t line = matcher->position;
    while (kind == CHECK_LATER && line < matcher->lines.count &&
           !strstr(matcher->lines.items[line], text))
        line++;
    cr_assert(line < matcher->lines.count && strstr(matcher->lines.items[line], text),
              "%s: '%s: %s' fails after line %u of:\n%.6000s", matcher->file->path,
              check_names[kind], text, matcher->position, matcher->output);
    check_forbidden(matcher, line);
    matcher->position = line + 1;
}

void check_output(const TestFile *file, const char *output)
{
    Matcher matcher = {.file = file, .output = output, .lines = lines_without_checks(file, output)};
    StringList source = split_lines(file->text);
    uint32_t check_count = 0;
    for_each (line, &source) {
        for (CheckKind kind = 0; kind < CHECK_KIND_COUNT; kind++) {
            const char *start = find_directive(file, *line, check_names[kind]);
            if (start) {
                apply_check(&matcher, kind, directive_value(start));
                check_count++;
            }
        }
    }
    check_forbidden(&matcher, matcher.lines.count);
    cr_assert_gt(check_count, 0, "%s checks nothing", file->path);
}

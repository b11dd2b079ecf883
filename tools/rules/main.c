/* The rule generator's command line: generate-rules INPUT OUTPUT DEPENDENCY-FILE */
#include "tools/rules/rules.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void write_output(const char *path, Buffer *contents)
{
    FILE *stream = fopen(path, "w");
    if (!stream || fputs(buffer_text(contents), stream) == EOF || fclose(stream) == EOF)
        rule_error((Place){path, 0}, "%s", strerror(errno));
    buffer_free(contents);
}

int main(int count, char **arguments)
{
    if (count != 4) {
        fputs("usage: generate-rules INPUT OUTPUT DEPENDENCY-FILE\n", stderr);
        return EXIT_FAILURE;
    }
    Arena arena = {0};
    Buffer code = {0}, dependencies = {0};
    buffer_format(&dependencies, "%s:", arguments[2]);
    RuleFile file = read_rules(&arena, arguments[1], &dependencies);
    buffer_char(&dependencies, '\n');
    emit_rules(&arena, &file, &code);
    write_output(arguments[2], &code);
    write_output(arguments[3], &dependencies);
    arena_free(&arena);
    return EXIT_SUCCESS;
}

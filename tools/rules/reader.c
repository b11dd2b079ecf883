#include "tools/rules/reader.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

void rule_error(Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: error: ", place.path, place.line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void pass_spaces(RuleReader *reader)
{
    while (isspace(*reader->next))
        reader->next++;
}

bool accept_adjacent(RuleReader *reader, const char *text)
{
    if (strncmp(reader->next, text, strlen(text)) != 0)
        return false;
    reader->next += strlen(text);
    return true;
}

bool accept_token(RuleReader *reader, const char *text)
{
    pass_spaces(reader);
    return accept_adjacent(reader, text);
}

void report_expected(const RuleReader *reader, const char *what)
{
    rule_error(reader->place, "expected %s before '%.20s'", what, reader->next);
}

const char *text_since(const RuleReader *reader, const char *start)
{
    return arena_string(reader->arena, start, reader->next - start);
}

const char *read_atom(RuleReader *reader)
{
    const char *start = reader->next;
    accept_adjacent(reader, "-");
    while (isalnum(*reader->next) || *reader->next == '_')
        reader->next++;
    if (reader->next == start)
        report_expected(reader, "a name");
    return text_since(reader, start);
}

const char *read_bracketed(RuleReader *reader)
{
    const char *start = reader->next;
    for (int depth = 1; depth > 0; reader->next++) {
        if (!*reader->next)
            report_expected(reader, "a closing bracket");
        depth += (strchr("({[", *reader->next) != NULL) - (strchr(")}]", *reader->next) != NULL);
    }
    return arena_string(reader->arena, start, reader->next - start - 1);
}

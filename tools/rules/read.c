/* Reads a rule file: joins continued lines, follows the directives, and collects the rules. */
#include "tools/rules/reader.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static RuleFunction *current_function(RuleReader *reader)
{
    if (!reader->file.count)
        report_expected(reader, "%function");
    return &vector_last(&reader->file);
}

static void add_rule(RuleReader *reader)
{
    RuleFunction *function = current_function(reader);
    Rule rule = read_rule(reader);
    for_each (other, &function->rules)
        if (strcmp(other->name, rule.name) == 0)
            rule_error(rule.place, "there is a rule '%s' already", rule.name);
    vector_push(reader->arena, &function->rules, rule);
}

static void define_set(RuleReader *reader)
{
    Definition set = {.name = read_atom(reader)};
    pass_spaces(reader);
    read_opcodes(reader, &set.opcodes, read_atom(reader));
    vector_push(reader->arena, &reader->definitions, set);
}

static void define_qualifier(RuleReader *reader)
{
    const char *name = read_atom(reader);
    pass_spaces(reader);
    vector_push(reader->arena, &reader->definitions, (Definition){name, .condition = reader->next});
}

static void set_template(RuleReader *reader, const char *name)
{
#define X(name, text, initial) text,
    static const char *const names[] = {TEMPLATES(X)};
#undef X
    for (int index = 0; index < TEMPLATE_COUNT; index++) {
        if (strcmp(names[index], name) == 0) {
            reader->settings.templates[index] = *reader->next ? reader->next : NULL;
            return;
        }
    }
    rule_error(reader->place, "unknown directive '%%%s'", name);
}

static void read_file(RuleReader *reader, const char *path);

static void import_file(RuleReader *reader)
{
    const char *path = reader->place.path, *slash = strrchr(path, '/');
    int folder_length = slash ? slash + 1 - path : 0;
    read_file(reader, arena_format(reader->arena, "%.*s%s", folder_length, path, reader->next));
}

static void read_directive(RuleReader *reader)
{
    const char *name = read_atom(reader);
    pass_spaces(reader);
    if (strcmp(name, "function") == 0) {
        RuleFunction function = {.head = reader->next, .place = reader->place};
        vector_push(reader->arena, &reader->file, function);
    } else if (strcmp(name, "prologue") == 0) {
        vector_push(reader->arena, &current_function(reader)->prologue, reader->next);
    } else if (strcmp(name, "set") == 0) {
        define_set(reader);
    } else if (strcmp(name, "qualifier") == 0) {
        define_qualifier(reader);
    } else if (strcmp(name, "constants_right") == 0) {
        reader->settings.constants_right = true;
    } else if (strcmp(name, "import") == 0) {
        import_file(reader);
    } else {
        set_template(reader, name);
    }
}

/* Reads and clears `entry`: a line joined with those that continue it. */
static void read_entry(RuleReader *reader, Buffer *entry, Place place)
{
    while (entry->length && isspace(entry->bytes[entry->length - 1]))
        entry->length--;
    if (!entry->length)
        return;
    reader->place = place;
    reader->next = arena_string(reader->arena, entry->bytes, entry->length);
    entry->length = 0;
    if (accept_token(reader, "%"))
        read_directive(reader);
    else
        add_rule(reader);
}

static void add_dependency(Buffer *paths, const char *path)
{
    buffer_char(paths, ' ');
    for (; *path; path++) {
        if (strchr(" #$", *path))
            buffer_char(paths, *path == '$' ? '$' : '\\');
        buffer_char(paths, *path);
    }
}

static void read_file(RuleReader *reader, const char *path)
{
    Place place = {path, 0};
    FILE *stream = fopen(path, "r");
    if (!stream)
        rule_error(place, "%s", strerror(errno));
    add_dependency(reader->paths, path);
    Buffer entry = {0};
    char *line = NULL;
    size_t capacity = 0;
    for (int number = 1; getline(&line, &capacity, stream) >= 0; number++) {
        if (!isblank(line[0])) {
            read_entry(reader, &entry, place);
            place.line = number;
        }
        const char *comment = strstr(line, "//");
        buffer_append(&entry, line, comment ? (size_t)(comment - line) : strcspn(line, "\r\n"));
    }
    read_entry(reader, &entry, place);
    free(line);
    buffer_free(&entry);
    fclose(stream);
}

RuleFile read_rules(Arena *arena, const char *path, Buffer *paths)
{
#define X(name, text, initial) initial,
    RuleReader reader = {.arena = arena, .paths = paths, .settings.templates = {TEMPLATES(X)}};
#undef X
    read_file(&reader, path);
    return reader.file;
}

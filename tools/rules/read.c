/* Reads a rule file by recursive descent. rules.h describes the notation. */
#include "middle/ir/instruction.h"
#include "tools/rules/rules.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* A %set or a %qualifier. */
typedef struct Definition {
    const char *name;
    const char *condition;
    OpcodeSet opcodes;
} Definition;

typedef struct Reader {
    Arena *arena;
    Buffer *paths;
    Place place;
    const char *next; /* in the current rule or directive */
    Settings settings;
    Vector(Definition) definitions;
    RuleFile file;
} Reader;

typedef struct Spelling {
    const char *text, *in_c;
} Spelling;

static const Spelling types[] = {
    {"i1", "TYPE_I1"},   {"i8", "TYPE_I8"},     {"i16", "TYPE_I16"},     {"i32", "TYPE_I32"},
    {"i64", "TYPE_I64"}, {"i128", "TYPE_I128"}, {"ptr", "TYPE_POINTER"}, {"f32", "TYPE_F32"},
    {"f64", "TYPE_F64"}, {"f80", "TYPE_F80"},   {"f128", "TYPE_F128"},   {NULL, NULL},
};

#define X(name, text) {text, "FLAG_" #name},
static const Spelling flags[] = {INSTRUCTION_FLAGS(X){NULL, NULL}};
#undef X

#define OPCODE(name, text, ...) {text, "OP_" #name},
static const Spelling opcodes[] = {
#include "middle/ir/opcodes.def"
    {NULL, NULL}};
#undef OPCODE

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

static const char *spelling_in_c(const Spelling *table, const char *text)
{
    while (table->text && strcmp(table->text, text) != 0)
        table++;
    return table->in_c;
}

static const Definition *find_definition(const Reader *reader, const char *name)
{
    for_each_reversed (definition, &reader->definitions)
        if (strcmp(definition->name, name) == 0)
            return definition;
    return NULL;
}

/* Tokens. Only skip_spaces and `accept` pass over spaces. */

static void skip_spaces(Reader *reader)
{
    while (isspace(*reader->next))
        reader->next++;
}

static bool accept_adjacent(Reader *reader, const char *text)
{
    if (strncmp(reader->next, text, strlen(text)) != 0)
        return false;
    reader->next += strlen(text);
    return true;
}

static bool accept(Reader *reader, const char *text)
{
    skip_spaces(reader);
    return accept_adjacent(reader, text);
}

static _Noreturn void expected(const Reader *reader, const char *what)
{
    rule_error(reader->place, "expected %s before '%.20s'", what, reader->next);
}

static const char *text_since(const Reader *reader, const char *start)
{
    return arena_string(reader->arena, start, reader->next - start);
}

/* A name or an integer. */
static const char *read_word(Reader *reader)
{
    const char *start = reader->next;
    accept_adjacent(reader, "-");
    while (isalnum(*reader->next) || *reader->next == '_')
        reader->next++;
    if (reader->next == start)
        expected(reader, "a name");
    return text_since(reader, start);
}

/* C up to the bracket that closes the one just read. */
static const char *read_bracketed(Reader *reader)
{
    const char *start = reader->next;
    for (int depth = 1; depth > 0; reader->next++) {
        if (!*reader->next)
            expected(reader, "a closing bracket");
        depth += (strchr("({[", *reader->next) != NULL) - (strchr(")}]", *reader->next) != NULL);
    }
    return arena_string(reader->arena, start, reader->next - start - 1);
}

/* Patterns. */

static void add_opcodes(Reader *reader, OpcodeSet *set, const char *name)
{
    const Definition *definition = find_definition(reader, name);
    if (!spelling_in_c(opcodes, name) && (!definition || definition->condition))
        rule_error(reader->place, "unknown opcode '%s'", name);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        set->has[opcode] |= strcmp(opcode_info[opcode].text, name) == 0 ||
                            (definition && definition->opcodes.has[opcode]);
}

static void read_opcodes(Reader *reader, OpcodeSet *set, const char *first)
{
    add_opcodes(reader, set, first);
    while (accept_adjacent(reader, "|")) {
        skip_spaces(reader);
        add_opcodes(reader, set, read_word(reader));
    }
}

static const char *qualifier_condition(Reader *reader, const char *name)
{
    const Definition *definition = find_definition(reader, name);
    if (definition && definition->condition)
        return arena_format(reader->arena, "(%s)", definition->condition);
    if (spelling_in_c(types, name))
        return arena_format(reader->arena, "type_of(fn, $1) == %s", spelling_in_c(types, name));
    if (spelling_in_c(flags, name))
        return arena_format(reader->arena, "has_flag(fn, $1, %s)", spelling_in_c(flags, name));
    rule_error(reader->place, "unknown qualifier '%s'", name);
}

static void read_qualifiers(Reader *reader, Pattern *pattern)
{
    while (accept_adjacent(reader, ".")) {
        const char *name = read_word(reader);
        if (strcmp(name, "ordered") == 0) {
            pattern->is_ordered = true;
            continue;
        }
        const char *condition = qualifier_condition(reader, name);
        while (accept_adjacent(reader, "|"))
            condition = arena_format(reader->arena, "%s || %s", condition,
                                     qualifier_condition(reader, read_word(reader)));
        vector_push(reader->arena, &pattern->conditions, condition);
    }
}

static void check_operand_count(const Reader *reader, const Pattern *pattern)
{
    int given = pattern->operands.count;
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        int8_t count = opcode_info[opcode].operand_count;
        if (pattern->opcodes.has[opcode] && count != VARIADIC &&
            (pattern->is_open ? given > count : given != count))
            rule_error(reader->place, "'%s' takes %d operands", opcode_info[opcode].text, count);
    }
}

static Pattern *read_pattern(Reader *reader);

static void read_instruction_pattern(Reader *reader, Pattern *pattern)
{
    pattern->kind = PATTERN_INSTRUCTION;
    const char *word = read_word(reader);
    if (accept_adjacent(reader, "=")) {
        pattern->detail = word;
        word = read_word(reader);
    }
    read_opcodes(reader, &pattern->opcodes, word);
    read_qualifiers(reader, pattern);
    while (!accept(reader, ")")) {
        if (accept(reader, "..."))
            pattern->is_open = true;
        else
            vector_push(reader->arena, &pattern->operands, read_pattern(reader));
    }
    check_operand_count(reader, pattern);
}

static Pattern *read_pattern(Reader *reader)
{
    Pattern *pattern = arena_new(reader->arena, Pattern);
    skip_spaces(reader);
    if (*reader->next != '(' && *reader->next != '#') {
        const char *name = read_word(reader);
        pattern->name = strcmp(name, "_") == 0 ? NULL : name;
        read_qualifiers(reader, pattern);
        if (!accept_adjacent(reader, ":"))
            return pattern;
    }
    if (accept_adjacent(reader, "#")) {
        const char *number = read_word(reader);
        pattern->kind = PATTERN_CONSTANT;
        pattern->detail = strcmp(number, "_") == 0 ? NULL : number;
        read_qualifiers(reader, pattern);
    } else if (accept_adjacent(reader, "(")) {
        read_instruction_pattern(reader, pattern);
    } else {
        expected(reader, "'(' or '#'");
    }
    return pattern;
}

/* Results. */

static void read_result_qualifiers(Reader *reader, Result *result)
{
    while (accept_adjacent(reader, ".")) {
        if (accept_adjacent(reader, "{")) {
            result->type = read_bracketed(reader);
            continue;
        }
        if (accept_adjacent(reader, "[")) {
            result->flags = read_bracketed(reader);
            continue;
        }
        const char *name = read_word(reader), *flag = spelling_in_c(flags, name);
        if (flag)
            result->flags =
                result->flags ? arena_format(reader->arena, "%s | %s", result->flags, flag) : flag;
        else if (!(result->type = spelling_in_c(types, name)))
            rule_error(reader->place, "'%s' is neither a type nor a flag", name);
    }
}

/* A name, a literal, a call or C in parentheses. */
static const char *read_expression(Reader *reader)
{
    const char *start = reader->next;
    if (*start != '(')
        read_word(reader);
    if (accept_adjacent(reader, "("))
        read_bracketed(reader);
    return text_since(reader, start);
}

static Result *read_result(Reader *reader);

static void read_node(Reader *reader, Result *result)
{
    result->kind = isupper(*reader->next) ? RESULT_MACHINE : RESULT_IR;
    result->text = accept_adjacent(reader, "{") ? read_bracketed(reader) : read_word(reader);
    if (spelling_in_c(opcodes, result->text))
        result->text = spelling_in_c(opcodes, result->text);
    read_result_qualifiers(reader, result);
    while (!accept(reader, ")"))
        vector_push(reader->arena, &result->operands, read_result(reader));
}

static Result *read_result(Reader *reader)
{
    Result *result = arena_new(reader->arena, Result);
    if (accept(reader, "(")) {
        read_node(reader, result);
    } else if (accept(reader, "{")) {
        result->kind = RESULT_CODE;
        result->text = read_bracketed(reader);
    } else if (accept(reader, "#")) {
        result->kind = RESULT_NUMBER;
        result->text = read_expression(reader);
        read_result_qualifiers(reader, result);
    } else {
        result->text = read_expression(reader);
        result->kind = strchr(result->text, '(') ? RESULT_CODE : RESULT_LEAF;
    }
    return result;
}

/* Rules and directives. */

static RuleFunction *current_function(Reader *reader)
{
    if (!reader->file.count)
        expected(reader, "%function");
    return &vector_last(&reader->file);
}

static void read_rule(Reader *reader)
{
    RuleFunction *function = current_function(reader);
    Rule rule = {.name = read_word(reader), .place = reader->place, .settings = reader->settings};
    for_each (other, &function->rules)
        if (strcmp(other->name, rule.name) == 0)
            rule_error(rule.place, "there is a rule '%s' already", rule.name);
    if (!accept(reader, ":"))
        expected(reader, "':'");
    rule.pattern = read_pattern(reader);
    if (rule.pattern->kind != PATTERN_INSTRUCTION)
        rule_error(rule.place, "a rule must match an instruction");
    if (accept(reader, "if") && strstr(reader->next, "=>")) {
        const char *start = reader->next;
        reader->next = strstr(start, "=>");
        rule.guard = text_since(reader, start);
    }
    if (!accept(reader, "=>"))
        expected(reader, "'=>'");
    rule.result = read_result(reader);
    skip_spaces(reader);
    if (*reader->next)
        expected(reader, "the end of the rule");
    vector_push(reader->arena, &function->rules, rule);
}

static void read_definition(Reader *reader, bool is_set)
{
    Definition definition = {.name = read_word(reader)};
    skip_spaces(reader);
    if (is_set)
        read_opcodes(reader, &definition.opcodes, read_word(reader));
    else
        definition.condition = reader->next;
    vector_push(reader->arena, &reader->definitions, definition);
}

static void set_template(Reader *reader, const char *name)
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

static void read_file(Reader *reader, const char *path);

static void import_file(Reader *reader)
{
    const char *path = reader->place.path, *slash = strrchr(path, '/');
    int folder_length = slash ? slash + 1 - path : 0;
    read_file(reader, arena_format(reader->arena, "%.*s%s", folder_length, path, reader->next));
}

static void read_directive(Reader *reader)
{
    const char *name = read_word(reader);
    skip_spaces(reader);
    if (strcmp(name, "function") == 0) {
        RuleFunction function = {.head = reader->next, .place = reader->place};
        vector_push(reader->arena, &reader->file, function);
    } else if (strcmp(name, "prologue") == 0) {
        vector_push(reader->arena, &current_function(reader)->prologue, reader->next);
    } else if (strcmp(name, "set") == 0 || strcmp(name, "qualifier") == 0) {
        read_definition(reader, strcmp(name, "set") == 0);
    } else if (strcmp(name, "constants_right") == 0) {
        reader->settings.constants_right = true;
    } else if (strcmp(name, "import") == 0) {
        import_file(reader);
    } else {
        set_template(reader, name);
    }
}

/* Reads and clears `entry`: a line joined with those that continue it. */
static void read_entry(Reader *reader, Buffer *entry, Place place)
{
    while (entry->length && isspace(entry->bytes[entry->length - 1]))
        entry->length--;
    if (!entry->length)
        return;
    reader->place = place;
    reader->next = arena_string(reader->arena, entry->bytes, entry->length);
    entry->length = 0;
    if (accept(reader, "%"))
        read_directive(reader);
    else
        read_rule(reader);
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

static void read_file(Reader *reader, const char *path)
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
    Reader reader = {.arena = arena, .paths = paths, .settings.templates = {TEMPLATES(X)}};
#undef X
    read_file(&reader, path);
    return reader.file;
}

/* Reads one rule by recursive descent. rules.h describes the notation. */
#include "middle/ir/instruction.h"
#include "tools/rules/reader.h"

#include <ctype.h>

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

static const char *spelling_in_c(const Spelling *table, const char *text)
{
    while (table->text && strcmp(table->text, text) != 0)
        table++;
    return table->in_c;
}

static const Definition *find_definition(const RuleReader *reader, const char *name)
{
    for_each_reversed (definition, &reader->definitions)
        if (strcmp(definition->name, name) == 0)
            return definition;
    return NULL;
}

/* Patterns. */

static void add_opcodes(RuleReader *reader, OpcodeSet *set, const char *name)
{
    const Definition *definition = find_definition(reader, name);
    if (!spelling_in_c(opcodes, name) && (!definition || definition->condition))
        rule_error(reader->place, "unknown opcode '%s'", name);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        set->has[opcode] |= strcmp(opcode_info[opcode].text, name) == 0 ||
                            (definition && definition->opcodes.has[opcode]);
}

void read_opcodes(RuleReader *reader, OpcodeSet *set, const char *first)
{
    add_opcodes(reader, set, first);
    while (accept_adjacent(reader, "|")) {
        pass_spaces(reader);
        add_opcodes(reader, set, read_atom(reader));
    }
}

static const char *qualifier_condition(RuleReader *reader, const char *name)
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

static void read_qualifiers(RuleReader *reader, Pattern *pattern)
{
    while (accept_adjacent(reader, ".")) {
        const char *name = read_atom(reader);
        if (strcmp(name, "ordered") == 0) {
            pattern->is_ordered = true;
            continue;
        }
        const char *condition = qualifier_condition(reader, name);
        while (accept_adjacent(reader, "|"))
            condition = arena_format(reader->arena, "%s || %s", condition,
                                     qualifier_condition(reader, read_atom(reader)));
        vector_push(reader->arena, &pattern->conditions, condition);
    }
}

static void check_operand_count(const RuleReader *reader, const Pattern *pattern)
{
    int given = pattern->operands.count;
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        int8_t count = opcode_info[opcode].operand_count;
        if (pattern->opcodes.has[opcode] && count != VARIADIC &&
            (pattern->is_open ? given > count : given != count))
            rule_error(reader->place, "'%s' takes %d operands", opcode_info[opcode].text, count);
    }
}

static Pattern *read_pattern(RuleReader *reader);

static void read_instruction_pattern(RuleReader *reader, Pattern *pattern)
{
    pattern->kind = PATTERN_INSTRUCTION;
    const char *word = read_atom(reader);
    if (accept_adjacent(reader, "=")) {
        pattern->detail = word;
        word = read_atom(reader);
    }
    read_opcodes(reader, &pattern->opcodes, word);
    read_qualifiers(reader, pattern);
    while (!accept_token(reader, ")")) {
        if (accept_token(reader, "..."))
            pattern->is_open = true;
        else
            vector_push(reader->arena, &pattern->operands, read_pattern(reader));
    }
    check_operand_count(reader, pattern);
}

static Pattern *read_pattern(RuleReader *reader)
{
    Pattern *pattern = arena_new(reader->arena, Pattern);
    pass_spaces(reader);
    if (*reader->next != '(' && *reader->next != '#') {
        const char *name = read_atom(reader);
        pattern->name = strcmp(name, "_") == 0 ? NULL : name;
        read_qualifiers(reader, pattern);
        if (!accept_adjacent(reader, ":"))
            return pattern;
    }
    if (accept_adjacent(reader, "#")) {
        const char *number = read_atom(reader);
        pattern->kind = PATTERN_CONSTANT;
        pattern->detail = strcmp(number, "_") == 0 ? NULL : number;
        read_qualifiers(reader, pattern);
    } else if (accept_adjacent(reader, "(")) {
        read_instruction_pattern(reader, pattern);
    } else {
        report_expected(reader, "'(' or '#'");
    }
    return pattern;
}

/* Results. */

static void read_result_qualifiers(RuleReader *reader, Result *result)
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
        const char *name = read_atom(reader), *flag = spelling_in_c(flags, name);
        if (flag)
            result->flags =
                result->flags ? arena_format(reader->arena, "%s | %s", result->flags, flag) : flag;
        else if (!(result->type = spelling_in_c(types, name)))
            rule_error(reader->place, "'%s' is neither a type nor a flag", name);
    }
}

/* A name, a literal, a call or C in parentheses. */
static const char *read_expression(RuleReader *reader)
{
    const char *start = reader->next;
    if (*start != '(')
        read_atom(reader);
    if (accept_adjacent(reader, "("))
        read_bracketed(reader);
    return text_since(reader, start);
}

static Result *read_result(RuleReader *reader);

static void read_node(RuleReader *reader, Result *result)
{
    result->kind = isupper(*reader->next) ? RESULT_MACHINE : RESULT_IR;
    result->text = accept_adjacent(reader, "{") ? read_bracketed(reader) : read_atom(reader);
    if (spelling_in_c(opcodes, result->text))
        result->text = spelling_in_c(opcodes, result->text);
    read_result_qualifiers(reader, result);
    while (!accept_token(reader, ")"))
        vector_push(reader->arena, &result->operands, read_result(reader));
}

static Result *read_result(RuleReader *reader)
{
    Result *result = arena_new(reader->arena, Result);
    if (accept_token(reader, "(")) {
        read_node(reader, result);
    } else if (accept_token(reader, "{")) {
        result->kind = RESULT_CODE;
        result->text = read_bracketed(reader);
    } else if (accept_token(reader, "#")) {
        result->kind = RESULT_NUMBER;
        result->text = read_expression(reader);
        read_result_qualifiers(reader, result);
    } else {
        result->text = read_expression(reader);
        result->kind = strchr(result->text, '(') ? RESULT_CODE : RESULT_LEAF;
    }
    return result;
}

Rule read_rule(RuleReader *reader)
{
    Rule rule = {.name = read_atom(reader), .place = reader->place, .settings = reader->settings};
    if (!accept_token(reader, ":"))
        report_expected(reader, "':'");
    rule.pattern = read_pattern(reader);
    if (rule.pattern->kind != PATTERN_INSTRUCTION)
        rule_error(rule.place, "a rule must match an instruction");
    if (accept_token(reader, "if") && strstr(reader->next, "=>")) {
        const char *start = reader->next;
        reader->next = strstr(start, "=>");
        rule.guard = text_since(reader, start);
    }
    if (!accept_token(reader, "=>"))
        report_expected(reader, "'=>'");
    rule.result = read_result(reader);
    pass_spaces(reader);
    if (*reader->next)
        report_expected(reader, "the end of the rule");
    return rule;
}

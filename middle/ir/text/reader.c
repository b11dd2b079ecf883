#include "middle/ir/text/reader.h"

#include "middle/ir/text/spelling.h"
#include "support/context.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_LANES = 128, LARGEST_ALIGNMENT = 1 << 28 };

void reject_input(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_at_list(reader->module->context, reader_location(reader), format, arguments);
    va_end(arguments);
    longjmp(reader->failed, 1);
}

char peek_character(Reader *reader)
{
    reader->next += strspn(reader->next, " \t\r");
    if (*reader->next == ';')
        reader->next += strcspn(reader->next, "\n");
    return *reader->next;
}

Location reader_location(Reader *reader)
{
    peek_character(reader);
    return reader->location + (reader->next - reader->start);
}

bool accept_text(Reader *reader, const char *text)
{
    if (peek_character(reader) != *text)
        return false;
    size_t length = strlen(text);
    if (strncmp(reader->next, text, length) != 0 ||
        (is_word_character(*text) && is_word_character(reader->next[length])))
        return false;
    reader->next += length;
    return true;
}

void expect_text(Reader *reader, const char *text)
{
    if (!accept_text(reader, text))
        reject_input(reader, "expected '%s'", text);
}

int accept_one_of(Reader *reader, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (accept_text(reader, words[i]))
            return i;
    return -1;
}

uint32_t accept_flags(Reader *reader, const char *const *words)
{
    uint32_t flags = 0;
    for (int bit; (bit = accept_one_of(reader, words)) >= 0;)
        flags |= 1u << bit;
    return flags;
}

void end_line(Reader *reader)
{
    if (peek_character(reader) && peek_character(reader) != '\n')
        reject_input(reader, "expected the end of the line");
    while (accept_text(reader, "\n"))
        continue;
}

const Name *read_word(Reader *reader)
{
    if (!is_word_character(peek_character(reader)))
        reject_input(reader, "expected a name");
    const char *start = reader->next;
    while (is_word_character(*reader->next))
        reader->next++;
    return intern(&reader->module->context->names, start, reader->next - start);
}

int64_t read_integer(Reader *reader, int64_t least, int64_t greatest)
{
    if (peek_character(reader) == '\n')
        reject_input(reader, "expected a number");
    char *end;
    errno = 0;
    int64_t number = strtoll(reader->next, &end, 10);
    if (end == reader->next)
        reject_input(reader, "expected a number");
    if (errno || number < least || number > greatest)
        reject_input(reader, "the number is out of range");
    reader->next = end;
    return number;
}

uint32_t read_alignment(Reader *reader)
{
    uint32_t alignment = read_integer(reader, 1, LARGEST_ALIGNMENT);
    if (!is_power_of_2(alignment))
        reject_input(reader, "an alignment must be a power of two");
    return alignment;
}

/* The escapes are those of buffer_quoted: three octal digits, or the character itself. */
char *read_string(Reader *reader, uint64_t *length)
{
    expect_text(reader, "\"");
    Vector(char) bytes = {0};
    for (char byte; (byte = *reader->next) != '"';) {
        if (byte == '\\' && strspn(++reader->next, "01234567") >= 3) {
            const char *digits = reader->next;
            byte = (char)((digits[0] & 7) << 6 | (digits[1] & 7) << 3 | (digits[2] & 7));
            reader->next += 2;
        } else if (!(byte = *reader->next) || byte == '\n') {
            reject_input(reader, "the string does not end");
        }
        vector_push(&reader->module->scratch, &bytes, byte);
        reader->next++;
    }
    reader->next++;
    if (length)
        *length = bytes.count;
    return arena_string(&reader->module->arena, bytes.items, bytes.count);
}

const Name *read_quoted_name(Reader *reader)
{
    return intern_string(&reader->module->context->names, read_string(reader, NULL));
}

Symbol *read_symbol(Reader *reader, SymbolKind assumed)
{
    expect_text(reader, "@");
    NameTable *names = &reader->module->context->names;
    const Name *name = peek_character(reader) == '"'
                           ? intern_string(names, read_string(reader, NULL))
                           : read_word(reader);
    return declare_symbol(reader->module, name, assumed);
}

bool accept_type(Reader *reader, Type *type)
{
    peek_character(reader);
    for (Type scalar = 0; type_words[scalar]; scalar++) {
        size_t length = strlen(type_words[scalar]);
        if (strncmp(reader->next, type_words[scalar], length) != 0)
            continue;
        char *end = (char *)reader->next + length;
        unsigned long lanes = *end == 'x' && scalar > TYPE_I1 ? strtoul(end + 1, &end, 10) : 1;
        if (!is_word_character(*end) && is_power_of_2(lanes) && lanes <= MOST_LANES) {
            reader->next = end;
            *type = vector_type(scalar, lanes);
            return true;
        }
    }
    return false;
}

Type read_type(Reader *reader)
{
    Type type;
    if (!accept_type(reader, &type) || type == TYPE_VOID)
        reject_input(reader, "expected a type");
    return type;
}

static const Aggregate *read_aggregate(Reader *reader)
{
    Arena *arena = &reader->module->arena;
    Aggregate *aggregate = arena_new(arena, Aggregate);
    expect_text(reader, "(");
    aggregate->size = read_integer(reader, 0, INT32_MAX);
    expect_text(reader, "align");
    aggregate->alignment = read_alignment(reader);
    aggregate->member_alignment =
        accept_text(reader, "member_align") ? read_alignment(reader) : aggregate->alignment;
    aggregate->is_complex = accept_text(reader, "complex");
    aggregate->has_gaps = accept_text(reader, "gaps");

    Vector(AggregateField) fields = {0};
    while (accept_text(reader, ",")) {
        AggregateField field = {.type = read_type(reader)};
        field.offset = read_integer(reader, 0, (int64_t)aggregate->size - type_size(field.type));
        field.is_bit_field = accept_text(reader, "bits");
        vector_push(arena, &fields, field);
    }
    expect_text(reader, ")");
    aggregate->fields = fields.items;
    aggregate->field_count = fields.count;
    return aggregate;
}

void read_passing(Reader *reader, Parameter *parameter)
{
    int extension = accept_one_of(reader, extension_words);
    parameter->extension = MAX(extension, 0);
    parameter->is_one_lane = accept_text(reader, "one_lane");
    parameter->is_unnamed = accept_text(reader, "unnamed");
    if (accept_text(reader, "byval"))
        parameter->aggregate = read_aggregate(reader);
    if (accept_text(reader, "register"))
        parameter->place = (ArgumentPlace){PLACE_REGISTER, read_integer(reader, 0, 63)};
    else if (accept_text(reader, "stack"))
        parameter->place = (ArgumentPlace){PLACE_STACK, read_integer(reader, 0, INT32_MAX)};
}

Parameter read_parameter(Reader *reader)
{
    Parameter parameter = {.type = read_type(reader)};
    read_passing(reader, &parameter);
    return parameter;
}

void read_signature_end(Reader *reader, Signature *signature)
{
    Vector(Parameter) results = {0};
    for (bool more = accept_text(reader, "->"); more; more = accept_text(reader, ","))
        vector_push(&reader->module->arena, &results, read_parameter(reader));
    signature->results = results.items;
    signature->result_count = results.count;
    signature->is_variadic = accept_text(reader, "variadic");
    signature->returns_aggregate = accept_text(reader, "returns_aggregate");
    signature->is_lowered = accept_text(reader, "lowered");
    if (signature->is_lowered) {
        expect_text(reader, "(");
        signature->stack_size = read_integer(reader, 0, INT32_MAX);
        expect_text(reader, ",");
        signature->stack_alignment = read_integer(reader, 0, LARGEST_ALIGNMENT);
        expect_text(reader, ")");
    }
}

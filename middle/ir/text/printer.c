#include "middle/ir/text/printer.h"

#include "middle/ir/text/spelling.h"

#include <inttypes.h>

void print_type(Buffer *out, Type type)
{
    buffer_string(out, type_words[lane_type(type)]);
    if (is_vector(type))
        buffer_format(out, "x%u", lane_count(type));
}

void print_word(Buffer *out, const char *const *words, unsigned index)
{
    if (index)
        buffer_format(out, " %s", words[index]);
}

void print_flags(Buffer *out, const char *const *words, uint32_t flags)
{
    for (unsigned bit = 0; words[bit]; bit++)
        if (flags >> bit & 1)
            buffer_format(out, " %s", words[bit]);
}

void print_string(Buffer *out, const char *prefix, const char *text)
{
    buffer_string(out, prefix);
    buffer_quoted(out, text, strlen(text));
}

void print_symbol_name(Buffer *out, const char *prefix, const Symbol *symbol)
{
    const char *text = symbol->name->text, *end = text;
    while (is_word_character(*end))
        end++;
    buffer_format(out, "%s@", prefix);
    if (*end || end == text)
        print_string(out, "", text);
    else
        buffer_string(out, text);
}

static void print_aggregate(Buffer *out, const Aggregate *aggregate)
{
    buffer_format(out, " byval(%" PRIu64 " align %u", aggregate->size, aggregate->alignment);
    if (aggregate->member_alignment != aggregate->alignment)
        buffer_format(out, " member_align %u", aggregate->member_alignment);
    if (aggregate->is_complex)
        buffer_string(out, " complex");
    if (aggregate->has_gaps)
        buffer_string(out, " gaps");
    for (uint32_t i = 0; i < aggregate->field_count; i++) {
        const AggregateField *field = &aggregate->fields[i];
        buffer_string(out, ", ");
        print_type(out, field->type);
        buffer_format(out, " %u%s", field->offset, field->is_bit_field ? " bits" : "");
    }
    buffer_char(out, ')');
}

void print_passing(Buffer *out, const Parameter *parameter)
{
    print_word(out, extension_words, parameter->extension);
    if (parameter->is_one_lane)
        buffer_string(out, " one_lane");
    if (parameter->is_unnamed)
        buffer_string(out, " unnamed");
    if (parameter->aggregate)
        print_aggregate(out, parameter->aggregate);
    if (parameter->place.kind != PLACE_NONE)
        buffer_format(out, " %s %u", parameter->place.kind == PLACE_STACK ? "stack" : "register",
                      parameter->place.number);
}

void print_parameter(Buffer *out, const char *prefix, const Parameter *parameter)
{
    buffer_string(out, prefix);
    print_type(out, parameter->type);
    print_passing(out, parameter);
}

void print_results(Buffer *out, const Signature *signature)
{
    for (uint32_t i = 0; i < signature->result_count; i++)
        print_parameter(out, i ? ", " : " -> ", &signature->results[i]);
}

void print_convention(Buffer *out, const Signature *signature)
{
    if (signature->is_variadic)
        buffer_string(out, " variadic");
    if (signature->returns_aggregate)
        buffer_string(out, " returns_aggregate");
    if (signature->is_lowered)
        buffer_format(out, " lowered(%u, %u)", signature->stack_size, signature->stack_alignment);
}

/* Marks are laid out by terminal columns, to stay right under tabs and wide characters. */
#include "support/excerpt.h"

#include "support/text.h"
#include "support/utf8.h"

#include <ctype.h>

enum {
    TAB_WIDTH = 8,
    BYTES_AROUND_CARET = 120, /* a longer line is cut */
};

/* Good enough for underlining: a word or number, a quoted literal, or one byte. */
static uint32_t token_length(const SourceLine *line, uint32_t start)
{
    const char *bytes = line->bytes;
    uint32_t end = start;
    while (end < line->length && (is_word_byte(bytes[end]) || bytes[end] == '$' ||
                                  (bytes[end] == '.' && isdigit((uint8_t)bytes[start]))))
        end++;
    if (end == start && end < line->length && (bytes[start] == '"' || bytes[start] == '\'')) {
        for (end++; end < line->length && bytes[end] != bytes[start]; end++)
            end += bytes[end] == '\\';
        end++;
    }
    return MAX(end - start, 1U);
}

static bool range_covers(SourceRange range, const SourceLine *line, Location location)
{
    if (location < range.first || range.last < line->start)
        return false;
    return location <= range.last ||
           location < range.last + token_length(line, range.last - line->start);
}

static bool is_underlined(const Excerpt *excerpt, const SourceLine *line, Location location)
{
    for (uint32_t i = 0; i < excerpt->range_count; i++)
        if (range_covers(excerpt->ranges[i], line, location))
            return true;
    return range_covers((SourceRange){excerpt->caret, excerpt->caret}, line, location);
}

static void repeat(Buffer *out, char character, size_t count)
{
    while (count--)
        buffer_char(out, character);
}

/* Prints the character at `bytes` so that it cannot steer a terminal, and returns its width. */
static unsigned print_character(Buffer *out, const char *bytes, size_t column, unsigned *length)
{
    uint32_t code_point;
    *length = utf8_decode(bytes, &code_point);
    if (code_point == '\t') {
        repeat(out, ' ', TAB_WIDTH - column % TAB_WIDTH);
        return TAB_WIDTH - column % TAB_WIDTH;
    }
    if (!*length || code_point < ' ' || (code_point >= 0x7f && code_point < 0xa0)) {
        *length = MAX(*length, 1U);
        buffer_format(out, "<%02x>", code_point);
        return strlen("<xx>");
    }
    buffer_append(out, bytes, *length);
    return display_width(code_point);
}

/* Prints the line, collects the marks for below it, and returns the caret's column. */
static size_t print_line(Buffer *out, Buffer *marks, const Excerpt *excerpt, const SourceLine *line)
{
    uint32_t caret = MIN(excerpt->caret - line->start, line->length);
    uint32_t offset = caret > BYTES_AROUND_CARET ? caret - BYTES_AROUND_CARET : 0;
    uint32_t end = MIN(line->length, caret + BYTES_AROUND_CARET);
    while (offset && (line->bytes[offset] & 0xc0) == 0x80)
        offset--;

    size_t caret_column = 0;
    bool in_indentation = true;
    for (unsigned length; offset < end; offset += length) {
        unsigned width = print_character(out, line->bytes + offset, marks->length, &length);
        in_indentation &= isblank((uint8_t)line->bytes[offset]) != 0;
        bool underline = !in_indentation && is_underlined(excerpt, line, line->start + offset);
        repeat(marks, underline ? '~' : ' ', width);
        if (offset < caret)
            caret_column = marks->length;
    }
    buffer_char(marks, ' ');
    marks->bytes[caret_column] = '^';
    while (marks->bytes[marks->length - 1] == ' ')
        marks->length--;
    return caret_column;
}

void print_excerpt(Buffer *out, SourceTable *sources, const Excerpt *excerpt)
{
    SourceLine line = source_line_of(sources, excerpt->caret);
    Buffer marks = {0};
    size_t start = out->length;
    buffer_format(out, "%5u", source_position(sources, excerpt->caret).line);
    int margin = out->length - start;
    buffer_string(out, " | ");
    int column = print_line(out, &marks, excerpt, &line);
    buffer_format(out, "\n%*s | %s%s%s\n", margin, "", excerpt->colour, buffer_text(&marks),
                  excerpt->colour_end);
    if (excerpt->suggestion)
        buffer_format(out, "%*s | %*s%s%s%s\n", margin, "", column, "", excerpt->colour,
                      excerpt->suggestion, excerpt->colour_end);
    buffer_free(&marks);
}

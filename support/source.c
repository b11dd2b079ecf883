/* Files take locations from 1 upward and macro expansions from FIRST_MACRO_LOCATION upward, so
 * both tables are sorted. Nothing counts lines until somebody asks for one. */
#include "support/source.h"

#include "support/text.h"
#include "support/utf8.h"

/* The number of leading items of `vector` for which `key`, an expression over `item`, is at most
 * `limit`. */
#define count_at_most(vector, key, limit)                                        \
    ({                                                                           \
        uint32_t low = 0, high = (vector)->count;                                \
        while (low < high) {                                                     \
            uint32_t middle = low + (high - low) / 2;                            \
            const __typeof__(*(vector)->items) *item = &(vector)->items[middle]; \
            if ((key) <= (limit))                                                \
                low = middle + 1;                                                \
            else                                                                 \
                high = middle;                                                   \
        }                                                                        \
        low;                                                                     \
    })

/* The length of the line continuation at `backslash`, or zero. Like gcc, we allow blanks
 * before the newline. */
static size_t continuation_length(const char *backslash, const char *end)
{
    const char *next = backslash + 1;
    while (next < end && (*next == ' ' || *next == '\t' || *next == '\r'))
        next++;
    return next < end && *next == '\n' ? next + 1 - backslash : 0;
}

/* Carriage returns that no newline follows end their lines, as in gcc. */
static const char *with_newlines(Arena *arena, const char *bytes, size_t length)
{
    if (!memchr(bytes, '\r', length))
        return bytes;
    char *copy = arena_copy(arena, bytes, length);
    bool newline_follows = false;
    for (size_t i = length; i-- > 0;) {
        if (copy[i] != '\r')
            newline_follows = copy[i] == '\n';
        else if (!newline_follows)
            copy[i] = '\n';
    }
    return copy;
}

SourceText *source_text_create(SourceTable *table, const char *bytes, size_t length)
{
    bytes = with_newlines(&table->arena, bytes, length);
    const char *end = bytes + length;
    if (length >= strlen(BYTE_ORDER_MARK))
        skip_prefix(&bytes, BYTE_ORDER_MARK);

    SourceText *text = arena_new(&table->arena, SourceText);
    char *start = arena_reserve(&table->arena, length + sizeof "\n"), *out = start;
    const char *copied = bytes;
    for (const char *next = bytes; (next = memchr(next, '\\', end - next));) {
        size_t continuation = continuation_length(next, end);
        if (!continuation) {
            next++;
            continue;
        }
        out = mempcpy(out, copied, next - copied);
        vector_push(&table->arena, &text->splices, out - start);
        copied = next += continuation;
    }
    out = mempcpy(out, copied, end - copied);
    memcpy(out, "\n", sizeof "\n");
    text->bytes = start;
    text->length = out - start;
    return text;
}

static SourceFile *add_file(SourceTable *table, SourceFile file, uint64_t location_count)
{
    if (table->file_locations_used + location_count >= FIRST_MACRO_LOCATION)
        return NULL;
    file.start = table->file_locations_used + 1;
    table->file_locations_used += location_count;
    vector_push(&table->arena, &table->files, arena_copy(&table->arena, &file, sizeof file));
    return vector_last(&table->files);
}

SourceFile *source_add_file(SourceTable *table, const Name *path, SourceText *text,
                            Location included_at, bool is_system)
{
    SourceFile file = {
        .included_at = included_at, .path = path, .text = text, .is_system = is_system};
    return add_file(table, file, text->length + sizeof "\n");
}

Location source_add_positions(SourceTable *table, const SourcePosition *positions, uint32_t count)
{
    const SourceFile *file = add_file(table, (SourceFile){.positions = positions}, count);
    return file ? file->start : NO_LOCATION;
}

void source_add_line_mark(SourceTable *table, SourceFile *file, LineMark mark)
{
    vector_push(&table->arena, &file->marks, mark);
}

Location source_add_expansion(SourceTable *table, const Name *macro, Location site, Location body,
                              uint32_t length)
{
    enum { MAX_EXPANSIONS = 1 << 22 }; /* bounds the memory; later ones only lose their notes */
    uint64_t used = (uint64_t)table->macro_locations_used + length + 1;
    if (used >= FIRST_MACRO_LOCATION || table->expansions.count == MAX_EXPANSIONS)
        return NO_LOCATION;
    Location start = FIRST_MACRO_LOCATION + table->macro_locations_used;
    table->macro_locations_used = used;
    vector_push(&table->arena, &table->expansions, (MacroExpansion){start, body, site, macro});
    return start;
}

void source_table_free(SourceTable *table)
{
    arena_free(&table->arena);
    *table = (SourceTable){0};
}

const MacroExpansion *source_expansion_of(const SourceTable *table, Location location)
{
    return &table->expansions.items[count_at_most(&table->expansions, item->start, location) - 1];
}

Location source_expansion_site(const SourceTable *table, Location location)
{
    while (location_is_in_macro(location))
        location = source_expansion_of(table, location)->site;
    return location;
}

Location source_spelling(const SourceTable *table, Location location)
{
    while (location_is_in_macro(location)) {
        const MacroExpansion *expansion = source_expansion_of(table, location);
        location = expansion->body + (location - expansion->start);
    }
    return location;
}

SourceFile *source_file_of(const SourceTable *table, Location location)
{
    location = source_expansion_site(table, location);
    uint32_t count = count_at_most(&table->files, (*item)->start, location);
    return count ? table->files.items[count - 1] : NULL;
}

/* A line starts after each newline, and wherever a continuation was removed. */
static void find_line_starts(Arena *arena, SourceText *text)
{
    const char *end = text->bytes + text->length + 1;
    uint32_t splice = 0;
    for (const char *line = text->bytes; line < end;) {
        vector_push(arena, &text->line_starts, line - text->bytes);
        line = (const char *)memchr(line, '\n', end - line) + 1;
        while (splice < text->splices.count && text->splices.items[splice] < line - text->bytes)
            vector_push(arena, &text->line_starts, text->splices.items[splice++]);
    }
    vector_push(arena, &text->line_starts, text->length + 1);
}

/* Counts from 1, whatever #line says. */
static uint32_t physical_line(SourceTable *table, SourceText *text, uint32_t offset)
{
    if (!text->line_starts.count)
        find_line_starts(&table->arena, text);
    return count_at_most(&text->line_starts, *item, MIN(offset, text->length));
}

static const LineMark *mark_before(const SourceFile *file, uint32_t offset)
{
    uint32_t count = count_at_most(&file->marks, item->offset, offset);
    return count ? &file->marks.items[count - 1] : NULL;
}

SourcePosition source_position(SourceTable *table, Location location)
{
    location = source_expansion_site(table, location);
    const SourceFile *file = source_file_of(table, location);
    if (!file)
        return (SourcePosition){0};

    uint32_t offset = location - file->start;
    if (file->positions)
        return file->positions[offset];
    uint32_t line = physical_line(table, file->text, offset);
    uint32_t column = offset - file->text->line_starts.items[line - 1] + 1;
    const LineMark *mark = mark_before(file, offset);
    if (!mark)
        return (SourcePosition){file->path, line, column};
    line += mark->line - physical_line(table, file->text, mark->offset);
    return (SourcePosition){mark->path, line, column};
}

bool source_precedes(const SourceTable *table, Location a, Location b)
{
    a = source_expansion_site(table, a);
    b = source_expansion_site(table, b);
    for (;;) {
        const SourceFile *file_a = source_file_of(table, a), *file_b = source_file_of(table, b);
        if (file_a == file_b)
            return a < b;
        /* A file is entered later than the one that includes it: climb out of the later one. */
        const SourceFile *later = a > b ? file_a : file_b;
        if (!later->included_at)
            return a < b;
        *(a > b ? &a : &b) = source_expansion_site(table, later->included_at);
    }
}

SourceLine source_line_of(SourceTable *table, Location location)
{
    location = source_expansion_site(table, location);
    const SourceFile *file = source_file_of(table, location);
    SourceText *text = file->text;
    uint32_t line = physical_line(table, text, location - file->start);
    uint32_t start = text->line_starts.items[line - 1], end = text->line_starts.items[line];
    while (end > start && (text->bytes[end - 1] == '\n' || text->bytes[end - 1] == '\r'))
        end--;
    return (SourceLine){text->bytes + start, end - start, file->start + start};
}

bool source_is_system(const SourceTable *table, Location location)
{
    location = source_spelling(table, location);
    const SourceFile *file = source_file_of(table, location);
    if (!file)
        return false;
    const LineMark *mark = mark_before(file, location - file->start);
    return mark ? mark->is_system : file->is_system;
}

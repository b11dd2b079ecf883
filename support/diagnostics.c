/* A message is its include chain, a heading, the source line, and a note for each macro that the
 * token came through. The heading points at the user's own text: where the outermost macro is used.
 */
#include "support/diagnostics.h"

#include "support/excerpt.h"
#include "support/warnings.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_MACRO_NOTES = 6, MAX_INCLUDE_LINES = 10 };

typedef enum Severity {
    SEVERITY_NOTE,
    SEVERITY_REMARK,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_FATAL
} Severity;

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

static const struct {
    const char *label, *colour;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},         [SEVERITY_REMARK] = {"remark", "\033[1;34m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},   [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_FATAL] = {"fatal error", "\033[1;31m"},
};

static const char *colour(const Context *context, const char *escape)
{
    return context->diagnostics.use_colour ? escape : "";
}

static void print_include_chain(Buffer *out, Context *context, Location location)
{
    const SourceFile *file = source_file_of(&context->sources, location);
    if (!file || file == context->diagnostics.last_file)
        return;
    context->diagnostics.last_file = file;
    for (unsigned lines = 0; file->included_at && lines < MAX_INCLUDE_LINES; lines++) {
        SourcePosition position = source_position(&context->sources, file->included_at);
        file = source_file_of(&context->sources, file->included_at);
        buffer_format(out, "%21s %s:%u%c\n", lines ? "from" : "In file included from",
                      position.path->text, position.line, file->included_at ? ',' : ':');
    }
}

static void print_heading(Buffer *out, Context *context, Severity severity, Location location)
{
    SourcePosition position = source_position(&context->sources, location);
    buffer_string(out, colour(context, BOLD));
    if (position.path)
        buffer_format(out, "%s:%u:%u: ", position.path->text, position.line, position.column);
    else
        buffer_string(out, "minicc: ");
    buffer_format(out, "%s%s:%s ", colour(context, severities[severity].colour),
                  severities[severity].label, colour(context, PLAIN));
}

/* Where `location` shows in the text of `expansion`, or in the file's text if that is NULL. */
static Location place_within(const SourceTable *sources, const MacroExpansion *expansion,
                             Location location)
{
    while (location_is_in_macro(location)) {
        const MacroExpansion *around = source_expansion_of(sources, location);
        if (around == expansion)
            return source_spelling(sources, location);
        location = around->site;
    }
    return expansion ? NO_LOCATION : location;
}

static void print_source(Buffer *out, Context *context, const MacroExpansion *expansion,
                         Location location)
{
    const Diagnostics *diagnostics = &context->diagnostics;
    SourceTable *sources = &context->sources;
    if (diagnostics->hide_source)
        return;

    SourceRange ranges[MAX_HIGHLIGHTS];
    Excerpt excerpt = {.caret = place_within(sources, expansion, location),
                       .ranges = ranges,
                       .suggestion =
                           location_is_in_macro(location) ? NULL : diagnostics->suggestion,
                       .colour = colour(context, GREEN),
                       .colour_end = colour(context, PLAIN)};
    for (uint32_t i = 0; i < diagnostics->highlight_count; i++) {
        SourceRange range = {place_within(sources, expansion, diagnostics->highlights[i].first),
                             place_within(sources, expansion, diagnostics->highlights[i].last)};
        if (range.first && range.last)
            ranges[excerpt.range_count++] = range;
    }
    print_excerpt(out, sources, &excerpt);
}

/* From the outermost macro inward. Of a long chain only the innermost few are shown. */
static void print_macro_notes(Buffer *out, Context *context, Location location, unsigned budget)
{
    if (!location_is_in_macro(location) || !budget)
        return;
    const MacroExpansion *expansion = source_expansion_of(&context->sources, location);
    print_macro_notes(out, context, expansion->site, budget - 1);
    print_heading(out, context, SEVERITY_NOTE, source_spelling(&context->sources, location));
    buffer_format(out, "expanded from macro '%s'\n", expansion->macro->text);
    print_source(out, context, expansion, location);
}

static void forget_decorations(Diagnostics *diagnostics)
{
    diagnostics->highlight_count = 0;
    diagnostics->suggestion = NULL;
}

/* `option`, if not NULL, is the flag that controls the message. */
static void report(Context *context, Severity severity, Location location, const char *option,
                   const char *format, va_list arguments)
{
    Diagnostics *diagnostics = &context->diagnostics;
    Buffer out = {0};
    if (severity != SEVERITY_REMARK)
        print_include_chain(&out, context, location);
    print_heading(&out, context, severity, location);
    buffer_string(&out, colour(context, severity == SEVERITY_NOTE ? "" : BOLD));
    buffer_format_list(&out, format, arguments);
    buffer_string(&out, colour(context, PLAIN));
    if (option)
        buffer_format(&out, " [%s]", option);
    buffer_char(&out, '\n');
    const SourceFile *file = source_file_of(&context->sources, location);
    if (severity != SEVERITY_REMARK && file && file->text) {
        print_source(&out, context, NULL, location);
        print_macro_notes(&out, context, location, MAX_MACRO_NOTES);
    }

    if (diagnostics->capture)
        buffer_append(diagnostics->capture, out.bytes, out.length);
    else
        fwrite(out.bytes, 1, out.length, stderr);
    buffer_free(&out);
    forget_decorations(diagnostics);
    diagnostics->drop_notes = false;
    diagnostics->error_count += severity >= SEVERITY_ERROR;
}

static void check_error_limit(Context *context)
{
    uint32_t limit = context->diagnostics.error_limit;
    if (limit && context->diagnostics.error_count >= limit)
        fatal_at(context, NO_LOCATION, "too many errors, stopping now [-fmax-errors=%u]", limit);
}

void error_at_list(Context *context, Location location, const char *format, va_list arguments)
{
    check_error_limit(context);
    report(context, SEVERITY_ERROR, location, NULL, format, arguments);
}

void error_at(Context *context, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_at_list(context, location, format, arguments);
    va_end(arguments);
}

bool warning_at(Context *context, Warning warning, Location location, const char *format, ...)
{
    WarningLevel level = warning_level(context, warning, location);
    if (level == LEVEL_IGNORED) {
        forget_decorations(&context->diagnostics);
        context->diagnostics.drop_notes = true;
        return false;
    }

    const char *name = warning_name(warning), *option = NULL;
    if (level == LEVEL_ERROR) {
        check_error_limit(context);
        option = arena_format(&context->arena, "-Werror%s%s", *name ? "=" : "", name);
    } else if (*name) {
        option = arena_format(&context->arena, "-W%s", name);
    }
    va_list arguments;
    va_start(arguments, format);
    report(context, level == LEVEL_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING, location, option,
           format, arguments);
    va_end(arguments);
    return true;
}

void note_at(Context *context, Location location, const char *format, ...)
{
    if (context->diagnostics.drop_notes) {
        forget_decorations(&context->diagnostics);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(context, SEVERITY_NOTE, location, NULL, format, arguments);
    va_end(arguments);
}

void fatal_at(Context *context, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(context, SEVERITY_FATAL, location, NULL, format, arguments);
    va_end(arguments);
    if (context->diagnostics.fatal_exit)
        longjmp(*context->diagnostics.fatal_exit, 1);
    exit(EXIT_FAILURE);
}

static bool remark_is_printed(const Context *context, RemarkKind kind, const char *pass)
{
    const regex_t *pattern = context->diagnostics.remark_patterns[kind];
    return pattern && !regexec(pattern, pass, 0, NULL, 0);
}

bool remark_is_enabled(const Context *context, RemarkKind kind, const char *pass)
{
    return context->diagnostics.keep_remarks || remark_is_printed(context, kind, pass);
}

static void keep_remark(Context *context, Remark remark, const char *format, va_list arguments)
{
    Buffer message = {0};
    va_list copy;
    va_copy(copy, arguments);
    buffer_format_list(&message, format, copy);
    va_end(copy);
    remark.message = arena_string(&context->arena, message.bytes, message.length);
    vector_push(&context->arena, &context->diagnostics.remarks, remark);
    buffer_free(&message);
}

void remark_at_list(Context *context, RemarkKind kind, const char *pass, Location location,
                    const char *format, va_list arguments)
{
    if (context->diagnostics.keep_remarks)
        keep_remark(context, (Remark){kind, location, pass, NULL}, format, arguments);
    if (!remark_is_printed(context, kind, pass))
        return;
    const char *flag = kind == REMARK_PASSED ? "-Rpass" : "-Rpass-missed";
    const char *option = arena_format(&context->arena, "%s=%s", flag, pass);
    report(context, SEVERITY_REMARK, location, option, format, arguments);
}

void remark_at(Context *context, RemarkKind kind, const char *pass, Location location,
               const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark_at_list(context, kind, pass, location, format, arguments);
    va_end(arguments);
}

void highlight(Context *context, SourceRange range)
{
    Diagnostics *diagnostics = &context->diagnostics;
    if (diagnostics->highlight_count < MAX_HIGHLIGHTS)
        diagnostics->highlights[diagnostics->highlight_count++] = range;
}

void suggest(Context *context, const char *text)
{
    context->diagnostics.suggestion = text;
}

/* The output of -E and -dM. Each token stays on its line; blank lines or a line marker,
 * `# LINE "FILE" FLAGS`, make up for what is gone. Every file that was entered gets a marker, even
 * one without tokens, because ccache learns from them what a compilation read. */
#include "frontend/preprocess/internal.h"

#include <ctype.h>

enum { MAX_BLANK_LINES = 8, MAX_OUTPUT_SIZE = 1 << 30 };

struct Printer {
    const Preprocessor *preprocessor;
    SourceTable *sources;
    Buffer *out;
    bool has_line_markers;
    const SourceFile *file; /* as the markers so far have it */
    uint32_t files_seen;
    const Name *path;
    uint32_t line;
    bool is_system;
    Token previous; /* TOKEN_END at the start of a line */
    bool in_pragma;
};

static void end_line(Printer *printer)
{
    if (printer->previous.kind == TOKEN_END)
        return;
    buffer_char(printer->out, '\n');
    printer->line++;
    printer->previous.kind = TOKEN_END;
}

/* `flag` is " 1" on entering a file and " 2" on returning to one. */
static void print_marker(Printer *printer, const Name *path, uint32_t line, const char *flag)
{
    end_line(printer);
    printer->path = path;
    printer->line = line;
    if (!printer->has_line_markers)
        return;
    buffer_format(printer->out, "# %u ", line);
    print_string_literal(printer->out, path->text);
    buffer_format(printer->out, "%s%s\n", flag, printer->is_system ? " 3" : "");
}

static void return_to(Printer *printer, const SourceFile *file)
{
    while (printer->file && printer->file != file && printer->file->included_at) {
        Location directive = source_expansion_site(printer->sources, printer->file->included_at);
        SourcePosition position = source_position(printer->sources, directive);
        printer->file = source_file_of(printer->sources, directive);
        printer->is_system = source_is_system(printer->sources, directive);
        print_marker(printer, position.path, position.line + 1, " 2");
    }
}

static void enter_new_files(Printer *printer)
{
    while (printer->files_seen < printer->sources->files.count) {
        const SourceFile *file = printer->sources->files.items[printer->files_seen++];
        return_to(printer, source_file_of(printer->sources, file->included_at));
        printer->file = file;
        printer->is_system = file->is_system;
        print_marker(printer, file->path, 1, file->included_at ? " 1" : "");
    }
}

/* Starts the output line on which a token at `location` belongs, and returns its column. */
static uint32_t move_to(Printer *printer, Location location)
{
    location = source_expansion_site(printer->sources, location);
    end_line(printer);
    enter_new_files(printer);
    return_to(printer, source_file_of(printer->sources, location));
    SourcePosition position = source_position(printer->sources, location);
    bool is_system = source_is_system(printer->sources, location);
    if (position.path != printer->path || position.line - printer->line > MAX_BLANK_LINES ||
        is_system != printer->is_system) {
        printer->is_system = is_system;
        print_marker(printer, position.path, position.line, "");
    }
    for (; printer->line < position.line; printer->line++)
        buffer_string(printer->out, printer->has_line_markers ? "\n" : "");
    return position.column;
}

/* Whether the tokens, with nothing between them, might be read back as others. */
static bool would_merge(Token left, Token right)
{
    static const char pairs[] =
        "++ -- += -= -> *= /= %= &= |= ^= == != <= >= << >> && || .. ## // /* <: :> <% %> %: :%";
    if (token_end(left) == right.location && !location_is_in_macro(right.location) &&
        !(left.name && right.name))
        return false;
    if (right.kind == TOKEN_COMMENT)
        return left.kind == TOKEN_SLASH;
    const char *spelling = token_spelling(left);
    char last = spelling[strlen(spelling) - 1], first = token_spelling(right)[0];
    if (left.kind == TOKEN_IDENTIFIER)
        return is_word_byte(first) || ((first == '"' || first == '\'') && strlen(spelling) <= 2 &&
                                       strchr("LuU", *spelling));
    if (left.kind == TOKEN_NUMBER)
        return is_word_byte(first) || first == '.' || (strchr("+-", first) && strchr("eEpP", last));
    if (left.kind == TOKEN_DOT && isdigit((uint8_t)first))
        return true;
    return !left.name && !right.name && strstr(pairs, (char[]){last, first, '\0'});
}

static void print_token(Printer *printer, Token token)
{
    Buffer *out = printer->out;
    if (token.kind == TOKEN_PRAGMA_END) {
        printer->in_pragma = false;
        end_line(printer);
        return;
    }
    if (token.kind == TOKEN_PRAGMA) {
        move_to(printer, token.location);
        printer->in_pragma = true;
    } else if (!printer->in_pragma &&
               (token.flags & TOKEN_STARTS_LINE || printer->previous.kind == TOKEN_END)) {
        uint32_t column = move_to(printer, token.location);
        uint32_t indentation = token.flags & TOKEN_STARTS_LINE ? column - 1 : 0;
        if (token.kind == TOKEN_HASH)
            indentation = MAX(indentation, 1U); /* it begins neither a directive nor a marker */
        while (indentation--)
            buffer_char(out, ' ');
    } else if (token.flags & SPACING_FLAGS || printer->previous.kind == TOKEN_PRAGMA ||
               would_merge(printer->previous, token)) {
        buffer_char(out, ' ');
    }
    if (token.name)
        buffer_append(out, token.name->text, token.name->length);
    else
        buffer_string(out, token_spelling(token));
    for (uint32_t i = 0; token.kind == TOKEN_COMMENT && i < token.name->length; i++)
        printer->line += token.name->text[i] == '\n';
    printer->previous = token;
    if (out->length > MAX_OUTPUT_SIZE)
        fatal_at(printer->preprocessor->context, token.location,
                 "the preprocessed text exceeds the limit of 1 GB");
}

void print_definition(Printer *printer, const Name *name, Location location)
{
    const Macro *macro = macro_named(printer->preprocessor, name);
    move_to(printer, location);
    if (macro)
        print_macro(printer->out, macro);
    else
        buffer_format(printer->out, "#undef %s\n", name->text);
    printer->line++;
}

void print_preprocessed(Preprocessor *preprocessor, Buffer *out, PrintOptions options)
{
    Printer printer = {.preprocessor = preprocessor,
                       .sources = &preprocessor->context->sources,
                       .out = out,
                       .has_line_markers = !options.omit_line_markers};
    preprocessor->is_printing = true;
    preprocessor->printer = options.keep_definitions ? &printer : NULL;
    preprocessor->lexer.keeps_comments = options.keep_comments;
    print_marker(&printer, preprocessor->main_file.path, 1, "");
    for (Token token; (token = next_expanded(preprocessor)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_COMMENT)
            preprocessor->previous = token;
        if (preprocessor->stage != STAGE_PRELUDE) /* compiling the output brings it in again */
            print_token(&printer, token);
    }
    enter_new_files(&printer);
    return_to(&printer, NULL);
    end_line(&printer);
    preprocessor->printer = NULL;
}

void skip_preprocessed(Preprocessor *preprocessor)
{
    preprocessor->is_printing = true;
    while (next_expanded(preprocessor).kind != TOKEN_END)
        continue;
}

void print_macros(const Preprocessor *preprocessor, Buffer *out)
{
    for_each (macro, &preprocessor->macros)
        if (*macro && !(*macro)->builtin)
            print_macro(out, *macro);
}

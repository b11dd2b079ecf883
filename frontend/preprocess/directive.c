/* Recognizing directives, and the small ones: #line, #error and #warning. */
#include "frontend/preprocess/internal.h"
#include "support/spelling.h"

#include <stdlib.h>

typedef struct Directive {
    const char *name;
    void (*run)(Preprocessor *preprocessor, Token directive);
} Directive;

TokenList *read_line(Preprocessor *preprocessor)
{
    TokenList *line = acquire_list(preprocessor);
    for (Token token; !ends_line(token = next_unexpanded(preprocessor));)
        append_token(preprocessor, line, token);
    return line;
}

void expect_end_of_line(Preprocessor *preprocessor, Token directive)
{
    TokenList *rest = read_line(preprocessor);
    if (rest->count)
        warning_at(preprocessor->context, WARNING_EXTRA_TOKENS, rest->items[0].location,
                   "extra tokens at the end of #%s", directive.name->text);
    release_list(preprocessor, rest);
}

Token read_macro_name(Preprocessor *preprocessor, Token directive)
{
    Token token = next_unexpanded(preprocessor);
    if (token.kind == TOKEN_IDENTIFIER)
        return is_poisoned(preprocessor, token) ? (Token){0} : token;
    error_at(preprocessor->context, token.location, "expected a macro name after '%s'",
             directive.name->text);
    return (Token){0};
}

bool expect_token(Preprocessor *preprocessor, TokenKind kind, Token after)
{
    Token token = next_expanded(preprocessor);
    if (token.kind != kind)
        error_at(preprocessor->context, token.location, "expected '%s' after '%s'",
                 token_spelling((Token){.kind = kind}), token_spelling(after));
    return token.kind == kind;
}

static void message_directive(Preprocessor *preprocessor, Token directive)
{
    TokenList *line = read_line(preprocessor);
    Buffer spelling = {0};
    spell_tokens(&spelling, span_of(line));
    const char *text = arena_string(preprocessor->arena, spelling.bytes, spelling.length);
    buffer_free(&spelling);
    release_list(preprocessor, line);
    if (is_word(directive, "error"))
        error_at(preprocessor->context, directive.location, "#error %s", text);
    else
        warning_at(preprocessor->context, WARNING_CPP, directive.location, "#warning %s", text);
}

/* `#line 12 "file"`, or a line marker as -E prints it: `# 12 "file" 1 3`. */
static void set_line(Preprocessor *preprocessor, Token number, bool is_marker)
{
    Context *context = preprocessor->context;
    Input *input = current_input(preprocessor);
    char *end = NULL;
    unsigned long line = number.kind == TOKEN_NUMBER ? strtoul(number.name->text, &end, 10) : 0;
    if (!end || *end || line > INT32_MAX) {
        error_at(context, number.location, "expected a line number");
        return;
    }

    LineMark mark = {.line = line, .is_system = input->is_system};
    mark.path =
        input->file->marks.count ? vector_last(&input->file->marks).path : input->file->path;
    Token token = next_expanded(preprocessor);
    if (token.kind == TOKEN_STRING) {
        mark.path = string_contents(preprocessor, token);
        mark.is_system &= !is_marker;
    } else if (!ends_line(token)) {
        error_at(context, token.location, "expected a file name in double quotes");
    }
    while (!ends_line(token = next_expanded(preprocessor)))
        mark.is_system |= is_marker && !strcmp(token_spelling(token), "3");

    mark.offset = lexer_location(&preprocessor->lexer) + strlen("\n") - input->file->start;
    input->is_system = mark.is_system;
    source_add_line_mark(&context->sources, input->file, mark);
}

static void line_directive(Preprocessor *preprocessor, Token directive)
{
    (void)directive;
    set_line(preprocessor, next_expanded(preprocessor), false);
}

static const Directive directives[] = {
    {"define", define_directive},
    {"undef", undef_directive},
    {"include", include_directive},
    {"include_next", include_directive},
    {"embed", embed_directive},
    {"if", if_directive},
    {"ifdef", if_directive},
    {"ifndef", if_directive},
    {"else", else_directive},
    {"elif", else_directive},
    {"elifdef", else_directive},
    {"elifndef", else_directive},
    {"endif", endif_directive},
    {"line", line_directive},
    {"error", message_directive},
    {"warning", message_directive},
    {"pragma", pragma_directive},
    {"ident", NULL},
    {"sccs", NULL},
};

void define_directives(Preprocessor *preprocessor)
{
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        const Name *name = intern_string(&preprocessor->context->names, directives[i].name);
        map_place(preprocessor->arena, &preprocessor->directives, pointer_key(name))->number =
            i + 1;
    }
}

static void report_unknown_directive(Context *context, Token token)
{
    SpellingSearch search = {.typed = token_spelling(token)};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        consider_spelling(&search, directives[i].name);
    suggest(context, search.best);
    if (search.best)
        error_at(context, token.location, "invalid preprocessing directive #%s; did you mean #%s?",
                 search.typed, search.best);
    else
        error_at(context, token.location, "invalid preprocessing directive #%s", search.typed);
}

bool run_directive(Preprocessor *preprocessor, Token hash)
{
    Lexer before = preprocessor->lexer;
    preprocessor->lexer.in_directive = true;
    Token name = lex(&preprocessor->lexer);
    uint64_t row = map_get(&preprocessor->directives, pointer_key(name.name)).number;
    if (!row && preprocessor->options->is_assembly) {
        preprocessor->lexer = before;
        return false;
    }

    uint8_t pending_flags = preprocessor->pending_flags;
    preprocessor->hash = hash.location;
    if (row && directives[row - 1].run)
        directives[row - 1].run(preprocessor, name);
    else if (name.kind == TOKEN_NUMBER)
        set_line(preprocessor, name, true);
    else if (!row && !ends_line(name))
        report_unknown_directive(preprocessor->context, name);
    end_directive(preprocessor);
    preprocessor->pending_flags = pending_flags;
    return true;
}

void end_directive(Preprocessor *preprocessor)
{
    if (!preprocessor->lexer.in_directive)
        return;
    while (!ends_line(next_unexpanded(preprocessor)))
        continue;
    preprocessor->lexer.in_directive = false;
}

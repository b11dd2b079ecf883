/* #pragma and _Pragma (C11 6.10.6, 6.10.9). A pragma is obeyed here, passed on, or both. */
#include "frontend/preprocess/internal.h"

typedef enum Route {
    ROUTE_NOWHERE,
    ROUTE_TEXT,     /* only into the output of -E, to be obeyed again when that is compiled */
    ROUTE_PARSER,   /* as written */
    ROUTE_EXPANDED, /* to the parser, with macros expanded */
} Route;

/* The tokens after the pragma's name. */
typedef struct Operands {
    TokenSpan tokens;
    Location location;
} Operands;

typedef struct Pragma {
    const char *first, *second; /* its name; `second` may be NULL */
    Route route;
    void (*obey)(Preprocessor *preprocessor, Operands operands);
} Pragma;

typedef struct SavedMacro {
    Macro *macro; /* NULL if the name was not defined */
    struct SavedMacro *older;
} SavedMacro;

/* The contents of the first string among the operands, or NULL. */
static const Name *string_operand(Preprocessor *preprocessor, TokenSpan tokens)
{
    for (; tokens.next != tokens.end; tokens.next++)
        if (tokens.next->kind == TOKEN_STRING)
            return string_contents(preprocessor, *tokens.next);
    return NULL;
}

static const Name *require_string(Preprocessor *preprocessor, Operands operands)
{
    const Name *string = string_operand(preprocessor, operands.tokens);
    if (!string)
        warning_at(preprocessor->context, WARNING_PRAGMAS, operands.location,
                   "this pragma needs a string, and is ignored");
    return string;
}

static void once(Preprocessor *preprocessor, Operands operands)
{
    (void)operands;
    if (current_input(preprocessor)->header)
        current_input(preprocessor)->header->is_once = true;
}

static void system_header(Preprocessor *preprocessor, Operands operands)
{
    (void)operands;
    SourceTable *sources = &preprocessor->context->sources;
    Input *input = current_input(preprocessor);
    if (input->is_system || !input->file->included_at)
        return;
    Location here = lexer_location(&preprocessor->lexer);
    SourcePosition position = source_position(sources, here);
    input->is_system = true;
    source_add_line_mark(sources, input->file,
                         (LineMark){here - input->file->start, position.line, position.path, true});
}

static void push_macro(Preprocessor *preprocessor, Operands operands)
{
    const Name *name = require_string(preprocessor, operands);
    if (!name)
        return;
    SavedMacro *saved = arena_new(preprocessor->arena, SavedMacro);
    MapValue *last = map_place(preprocessor->arena, &preprocessor->saved_macros, pointer_key(name));
    *saved = (SavedMacro){macro_named(preprocessor, name), last->pointer};
    last->pointer = saved;
}

static void pop_macro(Preprocessor *preprocessor, Operands operands)
{
    const Name *name = require_string(preprocessor, operands);
    MapValue *last = map_place(preprocessor->arena, &preprocessor->saved_macros, pointer_key(name));
    const SavedMacro *saved = last->pointer;
    if (!saved)
        return;
    set_macro(preprocessor, name, saved->macro);
    last->pointer = saved->older;
}

bool is_poisoned(Preprocessor *preprocessor, Token name)
{
    const Macro *macro = macro_named(preprocessor, name.name);
    if (!macro || !macro->is_poison)
        return false;
    /* Macros that were defined before the pragma may still use the name. */
    const SourceTable *sources = &preprocessor->context->sources;
    if (source_precedes(sources, source_spelling(sources, name.location), macro->location))
        return false;
    error_at(preprocessor->context, name.location, "attempt to use poisoned '%s'", name.name->text);
    return true;
}

static bool expand_poisoned(Preprocessor *preprocessor, Token *token)
{
    is_poisoned(preprocessor, *token);
    return true;
}

static void poison(Preprocessor *preprocessor, Operands operands)
{
    for (const Token *token = operands.tokens.next; token != operands.tokens.end; token++) {
        if (token->kind != TOKEN_IDENTIFIER)
            continue;
        Macro *macro = arena_new(preprocessor->arena, Macro);
        *macro =
            (Macro){token->name, operands.location, .builtin = expand_poisoned, .is_poison = true};
        set_macro(preprocessor, token->name, macro);
    }
}

static void message(Preprocessor *preprocessor, Operands operands)
{
    if (preprocessor->is_printing)
        return;
    TokenList *expanded = acquire_list(preprocessor);
    append_expanded(preprocessor, expanded, operands.tokens);
    Buffer text = {0};
    for_each (token, expanded)
        if (token->kind == TOKEN_STRING)
            buffer_string(&text, string_contents(preprocessor, *token)->text);
    preprocessor->context->diagnostics.drop_notes = false;
    note_at(preprocessor->context, operands.location, "#pragma message: %s", buffer_text(&text));
    buffer_free(&text);
    release_list(preprocessor, expanded);
}

static void warning(Preprocessor *preprocessor, Operands operands)
{
    const Name *text = require_string(preprocessor, operands);
    if (text)
        warning_at(preprocessor->context, WARNING_CPP, operands.location, "%s", text->text);
}

static void error(Preprocessor *preprocessor, Operands operands)
{
    const Name *text = require_string(preprocessor, operands);
    if (text)
        error_at(preprocessor->context, operands.location, "%s", text->text);
}

static void diagnostic(Preprocessor *preprocessor, Operands operands)
{
    TokenSpan tokens = operands.tokens;
    const char *action = tokens.next == tokens.end ? "" : token_spelling(*tokens.next);
    const Name *name = string_operand(preprocessor, tokens);
    if (!apply_warning_pragma(preprocessor->context, operands.location, action,
                              name ? name->text : "?"))
        warning_at(preprocessor->context, WARNING_PRAGMAS, operands.location,
                   "expected 'error', 'warning', 'ignored', 'push' or 'pop'");
}

static void storage_order(Preprocessor *preprocessor, Operands operands)
{
    if (operands.tokens.next != operands.tokens.end && is_word(*operands.tokens.next, "big"))
        error_at(preprocessor->context, operands.location,
                 "big-endian storage order is not supported");
}

/* Most of its options are hints, but some change what the code means. */
static void optimize(Preprocessor *preprocessor, Operands operands)
{
    static const char *const meanings[] = {"wrapv", "trapv", "no-strict-", "rounding-math",
                                           "stack-protector"};
    for (const Token *token = operands.tokens.next; token != operands.tokens.end; token++)
        for (size_t i = 0; i < COUNT_OF(meanings); i++)
            if (strstr(token_spelling(*token), meanings[i]))
                error_at(preprocessor->context, token->location,
                         "%s is not supported in a pragma; give it on the command line",
                         token_spelling(*token));
}

static const Pragma pragmas[] = {
    {"once", NULL, ROUTE_NOWHERE, once},
    {"push_macro", NULL, ROUTE_NOWHERE, push_macro},
    {"pop_macro", NULL, ROUTE_NOWHERE, pop_macro},
    {"GCC", "system_header", ROUTE_NOWHERE, system_header},
    {"GCC", "poison", ROUTE_NOWHERE, poison},
    {"GCC", "warning", ROUTE_NOWHERE, warning},
    {"GCC", "error", ROUTE_NOWHERE, error},
    {"GCC", "diagnostic", ROUTE_TEXT, diagnostic},
    {"message", NULL, ROUTE_TEXT, message},
    {"STDC", NULL, ROUTE_TEXT, NULL},
    {"scalar_storage_order", NULL, ROUTE_TEXT, storage_order},
    {"GCC", "optimize", ROUTE_TEXT, optimize},
    {"GCC", "push_options", ROUTE_TEXT, NULL},
    {"GCC", "pop_options", ROUTE_TEXT, NULL},
    {"GCC", "visibility", ROUTE_PARSER, NULL},
    {"GCC", "ivdep", ROUTE_PARSER, NULL},
    {"weak", NULL, ROUTE_PARSER, NULL},
    {"redefine_extname", NULL, ROUTE_PARSER, NULL},
    {"nounroll", NULL, ROUTE_PARSER, NULL},
    {"minicc", NULL, ROUTE_PARSER, NULL},
    {"GCC", "unroll", ROUTE_EXPANDED, NULL},
    {"unroll", NULL, ROUTE_EXPANDED, NULL},
    {"pack", NULL, ROUTE_EXPANDED, NULL},
    {"omp", NULL, ROUTE_EXPANDED, NULL},
};

static const Pragma *find_pragma(const Preprocessor *preprocessor, const TokenList *line)
{
    if (!line->count ||
        (is_word(line->items[0], "omp") && !preprocessor->options->language->openmp))
        return NULL;
    for (const Pragma *pragma = pragmas; pragma < pragmas + COUNT_OF(pragmas); pragma++)
        if (is_word(line->items[0], pragma->first) &&
            (!pragma->second || (line->count > 1 && is_word(line->items[1], pragma->second))))
            return pragma;
    return NULL;
}

static void pass_on(Preprocessor *preprocessor, TokenSpan name, Operands operands, bool is_expanded)
{
    TokenList *list = acquire_list(preprocessor);
    append_token(preprocessor, list, (Token){.kind = TOKEN_PRAGMA, .location = operands.location});
    append_span(preprocessor, list, name);
    (is_expanded ? append_expanded : append_span)(preprocessor, list, operands.tokens);
    append_token(preprocessor, list,
                 (Token){.kind = TOKEN_PRAGMA_END, .location = token_end(vector_last(list))});
    for_each (token, list)
        token->flags |= TOKEN_IS_PAINTED;
    push_tokens(preprocessor, list);
}

/* Releases `line`. */
static void run_pragma(Preprocessor *preprocessor, TokenList *line, Location location)
{
    const Pragma *pragma = find_pragma(preprocessor, line);
    Route route = pragma ? pragma->route : ROUTE_TEXT;
    TokenSpan name = span_of(line);
    Operands operands = {name, location};
    if (pragma)
        operands.tokens.next += pragma->second ? 2 : 1;
    name.end = operands.tokens.next;

    if (pragma && pragma->obey)
        pragma->obey(preprocessor, operands);
    if (!pragma && line->count && !preprocessor->is_printing)
        warning_at(preprocessor->context, WARNING_UNKNOWN_PRAGMAS, location,
                   "ignoring '#pragma %s'", token_spelling(line->items[0]));
    if (route >= (preprocessor->is_printing ? ROUTE_TEXT : ROUTE_PARSER))
        pass_on(preprocessor, name, operands, route == ROUTE_EXPANDED);
    release_list(preprocessor, line);
}

void pragma_directive(Preprocessor *preprocessor, Token directive)
{
    TokenList *line = read_line(preprocessor);
    end_directive(preprocessor);
    run_pragma(preprocessor, line, directive.location);
}

/* Drops the prefix, the quotes, and each backslash before a quote or a backslash. */
static const char *destringize(Arena *arena, const Name *string)
{
    char *text = arena_reserve(arena, string->length), *out = text;
    const char *end = string->text + string->length - 1;
    for (const char *next = strchr(string->text, '"') + 1; next < end; next++) {
        next += next[0] == '\\' && (next[1] == '"' || next[1] == '\\');
        *out++ = *next;
    }
    *out = '\0';
    return text;
}

bool expand_pragma_operator(Preprocessor *preprocessor, Token *token)
{
    /* Within an argument it waits for the rescan, as the argument may be dropped or stringized. */
    if (preprocessor->nesting > 1 || preprocessor->lexer.in_directive)
        return true;
    if (!expect_token(preprocessor, TOKEN_LEFT_PAREN, *token))
        return false;
    Token string = next_expanded(preprocessor);
    if (string.kind != TOKEN_STRING) {
        error_at(preprocessor->context, string.location, "_Pragma takes a string literal");
    } else if (expect_token(preprocessor, TOKEN_RIGHT_PAREN, string)) {
        TokenList *line = acquire_list(preprocessor);
        append_lexed(preprocessor, line, destringize(preprocessor->arena, string.name),
                     token->location);
        run_pragma(preprocessor, line, token->location);
    }
    return false;
}

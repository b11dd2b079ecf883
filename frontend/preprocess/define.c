/* #define and #undef (C11 6.10.3). A body is checked and digested once, here: parameters become
 * numbers, # and ## become flags, and __VA_OPT__ becomes a token that counts its contents. */
#include "frontend/preprocess/internal.h"

enum { MAX_PARAMETERS = 4095 };

typedef struct Definition {
    Preprocessor *preprocessor;
    Macro macro;
    TokenList *parameters, *body;
    bool in_option;
} Definition;

void set_macro(Preprocessor *preprocessor, const Name *name, Macro *macro)
{
    vector_extend(preprocessor->arena, &preprocessor->macros, name->index + 1);
    preprocessor->macros.items[name->index] = macro;
}

static bool fail(const Definition *definition, Token token, const char *message)
{
    error_at(definition->preprocessor->context, token.location, "%s", message);
    return false;
}

static int parameter_number(const Definition *definition, const Name *name)
{
    for (uint32_t i = 0; i < definition->parameters->count; i++)
        if (definition->parameters->items[i].name == name)
            return i;
    return -1;
}

static bool read_parameters(Definition *definition)
{
    Preprocessor *preprocessor = definition->preprocessor;
    for (;;) {
        Token token = lex(&preprocessor->lexer), parameter = token;
        if (token.kind == TOKEN_RIGHT_PAREN && !definition->parameters->count)
            return true;
        if (token.kind == TOKEN_ELLIPSIS)
            parameter.name = preprocessor->va_args;
        else if (token.kind == TOKEN_IDENTIFIER)
            token = lex(&preprocessor->lexer);
        else
            return fail(definition, token, "expected a parameter name");
        if (parameter_number(definition, parameter.name) >= 0)
            return fail(definition, parameter, "duplicate macro parameter");
        if (definition->parameters->count == MAX_PARAMETERS)
            return fail(definition, parameter, "too many macro parameters");
        append_token(preprocessor, definition->parameters, parameter);

        definition->macro.is_variadic = token.kind == TOKEN_ELLIPSIS;
        if (definition->macro.is_variadic)
            token = lex(&preprocessor->lexer);
        if (token.kind == TOKEN_RIGHT_PAREN)
            return true;
        if (token.kind != TOKEN_COMMA || definition->macro.is_variadic)
            return fail(definition, token, "expected ')' to end the macro's parameters");
    }
}

/* The next token, with parameters and __VA_OPT__ recognized. */
static Token read_body_token(Definition *definition)
{
    Token token = lex(&definition->preprocessor->lexer);
    if (token.kind != TOKEN_IDENTIFIER)
        return token;
    int number = parameter_number(definition, token.name);
    if (number >= 0) {
        token.kind = TOKEN_PARAMETER;
        token.number = number;
    } else if (token.name == definition->preprocessor->va_opt && definition->macro.is_variadic) {
        token.kind = TOKEN_OPTION;
    }
    return token;
}

static bool read_body(Definition *definition);

/* The TOKEN_OPTION is the last in the body so far. */
static bool read_option(Definition *definition)
{
    TokenList *body = definition->body;
    uint32_t start = body->count;
    Token option = vector_last(body);
    if (definition->in_option)
        return fail(definition, option, "__VA_OPT__ cannot be nested");
    if (lex(&definition->preprocessor->lexer).kind != TOKEN_LEFT_PAREN)
        return fail(definition, option, "expected '(' after __VA_OPT__");
    definition->in_option = true;
    if (!read_body(definition))
        return false;
    definition->in_option = false;
    if (body->count - start > UINT16_MAX)
        return fail(definition, option, "too many tokens in __VA_OPT__");
    body->items[start - 1].number = body->count - start;
    return true;
}

/* Replaces the # in `*token` by its operand. In assembly a # without one is just text. */
static bool read_stringized(Definition *definition, Token *token)
{
    Preprocessor *preprocessor = definition->preprocessor;
    Lexer before = preprocessor->lexer;
    Token operand = read_body_token(definition);
    if (operand.kind != TOKEN_PARAMETER && operand.kind != TOKEN_OPTION) {
        preprocessor->lexer = before;
        return preprocessor->options->is_assembly ||
               fail(definition, *token, "'#' is not followed by a macro parameter");
    }
    operand.flags = (token->flags & SPACING_FLAGS) | TOKEN_IS_STRINGIZED;
    *token = operand;
    return true;
}

/* Reads to the end of the line, or of the __VA_OPT__ that we are in. */
static bool read_body(Definition *definition)
{
    static const char *const misplaced = "'##' cannot appear at either end of a macro expansion";
    TokenList *body = definition->body;
    uint32_t start = body->count, last = 0, depth = 0;
    for (;;) {
        Token token = read_body_token(definition);
        if (ends_line(token) && definition->in_option)
            return fail(definition, token, "unterminated __VA_OPT__");
        if (ends_line(token) ||
            (definition->in_option && !depth && token.kind == TOKEN_RIGHT_PAREN))
            return body->count == start || !(body->items[last].flags & TOKEN_PASTES) ||
                   fail(definition, body->items[last], misplaced);
        if (token.kind == TOKEN_HASH_HASH) {
            if (body->count == start)
                return fail(definition, token, misplaced);
            body->items[last].flags |= TOKEN_PASTES;
            definition->macro.is_plain = false;
            continue;
        }
        if (token.kind == TOKEN_HASH && definition->macro.is_function &&
            !read_stringized(definition, &token))
            return false;
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        last = body->count;
        append_token(definition->preprocessor, body, token);
        if (token.kind == TOKEN_OPTION && !read_option(definition))
            return false;
    }
}

static Macro *keep_macro(const Definition *definition)
{
    Arena *arena = definition->preprocessor->arena;
    const TokenList *body = definition->body, *parameters = definition->parameters;
    if (body->count)
        body->items[0].flags &= ~SPACING_FLAGS;
    Macro *macro = arena_copy(arena, &definition->macro, sizeof *macro);
    macro->body = arena_copy(arena, body->items, body->count * sizeof(Token));
    macro->body_length = body->count;
    macro->parameters = arena_reserve(arena, parameters->count * sizeof(Name *));
    macro->parameter_count = parameters->count;
    for (uint32_t i = 0; i < parameters->count; i++)
        macro->parameters[i] = parameters->items[i].name;
    return macro;
}

static bool are_identical(const Macro *a, const Macro *b)
{
    if (a->builtin || a->is_function != b->is_function || a->is_variadic != b->is_variadic ||
        a->parameter_count != b->parameter_count || a->body_length != b->body_length ||
        memcmp(a->parameters, b->parameters, a->parameter_count * sizeof(Name *)) != 0)
        return false;
    for (uint32_t i = 0; i < a->body_length; i++)
        if (a->body[i].kind != b->body[i].kind || a->body[i].flags != b->body[i].flags ||
            a->body[i].name != b->body[i].name)
            return false;
    return true;
}

static void install(Preprocessor *preprocessor, Macro *macro)
{
    const Macro *old = macro_named(preprocessor, macro->name);
    if (old && !old->is_from_prelude && !are_identical(old, macro)) {
        warning_at(preprocessor->context, WARNING_MACRO_REDEFINED, macro->location,
                   "macro '%s' is redefined", macro->name->text);
        if (old->location)
            note_at(preprocessor->context, old->location, "the previous definition is here");
    }
    set_macro(preprocessor, macro->name, macro);
    if (macro->is_from_prelude)
        declare_prelude_constant(preprocessor, macro);
    else if (preprocessor->printer)
        print_definition(preprocessor->printer, macro->name, macro->location);
}

/* The definitions that -dD leaves in its output have had their effect already. */
static bool is_left_by_preprocessor(const Preprocessor *preprocessor)
{
    return preprocessor->options->is_preprocessed && current_input(preprocessor)->file->marks.count;
}

void define_directive(Preprocessor *preprocessor, Token directive)
{
    Token name = read_macro_name(preprocessor, directive);
    if (!name.name || is_left_by_preprocessor(preprocessor))
        return;
    if (name.name == preprocessor->defined) {
        error_at(preprocessor->context, name.location, "'defined' cannot be used as a macro name");
        return;
    }

    bool is_function = *preprocessor->lexer.cursor == '(';
    preprocessor->lexer.cursor += is_function;
    Definition definition = {.preprocessor = preprocessor,
                             .macro = {.name = name.name,
                                       .location = name.location,
                                       .is_function = is_function,
                                       .is_plain = !is_function,
                                       .is_from_prelude = preprocessor->stage == STAGE_PRELUDE},
                             .parameters = acquire_list(preprocessor),
                             .body = acquire_list(preprocessor)};
    if ((!is_function || read_parameters(&definition)) && read_body(&definition))
        install(preprocessor, keep_macro(&definition));
    release_list(preprocessor, definition.body);
    release_list(preprocessor, definition.parameters);
}

void undef_directive(Preprocessor *preprocessor, Token directive)
{
    Token name = read_macro_name(preprocessor, directive);
    if (!name.name)
        return;
    set_macro(preprocessor, name.name, NULL);
    expect_end_of_line(preprocessor, directive);
    if (preprocessor->printer && preprocessor->stage != STAGE_PRELUDE)
        print_definition(preprocessor->printer, name.name, name.location);
}

static void print_body(Buffer *out, TokenSpan body)
{
    for (const Token *item = body.next; item != body.end; item++) {
        uint8_t flags = item->flags;
        buffer_string(out, flags & TOKEN_AFTER_SPACE ? " " : "");
        buffer_string(out, flags & TOKEN_IS_STRINGIZED ? "#" : "");
        buffer_string(out, token_spelling(*item));
        if (item->kind == TOKEN_OPTION) {
            buffer_char(out, '(');
            print_body(out, (TokenSpan){item + 1, item + 1 + item->number});
            buffer_char(out, ')');
            item += item->number;
        }
        buffer_string(out, flags & TOKEN_PASTES ? " ##" : "");
    }
}

void print_macro(Buffer *out, const Macro *macro)
{
    buffer_format(out, "#define %s%s", macro->name->text, macro->is_function ? "(" : "");
    for (uint32_t i = 0; i < macro->parameter_count; i++) {
        const char *name = macro->parameters[i]->text;
        buffer_format(out, "%s%s", i ? "," : "", strcmp(name, "__VA_ARGS__") ? name : "");
    }
    buffer_format(out, "%s%s ", macro->is_variadic ? "..." : "", macro->is_function ? ")" : "");
    print_body(out, (TokenSpan){macro->body, macro->body + macro->body_length});
    buffer_char(out, '\n');
}

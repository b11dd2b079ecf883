/* One macro call: reading its arguments and putting them into the body, with #, ## and __VA_OPT__
 * (C23 6.10.5.1 to 6.10.5.3). */
#include "frontend/preprocess/internal.h"

/* Indices into the call's `written` and `expanded` lists. */
typedef struct Argument {
    uint32_t start, end;
    uint32_t expanded_start, expanded_end;
    bool is_expanded;
} Argument;

typedef struct Call {
    Preprocessor *preprocessor;
    const Macro *macro;
    Token name;
    LocationMap locations;
    Argument *arguments;
    uint32_t argument_count;
    TokenList *written, *expanded, *result;
    bool has_placemarkers;
} Call;

static void end_argument(Call *call, uint32_t *start)
{
    if (call->argument_count < call->macro->parameter_count)
        call->arguments[call->argument_count] =
            (Argument){.start = *start, .end = call->written->count};
    call->argument_count++;
    *start = call->written->count;
}

/* Reads from one parenthesis to the other. A pragma hides its commas and parentheses. */
static bool read_arguments(Call *call)
{
    const Macro *macro = call->macro;
    uint32_t depth = 0, start = 0;
    bool in_pragma = false;
    next_unexpanded(call->preprocessor);
    for (;;) {
        Token token = next_unexpanded(call->preprocessor);
        if (ends_line(token)) {
            error_at(call->preprocessor->context, call->name.location,
                     "unterminated argument list invoking macro '%s'", macro->name->text);
            return false;
        }
        bool in_variadic = macro->is_variadic && call->argument_count + 1 == macro->parameter_count;
        if (!depth && !in_pragma &&
            (token.kind == TOKEN_RIGHT_PAREN || (token.kind == TOKEN_COMMA && !in_variadic))) {
            end_argument(call, &start);
            if (token.kind == TOKEN_RIGHT_PAREN)
                return true;
            continue;
        }
        in_pragma = token.kind == TOKEN_PRAGMA || (in_pragma && token.kind != TOKEN_PRAGMA_END);
        if (!in_pragma)
            depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        if (token.flags & TOKEN_STARTS_LINE)
            token.flags = (token.flags & ~TOKEN_STARTS_LINE) | TOKEN_AFTER_SPACE;
        append_token(call->preprocessor, call->written, token);
    }
}

static bool check_argument_count(Call *call)
{
    const Macro *macro = call->macro;
    uint32_t given = call->argument_count, wanted = macro->parameter_count;
    if (given == wanted || (!wanted && given == 1 && !call->written->count))
        return true;
    if (macro->is_variadic && given + 1 == wanted) {
        call->arguments[given] = (Argument){0};
        return true;
    }
    Context *context = call->preprocessor->context;
    wanted -= macro->is_variadic;
    error_at(context, call->name.location, "macro '%s' takes %s%u argument%s, but %u %s given",
             macro->name->text, macro->is_variadic ? "at least " : "", wanted,
             wanted == 1 ? "" : "s", given, given == 1 ? "was" : "were");
    note_at(context, macro->location, "macro '%s' is defined here", macro->name->text);
    return false;
}

static TokenSpan part_of(const TokenList *list, uint32_t start, uint32_t end)
{
    return start == end ? (TokenSpan){0} : (TokenSpan){list->items + start, list->items + end};
}

static TokenSpan written_argument(const Call *call, uint32_t number)
{
    return part_of(call->written, call->arguments[number].start, call->arguments[number].end);
}

static bool names_a_macro(const Preprocessor *preprocessor, TokenSpan span)
{
    for (; span.next != span.end; span.next++)
        if (span.next->kind == TOKEN_IDENTIFIER && macro_named(preprocessor, span.next->name))
            return true;
    return false;
}

static TokenSpan expanded_argument(Call *call, uint32_t number)
{
    Argument *argument = &call->arguments[number];
    if (!argument->is_expanded) {
        TokenSpan written = written_argument(call, number);
        if (!names_a_macro(call->preprocessor, written))
            return written;
        argument->is_expanded = true;
        argument->expanded_start = call->expanded->count;
        append_expanded(call->preprocessor, call->expanded, written);
        argument->expanded_end = call->expanded->count;
    }
    return part_of(call->expanded, argument->expanded_start, argument->expanded_end);
}

/* Drops the placemarkers from `start` on. Each hands its spacing to the token after it. */
static void remove_placemarkers(TokenList *list, uint32_t start)
{
    uint32_t kept = start;
    uint8_t spacing = 0;
    for (uint32_t i = start; i < list->count; i++) {
        Token token = list->items[i];
        token.flags |= spacing;
        spacing = token.kind == TOKEN_PLACEMARKER ? token.flags & SPACING_FLAGS : 0;
        if (token.kind != TOKEN_PLACEMARKER)
            list->items[kept++] = token;
    }
    list->count = kept;
}

static void append_escaped(Buffer *text, Token token)
{
    bool is_literal = token.kind == TOKEN_STRING || token.kind == TOKEN_CHARACTER;
    for (const char *next = token_spelling(token); *next; next++) {
        if (*next == '"' || (*next == '\\' && is_literal))
            buffer_char(text, '\\');
        buffer_char(text, *next);
    }
}

/* Replaces the result's tokens from `start` on by one string. */
static void stringize(Call *call, uint32_t start, Location location)
{
    TokenList *result = call->result;
    remove_placemarkers(result, start);
    Buffer text = {0};
    buffer_char(&text, '"');
    for (uint32_t i = start; i < result->count; i++) {
        if (i > start && result->items[i].flags & SPACING_FLAGS)
            buffer_char(&text, ' ');
        append_escaped(&text, result->items[i]);
    }
    size_t backslashes = 0;
    while (text.bytes[text.length - 1 - backslashes] == '\\')
        backslashes++;
    text.length -= backslashes % 2; /* it would swallow the closing quote */
    buffer_char(&text, '"');

    const Name *name = intern(&call->preprocessor->context->names, text.bytes, text.length);
    buffer_free(&text);
    charge_expansion(call->preprocessor, name->length, call->name.location);
    result->count = start;
    append_token(call->preprocessor, result,
                 (Token){.kind = TOKEN_STRING, .location = location, .name = name});
}

/* Replaces `*left` by the token that both spell together, if there is one. */
static bool join_tokens(Call *call, Token *left, Token right)
{
    if (left->kind == TOKEN_SLASH && strchr("/*", token_spelling(right)[0]))
        return false; /* a comment */
    Buffer text = {0};
    buffer_string(&text, token_spelling(*left));
    buffer_string(&text, token_spelling(right));
    buffer_char(&text, '\n');
    size_t length = text.length - 1;

    Lexer lexer = call->preprocessor->lexer;
    lexer_start(&lexer, buffer_text(&text), length, left->location);
    lexer.flags = left->flags & SPACING_FLAGS;
    Token joined = lex(&lexer);
    bool is_whole = lexer.cursor == lexer.start + length;
    buffer_free(&text);
    charge_expansion(call->preprocessor, length, call->name.location);
    if (is_whole)
        *left = joined;
    return is_whole;
}

/* Pastes the result's token at `index` onto the one before it. */
static void paste(Call *call, uint32_t index)
{
    TokenList *result = call->result;
    Token *right = &result->items[index], *left = right - 1;
    if (left->kind == TOKEN_PLACEMARKER) {
        right->flags = (right->flags & ~SPACING_FLAGS) | (left->flags & SPACING_FLAGS);
        *left = *right;
    } else if (right->kind != TOKEN_PLACEMARKER && !join_tokens(call, left, *right)) {
        right->flags &= ~SPACING_FLAGS;
        if (!call->preprocessor->options->is_assembly)
            error_at(call->preprocessor->context, left->location,
                     "pasting '%s' and '%s' does not give a valid preprocessing token",
                     token_spelling(*left), token_spelling(*right));
        return;
    }
    memmove(right, right + 1, (--result->count - index) * sizeof *right);
}

static void append_placemarker(Call *call, Location location)
{
    call->has_placemarkers = true;
    append_token(call->preprocessor, call->result,
                 (Token){.kind = TOKEN_PLACEMARKER, .location = location});
}

static void substitute_span(Call *call, TokenSpan body);

/* Appends what one item of the body stands for: at least a placemarker. */
static void substitute_operand(Call *call, const Token *item, bool is_pasted)
{
    Preprocessor *preprocessor = call->preprocessor;
    TokenList *result = call->result;
    uint32_t start = result->count;
    Location location = map_location(call->locations, item->location);
    if (item->kind == TOKEN_OPTION) {
        TokenSpan rest = expanded_argument(call, call->macro->parameter_count - 1);
        if (rest.next != rest.end)
            substitute_span(call, (TokenSpan){item + 1, item + 1 + item->number});
    } else {
        bool as_written = is_pasted || item->flags & (TOKEN_PASTES | TOKEN_IS_STRINGIZED);
        append_span(preprocessor, result,
                    as_written ? written_argument(call, item->number)
                               : expanded_argument(call, item->number));
        charge_expansion(preprocessor, result->count - start, call->name.location);
    }

    if (item->flags & TOKEN_IS_STRINGIZED)
        stringize(call, start, location);
    if (result->count == start)
        append_placemarker(call, location);
    Token *first = &result->items[start];
    first->flags = (first->flags & ~SPACING_FLAGS) | (item->flags & SPACING_FLAGS);
}

/* `F()` leaves out those of a macro `F(...)`, under every standard. */
static bool lacks_variable_arguments(const Call *call)
{
    if (call->macro->parameter_count > 1)
        return call->argument_count < call->macro->parameter_count;
    return !call->written->count;
}

/* GNU C's `, ## __VA_ARGS__` pastes nothing, but drops the comma without those arguments. */
static bool substitute_after_comma(Call *call, const Token *item)
{
    const Macro *macro = call->macro;
    if (item->kind != TOKEN_PARAMETER || item[-1].kind != TOKEN_COMMA || !macro->is_variadic ||
        item->number + 1 != macro->parameter_count || item->flags & TOKEN_IS_STRINGIZED)
        return false;
    if (lacks_variable_arguments(call))
        append_placemarker(call, vector_pop(call->result).location);
    TokenSpan arguments = written_argument(call, item->number);
    append_span(call->preprocessor, call->result, arguments);
    charge_expansion(call->preprocessor, arguments.end - arguments.next, call->name.location);
    return true;
}

static void substitute_span(Call *call, TokenSpan body)
{
    bool is_pasted = false;
    for (const Token *item = body.next; item != body.end; item++) {
        uint32_t start = call->result->count;
        if (is_pasted && substitute_after_comma(call, item)) {
            is_pasted = false;
        } else if (item->kind == TOKEN_PARAMETER || item->kind == TOKEN_OPTION) {
            substitute_operand(call, item, is_pasted);
        } else {
            Token token = *item;
            token.flags &= ~TOKEN_PASTES;
            token.location = map_location(call->locations, token.location);
            append_token(call->preprocessor, call->result, token);
        }
        if (is_pasted)
            paste(call, start);
        is_pasted = item->flags & TOKEN_PASTES;
        if (item->kind == TOKEN_OPTION)
            item += item->number;
    }
}

TokenList *substitute_macro(Preprocessor *preprocessor, const Macro *macro, Token name,
                            LocationMap locations)
{
    enter_call(preprocessor, name.location);
    Argument arguments[macro->parameter_count + 1];
    Call call = {preprocessor,
                 macro,
                 name,
                 locations,
                 .arguments = arguments,
                 .written = acquire_list(preprocessor),
                 .expanded = acquire_list(preprocessor)};

    if (!macro->is_function || (read_arguments(&call) && check_argument_count(&call))) {
        charge_expansion(preprocessor, call.written->count + macro->parameter_count, name.location);
        call.result = acquire_list(preprocessor);
        substitute_span(&call, (TokenSpan){macro->body, macro->body + macro->body_length});
        if (call.has_placemarkers)
            remove_placemarkers(call.result, 0);
    }
    release_list(preprocessor, call.expanded);
    release_list(preprocessor, call.written);
    preprocessor->nesting--;
    return call.result;
}

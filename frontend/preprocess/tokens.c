/* Lists of tokens, and tokens to and from text. Lists are recycled, so the memory for expanding
 * macros is that of the largest expansion rather than of all together. */
#include "frontend/lex/literal.h"
#include "frontend/preprocess/internal.h"

TokenList *acquire_list(Preprocessor *preprocessor)
{
    if (preprocessor->spare_lists.count)
        return vector_pop(&preprocessor->spare_lists);
    return arena_new(preprocessor->arena, TokenList);
}

void release_list(Preprocessor *preprocessor, TokenList *list)
{
    list->count = 0;
    vector_push(preprocessor->arena, &preprocessor->spare_lists, list);
}

void append_span(Preprocessor *preprocessor, TokenList *list, TokenSpan span)
{
    if (span.next == span.end)
        return;
    size_t count = span.end - span.next;
    vector_reserve(preprocessor->arena, list, list->count + count);
    memcpy(list->items + list->count, span.next, count * sizeof(Token));
    list->count += count;
}

void append_lexed(Preprocessor *preprocessor, TokenList *list, const char *text, Location location)
{
    Buffer line = {0};
    buffer_string(&line, text);
    buffer_char(&line, '\n');
    Lexer lexer = preprocessor->lexer;
    lexer_start(&lexer, buffer_text(&line), strlen(text), location);
    lexer.flags = 0;
    lexer.keeps_comments = false;
    for (Token token; (token = lex(&lexer)).kind != TOKEN_END;) {
        token.location = location;
        append_token(preprocessor, list, token);
    }
    buffer_free(&line);
}

void spell_tokens(Buffer *out, TokenSpan span)
{
    for (const Token *token = span.next; token != span.end; token++) {
        if (token != span.next && token->flags & SPACING_FLAGS)
            buffer_char(out, ' ');
        buffer_string(out, token_spelling(*token));
    }
}

/* Frees `text`. */
static Token spelled_token(Preprocessor *preprocessor, TokenKind kind, Buffer *text,
                           Location location)
{
    const Name *name = intern(&preprocessor->context->names, text->bytes, text->length);
    buffer_free(text);
    return (Token){.kind = kind, .location = location, .name = name};
}

Token number_token(Preprocessor *preprocessor, int64_t value, Location location)
{
    Buffer text = {0};
    buffer_integer(&text, value);
    return spelled_token(preprocessor, TOKEN_NUMBER, &text, location);
}

Token string_token(Preprocessor *preprocessor, const char *contents, Location location)
{
    Buffer text = {0};
    print_string_literal(&text, contents);
    return spelled_token(preprocessor, TOKEN_STRING, &text, location);
}

void print_string_literal(Buffer *out, const char *contents)
{
    buffer_char(out, '"');
    for (; *contents; contents++) {
        if (*contents == '"' || *contents == '\\' || *contents == '\n')
            buffer_char(out, '\\');
        buffer_char(out, *contents == '\n' ? 'n' : *contents);
    }
    buffer_char(out, '"');
}

const Name *string_contents(Preprocessor *preprocessor, Token string)
{
    Buffer text = {0};
    decode_literal(preprocessor->context, string, ENCODING_PLAIN, &text);
    const Name *contents = intern_string(&preprocessor->context->names, buffer_text(&text));
    buffer_free(&text);
    return contents;
}

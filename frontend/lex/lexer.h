/* The lexer: from text to preprocessing tokens. */
#pragma once

#include "frontend/lex/token.h"
#include "support/context.h"

typedef struct Lexer {
    Context *context;
    const uint8_t *start, *cursor;
    const uint8_t *limit; /* the zero that follows the text's last newline */
    Location start_location;
    uint8_t flags;     /* those that the next token has earned so far */
    bool in_directive; /* stop at a newline, and give TOKEN_NEWLINE again and again */
    bool has_digit_separators;
    bool is_assembly;    /* `$` is no letter */
    bool keeps_comments; /* outside directives, each is a TOKEN_COMMENT */
} Lexer;

/* `text` must be followed by a newline and a zero. Keeps the context and the dialect. */
void lexer_start(Lexer *lexer, const char *text, size_t length, Location location);

Token lex(Lexer *lexer);

/* The next token that is no comment, without moving on. */
static inline Token lex_ahead(const Lexer *lexer)
{
    Lexer ahead = *lexer;
    ahead.keeps_comments = false;
    return lex(&ahead);
}

/* Like lex, but <file> and "file" are each a TOKEN_HEADER_NAME. */
Token lex_header_name(Lexer *lexer);

/* Moves quickly to the next # that begins a line, or to the end, for lex to return. */
void lex_skip_to_directive(Lexer *lexer);

static inline Location lexer_location(const Lexer *lexer)
{
    return lexer->start_location + (lexer->cursor - lexer->start);
}

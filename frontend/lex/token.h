/* Preprocessing tokens (C11 6.4). Keywords are still identifiers here, and literals still text.
 * The `::` of an attribute is two colons. */
#pragma once

#include "support/location.h"
#include "support/name.h"

typedef enum TokenKind {
    TOKEN_END, /* of the input */
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,    /* any preprocessing number */
    TOKEN_CHARACTER, /* spelled with its prefix and quotes */
    TOKEN_STRING,    /* likewise */
    TOKEN_STRAY, /* a character that begins no token, or an unmatched quote and the rest of its line
                  */

    /* `#pragma omp for` arrives as TOKEN_PRAGMA, `omp`, `for`, TOKEN_PRAGMA_END. */
    TOKEN_PRAGMA,
    TOKEN_PRAGMA_END,

#define PUNCTUATOR(identifier, spelling) TOKEN_##identifier,
#include "frontend/lex/punctuators.def"
#undef PUNCTUATOR

    /* These never leave the preprocessor. */
    TOKEN_NEWLINE,     /* ends a directive */
    TOKEN_COMMENT,     /* under -C */
    TOKEN_HEADER_NAME, /* <stdio.h> or "file.h" after #include */
    TOKEN_PARAMETER,   /* in a macro's body */
    TOKEN_OPTION,      /* __VA_OPT__ in a macro's body */
    TOKEN_PLACEMARKER, /* an empty argument beside ## */
    TOKEN_KIND_COUNT
} TokenKind;

typedef enum TokenFlag {
    TOKEN_STARTS_LINE = 1 << 0,
    TOKEN_AFTER_SPACE = 1 << 1,
    TOKEN_IS_DIGRAPH = 1 << 2,
    TOKEN_IS_PAINTED = 1 << 3,       /* a macro's name that must never be expanded */
    TOKEN_IS_STRINGIZED = 1 << 4,    /* in a macro's body, follows # */
    TOKEN_PASTES = 1 << 5,           /* in a macro's body, precedes ## */
    TOKEN_AFTER_WIDE_SPACE = 1 << 6, /* the space before it is not ASCII */
} TokenFlag;

typedef struct Token {
    uint8_t kind;    /* a TokenKind */
    uint8_t flags;   /* TokenFlag */
    uint16_t number; /* of a TOKEN_PARAMETER */
    Location location;
    const Name *name; /* the spelling, with \u escapes in names as UTF-8; NULL for a punctuator */
} Token;

/* Any token's text. */
const char *token_spelling(Token token);

/* The location just past the token. */
Location token_end(Token token);

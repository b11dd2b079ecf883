/* The characters that a character constant or string literal spells (C11 6.4.4.4, 6.4.5). */
#pragma once

#include "frontend/lex/token.h"
#include "support/context.h"

typedef enum Encoding {
    ENCODING_PLAIN,
    ENCODING_UTF8,  /* u8 */
    ENCODING_UTF16, /* u */
    ENCODING_UTF32, /* U */
    ENCODING_WIDE,  /* L */
} Encoding;

Encoding literal_encoding(Token literal);

/* The bytes in one code unit. */
unsigned encoding_unit_size(Encoding encoding);

/* Appends the literal's code units in `encoding`, little-endian, without a terminating zero.
 * Reports bad escapes. */
void decode_literal(Context *context, Token literal, Encoding encoding, Buffer *units);

/* A character constant's value. A wide one is its code unit, never negative. */
int64_t character_value(Context *context, Token constant, bool char_is_signed);

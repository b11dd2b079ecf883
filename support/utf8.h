/* UTF-8, the encoding of source files and of plain strings. */
#pragma once

#include "support/buffer.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { LAST_CODE_POINT = 0x10ffff };

/* Reads the character at `bytes`, which a zero or any ASCII byte must follow somewhere. Returns
 * its length, or zero if it is malformed. */
unsigned utf8_decode(const char *bytes, uint32_t *code_point);

void utf8_append(Buffer *buffer, uint32_t code_point);

/* What a file is, for a message, if it is plainly not UTF-8 text; otherwise NULL. */
const char *foreign_format(const Buffer *contents);

/* The columns that a terminal gives the character: 0, 1 or 2. */
unsigned display_width(uint32_t code_point);

static inline bool is_surrogate(uint32_t code_point)
{
    return code_point >= 0xd800 && code_point <= 0xdfff;
}

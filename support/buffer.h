/* A growing run of bytes, for building text. A zeroed Buffer is empty and ready. */
#pragma once

#include "support/common.h"

#include <stdarg.h>
#include <string.h>

typedef struct Buffer {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t length)
{
    if (length >= buffer->capacity - buffer->length)
        buffer_grow(buffer, length);
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

static inline void buffer_char(Buffer *buffer, char character)
{
    buffer_append(buffer, &character, 1);
}

static inline void buffer_string(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

/* In decimal, and much faster than buffer_format. */
void buffer_integer(Buffer *buffer, int64_t value);

void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);

/* In double quotes, with the escapes that C and the assembler both read. */
void buffer_quoted(Buffer *buffer, const void *bytes, size_t length);

/* The contents with a terminating zero, valid until the buffer next changes. */
char *buffer_text(Buffer *buffer);

void buffer_free(Buffer *buffer);

#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 256 };

void buffer_grow(Buffer *buffer, size_t extra)
{
    buffer->capacity = MAX(2 * buffer->capacity, buffer->length + extra + FIRST_CAPACITY);
    buffer->bytes = reallocate(buffer->bytes, buffer->capacity);
}

void buffer_integer(Buffer *buffer, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits, *first = end;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--first = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (value < 0)
        *--first = '-';
    buffer_append(buffer, first, end - first);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    size_t length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);

    if (length >= buffer->capacity - buffer->length)
        buffer_grow(buffer, length);
    vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
    buffer->length += length;
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

void buffer_quoted(Buffer *buffer, const void *bytes, size_t length)
{
    buffer_char(buffer, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        if (byte < ' ' || byte > '~') {
            char escape[] = {'\\', '0' + (byte >> 6), '0' + (byte >> 3 & 7), '0' + (byte & 7)};
            buffer_append(buffer, escape, sizeof escape);
            continue;
        }
        if (byte == '"' || byte == '\\')
            buffer_char(buffer, '\\');
        buffer_char(buffer, (char)byte);
    }
    buffer_char(buffer, '"');
}

char *buffer_text(Buffer *buffer)
{
    buffer_char(buffer, '\0');
    buffer->length--;
    return buffer->bytes;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

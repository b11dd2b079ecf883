/* Escape sequences, and conversion from the source's UTF-8 to each literal's encoding. */
#include "frontend/lex/literal.h"

#include "support/text.h"
#include "support/utf8.h"

#include <ctype.h>

typedef struct Decoder {
    Context *context;
    Token literal;
    const char *next;
    unsigned unit_size;
    Buffer *units;
} Decoder;

Encoding literal_encoding(Token literal)
{
    const char *text = literal.name->text;
    switch (text[0]) {
    case 'u': return text[1] == '8' ? ENCODING_UTF8 : ENCODING_UTF16;
    case 'U': return ENCODING_UTF32;
    case 'L': return ENCODING_WIDE;
    default: return ENCODING_PLAIN;
    }
}

unsigned encoding_unit_size(Encoding encoding)
{
    return encoding <= ENCODING_UTF8 ? 1 : encoding == ENCODING_UTF16 ? 2 : 4;
}

/* A literal made by a macro has no place for each of its bytes. */
static Location location_of(const Decoder *decoder, const char *byte)
{
    Location start = decoder->literal.location;
    return location_is_in_macro(start) ? start : start + (byte - decoder->literal.name->text);
}

static void append_unit(Decoder *decoder, uint32_t unit)
{
    for (unsigned i = 0; i < decoder->unit_size; i++)
        buffer_char(decoder->units, unit >> 8 * i);
}

static void append_character(Decoder *decoder, uint32_t code_point)
{
    if (decoder->unit_size == 1) {
        utf8_append(decoder->units, code_point);
    } else if (decoder->unit_size == 2 && code_point > 0xffff) {
        append_unit(decoder, 0xd800 + ((code_point - 0x10000) >> 10));
        append_unit(decoder, 0xdc00 + (code_point & 0x3ff));
    } else {
        append_unit(decoder, code_point);
    }
}

/* Reads up to `limit` digits and returns how many there were. Overflow sticks in bit 32. */
static unsigned read_digits(Decoder *decoder, unsigned base, unsigned limit, uint64_t *value)
{
    unsigned count = 0;
    for (*value = 0; count < limit && digit_value(*decoder->next) < base; count++) {
        *value = *value * base + digit_value(*decoder->next++);
        *value = (uint32_t)*value | (uint64_t)(*value > UINT32_MAX) << 32;
    }
    return count;
}

static void decode_numeric_escape(Decoder *decoder, Location location, unsigned base)
{
    uint64_t value;
    if (!read_digits(decoder, base, base == 8 ? 3 : UINT32_MAX, &value))
        error_at(decoder->context, location, "\\x used with no following hex digits");
    if (value > low_bits_mask(8 * decoder->unit_size))
        warning_at(decoder->context, WARNING_OTHER, location, "%s escape sequence out of range",
                   base == 8 ? "octal" : "hex");
    append_unit(decoder, value);
}

static void decode_universal_name(Decoder *decoder, Location location, unsigned digits)
{
    uint64_t value;
    if (read_digits(decoder, 16, digits, &value) != digits)
        error_at(decoder->context, location, "incomplete universal character name");
    else if (value > LAST_CODE_POINT || is_surrogate(value))
        error_at(decoder->context, location, "invalid universal character name");
    else
        append_character(decoder, value);
}

static void decode_escape(Decoder *decoder)
{
    static const char letters[] = "abefnrtvE\\'\"?", meanings[] = "\a\b\033\f\n\r\t\v\033\\'\"?";
    Location location = location_of(decoder, decoder->next++);
    char letter = *decoder->next;
    if (letter >= '0' && letter <= '7') {
        decode_numeric_escape(decoder, location, 8);
        return;
    }

    const char *simple = memchr(letters, letter, sizeof letters - 1);
    decoder->next++;
    if (simple) {
        append_unit(decoder, meanings[simple - letters]);
    } else if (letter == 'x') {
        decode_numeric_escape(decoder, location, 16);
    } else if (letter == 'u' || letter == 'U') {
        decode_universal_name(decoder, location, letter == 'u' ? 4 : 8);
    } else {
        warning_at(decoder->context, WARNING_OTHER, location, "unknown escape sequence '\\%c'",
                   isprint((uint8_t)letter) ? letter : '?');
        decoder->next--;
    }
}

static void decode_plain(Decoder *decoder)
{
    uint32_t code_point;
    unsigned length = decoder->unit_size == 1 ? 0 : utf8_decode(decoder->next, &code_point);
    if (length)
        append_character(decoder, code_point);
    else
        append_unit(decoder, (uint8_t)*decoder->next);
    decoder->next += MAX(length, 1U);
}

void decode_literal(Context *context, Token literal, Encoding encoding, Buffer *units)
{
    const char *text = literal.name->text, *end = text + literal.name->length - 1;
    Decoder decoder = {context, literal, strchr(text, *end) + 1, encoding_unit_size(encoding),
                       units};
    while (decoder.next < end) {
        if (*decoder.next == '\\')
            decode_escape(&decoder);
        else
            decode_plain(&decoder);
    }
}

/* Several plain characters pack into an int, the first one highest, as gcc has it. */
static int64_t pack_characters(const Buffer *units, bool char_is_signed)
{
    uint32_t value = 0;
    for (size_t i = 0; i < units->length; i++)
        value = value << 8 | (uint8_t)units->bytes[i];
    return sign_extend(value, units->length == 1 && char_is_signed ? 8 : 32);
}

static int64_t last_unit(const Buffer *units, unsigned size)
{
    uint32_t value = 0;
    for (unsigned i = 1; i <= size; i++)
        value = value << 8 | (uint8_t)units->bytes[units->length - i];
    return value;
}

int64_t character_value(Context *context, Token constant, bool char_is_signed)
{
    Encoding encoding = literal_encoding(constant);
    unsigned size = encoding_unit_size(encoding);
    Buffer units = {0};
    decode_literal(context, constant, encoding, &units);
    size_t count = units.length / size;
    int64_t value = encoding == ENCODING_PLAIN ? pack_characters(&units, char_is_signed)
                    : count                    ? last_unit(&units, size)
                                               : 0;
    buffer_free(&units);

    if (!count)
        error_at(context, constant.location, "empty character constant");
    else if (count > (encoding == ENCODING_PLAIN ? sizeof(int32_t) : 1))
        warning_at(context, WARNING_OTHER, constant.location,
                   "character constant too long for its type");
    else if (count > 1)
        warning_at(context, WARNING_MULTICHAR, constant.location,
                   "multi-character character constant");
    return value;
}

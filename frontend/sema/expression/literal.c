/* Numbers, character constants and string literals (C17 6.4.4, 6.4.5). */
#include "frontend/sema/expression/literal.h"

#include "frontend/lex/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "support/text.h"

#include <ctype.h>
#include <strings.h>

static Expression *reject_number(Sema *sema, Token token, const char *problem)
{
    error_at(sema->context, token.location, "invalid number '%s': %s", token.name->text, problem);
    return error_node(sema, range_at(token.location));
}

static bool is_imaginary_suffix(char letter)
{
    return tolower(letter) == 'i' || tolower(letter) == 'j';
}

static Expression *imaginary_node(Sema *sema, Expression *value)
{
    Expression *zero = new_expression(sema, value->kind, value->type, range_of(value));
    return binary_node(sema, EXPRESSION_COMPLEX, complex_type(sema, value->type), zero, value);
}

/* ---- Integers ---- */

typedef struct IntegerSuffix {
    bool is_unsigned, is_imaginary;
    unsigned longs;
} IntegerSuffix;

static bool parse_integer_suffix(const char *text, IntegerSuffix *suffix)
{
    for (; *text; text++) {
        if (tolower(*text) == 'u' && !suffix->is_unsigned) {
            suffix->is_unsigned = true;
        } else if (tolower(*text) == 'l' && !suffix->longs) {
            suffix->longs = text[1] == text[0] ? 2 : 1;
            text += suffix->longs - 1;
        } else if (is_imaginary_suffix(*text) && !suffix->is_imaginary) {
            suffix->is_imaginary = true;
        } else {
            return false;
        }
    }
    return true;
}

/* The first type of the list in C17 6.4.4.1p5 that holds `value`. In C89 a decimal constant
 * can also be an unsigned long. */
static const CType *integer_literal_type(Sema *sema, uint64_t value, IntegerSuffix suffix,
                                         bool is_decimal)
{
    bool may_be_unsigned =
        !is_decimal || (sema->options->standard == STANDARD_C89 && value > INT64_MAX);
    for (CTypeKind kind = CTYPE_INT + 2 * suffix.longs;; kind++) {
        const CType *type = basic_type(sema, kind);
        bool is_listed =
            type->is_unsigned ? suffix.is_unsigned || may_be_unsigned : !suffix.is_unsigned;
        if (is_listed && value <= low_bits_mask(8 * type->size - !type->is_unsigned))
            return type;
    }
}

static Expression *check_integer(Sema *sema, Token token, const char *digits, unsigned base)
{
    Uint128 value = 0;
    const char *cursor = digits;
    for (; (base == 16 ? isxdigit : isdigit)((unsigned char)*cursor); cursor++) {
        if (digit_value(*cursor) >= base)
            return reject_number(sema, token,
                                 base == 8 ? "a leading 0 means octal, which has no digit 8 or 9"
                                           : "a binary digit is 0 or 1");
        value = value * base + digit_value(*cursor);
        if (value > UINT64_MAX)
            return reject_number(sema, token, "it is too large for any integer type");
        if (cursor[1] == '\'' && isxdigit((unsigned char)cursor[2]))
            cursor++;
    }
    if (strcasestr(cursor, "wb"))
        return reject_number(sema, token, "_BitInt is not supported");
    IntegerSuffix suffix = {0};
    if (cursor == digits || !parse_integer_suffix(cursor, &suffix))
        return reject_number(sema, token,
                             cursor == digits ? "it has no digits" : "its suffix is unknown");
    const CType *type = integer_literal_type(sema, value, suffix, base == 10);
    if (type->kind == CTYPE_INT128)
        warning_at(sema->context, WARNING_OTHER, token.location,
                   "integer constant is too large for 'long long'");
    Expression *result = integer_node(sema, type, value, range_at(token.location));
    return suffix.is_imaginary ? imaginary_node(sema, result) : result;
}

/* ---- Floating constants ---- */

static const CType *floating_literal_type(Sema *sema, const char *suffix, size_t length)
{
    static const struct {
        const char *suffix;
        CTypeKind kind;
    } suffixes[] = {
        {"", CTYPE_DOUBLE},     {"f", CTYPE_FLOAT},          {"l", CTYPE_LONG_DOUBLE},
        {"d", CTYPE_DOUBLE},    {"f32", CTYPE_FLOAT},        {"f64", CTYPE_DOUBLE},
        {"f32x", CTYPE_DOUBLE}, {"f64x", CTYPE_LONG_DOUBLE}, {"f128", CTYPE_FLOAT128},
        {"q", CTYPE_FLOAT128},
    };
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strlen(suffixes[i].suffix) == length &&
            !strncasecmp(suffix, suffixes[i].suffix, length))
            return basic_type(sema, suffixes[i].kind);
    }
    return NULL;
}

static Expression *check_floating(Sema *sema, Token token)
{
    const char *text = token.name->text, *end = text + token.name->length;
    Real value;
    const char *suffix = real_parse(REAL_BINARY64, text, end, &value);
    bool is_hexadecimal = strncasecmp(text, "0x", 2) == 0;
    if (!suffix || (is_hexadecimal && !strpbrk(text, "pP")))
        return reject_number(sema, token, "its exponent is missing");
    size_t length = end - suffix;
    bool is_imaginary = length && (is_imaginary_suffix(*suffix) || is_imaginary_suffix(end[-1]));
    suffix += is_imaginary && is_imaginary_suffix(*suffix);
    const CType *type = floating_literal_type(sema, suffix, length - is_imaginary);
    if (!type)
        return reject_number(sema, token, "its suffix is unknown");
    if (type->format != REAL_BINARY64)
        real_parse(type->format, text, end, &value);
    if (value.kind == REAL_INFINITE)
        warning_at(sema->context, WARNING_OVERFLOW, token.location,
                   "floating constant exceeds the range of %s", quoted_type(sema, type));
    Expression *result = real_node(sema, type, value, range_at(token.location));
    return is_imaginary ? imaginary_node(sema, result) : result;
}

Expression *check_number(Sema *sema, Token token)
{
    const char *text = token.name->text;
    char prefix = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
    if (prefix == 'b')
        return check_integer(sema, token, text + 2, 2);
    if (prefix == 'x')
        return strpbrk(text, ".pP") ? check_floating(sema, token)
                                    : check_integer(sema, token, text + 2, 16);
    const char *after_digits = text;
    while (isdigit((unsigned char)*after_digits) || *after_digits == '\'')
        after_digits++;
    if (*after_digits == '.' || *after_digits == 'e' || *after_digits == 'E')
        return check_floating(sema, token);
    return check_integer(sema, token, text, text[0] == '0' ? 8 : 10);
}

/* ---- Characters and strings ---- */

static const CType *code_unit_type(Sema *sema, Encoding encoding)
{
    if (encoding == ENCODING_WIDE)
        return sema->types.wide_character;
    if (encoding == ENCODING_PLAIN || encoding == ENCODING_UTF8)
        return basic_type(sema, CTYPE_CHAR);
    return integer_type_of_size(sema, encoding_unit_size(encoding), false);
}

Expression *check_character(Sema *sema, Token token)
{
    Encoding encoding = literal_encoding(token);
    const CType *type = encoding == ENCODING_PLAIN  ? basic_type(sema, CTYPE_INT)
                        : encoding == ENCODING_UTF8 ? basic_type(sema, CTYPE_UNSIGNED_CHAR)
                                                    : code_unit_type(sema, encoding);
    int64_t value = character_value(sema->context, token, sema->options->char_is_signed);
    return integer_node(sema, type, value, range_at(token.location));
}

static Expression *array_of_units(Sema *sema, const CType *unit, const char *bytes, uint64_t size,
                                  SourceRange range)
{
    const CType *type = array_type(sema, unit, size / unit->size);
    Expression *string = new_expression(sema, EXPRESSION_STRING, type, range);
    string->string.bytes = arena_copy(sema->tree, bytes, size);
    string->string.size = size;
    string->is_lvalue = true;
    return string;
}

Expression *string_node(Sema *sema, const char *text, SourceRange range)
{
    return array_of_units(sema, basic_type(sema, CTYPE_CHAR), text, strlen(text) + 1, range);
}

static Encoding common_encoding(Sema *sema, const TokenList *pieces)
{
    Encoding common = ENCODING_PLAIN;
    for_each (piece, pieces) {
        Encoding encoding = literal_encoding(*piece);
        if (common == ENCODING_PLAIN)
            common = encoding;
        else if (encoding != ENCODING_PLAIN && encoding != common)
            error_at(sema->context, piece->location,
                     "cannot join string literals with different prefixes");
    }
    return common;
}

Expression *check_string(Sema *sema, const TokenList *pieces)
{
    Encoding encoding = common_encoding(sema, pieces);
    const CType *unit = code_unit_type(sema, encoding);
    Buffer *units = &sema->string_units;
    units->length = 0;
    for_each (piece, pieces)
        decode_literal(sema->context, *piece, encoding, units);
    buffer_append(units, &(uint32_t){0}, unit->size);
    SourceRange range = {pieces->items[0].location, vector_last(pieces).location};
    return array_of_units(sema, unit, units->bytes, units->length, range);
}

const char *check_plain_string(Sema *sema, const TokenList *pieces)
{
    Expression *string = check_string(sema, pieces);
    if (string->type->base->kind != CTYPE_CHAR)
        reject(sema, string, "a wide string is not allowed here");
    return arena_copy(&sema->permanent, string->string.bytes, string->string.size);
}

/* The scanners, for re2c. Continued lines are joined before we see them, and every text ends in a
 * newline and a zero. No rule reads past a newline, so only the rule for zero checks for the end. */
#include "frontend/lex/lexer.h"

#include "support/utf8.h"

#include <stdlib.h>

/*!re2c
    re2c:define:YYCTYPE = uint8_t;
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    blank     = [ \t\v\f\r];
    hex       = [0-9a-fA-F];
    tail      = [\x80-\xbf];
    extended  = [\xc2-\xdf] tail | [\xe0-\xef] tail{2} | [\xf0-\xf4] tail{3};
    universal = "\\u" hex{4} | "\\U" hex{8};
    letter    = [a-zA-Z_];

    // Typographic spaces, dashes, quotes and signs, as pasted from a document, are no letters.
    typographic = "\xc2" [\x80-\xa9\xab-\xb1\xb4\xb6\xbb\xbf] | "\xc3" [\x97\xb7]
                | "\xe2" [\x80\x86-\x8b] tail | "\xe3\x80\x80"
                | "\xef\xbc" [\x81-\x8f\x9a-\xa0\xbb-\xbe] | "\xef\xbd" [\x9b-\x9e];
    rare_letter = "$" | extended | universal;

    // Text that is pasted from a web page is often spaced with these.
    wide_space = "\xc2\xa0" | "\xe2\x80" [\x80-\x8b\xaf] | "\xe3\x80\x80";

    number_part = letter | [0-9.] | [eEpP] [+-];
    number      = "."? [0-9] number_part*;
    prefix      = "u8" | [uUL];
    character   = ['] ([^'\\\n] | [\\] [^\n])* ['];
    string      = ["] ([^"\\\n] | [\\] [^\n])* ["];
*/

void lexer_start(Lexer *lexer, const char *text, size_t length, Location location)
{
    lexer->start = lexer->cursor = (const uint8_t *)text;
    lexer->limit = lexer->start + length + strlen("\n");
    lexer->start_location = location;
    lexer->flags = TOKEN_STARTS_LINE;
    lexer->in_directive = false;
}

static inline Location location_at(const Lexer *lexer, const uint8_t *byte)
{
    return lexer->start_location + (byte - lexer->start);
}

static inline Token punctuator(Lexer *lexer, const uint8_t *start, const uint8_t *end, TokenKind kind)
{
    Token token = {.kind = kind, .flags = lexer->flags, .location = location_at(lexer, start)};
    lexer->flags = 0;
    lexer->cursor = end;
    return token;
}

static Token digraph(Lexer *lexer, const uint8_t *start, const uint8_t *end, TokenKind kind)
{
    lexer->flags |= TOKEN_IS_DIGRAPH;
    return punctuator(lexer, start, end, kind);
}

static inline Token spelled(Lexer *lexer, const uint8_t *start, const uint8_t *end, TokenKind kind)
{
    const Name *name = intern(&lexer->context->names, (const char *)start, end - start);
    Token token = punctuator(lexer, start, end, kind);
    token.name = name;
    return token;
}

static const uint8_t *end_of_line(const Lexer *lexer, const uint8_t *cursor)
{
    return memchr(cursor, '\n', lexer->limit - cursor);
}

static const uint8_t *end_of_comment(const Lexer *lexer, const uint8_t *start)
{
    if (start[1] == '/')
        return end_of_line(lexer, start);
    const uint8_t *slash = start + strlen("/*");
    do {
        slash = memchr(slash + 1, '/', lexer->limit - slash - 1);
        if (!slash)
            fatal_at(lexer->context, location_at(lexer, start), "unterminated comment");
    } while (slash[-1] != '*');
    return slash + 1;
}

/* As in gcc, a quote without its partner takes the rest of the line, so no comment begins there.
 * In assembly it stands alone, as 'a is a number. */
static const uint8_t *end_of_unmatched_quote(const Lexer *lexer, const uint8_t *quote)
{
    return lexer->is_assembly && *quote == '\'' ? quote + 1 : end_of_line(lexer, quote);
}

/* Appends the identifier character at `cursor` and returns its end, or `cursor` if there is none. */
static const uint8_t *read_letter(Lexer *lexer, const uint8_t *cursor, Buffer *spelling)
{
    const uint8_t *start = cursor, *marker;
    /*!re2c
    typographic { return start; }
    "$" {
        if (lexer->is_assembly)
            return start;
        buffer_char(spelling, '$');
        return cursor;
    }
    letter | [0-9] | extended {
        buffer_append(spelling, start, cursor - start);
        return cursor;
    }
    universal {
        char digits[sizeof "0010ffff"] = "";
        memcpy(digits, start + 2, cursor - start - 2);
        unsigned long code_point = strtoul(digits, NULL, 16);
        if ((code_point < 0xa0 && code_point != '$') || code_point > LAST_CODE_POINT ||
            is_surrogate(code_point))
            return start;
        utf8_append(spelling, code_point);
        return cursor;
    }
    * { return start; }
    */
}

/* The slow way, for an identifier or a number with more than ASCII letters and digits. Those from
 * `start` to `end` have been read. */
static Token rare_word(Lexer *lexer, const uint8_t *start, const uint8_t *end, TokenKind kind)
{
    Buffer spelling = {0};
    buffer_append(&spelling, start, end - start);
    for (const uint8_t *next; (next = read_letter(lexer, end, &spelling)) != end;)
        end = next;
    if (end == start) {
        buffer_free(&spelling);
        uint32_t code_point;
        unsigned length = utf8_decode((const char *)start, &code_point);
        return spelled(lexer, start, start + MAX(length, 1U), TOKEN_STRAY);
    }
    Token token = punctuator(lexer, start, end, kind);
    token.name = intern(&lexer->context->names, spelling.bytes, spelling.length);
    buffer_free(&spelling);
    return token;
}

/* Continues a number through its digit separators (C23 6.4.8). */
static const uint8_t *end_of_separated_number(const uint8_t *cursor)
{
    const uint8_t *start = cursor, *marker;
    /*!re2c
    (['] (letter | [0-9]) number_part*)+ { return cursor; }
    * { return start; }
    */
}

Token lex(Lexer *lexer)
{
    const uint8_t *cursor = lexer->cursor, *marker;
    for (;;) {
        const uint8_t *start = cursor;
        /*!re2c
        blank+ { lexer->flags |= TOKEN_AFTER_SPACE; continue; }
        wide_space { lexer->flags |= TOKEN_AFTER_SPACE | TOKEN_AFTER_WIDE_SPACE; continue; }
        "/*" | "//" {
            cursor = end_of_comment(lexer, start);
            if (lexer->keeps_comments && !lexer->in_directive)
                return spelled(lexer, start, cursor, TOKEN_COMMENT);
            lexer->flags |= TOKEN_AFTER_SPACE;
            continue;
        }
        "\n" {
            if (lexer->in_directive)
                return punctuator(lexer, start, start, TOKEN_NEWLINE);
            lexer->flags = TOKEN_STARTS_LINE;
            continue;
        }
        "\x00" {
            if (start == lexer->limit)
                return punctuator(lexer, start - 1, start, TOKEN_END);
            lexer->flags |= TOKEN_AFTER_SPACE;
            continue;
        }

        letter (letter | [0-9])* { return spelled(lexer, start, cursor, TOKEN_IDENTIFIER); }
        (letter (letter | [0-9])*)? rare_letter { return rare_word(lexer, start, start, TOKEN_IDENTIFIER); }
        number {
            if (*cursor == '\'' && lexer->has_digit_separators)
                cursor = end_of_separated_number(cursor);
            if (*cursor == '$' || *cursor == '\\' || *cursor >= 0x80)
                return rare_word(lexer, start, cursor, TOKEN_NUMBER);
            return spelled(lexer, start, cursor, TOKEN_NUMBER);
        }
        prefix? character { return spelled(lexer, start, cursor, TOKEN_CHARACTER); }
        prefix? string    { return spelled(lexer, start, cursor, TOKEN_STRING); }
        ['"]              { return spelled(lexer, start, end_of_unmatched_quote(lexer, start), TOKEN_STRAY); }
        *                 { return spelled(lexer, start, cursor, TOKEN_STRAY); }

        "["    { return punctuator(lexer, start, cursor, TOKEN_LEFT_BRACKET); }
        "]"    { return punctuator(lexer, start, cursor, TOKEN_RIGHT_BRACKET); }
        "("    { return punctuator(lexer, start, cursor, TOKEN_LEFT_PAREN); }
        ")"    { return punctuator(lexer, start, cursor, TOKEN_RIGHT_PAREN); }
        "{"    { return punctuator(lexer, start, cursor, TOKEN_LEFT_BRACE); }
        "}"    { return punctuator(lexer, start, cursor, TOKEN_RIGHT_BRACE); }
        "."    { return punctuator(lexer, start, cursor, TOKEN_DOT); }
        "->"   { return punctuator(lexer, start, cursor, TOKEN_ARROW); }
        "++"   { return punctuator(lexer, start, cursor, TOKEN_PLUS_PLUS); }
        "--"   { return punctuator(lexer, start, cursor, TOKEN_MINUS_MINUS); }
        "&"    { return punctuator(lexer, start, cursor, TOKEN_AMPERSAND); }
        "*"    { return punctuator(lexer, start, cursor, TOKEN_STAR); }
        "+"    { return punctuator(lexer, start, cursor, TOKEN_PLUS); }
        "-"    { return punctuator(lexer, start, cursor, TOKEN_MINUS); }
        "~"    { return punctuator(lexer, start, cursor, TOKEN_TILDE); }
        "!"    { return punctuator(lexer, start, cursor, TOKEN_NOT); }
        "/"    { return punctuator(lexer, start, cursor, TOKEN_SLASH); }
        "%"    { return punctuator(lexer, start, cursor, TOKEN_PERCENT); }
        "<<"   { return punctuator(lexer, start, cursor, TOKEN_SHIFT_LEFT); }
        ">>"   { return punctuator(lexer, start, cursor, TOKEN_SHIFT_RIGHT); }
        "<"    { return punctuator(lexer, start, cursor, TOKEN_LESS); }
        ">"    { return punctuator(lexer, start, cursor, TOKEN_GREATER); }
        "<="   { return punctuator(lexer, start, cursor, TOKEN_LESS_EQUAL); }
        ">="   { return punctuator(lexer, start, cursor, TOKEN_GREATER_EQUAL); }
        "=="   { return punctuator(lexer, start, cursor, TOKEN_EQUAL); }
        "!="   { return punctuator(lexer, start, cursor, TOKEN_NOT_EQUAL); }
        "^"    { return punctuator(lexer, start, cursor, TOKEN_CARET); }
        "|"    { return punctuator(lexer, start, cursor, TOKEN_BAR); }
        "&&"   { return punctuator(lexer, start, cursor, TOKEN_AND_AND); }
        "||"   { return punctuator(lexer, start, cursor, TOKEN_OR_OR); }
        "?"    { return punctuator(lexer, start, cursor, TOKEN_QUESTION); }
        ":"    { return punctuator(lexer, start, cursor, TOKEN_COLON); }
        ";"    { return punctuator(lexer, start, cursor, TOKEN_SEMICOLON); }
        "..."  { return punctuator(lexer, start, cursor, TOKEN_ELLIPSIS); }
        "="    { return punctuator(lexer, start, cursor, TOKEN_ASSIGN); }
        "*="   { return punctuator(lexer, start, cursor, TOKEN_STAR_ASSIGN); }
        "/="   { return punctuator(lexer, start, cursor, TOKEN_SLASH_ASSIGN); }
        "%="   { return punctuator(lexer, start, cursor, TOKEN_PERCENT_ASSIGN); }
        "+="   { return punctuator(lexer, start, cursor, TOKEN_PLUS_ASSIGN); }
        "-="   { return punctuator(lexer, start, cursor, TOKEN_MINUS_ASSIGN); }
        "<<="  { return punctuator(lexer, start, cursor, TOKEN_SHIFT_LEFT_ASSIGN); }
        ">>="  { return punctuator(lexer, start, cursor, TOKEN_SHIFT_RIGHT_ASSIGN); }
        "&="   { return punctuator(lexer, start, cursor, TOKEN_AMPERSAND_ASSIGN); }
        "^="   { return punctuator(lexer, start, cursor, TOKEN_CARET_ASSIGN); }
        "|="   { return punctuator(lexer, start, cursor, TOKEN_BAR_ASSIGN); }
        ","    { return punctuator(lexer, start, cursor, TOKEN_COMMA); }
        "#"    { return punctuator(lexer, start, cursor, TOKEN_HASH); }
        "##"   { return punctuator(lexer, start, cursor, TOKEN_HASH_HASH); }

        "<:"   { return digraph(lexer, start, cursor, TOKEN_LEFT_BRACKET); }
        ":>"   { return digraph(lexer, start, cursor, TOKEN_RIGHT_BRACKET); }
        "<%"   { return digraph(lexer, start, cursor, TOKEN_LEFT_BRACE); }
        "%>"   { return digraph(lexer, start, cursor, TOKEN_RIGHT_BRACE); }
        "%:"   { return digraph(lexer, start, cursor, TOKEN_HASH); }
        "%:%:" { return digraph(lexer, start, cursor, TOKEN_HASH_HASH); }
        */
    }
}

Token lex_header_name(Lexer *lexer)
{
    Token first = lex(lexer);
    const uint8_t *start = lexer->start + (first.location - lexer->start_location);
    const uint8_t *cursor = start, *marker;
    /*!re2c
    "<" [^>\n]* ">" | ["] [^"\n]* ["] { return spelled(lexer, start, cursor, TOKEN_HEADER_NAME); }
    * { return first; }
    */
}

/* Lexes from `start` to the end of its line, and returns that. */
static const uint8_t *skip_tokens(Lexer *lexer, const uint8_t *start)
{
    lexer->cursor = start;
    lexer->in_directive = true;
    while (lex(lexer).kind != TOKEN_NEWLINE)
        continue;
    lexer->in_directive = false;
    return lexer->cursor;
}

void lex_skip_to_directive(Lexer *lexer)
{
    const uint8_t *cursor = lexer->cursor, *marker;
    bool starts_line = false;
    for (;;) {
        const uint8_t *start = cursor;
        /*!re2c
        text = ([^\n/"'#%\x00\x80-\xff] \ blank) [^\n/"'\x00]*;

        blank+ | wide_space { continue; }
        "\n"        { starts_line = true; continue; }
        "/*" | "//" { cursor = end_of_comment(lexer, start); continue; }
        "#" | "%:" | "\x00" {
            if (*start ? !starts_line : start != lexer->limit)
                continue;
            lexer->cursor = start;
            lexer->flags = TOKEN_STARTS_LINE;
            return;
        }

        // Only the real lexer can tell what a quote belongs to.
        text? ['"]         { cursor = skip_tokens(lexer, start); continue; }
        text | "##" | "%:%:" { starts_line = false; continue; }
        *                  { starts_line = false; continue; }
        */
    }
}

/* Reading the tokens of an OpenMP pragma. */
#include "frontend/parallel/read/reader.h"

#include "frontend/parse/parse.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"

Token peek_token(const Reader *reader, uint32_t ahead)
{
    if (!reader->has_failed && ahead < reader->end - reader->next)
        return reader->next[ahead];
    return (Token){.kind = TOKEN_END, .location = token_end(reader->end[-1])};
}

void reader_error(Reader *reader, Location location, const char *format, ...)
{
    if (reader->has_failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    error_at_list(reader->sema->context, location, format, arguments);
    va_end(arguments);
    reader->has_failed = true;
}

bool accept_token(Reader *reader, TokenKind kind)
{
    bool is_next = peek_token(reader, 0).kind == kind;
    reader->next += is_next;
    return is_next;
}

bool accept_word(Reader *reader, const char *word)
{
    Token token = peek_token(reader, 0);
    return token.kind == TOKEN_IDENTIFIER && strcmp(token.name->text, word) == 0 &&
           accept_token(reader, TOKEN_IDENTIFIER);
}

void expect_punctuator(Reader *reader, TokenKind kind)
{
    if (!accept_token(reader, kind))
        reader_error(reader, peek_token(reader, 0).location, "expected '%s'",
                     token_spelling((Token){.kind = kind}));
}

bool accept_modifier(Reader *reader, const char *word)
{
    return peek_token(reader, 1).kind == TOKEN_COLON && accept_word(reader, word) &&
           accept_token(reader, TOKEN_COLON);
}

uint32_t expect_one_of(Reader *reader, const char *const *words, const char *what)
{
    Buffer choices = {0};
    for (uint32_t i = 0; words[i]; i++)
        if (accept_word(reader, words[i]))
            return i;
    for (uint32_t i = 0; words[i]; i++)
        buffer_format(&choices, "%s'%s'", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
    reader_error(reader, peek_token(reader, 0).location, "expected a supported %s: %s", what,
                 buffer_text(&choices));
    buffer_free(&choices);
    return 0;
}

TokenList take_operand_tokens(Reader *reader)
{
    const Token *first = reader->next;
    for (int depth = 0, open_conditionals = 0;; reader->next++) {
        TokenKind kind = peek_token(reader, 0).kind;
        depth += kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE;
        depth -=
            kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
        if (depth == 0)
            open_conditionals += (kind == TOKEN_QUESTION) - (kind == TOKEN_COLON);
        if (kind == TOKEN_END || depth < 0 || open_conditionals < 0 ||
            (kind == TOKEN_COMMA && depth == 0))
            return (TokenList){(Token *)first, reader->next - first, reader->next - first};
    }
}

Expression *expect_expression(Reader *reader)
{
    TokenList tokens = take_operand_tokens(reader);
    Location end = peek_token(reader, 0).location;
    if (!tokens.count) {
        reader_error(reader, end, "expected an expression");
        return error_node(reader->sema, (SourceRange){end, end});
    }
    Expression *expression = parse_expression_tokens(reader->sema, tokens.items, tokens.count, end);
    reader->has_failed |= is_erroneous(expression);
    return expression;
}

Expression *expect_integer(Reader *reader)
{
    Expression *value = value_of(reader->sema, expect_expression(reader));
    if (!ctype_is_integer(value->type))
        reader_error(reader, value->location, "expected an integer, not %s",
                     quoted_type(reader->sema, value->type));
    return value;
}

Declaration *expect_variable(Reader *reader)
{
    Token token = peek_token(reader, 0);
    if (!accept_token(reader, TOKEN_IDENTIFIER)) {
        reader_error(reader, token.location, "expected the name of a variable");
        return NULL;
    }
    Expression *name = check_name(reader->sema, token.name, token.location, false);
    reader->has_failed |= is_erroneous(name);
    if (name->kind != EXPRESSION_NAME || name->declaration->kind != DECLARATION_VARIABLE)
        reader_error(reader, token.location, "'%s' is not a variable", token.name->text);
    return reader->has_failed ? NULL : name->declaration;
}

/* Syntax errors: saying what is most likely wrong, and finding where to go on.
 *
 * A semicolon that is missing at the end of a line is assumed. After any other error the rest of
 * the declaration or statement is skipped, with its braces; names seen on the way are not later
 * reported as undeclared. */
#include "frontend/parse/parser.h"
#include "frontend/sema/declaration/declaration.h"
#include "frontend/sema/declaration/function.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/unknown.h"

Location after_previous(const Parser *parser)
{
    Token previous = parser->previous.token;
    if (!previous.location)
        return parser->current.token.location;
    return location_is_in_macro(previous.location) ? previous.location : token_end(previous);
}

static const char *describe_current(Parser *parser)
{
    Token token = parser->current.token;
    if (token.kind == TOKEN_END)
        return parser->preprocessor ? "the end of the file" : "the end of the line";
    if (token.kind == TOKEN_PRAGMA)
        return "this pragma";
    if (token.kind == TOKEN_STRING || token.kind == TOKEN_CHARACTER)
        return token.kind == TOKEN_STRING ? "a string literal" : "a character constant";
    return arena_format(&parser->sema->temporary, "'%s'", token_spelling(token));
}

static bool report_missing_semicolon(Parser *parser)
{
    Token token = parser->current.token;
    int symbol = parser->current.symbol;
    bool ends_line = token.flags & TOKEN_STARTS_LINE || symbol == '}' || token.kind == TOKEN_END ||
                     symbol == SYMBOL_RETURN || symbol == SYMBOL_ELSE;
    if (!ends_line || symbol == '{')
        return false;
    suggest(parser->sema->context, ";");
    error_at(parser->sema->context, after_previous(parser), "expected ';' before %s",
             describe_current(parser));
    parser->assumes_semicolon = true;
    return true;
}

/* What is wrong with a token that can start nothing here, or NULL. */
static const char *explain_stray_token(const Parser *parser, const Expected *expected)
{
    bool is_at_file_scope = expected->has[SYMBOL_ASM] && !expected->has[SYMBOL_IF] &&
                            expected->has[SYMBOL_STATIC_ASSERT];
    switch (parser->current.symbol) {
    case SYMBOL_ELSE:
        return expected->has[SYMBOL_IF] ? "'else' does not follow an 'if'; look for a ';' after "
                                          "the condition, or for missing braces"
                                        : NULL;
    case SYMBOL_STANDALONE_DIRECTIVE:
        return expected->has[SYMBOL_IF] ? "this directive can stand only in a block" : NULL;
    case '}': return parser->brackets.count ? NULL : "this '}' closes nothing";
    case ')': return opening_bracket(parser, TOKEN_LEFT_PAREN) ? NULL : "this ')' closes nothing";
    case '{':
        return is_at_file_scope && parser->previous.symbol == ';'
                   ? "a body must follow its function's ')' directly, without a ';'"
                   : NULL;
    case SYMBOL_IF:
    case SYMBOL_FOR:
    case SYMBOL_WHILE:
    case SYMBOL_DO:
    case SYMBOL_SWITCH:
    case SYMBOL_RETURN:
    case SYMBOL_PARALLEL:
    case SYMBOL_PREFIX_DIRECTIVE:
        return is_at_file_scope
                   ? "a statement must be inside a function; is there an extra '}' above?"
                   : NULL;
    default: return NULL;
    }
}

/* The one thing to ask for, out of all that could come. */
static const char *most_expected(const Expected *expected, TokenKind innermost_bracket)
{
    const bool *has = expected->has;
    if (has[SYMBOL_NUMBER])
        return has[SYMBOL_IF] ? "a statement" : "an expression";
    if (has[SYMBOL_TYPE_WORD] && !has[SYMBOL_IDENTIFIER])
        return has['}'] ? "a member" : "a type";
    if (has[SYMBOL_IDENTIFIER])
        return has[SYMBOL_STATIC_ASSERT] ? "a declaration" : "a name";
    if (has[')'] && (innermost_bracket == TOKEN_LEFT_PAREN || !has[';']))
        return "')'";
    static const struct {
        int symbol;
        const char *words;
    } others[] = {
        {';', "';'"}, {']', "']'"}, {'}', "',' or '}'"}, {':', "':'"}, {SYMBOL_WHILE, "'while'"},
        {'=', "'='"}, {',', "','"}, {'(', "'('"},        {'{', "'{'"}, {SYMBOL_STRING, "a string"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (has[others[i].symbol])
            return others[i].words;
    }
    return "nothing more";
}

static bool starts_operand(int symbol)
{
    return symbol == SYMBOL_IDENTIFIER || symbol == SYMBOL_NUMBER || symbol == SYMBOL_STRING ||
           symbol == SYMBOL_CHARACTER;
}

/* The habit from another language, or the slip, that the two tokens suggest; as the end of a
 * message. */
static const char *advice(const Parser *parser, const Expected *expected)
{
    int before = parser->previous.symbol, symbol = parser->current.symbol;
    bool follows_type = before == SYMBOL_TYPE_WORD || before == SYMBOL_TYPEDEF_NAME;
    bool follows_opening = before == '(' || before == ',';
    if (symbol == '[' && follows_type)
        return "; an array's brackets go after its name";
    if (symbol == '&' && follows_type)
        return "; C has no references, so use a pointer";
    if (symbol == '{' && before == '=')
        return "; a list in braces can only initialize a variable as it is declared";
    if (before == SYMBOL_IF || before == SYMBOL_WHILE || before == SYMBOL_SWITCH)
        return "; the condition needs parentheses";
    if (symbol == SYMBOL_TYPE_WORD && follows_opening && expected->has[SYMBOL_NUMBER])
        return "; arguments are written without their types";
    if (symbol == SYMBOL_IDENTIFIER && before == ',' && expected->has[SYMBOL_TYPE_WORD])
        return "; each parameter needs a type of its own";
    if (starts_operand(symbol) && before == '(' && !is_inside_function(parser->sema))
        return "; a call must be inside a function";
    if (starts_operand(symbol) && expected->has[','] && !expected->has[SYMBOL_NUMBER])
        return "; is a ',' or an operator missing?";
    return "";
}

static void report_expected(Parser *parser, const Expected *expected)
{
    Context *context = parser->sema->context;
    Token token = parser->current.token;
    OpenBracket bracket =
        parser->brackets.count ? vector_last(&parser->brackets) : (OpenBracket){0};
    const char *wanted = most_expected(expected, bracket.kind);
    bool is_keyword = token.kind == TOKEN_IDENTIFIER &&
                      parser->current.symbol != SYMBOL_IDENTIFIER &&
                      parser->current.symbol != SYMBOL_TYPEDEF_NAME;
    bool belongs_to_previous =
        token.kind == TOKEN_END || (wanted[0] == '\'' && token.flags & TOKEN_STARTS_LINE);
    if (is_keyword && strcmp(wanted, "a name") == 0)
        error_at(context, token.location, "expected a name, but '%s' is a keyword",
                 token.name->text);
    else
        error_at(context, belongs_to_previous ? after_previous(parser) : token.location,
                 "expected %s before %s%s", wanted, describe_current(parser),
                 advice(parser, expected));
    if (bracket.location && (strcmp(wanted, "')'") == 0 || strcmp(wanted, "']'") == 0))
        note_at(context, bracket.location, "to match this '%s'",
                token_spelling((Token){.kind = bracket.kind}));
}

void report_syntax_error(Parser *parser, const Expected *expected)
{
    Sema *sema = parser->sema;
    Location location = parser->current.token.location;
    bool is_repeated = parser->last_error == location && location;
    parser->last_error = location;
    parser->unclosed_braces = parser->unclosed_parentheses = 0;
    sema->function.has_syntax_error = true;
    if (parser->current.token.kind == TOKEN_END && parser->preprocessor &&
        opening_bracket(parser, TOKEN_LEFT_BRACE) && (expected->has['}'] || is_repeated)) {
        report_missing_brace(parser, after_previous(parser), "the end of the file");
        return;
    }
    if (is_repeated || report_early_brace(parser))
        return;
    const char *explanation = explain_stray_token(parser, expected);
    if (explanation)
        error_at(sema->context, location, "%s", explanation);
    else if (!expected->has[';'] || expected->has[SYMBOL_IDENTIFIER] ||
             !report_missing_semicolon(parser))
        report_expected(parser, expected);
}

bool begin_function_head(Parser *parser, Specifiers *specifiers, Declarator *declarator,
                         int lookahead)
{
    Sema *sema = parser->sema;
    bool starts_declaration = parser->current.token.kind == TOKEN_IDENTIFIER &&
                              reclassify(parser, lookahead) != SYMBOL_IDENTIFIER;
    if (lookahead == '{' ? declares_function(declarator)
                         : starts_declaration && has_identifier_list(declarator)) {
        begin_function(sema, specifiers, declarator);
        return true;
    }
    finish_declarator(sema, begin_declarator(sema, specifiers, declarator), NULL);
    if (declares_function(declarator) && report_missing_opening(parser, declarator))
        return false;
    Expected expected = {0};
    expected.has[lookahead == '{' ? '(' : ';'] = true;
    report_syntax_error(parser, &expected);
    return false;
}

Expression *refuse_cast(Parser *parser, Expression *operand)
{
    if (operand != parser->latest_cast || operand->is_parenthesized)
        return operand;
    return reject(parser->sema, operand,
                  "expected an operator or ';' after the type in parentheses");
}

void grammar_error(const SourceRange *range, Parser *parser, Sema *sema, const char *message)
{
    (void)parser, (void)message;
    fatal_at(sema->context, range->first, "the code is nested too deeply");
}

/* ---- Going on ---- */

static bool is_followed_by(Parser *parser, const char *spelling)
{
    Token next = peek(parser);
    return next.kind != TOKEN_END && next.kind != TOKEN_PRAGMA &&
           strcmp(token_spelling(next), spelling) == 0;
}

/* Whether the statement or declaration ends with `current`, a semicolon or closing brace. */
static bool ends_here(Parser *parser)
{
    Token next = peek(parser);
    if (parser->unclosed_braces > 0 || is_followed_by(parser, "else"))
        return false;
    if (next.flags & TOKEN_STARTS_LINE || next.kind == TOKEN_RIGHT_BRACE)
        return true;
    /* What follows a brace on its line is the rest of a declaration or of a `do`. */
    return parser->current.symbol == ';' && parser->unclosed_parentheses <= 0;
}

void skip_construct(Parser *parser, RecoveryLevel level)
{
    for (;;) {
        int symbol = scan(parser);
        if (symbol == SYMBOL_YYEOF ||
            (symbol == '}' && parser->unclosed_braces <= 0 && level == IN_BRACES)) {
            parser->repeats_current = true;
            return;
        }
        parser->unclosed_braces += (symbol == '{') - (symbol == '}');
        parser->unclosed_parentheses +=
            (symbol == '(' || symbol == '[') - (symbol == ')' || symbol == ']');
        if (parser->current.token.kind == TOKEN_IDENTIFIER)
            doubt_name(parser->sema, parser->current.token.name);
        if ((symbol == ';' || symbol == '}') && ends_here(parser))
            return;
    }
}

bool recover(Parser *parser, bool has_lookahead, RecoveryLevel level)
{
    parser->repeats_current |= has_lookahead;
    parser->sema->unevaluated = 0;
    if (parser->is_in_stray_body)
        skip_stray_body(parser);
    else if (!parser->assumes_semicolon)
        skip_construct(parser, parser->brackets.count ? level : AT_FILE_SCOPE);
    bool can_go_on = parser->assumes_semicolon || parser->current.token.kind != TOKEN_END;
    parser->assumes_semicolon = false;
    return can_go_on;
}

/* From the preprocessor's tokens to the grammar's symbols.
 *
 * This is where C's dependence on context is dealt with: typedef names, keywords that count only
 * in some places, and pragmas. The scanner may look at the token before and the token after. */
#include "frontend/parallel/directive.h"
#include "frontend/parse/parser.h"
#include "frontend/sema/declaration/attribute.h"
#include "frontend/sema/declaration/pragma.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/unknown.h"

/* For the tokens that the grammar does not see. */
enum { NO_SYMBOL = -1 };

static const struct {
    uint16_t symbol;
    uint8_t number;
} plain_symbols[TOKEN_KIND_COUNT] = {
    [TOKEN_END] = {SYMBOL_YYEOF, 0},
    [TOKEN_NUMBER] = {SYMBOL_NUMBER, 0},
    [TOKEN_CHARACTER] = {SYMBOL_CHARACTER, 0},
    [TOKEN_STRING] = {SYMBOL_STRING, 0},
    [TOKEN_STRAY] = {SYMBOL_GRAMMAR_UNDEF, 0},
    [TOKEN_HASH] = {SYMBOL_GRAMMAR_UNDEF, 0},
    [TOKEN_HASH_HASH] = {SYMBOL_GRAMMAR_UNDEF, 0},
    [TOKEN_RIGHT_BRACKET] = {']', 0},
    [TOKEN_LEFT_PAREN] = {'(', 0},
    [TOKEN_RIGHT_PAREN] = {')', 0},
    [TOKEN_LEFT_BRACE] = {'{', 0},
    [TOKEN_RIGHT_BRACE] = {'}', 0},
    [TOKEN_DOT] = {'.', 0},
    [TOKEN_ARROW] = {SYMBOL_ARROW, 0},
    [TOKEN_PLUS_PLUS] = {SYMBOL_PLUS_PLUS, 0},
    [TOKEN_MINUS_MINUS] = {SYMBOL_MINUS_MINUS, 0},
    [TOKEN_AMPERSAND] = {'&', 0},
    [TOKEN_STAR] = {'*', 0},
    [TOKEN_PLUS] = {'+', 0},
    [TOKEN_MINUS] = {'-', 0},
    [TOKEN_TILDE] = {'~', 0},
    [TOKEN_NOT] = {'!', 0},
    [TOKEN_SLASH] = {'/', 0},
    [TOKEN_PERCENT] = {'%', 0},
    [TOKEN_SHIFT_LEFT] = {SYMBOL_SHIFT_LEFT, 0},
    [TOKEN_SHIFT_RIGHT] = {SYMBOL_SHIFT_RIGHT, 0},
    [TOKEN_LESS] = {'<', 0},
    [TOKEN_GREATER] = {'>', 0},
    [TOKEN_LESS_EQUAL] = {SYMBOL_LESS_EQUAL, 0},
    [TOKEN_GREATER_EQUAL] = {SYMBOL_GREATER_EQUAL, 0},
    [TOKEN_EQUAL] = {SYMBOL_EQUAL, 0},
    [TOKEN_NOT_EQUAL] = {SYMBOL_NOT_EQUAL, 0},
    [TOKEN_CARET] = {'^', 0},
    [TOKEN_BAR] = {'|', 0},
    [TOKEN_AND_AND] = {SYMBOL_AND_AND, 0},
    [TOKEN_OR_OR] = {SYMBOL_OR_OR, 0},
    [TOKEN_QUESTION] = {'?', 0},
    [TOKEN_SEMICOLON] = {';', 0},
    [TOKEN_ELLIPSIS] = {SYMBOL_ELLIPSIS, 0},
    [TOKEN_ASSIGN] = {'=', 0},
    [TOKEN_COMMA] = {',', 0},
    [TOKEN_STAR_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_MULTIPLY},
    [TOKEN_SLASH_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_DIVIDE},
    [TOKEN_PERCENT_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_REMAINDER},
    [TOKEN_PLUS_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_ADD},
    [TOKEN_MINUS_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_SUBTRACT},
    [TOKEN_SHIFT_LEFT_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_SHIFT_RIGHT},
    [TOKEN_AMPERSAND_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_AND},
    [TOKEN_CARET_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_XOR},
    [TOKEN_BAR_ASSIGN] = {SYMBOL_UPDATE, OPERATOR_OR},
};

static Token take_token(Parser *parser)
{
    if (parser->has_peeked) {
        parser->has_peeked = false;
        return parser->peeked;
    }
    if (parser->preprocessor)
        return preprocess_next(parser->preprocessor);
    return parser->tokens < parser->tokens_end
               ? *parser->tokens++
               : (Token){.kind = TOKEN_END, .location = parser->end};
}

Token peek(Parser *parser)
{
    parser->peeked = take_token(parser);
    parser->has_peeked = true;
    return parser->peeked;
}

TokenList *append_token(Sema *sema, TokenList *list, Token token)
{
    list = list ?: arena_new(&sema->temporary, TokenList);
    vector_push(&sema->temporary, list, token);
    return list;
}

/* ---- Identifiers ---- */

static int symbol_of_name(const Meanings *meanings)
{
    bool is_type =
        meanings->ordinary && meanings->ordinary->declaration->kind == DECLARATION_TYPEDEF;
    return is_type ? SYMBOL_TYPEDEF_NAME : SYMBOL_IDENTIFIER;
}

/* What the next token would be, without looking around it. */
static int peek_symbol(Parser *parser)
{
    Token next = peek(parser);
    if (next.kind != TOKEN_IDENTIFIER)
        return plain_symbols[next.kind].symbol;
    const Meanings *meanings = meanings_of(parser->sema, next.name);
    return meanings->keyword && !meanings->ordinary ? keywords[meanings->keyword].symbol
                                                    : symbol_of_name(meanings);
}

/* Whether a name after `symbol` is a tag, member, label or declarator, and so never a type. */
static bool excludes_type(int symbol)
{
    switch (symbol) {
    case SYMBOL_RECORD:
    case SYMBOL_ENUM:
    case SYMBOL_GOTO:
    case SYMBOL_ARROW:
    case SYMBOL_TYPE_WORD:
    case SYMBOL_TYPEDEF_NAME:
    case SYMBOL_IDENTIFIER:
    case '.': return true;
    default: return false;
    }
}

/* Whether a word without a declarator after it is in a place where no name can be declared. */
static bool stands_for_type_name(const Parser *parser)
{
    int before = parser->previous.symbol;
    if (before == ',')
        return is_inside_function(parser->sema) && parser->brackets.count &&
               vector_last(&parser->brackets).kind == TOKEN_LEFT_PAREN;
    return before == SYMBOL_ENUM_COLON ||
           (before == '(' && !excludes_type(parser->symbol_before_previous));
}

/* Whether a keyword of C23 that an older program has not declared is meant as the keyword. */
static bool is_meant_as_keyword(Parser *parser, const Keyword *keyword)
{
    int before = parser->previous.symbol;
    if (parser->sema->options->standard >= STANDARD_C23)
        return true;
    if (lookup_name(parser->sema, parser->current.token.name) || excludes_type(before))
        return false;
    int after = peek_symbol(parser);
    if (keyword->symbol != SYMBOL_TYPE_WORD && keyword->symbol != SYMBOL_MODIFIER)
        return after == '(' && (before != '*' || keyword->symbol == SYMBOL_ALIGNOF);
    if (peek(parser).kind == TOKEN_IDENTIFIER)
        return after != SYMBOL_ATTRIBUTE;
    return after == '*' || (keyword->symbol == SYMBOL_TYPE_WORD && stands_for_type_name(parser));
}

/* Whether an undeclared name stands where only a type can. The program is then wrong, and taking
 * the name for a type gives the best message. */
static bool looks_like_type(Parser *parser)
{
    int before = parser->previous.symbol, after = peek_symbol(parser);
    if (excludes_type(before) || peek(parser).flags & TOKEN_STARTS_LINE)
        return false;
    bool starts_declaration = before == ';' || before == '{' || before == '}' ||
                              before == SYMBOL_START_UNIT || before == SYMBOL_STORAGE_CLASS ||
                              before == SYMBOL_QUALIFIER || before == SYMBOL_MODIFIER;
    if (after == SYMBOL_IDENTIFIER)
        return starts_declaration || before == '(' || before == ',';
    /* As in a cast. After a name it could be an old-style parameter, and after `(` an attribute. */
    int earlier = parser->symbol_before_previous;
    bool is_alone = before == '(' && after == ')' && earlier != '(' && !excludes_type(earlier);
    if (after != '*' && !is_alone)
        return false;
    if (header_of_type(parser->current.token.name->text))
        return true;
    bool starts_parameter = (before == '(' || before == ',') && !is_inside_function(parser->sema) &&
                            parser->sema->depth > 0;
    return after == '*' && (starts_declaration || starts_parameter) &&
           !is_predefined_constant(parser->current.token.name);
}

/* NO_SYMBOL if the keyword is dropped, and SYMBOL_IDENTIFIER if it is no keyword here. */
static int classify_keyword(Parser *parser, const Keyword *keyword)
{
    Token *token = &parser->current.token;
    token->number = keyword->number;
    switch (keyword->dialect) {
    case SINCE_C23:
        return is_meant_as_keyword(parser, keyword) ? keyword->symbol : SYMBOL_IDENTIFIER;
    case IN_MINI_C: return peek_symbol(parser) == SYMBOL_FOR ? keyword->symbol : SYMBOL_IDENTIFIER;
    case UNSUPPORTED:
        fatal_at(parser->sema->context, token->location, "'%s' is not supported",
                 keyword->spelling);
    default: break;
    }
    if (keyword->symbol == SYMBOL_ATOMIC && peek(parser).kind != TOKEN_LEFT_PAREN)
        return SYMBOL_QUALIFIER;
    return keyword->symbol == SYMBOL_EXTENSION ? NO_SYMBOL : keyword->symbol;
}

static int classify_identifier(Parser *parser)
{
    Token *token = &parser->current.token;
    Meanings meanings = *meanings_of(parser->sema, token->name);
    if (meanings.keyword) {
        int symbol = classify_keyword(parser, &keywords[meanings.keyword]);
        if (symbol != SYMBOL_IDENTIFIER)
            return symbol;
    }
    if (parser->wants_word)
        return SYMBOL_ATTRIBUTE_WORD;
    if (meanings.ordinary)
        return symbol_of_name(&meanings);
    /* An unknown name before a parenthesis may declare a function. */
    token->number = peek(parser).kind == TOKEN_LEFT_PAREN;
    return looks_like_type(parser) ? SYMBOL_TYPEDEF_NAME : SYMBOL_IDENTIFIER;
}

int reclassify(Parser *parser, int symbol)
{
    if (symbol != SYMBOL_IDENTIFIER && symbol != SYMBOL_TYPEDEF_NAME)
        return symbol;
    const Meanings *meanings = meanings_of(parser->sema, parser->current.token.name);
    return meanings->ordinary ? symbol_of_name(meanings) : symbol;
}

/* ---- Other tokens ---- */

static int classify_colon(Parser *parser)
{
    int before = parser->previous.symbol;
    bool follows_name = before == SYMBOL_IDENTIFIER || before == SYMBOL_TYPEDEF_NAME;
    if (before != SYMBOL_ENUM && !(follows_name && (parser->symbol_before_previous == SYMBOL_ENUM ||
                                                    parser->symbol_before_previous == ']')))
        return ':';
    int after = peek_symbol(parser);
    bool has_type =
        after == SYMBOL_TYPE_WORD || after == SYMBOL_TYPEDEF_NAME || after == SYMBOL_TYPEOF;
    return has_type ? SYMBOL_ENUM_COLON : ':';
}

/* OpenMP's directives go to the grammar, which reads them once the scope is settled. */
static int classify_pragma(Parser *parser)
{
    Sema *sema = parser->sema;
    TokenList *tokens = arena_new(&sema->permanent, TokenList);
    for (Token token = take_token(parser);
         token.kind != TOKEN_PRAGMA_END && token.kind != TOKEN_END; token = take_token(parser))
        vector_push(&sema->permanent, tokens, token);
    parser->directive = tokens;
    switch (directive_form(sema, tokens)) {
    case DIRECTIVE_STANDALONE: return SYMBOL_STANDALONE_DIRECTIVE;
    case DIRECTIVE_PREFIX: return SYMBOL_PREFIX_DIRECTIVE;
    default: obey_pragma(sema, tokens); return NO_SYMBOL;
    }
}

static int classify(Parser *parser)
{
    Token *token = &parser->current.token;
    switch (token->kind) {
    case TOKEN_IDENTIFIER: return classify_identifier(parser);
    case TOKEN_COLON: return classify_colon(parser);
    case TOKEN_PRAGMA: return classify_pragma(parser);
    case TOKEN_PRAGMA_END: return NO_SYMBOL; /* a macro call has swallowed the pragma's start */
    case TOKEN_LEFT_BRACKET:
        return peek(parser).kind == TOKEN_LEFT_BRACKET ? SYMBOL_ATTRIBUTE_BRACKET : '[';
    default:
        token->number = plain_symbols[token->kind].number;
        return plain_symbols[token->kind].symbol;
    }
}

int scan(Parser *parser)
{
    if (parser->repeats_current) {
        parser->repeats_current = false;
        return reclassify(parser, parser->current.symbol);
    }
    TokenKind kind = parser->current.token.kind;
    if (kind >= TOKEN_LEFT_BRACKET && kind <= TOKEN_RIGHT_BRACE)
        track_bracket(parser, parser->current.token);
    parser->symbol_before_previous = parser->previous.symbol;
    parser->previous = parser->current;
    do {
        parser->current.token = take_token(parser);
        parser->current.symbol = classify(parser);
    } while (parser->current.symbol == NO_SYMBOL);
    parser->wants_word = false;
    return parser->current.symbol;
}

int grammar_lex(GRAMMAR_STYPE *value, SourceRange *range, Parser *parser)
{
    int symbol = scan(parser);
    if (parser->current.token.kind == TOKEN_PRAGMA)
        value->SYMBOL_PREFIX_DIRECTIVE = parser->directive;
    else
        value->SYMBOL_IDENTIFIER = parser->current.token;
    *range = range_at(parser->current.token.location);
    return symbol;
}

void begin_attribute_arguments(Parser *parser, const Name *attribute)
{
    AttributeForm form = attribute_form(attribute);
    parser->wants_word = form == ARGUMENTS_WORD_FIRST;
    for (int depth = 0; form == ARGUMENTS_SKIPPED; take_token(parser)) {
        TokenKind kind = peek(parser).kind;
        depth += (kind == TOKEN_LEFT_PAREN) - (kind == TOKEN_RIGHT_PAREN);
        if (depth < 0 || kind == TOKEN_END || kind == TOKEN_PRAGMA || kind == TOKEN_SEMICOLON)
            return;
    }
}

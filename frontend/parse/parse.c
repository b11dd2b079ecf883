/* Running the grammar on a translation unit, or on a few tokens. */
#include "frontend/parse/parser.h"
#include "frontend/sema/expression/node.h"

/* The grammar has several start symbols, chosen by a first token that no source can spell. */
static bool parse(Parser *parser, int start_symbol)
{
    parser->current.symbol = start_symbol;
    parser->repeats_current = true;
    return grammar_parse(parser, parser->sema) == 0;
}

void parse_translation_unit(Sema *sema, Preprocessor *preprocessor)
{
    enter_keywords(sema);
    Parser parser = {.sema = sema, .preprocessor = preprocessor};
    while (!parse(&parser, SYMBOL_START_UNIT) && parser.restarts) {
        end_external_declaration(&parser);
        parser.restarts = false;
        parser.brackets.count = parser.braces.count = 0;
    }
}

Expression *parse_expression_tokens(Sema *sema, const Token *tokens, uint32_t count, Location end)
{
    Parser parser = {.sema = sema, .tokens = tokens, .tokens_end = tokens + count, .end = end};
    return parse(&parser, SYMBOL_START_EXPRESSION) ? parser.expression
                                                   : error_node(sema, range_at(end));
}

const CType *parse_type_tokens(Sema *sema, const Token *tokens, uint32_t count, Location end)
{
    Parser parser = {.sema = sema, .tokens = tokens, .tokens_end = tokens + count, .end = end};
    return parse(&parser, SYMBOL_START_TYPE) ? parser.type : basic_type(sema, CTYPE_ERROR);
}

void end_external_declaration(Parser *parser)
{
    if (is_inside_function(parser->sema))
        parser->last_body_had_error = parser->sema->function.has_syntax_error;
    sema_end_external_declaration(parser->sema);
    parser->latest_cast = NULL;
}

/* Running the grammar on a translation unit, or on a few tokens. */
#include "frontend/parse/parser.h"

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
    parse(&(Parser){.sema = sema, .preprocessor = preprocessor}, SYMBOL_START_UNIT);
}

Expression *parse_expression_tokens(Sema *sema, const Token *tokens, uint32_t count, Location end)
{
    Parser parser = {.sema = sema, .tokens = tokens, .tokens_end = tokens + count, .end = end};
    return parse(&parser, SYMBOL_START_EXPRESSION) ? parser.expression
                                                   : error_node(sema, (SourceRange){end, end});
}

const CType *parse_type_tokens(Sema *sema, const Token *tokens, uint32_t count, Location end)
{
    Parser parser = {.sema = sema, .tokens = tokens, .tokens_end = tokens + count, .end = end};
    return parse(&parser, SYMBOL_START_TYPE) ? parser.type : basic_type(sema, CTYPE_ERROR);
}

void end_external_declaration(Parser *parser)
{
    sema_end_external_declaration(parser->sema);
    parser->braces.count = 0;
    parser->latest_cast = NULL;
}

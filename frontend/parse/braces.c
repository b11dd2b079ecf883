/* Braces that do not balance. The grammar notices only far from the mistake, so the indentation
 * is used to find it, and to find the end of the function as its author meant it. */
#include "frontend/parse/parser.h"
#include "frontend/sema/syntax.h"
#include "frontend/sema/unknown.h"
#include "frontend/sema/warning/indentation.h"

void track_bracket(Parser *parser, Token token)
{
    Arena *arena = &parser->sema->permanent;
    if (token.kind == TOKEN_LEFT_PAREN || token.kind == TOKEN_LEFT_BRACKET ||
        token.kind == TOKEN_LEFT_BRACE) {
        if (token.kind == TOKEN_LEFT_BRACE && !parser->brackets.count)
            parser->braces.count = 0;
        Location head = parser->previous.symbol == ')' ? parser->latest_parenthesis : NO_LOCATION;
        vector_push(arena, &parser->brackets, (OpenBracket){token.kind, token.location, head});
    } else if (token.kind == TOKEN_RIGHT_BRACE) {
        while (parser->brackets.count) {
            OpenBracket open = vector_pop(&parser->brackets);
            if (open.kind == TOKEN_LEFT_BRACE) {
                vector_push(arena, &parser->braces,
                            (BracePair){open.location, token.location, open.head});
                break;
            }
        }
    } else if (parser->brackets.count && vector_last(&parser->brackets).kind + 1 == token.kind) {
        parser->latest_parenthesis = vector_pop(&parser->brackets).location;
    }
}

/* How much further right the closing brace's line starts than the statement that it belongs to. */
static int shift_of(Parser *parser, const BracePair *pair)
{
    SourceTable *sources = &parser->sema->context->sources;
    if (location_is_in_macro(pair->opening) || location_is_in_macro(pair->closing))
        return 0;
    int shift = indentation(sources, pair->closing) - indentation(sources, pair->opening);
    /* The opening brace may end a condition or parameter list of several lines. */
    return shift && pair->head &&
                   indentation(sources, pair->head) == indentation(sources, pair->closing)
               ? 0
               : shift;
}

/* A brace that closes further left than its partner's line starts is usually meant for an outer
 * block, and the inner one's is missing. */
static const BracePair *first_outdented_pair(Parser *parser)
{
    for_each (pair, &parser->braces) {
        if (shift_of(parser, pair) < 0)
            return pair;
    }
    return NULL;
}

Location opening_bracket(const Parser *parser, TokenKind kind)
{
    for_each_reversed (bracket, &parser->brackets) {
        if (bracket->kind == kind)
            return bracket->location;
    }
    return NO_LOCATION;
}

void report_missing_brace(Parser *parser, Location location, const char *place)
{
    Context *context = parser->sema->context;
    const BracePair *pair = first_outdented_pair(parser);
    if (pair) {
        error_at(context, pair->closing, "expected another '}' before this one");
        note_at(context, pair->opening, "judging by the indentation, this '{' is not closed");
    } else {
        error_at(context, location, "expected '}' before %s", place);
        note_at(context, opening_bracket(parser, TOKEN_LEFT_BRACE), "to match this '{'");
    }
}

bool recover_from_inner_function(Parser *parser, const Declarator *declarator)
{
    Sema *sema = parser->sema;
    SourceTable *sources = &sema->context->sources;
    Location location = declarator->name_location;
    Location outer = opening_bracket(parser, TOKEN_LEFT_BRACE);
    bool is_outermost =
        indentation(sources, location) == 0 && !are_on_one_line(sources, outer, location);
    if (is_outermost)
        report_missing_brace(parser, location, "this function");
    else
        error_at(sema->context, location,
                 "nested functions are not supported; define '%s' at file scope",
                 declarator->name->text);
    sema->function.has_syntax_error = true;
    doubt_name(sema, declarator->name);
    parser->repeats_current = true;
    parser->unclosed_braces = parser->unclosed_parentheses = 0;
    if (is_outermost)
        skip_construct(parser, AT_FILE_SCOPE);
    return parser->restarts = is_outermost;
}

/* The brace that ended the last function or struct, if it is further right than its partner. */
static const BracePair *early_end(Parser *parser)
{
    const BracePair *last = parser->braces.count ? &vector_last(&parser->braces) : NULL;
    return last && shift_of(parser, last) > 0 ? last : NULL;
}

bool report_early_brace(Parser *parser)
{
    Context *context = parser->sema->context;
    Token token = parser->current.token;
    if (opening_bracket(parser, TOKEN_LEFT_BRACE) || !early_end(parser) ||
        (token.kind != TOKEN_RIGHT_BRACE && indentation(&context->sources, token.location) == 0))
        return false;
    parser->is_in_stray_body = true;
    if (parser->last_body_had_error)
        return true;
    error_at(context, token.location,
             "this is outside any function; a '{' is missing above, or there is an extra '}'");
    note_at(context, early_end(parser)->closing, "the function ends here");
    for_each (pair, &parser->braces) {
        if (pair != &vector_last(&parser->braces) && shift_of(parser, pair) > 0) {
            note_at(context, pair->closing,
                    "this is the first '}' that is further right than its partner");
            break;
        }
    }
    return true;
}

bool report_missing_opening(Parser *parser, const Declarator *function)
{
    Context *context = parser->sema->context;
    Token token = parser->current.token;
    if (!(token.flags & TOKEN_STARTS_LINE) || token.kind == TOKEN_END ||
        indentation(&context->sources, token.location) <=
            indentation(&context->sources, function->name_location))
        return false;
    error_at(context, after_previous(parser), "expected '{' to begin the body of '%s', or ';'",
             function->name->text);
    return parser->is_in_stray_body = true;
}

void skip_stray_body(Parser *parser)
{
    SourceTable *sources = &parser->sema->context->sources;
    int symbol;
    do {
        symbol = scan(parser);
    } while (symbol != SYMBOL_YYEOF &&
             (symbol != '}' || indentation(sources, parser->current.token.location) > 0));
    parser->brackets.count = parser->braces.count = 0;
    parser->is_in_stray_body = false;
}

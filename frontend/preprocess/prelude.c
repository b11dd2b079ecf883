/* The macros of Mini-C's prelude, which must yield to the program's own declarations.
 *
 * An object-like one, say EOF, is expanded only in directives. For the parser it is declared as a
 * constant in the prelude's scope, so `enum { WORD, EOF }` hides it like any other name. A
 * function-like one, say assert, is withdrawn when a declaration of its name comes by. */
#include "frontend/preprocess/internal.h"

/* NULL must stay a null pointer constant, which no named constant is. */
static bool names_constant(const Macro *macro)
{
    return !macro->is_function && macro->body_length && strcmp(macro->name->text, "NULL") != 0;
}

void declare_prelude_constant(Preprocessor *preprocessor, const Macro *macro)
{
    if (!names_constant(macro))
        return;
    end_directive(preprocessor);
    TokenList *list = acquire_list(preprocessor);
    Token name = {TOKEN_IDENTIFIER, TOKEN_IS_PAINTED, .location = macro->location,
                  .name = macro->name};
    append_lexed(preprocessor, list, "constexpr __auto_type", macro->location);
    append_token(preprocessor, list, name);
    append_token(preprocessor, list, (Token){.kind = TOKEN_ASSIGN, .location = macro->location});
    append_span(preprocessor, list, (TokenSpan){macro->body, macro->body + macro->body_length});
    append_token(preprocessor, list, (Token){.kind = TOKEN_SEMICOLON, .location = macro->location});
    push_tokens(preprocessor, list);
}

/* Only a declarator can follow a word, unless that word begins a statement or is an operator. */
static bool precedes_declarator(Token token)
{
    static const char *const others[] = {"return", "else", "do", "case", "sizeof", "__extension__"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (is_word(token, others[i]))
            return false;
    return token.kind == TOKEN_IDENTIFIER;
}

bool prelude_macro_applies(Preprocessor *preprocessor, const Macro *macro)
{
    if (preprocessor->lexer.in_directive)
        return true;
    if (names_constant(macro))
        return false;
    if (preprocessor->nesting)
        return true;
    Token previous = preprocessor->previous;
    if (precedes_declarator(previous))
        set_macro(preprocessor, macro->name, NULL);
    return !precedes_declarator(previous) && previous.kind != TOKEN_DOT &&
           previous.kind != TOKEN_ARROW;
}

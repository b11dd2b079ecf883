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

/* Whether the name is the program's own here: that of a member, or one being declared. */
static bool is_own_name(Preprocessor *preprocessor, const Macro *macro)
{
    Token previous = preprocessor->previous;
    if (preprocessor->nesting)
        return false;
    if (!precedes_declarator(previous))
        return previous.kind == TOKEN_DOT || previous.kind == TOKEN_ARROW;
    set_macro(preprocessor, macro->name, NULL);
    return true;
}

static Macro *macro_spelled(Preprocessor *preprocessor, const char *spelling)
{
    return macro_named(preprocessor, intern_string(&preprocessor->context->names, spelling));
}

Macro *choose_prelude_macro(Preprocessor *preprocessor, Macro *macro)
{
    if (preprocessor->lexer.in_directive)
        return macro;
    if (names_constant(macro) || is_own_name(preprocessor, macro))
        return NULL;
    /* With no #include to settle it, NDEBUG counts wherever assert is used. */
    if (!strcmp(macro->name->text, "assert") && macro_spelled(preprocessor, "NDEBUG"))
        return macro_spelled(preprocessor, "__unchecked_assert");
    return macro;
}

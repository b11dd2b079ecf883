/* Conditional inclusion (C23 6.10.2), and noticing the include guard of a file that is nothing but
 * one #ifndef: such a file is not opened again while the guard is defined. */
#include "frontend/preprocess/internal.h"
#include "support/text.h"

static bool opens_conditional(const char *name)
{
    return skip_prefix(&name, "if") && (!*name || !strcmp(name, "def") || !strcmp(name, "ndef"));
}

static bool continues_conditional(const char *name)
{
    return skip_prefix(&name, "el") && (!strcmp(name, "se") || opens_conditional(name));
}

/* Reads the condition of an #if or #elif of any kind. `*tested` gets the name of an #ifndef. */
static bool read_condition(Preprocessor *preprocessor, Token directive, const Name **tested)
{
    if (!ends_with(directive.name->text, "def"))
        return evaluate_directive_condition(preprocessor, TOKEN_NEWLINE) != 0;
    Token name = read_macro_name(preprocessor, directive);
    if (!name.name)
        return false;
    expect_end_of_line(preprocessor, directive);
    bool is_negated = ends_with(directive.name->text, "ndef");
    *tested = is_negated ? name.name : NULL;
    return (macro_named(preprocessor, name.name) != NULL) != is_negated;
}

static Conditional *innermost(Preprocessor *preprocessor, Token directive)
{
    if (preprocessor->conditionals.count > current_input(preprocessor)->outer_conditionals)
        return &vector_last(&preprocessor->conditionals);
    error_at(preprocessor->context, directive.location, "#%s without #if", directive.name->text);
    return NULL;
}

/* Reads an #else or #elif, and returns whether its group is the one to take. */
static bool takes_alternative(Preprocessor *preprocessor, Token directive)
{
    Conditional *conditional = &vector_last(&preprocessor->conditionals);
    if (conditional->has_else) {
        error_at(preprocessor->context, directive.location, "#%s after #else",
                 directive.name->text);
        note_at(preprocessor->context, conditional->location, "the conditional began here");
    }
    conditional->guard = NULL;
    conditional->has_else = is_word(directive, "else");
    if (conditional->has_else)
        expect_end_of_line(preprocessor, directive);
    if (conditional->was_taken)
        return false;
    const Name *tested;
    return conditional->was_taken =
               conditional->has_else || read_condition(preprocessor, directive, &tested);
}

/* Skips to the next group of the innermost conditional that is taken, or past its #endif. */
static void skip_groups(Preprocessor *preprocessor)
{
    Lexer *lexer = &preprocessor->lexer;
    end_directive(preprocessor);
    for (uint32_t depth = 0;;) {
        lexer->in_directive = false;
        lex_skip_to_directive(lexer);
        if (lex(lexer).kind == TOKEN_END)
            return;
        lexer->in_directive = true;
        Token directive = lex(lexer);
        if (directive.kind != TOKEN_IDENTIFIER)
            continue;
        if (opens_conditional(directive.name->text)) {
            depth++;
        } else if (is_word(directive, "endif") && !depth--) {
            endif_directive(preprocessor, directive);
            return;
        } else if (!depth && continues_conditional(directive.name->text)) {
            if (takes_alternative(preprocessor, directive))
                return;
            end_directive(preprocessor);
        }
    }
}

void if_directive(Preprocessor *preprocessor, Token directive)
{
    const Name *tested = NULL;
    Conditional conditional = {.location = directive.location};
    conditional.was_taken = read_condition(preprocessor, directive, &tested);
    if (preprocessor->hash == current_input(preprocessor)->first_token)
        conditional.guard = tested;
    vector_push(preprocessor->arena, &preprocessor->conditionals, conditional);
    if (!conditional.was_taken)
        skip_groups(preprocessor);
}

void else_directive(Preprocessor *preprocessor, Token directive)
{
    if (innermost(preprocessor, directive) && !takes_alternative(preprocessor, directive))
        skip_groups(preprocessor);
}

void endif_directive(Preprocessor *preprocessor, Token directive)
{
    if (!innermost(preprocessor, directive))
        return;
    const Name *guard = vector_pop(&preprocessor->conditionals).guard;
    expect_end_of_line(preprocessor, directive);
    end_directive(preprocessor);
    Header *header = current_input(preprocessor)->header;
    if (guard && header && lex_ahead(&preprocessor->lexer).kind == TOKEN_END)
        header->guard = guard;
}

/* Reading the tokens of an OpenMP pragma. After the first error a Reader stays quiet, and its
 * functions find nothing. */
#pragma once

#include "frontend/parallel/construct.h"

typedef struct Reader {
    Sema *sema;
    Directive *directive;
    const Token *next, *end;
    bool has_failed;
} Reader;

/* The next token, or a TOKEN_END just past the last. */
Token peek_token(const Reader *reader, uint32_t ahead);

void reader_error(Reader *reader, Location location, const char *format, ...) PRINTF_LIKE(3);

/* The `accept` functions take what is asked for if it is next; the `expect` functions insist. */
bool accept_token(Reader *reader, TokenKind kind);
bool accept_word(Reader *reader, const char *word);
void expect_punctuator(Reader *reader, TokenKind kind);

/* Takes "word:", as in `if(parallel: ...)`. */
bool accept_modifier(Reader *reader, const char *word);

/* The position of the next token among `words`, which end with NULL. */
uint32_t expect_one_of(Reader *reader, const char *const *words, const char *what);

/* The tokens up to a `,`, `:` or closing bracket that is not nested in them. */
TokenList take_operand_tokens(Reader *reader);

/* Never NULL; perhaps a designator, or erroneous. */
Expression *expect_expression(Reader *reader);
Expression *expect_integer(Reader *reader);

/* NULL after an error. */
Declaration *expect_variable(Reader *reader);

/* ---- pragma.c ---- */

/* Fills in `directive` from all the tokens of its pragma. Returns false after an error. */
bool read_directive(Sema *sema, Directive *directive, const TokenList *tokens);

/* ---- clause.c ---- */

/* Reads the rest of the pragma into the directive's `clauses`. */
void read_clauses(Reader *reader);
const char *clause_spelling(ClauseKind kind);

/* ---- section.c ---- */

/* Reads any sections after the variable of `clause`, as one run of innermost elements: its `value`
 * and `length` count those. Returns their type. */
const CType *read_reduced_sections(Reader *reader, Clause *clause);

/* Tasks depend on where an item starts, so `a[i:n]` is read as `a[i]`, and `a[:n]` as `a[0]`. */
TokenList without_section_lengths(Reader *reader, TokenList tokens);

/* ---- declare_reduction.c ---- */

void read_reduction_declaration(Reader *reader);

/* Fills in the formulas of `clause` if a reduction `name` has been declared for `type`. */
bool apply_declared_reduction(Reader *reader, Token name, const CType *type, Clause *clause);

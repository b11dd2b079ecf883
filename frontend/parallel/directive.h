/* `parallel for` and OpenMP directives: what the parser calls. A construct goes through these:
 *
 *     read/      the tokens of a pragma become a Directive (construct.h)
 *     check/     its place, its form and the jumps in it are checked as it ends
 *     sharing/   what the body does with shared variables: reductions, and writes that race
 *     expand/    once the outermost construct has ended, each is rewritten in place, from the
 *                outside inwards, into ordinary statements, runtime calls and primitive.h
 *
 * walk.h and designator.h are their tools for the typed tree. */
#pragma once

#include "frontend/sema/syntax.h"

typedef enum DirectiveForm {
    DIRECTIVE_IGNORED,    /* the pragma is not OpenMP's */
    DIRECTIVE_STANDALONE, /* it is a statement or a declaration by itself */
    DIRECTIVE_PREFIX,     /* it applies to the statement that follows */
} DirectiveForm;

/* `tokens` are those of a pragma, from its first word on. */
DirectiveForm directive_form(Sema *sema, const TokenList *tokens);

/* Reads the directive into `statement`, whose scope is open. At file scope that is NULL. */
void begin_directive(Sema *sema, Statement *statement, const TokenList *tokens);

/* These follow once the statement has its body. */
void finish_directive(Sema *sema, Statement *statement);
void check_parallel_for(Sema *sema, Statement *statement);

/* `parallel for` and OpenMP directives: what the parser calls.
 *
 * Constructs are checked as they end. When the outermost ends, it is expanded in place, from the
 * outside inwards, into ordinary statements and the few primitives of primitive.h. */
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

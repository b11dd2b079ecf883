/* Numbers, character constants and string literals. */
#pragma once

#include "frontend/sema/syntax.h"

Expression *check_number(Sema *sema, Token token);
Expression *check_character(Sema *sema, Token token);
Expression *check_string(Sema *sema, const TokenList *pieces);

/* An array of char that holds `text` and its terminating zero. */
Expression *string_node(Sema *sema, const char *text, SourceRange range);

/* The text of a plain string literal, in the permanent arena. */
const char *check_plain_string(Sema *sema, const TokenList *pieces);

/* The parser's entry points. */
#pragma once

#include "frontend/preprocess/preprocess.h"
#include "frontend/sema/sema.h"

/* Parses all that `preprocessor` gives, telling `sema` what it finds. */
void parse_translation_unit(Sema *sema, Preprocessor *preprocessor);

/* Parses and checks `tokens`, such as part of a pragma, as one expression in the current scope.
 * The result may be a designator, or an EXPRESSION_ERROR. `end` is where the tokens stop. */
Expression *parse_expression_tokens(Sema *sema, const Token *tokens, uint32_t count, Location end);

/* The same for a type name. */
const CType *parse_type_tokens(Sema *sema, const Token *tokens, uint32_t count, Location end);

/* Whether `name` is a builtin that has grammar of its own. */
bool is_builtin_keyword(const char *name);

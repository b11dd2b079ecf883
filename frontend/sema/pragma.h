/* The pragmas that change declarations: pack, weak, redefine_extname and GCC visibility, and the
 * marks around Mini-C's prelude. */
#pragma once

#include "frontend/sema/syntax.h"

/* `tokens` are those after `#pragma`. Hints such as `unroll` are ignored. */
void obey_pragma(Sema *sema, const TokenList *tokens);

/* At the end of the translation unit, since these pragmas may precede their declarations. */
void apply_symbol_pragmas(Sema *sema);

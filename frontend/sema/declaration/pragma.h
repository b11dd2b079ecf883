/* The pragmas that change declarations: pack, weak, redefine_extname and GCC visibility, and the
 * marks around Mini-C's prelude. */
#pragma once

#include "frontend/sema/syntax.h"

/* `tokens` are those after `#pragma`. Hints such as `unroll` are ignored. */
void obey_pragma(Sema *sema, const TokenList *tokens);

/* Applies the pragmas so far to the entity of a name, if there is one. */
void apply_symbol_pragmas(const Meanings *meanings);

/* At the end of the translation unit, since the pragma may precede its target. */
void define_weak_aliases(Sema *sema);

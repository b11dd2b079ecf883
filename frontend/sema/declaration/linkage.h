/* Functions and variables with linkage. */
#pragma once

#include "frontend/sema/type/declarator.h"

/* Finds or makes the function or variable, merges this declaration into it, and binds it. */
Declaration *declare_linked(Sema *sema, const Specifiers *specifiers, const Declared *declared);

/* Reports a second definition, and then returns a stand-in for it to define. */
Declaration *begin_definition(Sema *sema, Declaration *entity, Location location);

/* At the end of the translation unit. */
void finish_linked_declarations(Sema *sema);

/* Whether `extern inline`, and not plain `inline`, is what gives no external definition. */
static inline bool has_gnu_inline_rules(const Sema *sema, const Declaration *function)
{
    return sema->options->gnu89_inline || function->attributes & ATTRIBUTE_GNU_INLINE;
}

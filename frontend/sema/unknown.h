/* Names that have no declaration. */
#pragma once

#include "frontend/sema/sema.h"

/* These give a builtin, an implicit declaration of a function, or after an error a stand-in, which
 * keeps the error from being repeated. */
Declaration *declare_unknown_name(Sema *sema, const Name *name, Location location, bool is_called);
Declaration *declare_unknown_type(Sema *sema, const Name *name, Location location);

/* `true`, `false` or `nullptr`. */
bool is_predefined_constant(const Name *name);

/* Notes that a declaration of `name`, which may be NULL, may have been lost to a syntax error. */
void doubt_name(Sema *sema, const Name *name);

/* The end of a message: empty if `suggestion` is NULL. */
const char *did_you_mean(Sema *sema, const char *suggestion);

/* The standard header that declares a function, object or macro; or a type. NULL if none does. */
const char *header_of_value(const char *name);
const char *header_of_type(const char *name);

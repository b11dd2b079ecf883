/* Enums (C23 6.7.3.3). */
#pragma once

#include "frontend/sema/type/tag.h"

/* Returns `head`. */
TagHead *fix_enum_type(Sema *sema, TagHead *head, Specifiers *specifiers);

/* `value` may be NULL. */
void add_enumerator(Sema *sema, Tag *enumeration, Token name, Attribute *attributes,
                    Expression *value);
NamedType *finish_enum(Sema *sema, TagHead *head, Attribute *attributes, Location closing_brace);

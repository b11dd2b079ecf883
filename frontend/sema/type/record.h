/* Structs and unions (C17 6.7.2.1). */
#pragma once

#include "frontend/sema/declaration/attribute.h"
#include "frontend/sema/type/tag.h"

/* The record is `specifiers->record`. */
void add_member(Sema *sema, Specifiers *specifiers, const Declarator *declarator);

/* Specifiers without a declarator. */
void add_anonymous_member(Sema *sema, TagHead *record, Specifiers *specifiers);

/* GNU C lets the last member go without its semicolon. */
void warn_about_last_member(Sema *sema, Location closing_brace);
NamedType *finish_record(Sema *sema, TagHead *head, Attribute *attributes, Location closing_brace);

/* In layout.c. Sets all offsets, sizes and alignments. A member's `alignment` comes in as the one
 * asked for, or zero. Returns false if the record is too large. */
bool lay_out_record(const Sema *sema, Tag *record, const AttributeSet *attributes);

/* The member named `name`, or the anonymous member that holds it, or NULL. */
const Member *find_member(const Sema *sema, const Tag *record, const Name *name);

/* Reports it if the struct or union `type` is incomplete or lacks the member. */
bool check_has_member(Sema *sema, const CType *type, const Name *name, Location location);

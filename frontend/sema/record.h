/* Tags, structs, unions and enums (C17 6.7.2.1 to 6.7.2.3). */
#pragma once

#include "frontend/sema/declarator.h"

/* ---- Tags (tag.c) ---- */

/* `struct S`, up to the place where a body may follow. */
typedef struct TagHead {
    CTypeKind kind;
    const Name *name; /* or NULL */
    Location location;
    Attribute *attributes;
    const CType *fixed_type; /* enum E : T */
    Tag *tag;                /* once a body has begun */
} TagHead;

/* `keyword` has its CTypeKind as its `number`. */
TagHead *new_tag_head(Sema *sema, Token keyword, Attribute *attributes, const Token *name);

/* Without a body. */
NamedType *mention_tag(Sema *sema, const TagHead *head);

/* `struct S;` declares a tag in this scope, whatever outer scopes have. */
void declare_tag_alone(Sema *sema, const CType *mentioned);

/* At the opening brace. Returns `head`. */
TagHead *begin_tag_body(Sema *sema, TagHead *head);

/* Marks the tag complete. */
NamedType *end_tag_body(Sema *sema, const TagHead *head, Location closing_brace);

/* ---- Structs and unions (record.c, layout.c) ---- */

/* The record is `specifiers->record`. */
void add_member(Sema *sema, Specifiers *specifiers, const Declarator *declarator);

/* Specifiers without a declarator. */
void add_anonymous_member(Sema *sema, TagHead *record, Specifiers *specifiers);

/* GNU C lets the last member go without its semicolon. */
void warn_about_last_member(Sema *sema, Location closing_brace);
NamedType *finish_record(Sema *sema, TagHead *head, Attribute *attributes, Location closing_brace);

/* Sets all offsets, sizes and alignments. A member's `alignment` comes in as the one asked for, or
 * zero. Returns false if the record is too large. */
bool lay_out_record(const Sema *sema, Tag *record, const AttributeSet *attributes);

/* The member named `name`, or the anonymous member that holds it, or NULL. */
const Member *find_member(const Sema *sema, const Tag *record, const Name *name);

/* Reports it if the struct or union `type` is incomplete or lacks the member. */
bool check_has_member(Sema *sema, const CType *type, const Name *name, Location location);

/* ---- Enums (enum.c) ---- */

/* Returns `head`. */
TagHead *fix_enum_type(Sema *sema, TagHead *head, Specifiers *specifiers);

/* `value` may be NULL. */
void add_enumerator(Sema *sema, Tag *enumeration, Token name, Attribute *attributes,
                    Expression *value);
NamedType *finish_enum(Sema *sema, TagHead *head, Attribute *attributes, Location closing_brace);

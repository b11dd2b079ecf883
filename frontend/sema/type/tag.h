/* What structs, unions and enums have in common (C17 6.7.2.3). */
#pragma once

#include "frontend/sema/type/specifiers.h"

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

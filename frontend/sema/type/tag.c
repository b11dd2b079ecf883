/* Which struct, union or enum a tag names (C17 6.7.2.3). */
#include "frontend/sema/type/tag.h"

#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"

TagHead *new_tag_head(Sema *sema, Token keyword, Attribute *attributes, const Token *name)
{
    TagHead *head = arena_new(&sema->temporary, TagHead);
    head->kind = keyword.number;
    head->name = name ? name->name : NULL;
    head->location = name ? name->location : keyword.location;
    head->attributes = attributes;
    return head;
}

static Tag *declare_tag(Sema *sema, const TagHead *head)
{
    Tag *tag = create_tag(sema, head->kind, head->name, head->location);
    if (head->name)
        bind_name(sema, head->name, SPACE_TAG)->tag = tag;
    if (head->fixed_type) {
        tag->underlying = head->fixed_type;
        tag->size = tag->alignment = ctype_size(head->fixed_type);
        tag->has_fixed_type = tag->is_complete = true;
    }
    return tag;
}

typedef enum TagSearch { IN_ANY_SCOPE, IN_THIS_SCOPE } TagSearch;

/* The tag that `head` refers to, or NULL if it declares a new one. */
static Tag *find_tag(Sema *sema, const TagHead *head, TagSearch search)
{
    const Binding *binding = head->name ? meanings_of(sema, head->name)->tag : NULL;
    if (!binding || (search == IN_THIS_SCOPE && binding->depth != sema->depth))
        return NULL;
    Tag *tag = binding->tag;
    bool has_other_type =
        head->fixed_type &&
        !(tag->has_fixed_type && types_are_compatible(head->fixed_type, tag->underlying));
    if (tag->type->kind == head->kind && !has_other_type)
        return tag;
    error_at(sema->context, head->location, "this does not match the earlier declaration of %s",
             quoted_type(sema, tag->type));
    note_at(sema->context, tag->location, "it is declared here");
    return NULL;
}

NamedType *mention_tag(Sema *sema, const TagHead *head)
{
    Tag *tag = find_tag(sema, head, head->fixed_type ? IN_THIS_SCOPE : IN_ANY_SCOPE)
                   ?: declare_tag(sema, head);
    NamedType *named = named_type(sema, tag->type, head->location);
    named->mentioned_tag = head->name;
    return named;
}

void declare_tag_alone(Sema *sema, const CType *mentioned)
{
    TagHead head = {mentioned->kind, mentioned->tag->name, .location = mentioned->tag->location};
    if (head.kind != CTYPE_ENUM && !find_tag(sema, &head, IN_THIS_SCOPE))
        declare_tag(sema, &head);
}

TagHead *begin_tag_body(Sema *sema, TagHead *head)
{
    Tag *tag = find_tag(sema, head, IN_THIS_SCOPE);
    if (tag && (tag->is_being_defined || tag->enumerators.count ||
                (tag->is_complete && !tag->has_fixed_type))) {
        error_at(sema->context, head->location, "redefinition of %s", quoted_type(sema, tag->type));
        note_at(sema->context, tag->location, "the first definition is here");
        tag = NULL;
    }
    head->tag = tag ?: declare_tag(sema, head);
    head->tag->location = head->location;
    head->tag->is_being_defined = true;
    return head;
}

NamedType *end_tag_body(Sema *sema, const TagHead *head, Location closing_brace)
{
    head->tag->is_being_defined = false;
    head->tag->is_complete = true;
    NamedType *named = named_type(sema, head->tag->type, head->location);
    named->closing_brace = closing_brace;
    return named;
}

/* The members of structs and unions (C17 6.7.2.1). */
#include "frontend/sema/type/record.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/declarator.h"
#include "frontend/sema/unknown.h"
#include "support/spelling.h"

/* Whatever walks the members of members recurses this deep. */
enum { MAX_RECORD_DEPTH = 1000 };

static uint64_t member_key(const Tag *record, const Name *name)
{
    return (uint64_t)record->index << 32 | name->index;
}

const Member *find_member(const Sema *sema, const Tag *record, const Name *name)
{
    uint64_t position = map_get(&sema->member_positions, member_key(record, name)).number;
    return position ? &record->members.items[position - 1] : NULL;
}

static bool is_anonymous_record(const Member *member)
{
    return !member->name && ctype_is_record(member->type);
}

/* Lets the names of `member` lead to the last member of `record`. */
static void index_member(Sema *sema, Tag *record, const Member *member)
{
    if (is_anonymous_record(member)) {
        for_each (inner, &member->type->tag->members)
            index_member(sema, record, inner);
    } else if (member->name) {
        const Member *other = find_member(sema, record, member->name);
        if (other) {
            error_at(sema->context, member->location, "duplicate member '%s'", member->name->text);
            note_at(sema->context, other->location, "the other is here");
            return;
        }
        map_place(&sema->permanent, &sema->member_positions, member_key(record, member->name))
            ->number = record->members.count;
    }
}

static void append_member(Sema *sema, Tag *record, Member member)
{
    const CType *element = ctype_without_arrays(member.type);
    record->has_const_member |= (element->qualifiers & QUALIFIER_CONST) != 0;
    record->has_volatile_member |= (element->qualifiers & QUALIFIER_VOLATILE) != 0;
    if (ctype_is_record(element)) {
        record->has_const_member |= element->tag->has_const_member;
        record->has_volatile_member |= element->tag->has_volatile_member;
        record->depth = MAX(record->depth, element->tag->depth + member.type->depth + 1u);
        if (record->depth > MAX_RECORD_DEPTH)
            fatal_at(sema->context, member.location, "type is nested more than %d levels deep",
                     MAX_RECORD_DEPTH);
    }
    vector_push(&sema->permanent, &record->members, member);
    index_member(sema, record, &member);
}

static bool check_member_type(Sema *sema, const Declared *declared)
{
    const CType *type = declared->type;
    const char *name = declared->name ? declared->name->text : "";
    if (type->is_variably_modified)
        error_at(sema->context, declared->location,
                 "a variable-length array in a struct or union is not supported");
    else if (type->kind == CTYPE_FUNCTION)
        error_at(sema->context, declared->location,
                 "member '%s' cannot be a function; declare a pointer to one", name);
    else if (ctype_is_record(type) && type->tag->is_being_defined)
        error_at(sema->context, declared->location,
                 "%s cannot contain itself; make member '%s' a pointer", quoted_type(sema, type),
                 name);
    else if (type->kind != CTYPE_ARRAY && !ctype_is_complete(type))
        error_at(sema->context, declared->location, "member '%s' has the incomplete type %s", name,
                 quoted_type(sema, type));
    else
        return type->kind != CTYPE_ERROR;
    return false;
}

static void check_bit_field(Sema *sema, Member *member, Expression *width)
{
    const CType *type = member->type;
    if (!ctype_is_integer(type) || type->qualifiers & QUALIFIER_ATOMIC) {
        error_at(sema->context, member->location, "a bit-field cannot have the type %s",
                 quoted_type(sema, type));
        return;
    }
    width = check_integer_constant(sema, width, "the width of a bit-field");
    unsigned limit = ctype_underlying(type)->kind == CTYPE_BOOL ? 1 : 8 * ctype_size(type);
    unsigned least = member->name ? 1 : 0;
    if (is_erroneous(width) || width->integer > limit || width->integer < least) {
        reject(sema, width, "the width of this bit-field must be from %u to %u", least, limit);
        return;
    }
    member->is_bit_field = true;
    member->bit_width = width->integer;
}

void add_member(Sema *sema, Specifiers *specifiers, const Declarator *declarator)
{
    if (specifiers->storage_class || specifiers->modifiers)
        error_at(sema->context, specifiers->location,
                 "a member cannot have a storage class or a function specifier");
    Expression *width = declarator->width;
    Declared declared = resolve_declarator(sema, specifiers, declarator, NULL);
    Member member = {
        .name = declared.name,
        .type = declared.type,
        .location = declared.location,
        .alignment = MAX(declared.attributes.alignment, specifiers->alignment),
        .is_packed = declared.attributes.flags & ATTRIBUTE_PACKED,
    };
    if (!check_member_type(sema, &declared))
        member.type = basic_type(sema, CTYPE_ERROR);
    else if (specifiers->alignment &&
             (width || specifiers->alignment < ctype_alignment(member.type)))
        error_at(sema->context, member.location,
                 "'_Alignas' can neither lower an alignment nor apply to a bit-field");
    else if (width)
        check_bit_field(sema, &member, width);
    append_member(sema, specifiers->record->tag, member);
}

void add_anonymous_member(Sema *sema, TagHead *record, Specifiers *specifiers)
{
    const CType *type = specifiers->type;
    specifiers->record = record;
    if (ctype_is_record(type) && !type->tag->name && specifiers->closing_brace)
        add_member(sema, specifiers, name_declarator(sema, NULL, specifiers->location));
    else if (type->kind != CTYPE_ERROR)
        warning_at(sema->context, WARNING_OTHER, specifiers->location, "this declares no member");
}

void warn_about_last_member(Sema *sema, Location closing_brace)
{
    warning_at(sema->context, WARNING_OTHER, closing_brace, "expected ';' after the last member");
}

static void check_flexible_array(Sema *sema, Tag *record)
{
    bool follows_named_member = false;
    for_each (member, &record->members) {
        if (member->type->kind != CTYPE_ARRAY || ctype_is_complete(member->type)) {
            follows_named_member |= member->name || !member->is_bit_field;
            continue;
        }
        record->has_flexible_array = true;
        if (record->type->kind == CTYPE_UNION || member != &vector_last(&record->members) ||
            record->members.count == 1) {
            error_at(sema->context, member->location,
                     "array '%s' needs a size: only the last of a struct's several members can "
                     "be without one",
                     member->name->text);
            member->type = basic_type(sema, CTYPE_ERROR);
        } else if (!follows_named_member) {
            warning_at(sema->context, WARNING_TOLERATED, member->location,
                       "the flexible array '%s' should follow a named member", member->name->text);
        }
    }
}

NamedType *finish_record(Sema *sema, TagHead *head, Attribute *attributes, Location closing_brace)
{
    Tag *record = head->tag;
    AttributeSet set = {0};
    read_attributes(sema, join_attributes(head->attributes, attributes), &set);
    check_flexible_array(sema, record);
    record->has_syntax_error = sema->function.has_syntax_error;
    if (!lay_out_record(sema, record, &set))
        error_at(sema->context, head->location, "%s is too large", quoted_type(sema, record->type));
    record->may_alias = set.flags & ATTRIBUTE_MAY_ALIAS;
    record->is_transparent_union = set.flags & ATTRIBUTE_TRANSPARENT_UNION &&
                                   head->kind == CTYPE_UNION && record->members.count;
    return end_tag_body(sema, head, closing_brace);
}

static void consider_members(SpellingSearch *search, const Tag *record)
{
    for_each (member, &record->members) {
        if (is_anonymous_record(member))
            consider_members(search, member->type->tag);
        else if (member->name)
            consider_spelling(search, member->name->text);
    }
}

bool check_has_member(Sema *sema, const CType *type, const Name *name, Location location)
{
    const Tag *record = type->tag;
    if (record->is_complete && find_member(sema, record, name))
        return true;
    if (record->has_syntax_error)
        return false;
    if (!record->is_complete) {
        error_at(sema->context, location, "%s is incomplete, so it has no member '%s'",
                 quoted_type(sema, type), name->text);
        note_at(sema->context, record->location, "it is declared here, without its members");
        return false;
    }
    SpellingSearch search = {.typed = name->text};
    consider_members(&search, record);
    error_at(sema->context, location, "%s has no member named '%s'%s", quoted_type(sema, type),
             name->text, did_you_mean(sema, search.best));
    return false;
}

/* Grouping the appearances of shared variables by the scalars that they may reach. */
#include "frontend/parallel/designator.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/tree/constant.h"

static bool agrees_with(const Appearance *appearance, const Appearance *write)
{
    const Update *update = appearance->update;
    return update && !update->objection && !appearance->is_guarded && write->update &&
           update->kind == write->update->kind &&
           have_same_path(appearance->designator, write->designator);
}

static Usage find_usage(Arena *arena, const Appearance *write)
{
    Usage usage = {.write = write};
    for (const Appearance *appearance = write->first; appearance; appearance = appearance->next) {
        if (!paths_overlap(appearance->designator, write->designator))
            continue;
        vector_push(arena, &usage.group, appearance);
        if (!agrees_with(appearance, write) && (!usage.conflict || usage.conflict == write))
            usage.conflict = appearance;
    }
    return usage;
}

static bool is_constant_subscript(const Expression *part, Uint128 *value)
{
    *value = 0;
    return part->kind == EXPRESSION_DEREFERENCE &&
           (!subscript_of(part) || evaluate_integer(subscript_of(part), value));
}

typedef enum Placement { PLACED_WITHIN, PLACED_APART, PLACED_ANYWHERE } Placement;

/* Where `other` lies, relative to the part of the array that the constant subscripts of `model`
 * choose. */
static Placement placement_of(const Expression *other, const Expression *model)
{
    if (!have_same_path(other, model))
        return PLACED_ANYWHERE;
    Placement placement = PLACED_WITHIN;
    for (; model; model = enclosing_designator(model), other = enclosing_designator(other)) {
        Uint128 chosen, own;
        if (!is_constant_subscript(model, &chosen))
            continue;
        if (!is_constant_subscript(other, &own))
            placement = PLACED_ANYWHERE;
        else if (own != chosen)
            return PLACED_APART;
    }
    return placement;
}

/* Constant subscripts tell elements apart as names do members, so `range[0]` may be a minimum and
 * `range[1]` a maximum. Returns `whole` unless the part that holds its write is a reduction. */
static Usage narrow_usage(Arena *arena, Usage whole)
{
    const Expression *widest = whole.write->designator;
    for_each (member, &whole.group)
        if (placement_of(widest, (*member)->designator) == PLACED_WITHIN)
            widest = (*member)->designator;
    Usage part = {.write = whole.write};
    for_each (member, &whole.group) {
        Placement placement = placement_of((*member)->designator, widest);
        if (placement == PLACED_APART)
            continue;
        if (placement == PLACED_ANYWHERE || !agrees_with(*member, whole.write))
            return whole;
        vector_push(arena, &part.group, *member);
    }
    return part;
}

/* A plain store to an element can be neither a reduction nor an error. */
static bool begins_usage(const Appearance *appearance)
{
    const Expression *designator = appearance->designator;
    return appearance->write && !appearance->is_guarded && appearance->variable->name &&
           !(designator->type->qualifiers & QUALIFIER_ATOMIC) &&
           (appearance->update || !count_subscripts(designator));
}

UsageList find_usages(Arena *arena, Directive *directive)
{
    AppearanceList appearances = find_appearances(arena, directive);
    UsageList usages = {0};
    bool *is_covered = arena_array(arena, bool, appearances.count);
    for_each (appearance, &appearances) {
        if (is_covered[appearance - appearances.items] || !begins_usage(appearance))
            continue;
        Usage usage = find_usage(arena, appearance);
        if (usage.conflict)
            usage = narrow_usage(arena, usage);
        vector_push(arena, &usages, usage);
        for_each (member, &usage.group)
            is_covered[*member - appearances.items] |=
                !usage.conflict ||
                placement_of((*member)->designator, appearance->designator) != PLACED_APART;
    }
    return usages;
}

/* Initializers (C17 6.7.9), flattened to a list of stores.
 *
 * Each list in braces keeps a path from its own object down to the subobject that comes next.
 * A designator rebuilds the path; a value without braces lengthens it until it fits. */
#include "frontend/sema/initializer/initializer.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/initializer/stores.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/record.h"
#include "frontend/sema/warning/constraint.h"

/* An aggregate on the path, and which of its elements or members is next. */
typedef struct PathStep {
    Subobject aggregate;
    uint64_t index;
} PathStep;

/* From `[first ... last]`: the stores made for `last` are made for `count` elements. */
typedef struct Repetition {
    uint64_t count, stride;
} Repetition;

typedef Vector(Repetition) RepetitionList;

typedef struct Flattening {
    Sema *sema;
    Stores stores;
    Vector(PathStep) path; /* of all open lists */
    uint64_t open_length;  /* of the one array without a size, so far */
    bool has_designators;  /* so far; without them nothing is initialized twice */
} Flattening;

static void initialize(Flattening *state, Subobject place, const InitializerSyntax *syntax);

/* ---- The path ---- */

static uint64_t part_count(const CType *type)
{
    if (ctype_is_record(type))
        return type->tag->members.count;
    return type->has_length ? type->length : MAX_OBJECT_SIZE / MAX(ctype_size(type->base), 1);
}

/* Whether there is a next part, after passing over unnamed bit-fields. */
static bool has_next_part(PathStep *step)
{
    const CType *type = step->aggregate.type;
    while (ctype_is_record(type) && step->index < part_count(type) &&
           type->tag->members.items[step->index].is_bit_field &&
           !type->tag->members.items[step->index].name)
        step->index++;
    return step->index < part_count(type);
}

static void advance(PathStep *step)
{
    const CType *type = step->aggregate.type;
    step->index = type->kind == CTYPE_UNION ? part_count(type) : step->index + 1;
}

static void descend(Flattening *state, Subobject aggregate)
{
    vector_push(&state->sema->temporary, &state->path, (PathStep){aggregate, 0});
}

/* The part at the end of the path. */
static Subobject next_part(Flattening *state)
{
    const PathStep *step = &vector_last(&state->path);
    const CType *type = step->aggregate.type;
    if (ctype_is_record(type)) {
        const Member *member = &type->tag->members.items[step->index];
        if (type->kind == CTYPE_UNION)
            choose_member(&state->stores, step->aggregate, member);
        return (Subobject){member->type, step->aggregate.offset + member->offset,
                           member->is_bit_field ? member : NULL};
    }
    uint64_t offset = step->aggregate.offset + step->index * ctype_size(type->base);
    if (!type->has_length) {
        state->open_length = MAX(state->open_length, step->index + 1);
        state->stores.result->size =
            MAX(state->stores.result->size, offset + ctype_size(type->base));
    }
    return (Subobject){type->base, offset, NULL};
}

/* Shortens the path until it has a next part. False if the list's object, at `base`, is full. */
static bool find_next_part(Flattening *state, uint32_t base)
{
    while (!has_next_part(&vector_last(&state->path))) {
        if (state->path.count == base + 1)
            return false;
        state->path.count--;
        advance(&vector_last(&state->path));
    }
    return true;
}

/* ---- Designators ---- */

static void designate_member(Flattening *state, const Name *name)
{
    for (;; descend(state, next_part(state))) {
        PathStep *step = &vector_last(&state->path);
        const Tag *record = step->aggregate.type->tag;
        const Member *member = find_member(state->sema, record, name);
        step->index = member - record->members.items;
        if (member->name)
            return;
    }
}

static bool check_index(Sema *sema, Expression *expression, const CType *array, uint64_t *index)
{
    Expression *value = check_integer_constant(sema, expression, "an index in an initializer");
    if (is_erroneous(value) || value->integer >= part_count(array)) {
        reject(sema, value, "this index is outside the array, which has type %s",
               quoted_type(sema, array));
        return false;
    }
    *index = value->integer;
    return true;
}

static bool designate_element(Flattening *state, const Designator *designator,
                              RepetitionList *repetitions)
{
    Sema *sema = state->sema;
    PathStep *step = &vector_last(&state->path);
    const CType *array = step->aggregate.type;
    if (!check_index(sema, designator->first, array, &step->index))
        return false;
    uint64_t first = step->index;
    if (!designator->last)
        return true;
    if (!check_index(sema, designator->last, array, &step->index))
        return false;
    if (step->index < first) {
        reject(sema, designator->last, "the range of indices is empty");
        return false;
    }
    Repetition repetition = {step->index - first + 1, ctype_size(array->base)};
    vector_push(&sema->temporary, repetitions, repetition);
    return true;
}

/* Makes the path end at the designated part. False after an error. */
static bool designate(Flattening *state, const Designator *designator, RepetitionList *repetitions)
{
    Sema *sema = state->sema;
    for (;; descend(state, next_part(state))) {
        const CType *type = vector_last(&state->path).aggregate.type;
        if (designator->name ? !ctype_is_record(type) : type->kind != CTYPE_ARRAY) {
            if (type->kind != CTYPE_ERROR)
                error_at(sema->context, designator->location, "%s has no %s to designate",
                         quoted_type(sema, type), designator->name ? "members" : "elements");
            return false;
        }
        if (designator->name &&
            !check_has_member(sema, type, designator->name, designator->location))
            return false;
        if (designator->name)
            designate_member(state, designator->name);
        else if (!designate_element(state, designator, repetitions))
            return false;
        designator = designator->next;
        if (!designator)
            return true;
    }
}

/* ---- Values and lists ---- */

static bool is_string_for(const Expression *value, const CType *type)
{
    return value && value->kind == EXPRESSION_STRING && type->kind == CTYPE_ARRAY &&
           ctype_is_integer(type->base);
}

/* Whether `value` initializes all of an aggregate, rather than its first part. */
static bool initializes_whole(const Expression *value, const CType *type)
{
    if (type->kind == CTYPE_ARRAY && value->kind != EXPRESSION_COMPOUND_LITERAL)
        return is_string_for(value, type) || is_erroneous(value);
    return unqualified_types_are_compatible(value->type, type) ||
           (type->kind == CTYPE_VECTOR && value->type->kind == CTYPE_VECTOR);
}

/* Gives an array without a size its `length`, and returns the complete type. */
static const CType *close_array(Flattening *state, Subobject place, uint64_t length)
{
    if (place.type->has_length)
        return place.type;
    const CType *type = array_type(state->sema, place.type->base, length);
    state->open_length = length;
    state->stores.result->size = MAX(state->stores.result->size, place.offset + type->size);
    return type;
}

static void initialize_with_string(Flattening *state, Subobject place, const Expression *string)
{
    Sema *sema = state->sema;
    const CType *unit = string->type->base, *element = place.type->base;
    if (unit->size == 1 ? ctype_size(element) != 1 || element->kind == CTYPE_BOOL
                        : !unqualified_types_are_compatible(unit, element)) {
        reject(sema, string, "this string cannot initialize an array of %s",
               quoted_type(sema, element));
        close_array(state, place, 1);
        return;
    }
    Expression *fitted = arena_copy(sema->tree, string, sizeof *string);
    fitted->type = close_array(state, place, string->type->length);
    fitted->string.size = MIN(string->string.size, fitted->type->size);
    if (string->type->length - 1 > fitted->type->length) {
        highlight(sema->context, range_of(string));
        warning_at(sema->context, WARNING_OTHER, string->begin,
                   "the string has %llu characters, too many for %s",
                   (unsigned long long)string->type->length - 1, quoted_type(sema, place.type));
    }
    add_store(&state->stores, place, fitted);
}

static void initialize_with_value(Flattening *state, Subobject place, Expression *value)
{
    Sema *sema = state->sema;
    if (place.type->kind == CTYPE_ARRAY)
        warn_about_array_source(sema, value);
    if (is_string_for(value, place.type)) {
        initialize_with_string(state, place, value);
    } else if (place.type->kind != CTYPE_ARRAY) {
        add_store(&state->stores, place,
                  check_conversion(sema, value, place.type, (Purpose){.kind = FOR_INITIALIZER}));
    } else if (value->kind == EXPRESSION_COMPOUND_LITERAL && initializes_whole(value, place.type)) {
        close_array(state, place, value->type->length);
        copy_stores(&state->stores, place, value->declaration->initializer);
    } else {
        reject(sema, value, "an array must be initialized with a list in braces%s",
               place.type->base->kind == CTYPE_CHAR ? " or a string literal" : "");
        close_array(state, place, 1);
    }
}

static void warn_about_excess(Flattening *state, const CType *type, const InitializerSyntax *item)
{
    warning_at(state->sema->context, WARNING_OTHER, item->location,
               "too many values in the initializer of %s", quoted_type(state->sema, type));
}

/* False, after an error, if `type` is a flexible array that `item` may not fill here. */
static bool check_flexible_part(Flattening *state, const CType *type, const InitializerSyntax *item)
{
    if (type->kind != CTYPE_ARRAY || type->has_length || (!item->expression && !item->first))
        return true;
    bool is_at_end = state->stores.is_constant;
    for_each (step, &state->path) {
        const CType *outer = step->aggregate.type;
        is_at_end &= outer->kind == CTYPE_UNION ||
                     (outer->kind == CTYPE_STRUCT && step->index + 1 == part_count(outer));
    }
    if (!is_at_end)
        error_at(state->sema->context, item->location,
                 "a flexible array member can be initialized only at the end of a static object");
    return is_at_end;
}

/* Initializes the part at the end of the path, or without braces the first part of that. */
static void initialize_next(Flattening *state, const InitializerSyntax *item)
{
    for (;;) {
        Subobject part = next_part(state);
        if (!check_flexible_part(state, part.type, item))
            break;
        if (!item->expression || !has_parts(part.type) ||
            initializes_whole(item->expression, part.type)) {
            initialize(state, part, item);
            break;
        }
        descend(state, part);
        if (!has_next_part(&vector_last(&state->path))) {
            warn_about_excess(state, part.type, item);
            state->path.count--;
            break;
        }
    }
    advance(&vector_last(&state->path));
}

/* For the items of one list in braces, from `item` on. */
static void initialize_aggregate(Flattening *state, Subobject place, const InitializerSyntax *item)
{
    uint32_t base = state->path.count;
    bool has_excess = false;
    descend(state, place);
    for (; item; item = item->next) {
        RepetitionList repetitions = {0};
        if (item->designators) {
            state->has_designators = true;
            state->path.count = base + 1;
            if (!designate(state, item->designators, &repetitions)) {
                state->path.count = base + 1;
                continue;
            }
        } else if (!find_next_part(state, base)) {
            if (!has_excess)
                warn_about_excess(state, place.type, item);
            has_excess = true;
            continue;
        }
        uint32_t first_store = state->stores.result->items.count;
        initialize_next(state, item);
        for_each_reversed (repetition, &repetitions)
            repeat_stores(&state->stores, first_store, repetition->count, repetition->stride);
    }
    state->path.count = base;
}

static void initialize(Flattening *state, Subobject place, const InitializerSyntax *syntax)
{
    const InitializerSyntax *first = syntax->first;
    if (place.type->kind == CTYPE_ERROR)
        return;
    if (has_parts(place.type) && state->has_designators)
        erase_stores(&state->stores, place);
    if (syntax->expression) {
        initialize_with_value(state, place, syntax->expression);
    } else if (!first) {
        if (!has_parts(place.type)) {
            SourceRange range = range_at(syntax->location);
            Expression *zero =
                integer_node(state->sema, basic_type(state->sema, CTYPE_INT), 0, range);
            add_store(&state->stores, place, convert_to(state->sema, zero, place.type));
        }
    } else if (has_parts(place.type) &&
               (first->designators || !is_string_for(first->expression, place.type))) {
        initialize_aggregate(state, place, first);
    } else if (first->designators) {
        error_at(state->sema->context, first->location, "%s has no parts to designate",
                 quoted_type(state->sema, place.type));
    } else {
        initialize(state, place, first);
        if (first->next)
            warn_about_excess(state, place.type, first->next);
    }
}

static bool check_initializable(Sema *sema, const CType *type, const InitializerSyntax *syntax)
{
    if (type->is_variable_length && (syntax->expression || syntax->first))
        error_at(sema->context, syntax->location,
                 "an array whose size is not a constant cannot be initialized, except with '{}'");
    else if (type->kind == CTYPE_FUNCTION ||
             (type->kind != CTYPE_ARRAY && !ctype_is_complete(type)))
        error_at(sema->context, syntax->location, "cannot initialize the incomplete type %s",
                 quoted_type(sema, type));
    else
        return true;
    return false;
}

void check_initializer(Sema *sema, Declaration *variable, const InitializerSyntax *syntax)
{
    Initializer *result = arena_new(sema->tree, Initializer);
    bool is_constant = variable->storage != STORAGE_AUTOMATIC || variable->is_constexpr;
    Flattening state = {.sema = sema,
                        .stores = {.sema = sema, .result = result, .is_constant = is_constant}};
    if (!check_initializable(sema, variable->type, syntax))
        variable->type = basic_type(sema, CTYPE_ERROR);
    const CType *type = variable->type;
    result->size = ctype_size(type);
    initialize(&state, (Subobject){.type = type}, syntax);
    if (type->kind == CTYPE_ARRAY && !ctype_is_complete(type))
        variable->type = array_type(sema, type->base, state.open_length);
    finish_stores(&state.stores);
    variable->initializer = result;
}

/* Initializers (C17 6.7.9), flattened to a list of stores.
 *
 * Each list in braces keeps a path from its own object down to the subobject that comes next.
 * A designator rebuilds the path; a value without braces lengthens it until it fits. */
#include "frontend/sema/initializer.h"

#include "frontend/sema/arithmetic.h"
#include "frontend/sema/derive.h"
#include "frontend/sema/expression.h"
#include "frontend/sema/record.h"
#include "frontend/sema/scope.h"

/* Range designators can ask for any number of stores. */
enum { MAX_INITIALIZER_ITEMS = 1 << 24 };

#define ENTERED_WHOLE UINT64_MAX

typedef struct Subobject {
    const CType *type;
    uint64_t offset;
    const Member *bit_field;
} Subobject;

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
    Initializer *result;
    bool is_constant;
    Vector(PathStep) path; /* of all open lists */
    uint64_t open_length;  /* of the one array without a size, so far */
    bool has_designators;  /* so far; without them nothing is initialized twice */
    bool has_repetitions;  /* so far; `entered` does not know the copies */
    uint64_t ordered_end;  /* of the stores before the first designator */
    Map entered;           /* unions, and other aggregates since then: see `enter` */
} Flattening;

static void initialize(Flattening *state, Subobject place, const InitializerSyntax *syntax);
static void store(Flattening *state, Subobject place, Expression *value);

static bool is_aggregate(const CType *type)
{
    return type->kind >= CTYPE_VECTOR && type->kind <= CTYPE_UNION;
}

/* ---- Stores ---- */

static void add_item(Flattening *state, Subobject place, Expression *value)
{
    if (state->result->items.count >= MAX_INITIALIZER_ITEMS)
        fatal_at(state->sema->context, value->location, "the initializer has more than %d values",
                 MAX_INITIALIZER_ITEMS);
    vector_push(state->sema->tree, &state->result->items,
                (InitializerItem){place.offset, place.bit_field, value});
    if (!state->has_designators)
        state->ordered_end = place.offset + ctype_size(value->type);
}

static Expression *constant_node(Sema *sema, const CType *type, const ConstantValue *constant,
                                 Expression *source)
{
    if (constant->kind == CONSTANT_INTEGER)
        return integer_node(sema, type, constant->integer, range_of(source));
    return constant->kind == CONSTANT_REAL ? real_node(sema, type, constant->real, range_of(source))
                                           : source;
}

/* The initializer of the compound literal or constant that `value` reads whole, or NULL. */
static const Initializer *copied_initializer(const Expression *value)
{
    bool truth;
    while (value->kind == EXPRESSION_CONDITIONAL && evaluate_condition(value->condition, &truth))
        value = truth ? value->left : value->right;
    const Expression *source = value->kind == EXPRESSION_LOAD ? value->operand : value;
    if (source->kind == EXPRESSION_COMPOUND_LITERAL ||
        (source->kind == EXPRESSION_NAME && source->type->qualifiers == QUALIFIER_CONST))
        return source->declaration->initializer;
    return NULL;
}

static void store_items(Flattening *state, Subobject place, const Initializer *source)
{
    for_each (item, &source->items)
        store(state, (Subobject){item->value->type, place.offset + item->offset, item->bit_field},
              item->value);
}

static bool store_constant(Flattening *state, Subobject place, Expression *value)
{
    const CType *type = value->type;
    const Initializer *source = is_aggregate(type) ? copied_initializer(value) : NULL;
    ConstantValue constant;
    if (source) {
        store_items(state, place, source);
    } else if (type->kind == CTYPE_COMPLEX || type->kind == CTYPE_VECTOR) {
        for (unsigned i = 0; i < type->length; i++) {
            if (!evaluate_constant_element(value, i, &constant) || constant.kind > CONSTANT_REAL)
                return false;
            Subobject part = {.offset = place.offset + i * ctype_size(type->base)};
            add_item(state, part, constant_node(state->sema, type->base, &constant, value));
        }
    } else {
        if (!evaluate_constant(value, &constant) ||
            (place.bit_field && constant.kind > CONSTANT_REAL))
            return false;
        add_item(state, place, constant_node(state->sema, type, &constant, value));
    }
    return true;
}

/* `value` has the type of `place`. */
static void store(Flattening *state, Subobject place, Expression *value)
{
    bool is_literal = value->kind == EXPRESSION_INTEGER || value->kind == EXPRESSION_REAL ||
                      value->kind == EXPRESSION_STRING;
    if (!state->is_constant || is_literal)
        add_item(state, place, value);
    else if (!store_constant(state, place, value))
        reject(state->sema, value,
               "this is not a constant, so it cannot initialize an object that is not automatic");
}

/* Drops the stores so far to `last`, and to the places before it that the repetitions give. */
static void drop_stores(Flattening *state, Subobject last, const Repetition *repetitions,
                        uint32_t count)
{
    uint64_t size = ctype_size(last.type), end = last.offset + size;
    uint32_t kept = 0;
    for_each (item, &state->result->items) {
        uint64_t distance = end - 1 - item->offset;
        for (const Repetition *range = repetitions; size && range < repetitions + count; range++)
            distance -= MIN(distance / range->stride, range->count - 1) * range->stride;
        bool is_larger = !item->bit_field && ctype_size(item->value->type) > size;
        if (item->offset >= end || distance >= size || is_larger)
            state->result->items.items[kept++] = *item;
    }
    state->result->items.count = kept;
}

/* Notes that member or element `choice` of `place` is being initialized, or with `choice` zero,
 * all of it. What was stored before is dropped if it is replaced. */
static void enter(Flattening *state, Subobject place, uint64_t choice)
{
    bool is_union = place.type->kind == CTYPE_UNION;
    if (!state->has_designators && !is_union)
        return;
    uint64_t key = hash_combine(hash_combine(0, place.offset), pointer_key(place.type));
    MapValue *entered = map_place(&state->sema->temporary, &state->entered, key);
    uint64_t before = entered->number;
    entered->number = choice ?: ENTERED_WHOLE;
    bool is_replaced = choice
                           ? is_union && before && before != ENTERED_WHOLE && before != choice
                           : before || place.offset < state->ordered_end || state->has_repetitions;
    if (is_replaced && state->has_designators)
        drop_stores(state, place, NULL, 0);
}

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
    enter(state, step->aggregate, type->kind == CTYPE_UNION ? step->index + 1 : 1);
    if (ctype_is_record(type)) {
        const Member *member = &type->tag->members.items[step->index];
        return (Subobject){member->type, step->aggregate.offset + member->offset,
                           member->is_bit_field ? member : NULL};
    }
    uint64_t offset = step->aggregate.offset + step->index * ctype_size(type->base);
    if (!type->has_length) {
        state->open_length = MAX(state->open_length, step->index + 1);
        state->result->size = MAX(state->result->size, offset + ctype_size(type->base));
    }
    return (Subobject){type->base, offset, NULL};
}

/* Shortens the path until it has a next part. False if the list's own object, at `base`, is full.
 */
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

/* Makes the items, which are for the last element of a range, for all of it. */
static void repeat_items(Flattening *state, Repetition repetition)
{
    uint32_t count = state->result->items.count;
    if (!count)
        return;
    InitializerItem *pattern =
        arena_copy(&state->sema->temporary, state->result->items.items, count * sizeof *pattern);
    state->result->items.count = 0;
    state->has_repetitions = true;
    for (uint64_t left = repetition.count; left-- > 0;) {
        for (InitializerItem *item = pattern; item < pattern + count; item++) {
            Expression *value = item->value;
            if (value->has_side_effects)
                value = save_value(state->sema, value, &item->value);
            add_item(state,
                     (Subobject){NULL, item->offset - left * repetition.stride, item->bit_field},
                     value);
        }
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

static const CType *close_array(Flattening *state, Subobject place, uint64_t length)
{
    if (place.type->has_length)
        return place.type;
    const CType *type = array_type(state->sema, place.type->base, length);
    state->open_length = length;
    state->result->size = MAX(state->result->size, place.offset + type->size);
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
    store(state, place, fitted);
}

static void initialize_with_value(Flattening *state, Subobject place, Expression *value)
{
    Sema *sema = state->sema;
    if (is_string_for(value, place.type)) {
        initialize_with_string(state, place, value);
    } else if (place.type->kind != CTYPE_ARRAY) {
        store(state, place,
              check_conversion(sema, value, place.type, (Purpose){.kind = FOR_INITIALIZER}));
    } else if (value->kind == EXPRESSION_COMPOUND_LITERAL && initializes_whole(value, place.type)) {
        close_array(state, place, value->type->length);
        store_items(state, place, value->declaration->initializer);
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

static bool check_flexible_part(Flattening *state, const CType *type, const InitializerSyntax *item)
{
    if (type->kind != CTYPE_ARRAY || type->has_length || (!item->expression && !item->first))
        return true;
    bool is_at_end = state->is_constant;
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
        if (!item->expression || !is_aggregate(part.type) ||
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

/* The item is flattened on its own, for the last element, and then copied. */
static void initialize_range(Flattening *state, const InitializerSyntax *item,
                             const RepetitionList *repetitions)
{
    Initializer *whole = state->result, copies = {.size = whole->size};
    Subobject last = next_part(state);
    state->result = &copies;
    initialize_next(state, item);
    for_each_reversed (repetition, repetitions)
        repeat_items(state, *repetition);
    state->result = whole;
    whole->size = copies.size;
    if (is_aggregate(last.type) && !item->expression)
        drop_stores(state, last, repetitions->items, repetitions->count);
    for_each (copy, &copies.items)
        add_item(state, (Subobject){NULL, copy->offset, copy->bit_field}, copy->value);
}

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
        if (repetitions.count)
            initialize_range(state, item, &repetitions);
        else
            initialize_next(state, item);
    }
    state->path.count = base;
}

static void initialize(Flattening *state, Subobject place, const InitializerSyntax *syntax)
{
    const InitializerSyntax *first = syntax->first;
    if (place.type->kind == CTYPE_ERROR)
        return;
    if (is_aggregate(place.type))
        enter(state, place, 0);
    if (syntax->expression) {
        initialize_with_value(state, place, syntax->expression);
    } else if (!first) {
        if (!is_aggregate(place.type)) {
            SourceRange range = {syntax->location, syntax->location};
            Expression *zero =
                integer_node(state->sema, basic_type(state->sema, CTYPE_INT), 0, range);
            store(state, place, convert_to(state->sema, zero, place.type));
        }
    } else if (is_aggregate(place.type) &&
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

void check_initializer(Sema *sema, Declaration *variable, const InitializerSyntax *syntax,
                       bool is_constant)
{
    Flattening state = {sema, arena_new(sema->tree, Initializer), .is_constant = is_constant};
    if (!check_initializable(sema, variable->type, syntax))
        variable->type = basic_type(sema, CTYPE_ERROR);
    const CType *type = variable->type;
    state.result->size = ctype_size(type);
    initialize(&state, (Subobject){.type = type}, syntax);
    if (type->kind == CTYPE_ARRAY && !ctype_is_complete(type))
        variable->type = array_type(sema, type->base, state.open_length);
    variable->initializer = state.result;
}

/* The stores of an initializer.
 *
 * An erasure is an item whose value is an EXPRESSION_ERROR of the erased type. Erasures are
 * carried out together at the end, so that overriding each element of a table stays cheap. */
#include "frontend/sema/stores.h"

#include "frontend/sema/constant.h"
#include "frontend/sema/expression.h"

#include <stdlib.h>

/* Range designators can ask for any number of stores. */
enum { MAX_INITIALIZER_ITEMS = 1 << 24 };

static void add_item(Stores *stores, Subobject place, Expression *value)
{
    if (stores->result->items.count >= MAX_INITIALIZER_ITEMS)
        fatal_at(stores->sema->context, value->location, "the initializer has more than %d values",
                 MAX_INITIALIZER_ITEMS);
    vector_push(stores->sema->tree, &stores->result->items,
                (InitializerItem){place.offset, place.bit_field, value});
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

void copy_stores(Stores *stores, Subobject place, const Initializer *source)
{
    for_each (item, &source->items) {
        Subobject part = {item->value->type, place.offset + item->offset, item->bit_field};
        /* A copy of a struct leaves out its flexible array. */
        if (place.type->kind == CTYPE_ARRAY ||
            item->offset + (item->bit_field ? 1 : ctype_size(part.type)) <= ctype_size(place.type))
            add_store(stores, part, item->value);
    }
}

static bool store_constant(Stores *stores, Subobject place, Expression *value)
{
    const CType *type = value->type;
    const Initializer *source = is_aggregate(type) ? copied_initializer(value) : NULL;
    ConstantValue constant;
    if (source) {
        copy_stores(stores, place, source);
    } else if (type->kind == CTYPE_COMPLEX || type->kind == CTYPE_VECTOR) {
        for (unsigned i = 0; i < type->length; i++) {
            if (!evaluate_constant_element(value, i, &constant) || constant.kind > CONSTANT_REAL)
                return false;
            Subobject part = {.offset = place.offset + i * ctype_size(type->base)};
            add_item(stores, part, constant_node(stores->sema, type->base, &constant, value));
        }
    } else {
        if (!evaluate_constant(value, &constant) ||
            (place.bit_field && constant.kind > CONSTANT_REAL))
            return false;
        add_item(stores, place, constant_node(stores->sema, type, &constant, value));
    }
    return true;
}

void add_store(Stores *stores, Subobject place, Expression *value)
{
    bool is_literal = value->kind == EXPRESSION_INTEGER || value->kind == EXPRESSION_REAL ||
                      value->kind == EXPRESSION_STRING;
    if (!stores->is_constant || is_literal)
        add_item(stores, place, value);
    else if (!store_constant(stores, place, value))
        reject(stores->sema, value,
               "this initializer is not constant, as that of a global, static or constexpr object "
               "must be");
}

void erase_stores(Stores *stores, Subobject place)
{
    Expression erasure = {.kind = EXPRESSION_ERROR, .type = place.type};
    stores->has_erasures = true;
    add_item(stores, place, arena_copy(&stores->sema->temporary, &erasure, sizeof erasure));
}

void repeat_stores(Stores *stores, uint32_t first, uint64_t count, uint64_t stride)
{
    uint32_t length = stores->result->items.count - first;
    if (!length)
        return;
    InitializerItem *pattern = arena_copy(
        &stores->sema->temporary, &stores->result->items.items[first], length * sizeof *pattern);
    stores->result->items.count = first;
    while (count-- > 0) {
        for (InitializerItem *item = pattern; item < pattern + length; item++) {
            Expression *value = item->value;
            if (value->has_side_effects)
                value = save_value(stores->sema, value, &item->value);
            add_item(stores, (Subobject){NULL, item->offset - count * stride, item->bit_field},
                     value);
        }
    }
}

static bool is_erasure(const InitializerItem *item)
{
    return item->value->kind == EXPRESSION_ERROR;
}

/* By offset, and then in order. */
static int compare_items(const void *left, const void *right)
{
    const InitializerItem *first = *(InitializerItem *const *)left,
                          *second = *(InitializerItem *const *)right;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return (first > second) - (first < second);
}

/* Marks what the erasure at `sorted[position]` covers, by taking away the value. */
static void carry_out_erasure(InitializerItem **sorted, uint32_t count, uint32_t position)
{
    const InitializerItem *erasure = sorted[position];
    uint64_t size = ctype_size(erasure->value->type);
    while (position > 0 && sorted[position - 1]->offset == erasure->offset)
        position--;
    for (; position < count && sorted[position]->offset - erasure->offset < size; position++) {
        InitializerItem *item = sorted[position];
        if (item < erasure && item->value &&
            (item->bit_field || ctype_size(item->value->type) <= size))
            item->value = NULL;
    }
}

void finish_stores(Stores *stores)
{
    if (!stores->has_erasures)
        return;
    InitializerItem *items = stores->result->items.items;
    uint32_t count = stores->result->items.count, kept = 0;
    InitializerItem **sorted = arena_array(&stores->sema->temporary, InitializerItem *, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &items[i];
    qsort(sorted, count, sizeof *sorted, compare_items);
    for (uint32_t i = 0; i < count; i++) {
        if (sorted[i]->value && is_erasure(sorted[i]))
            carry_out_erasure(sorted, count, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].value && !is_erasure(&items[i]))
            items[kept++] = items[i];
    }
    stores->result->items.count = kept;
}

/* The stores of an initializer.
 *
 * Erasures and choices of a union's member go into the list as marks, so that a range repeats them
 * like any store. At the end, those that undo something become stores of zeros. */
#include "frontend/sema/initializer/stores.h"

#include "frontend/sema/expression/assignment.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "frontend/tree/constant.h"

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

/* An expression for a CONSTANT_ADDRESS, at most three nodes deep. */
static Expression *address_node(Sema *sema, const CType *type, const ConstantValue *address,
                                SourceRange range)
{
    const CType *pointer = sema->types.void_pointer;
    Expression *result = (Expression *)address->base;
    if (is_designator(result))
        result = unary_node(sema, EXPRESSION_ADDRESS, pointer, result);
    if (address->integer)
        result = binary_node(sema, EXPRESSION_POINTER_OFFSET, pointer, result,
                             integer_node(sema, sema->types.ptrdiff, address->integer, range));
    return unary_node(sema, EXPRESSION_CONVERT, type, result);
}

/* What `source` comes to, in a form that is cheap to evaluate again. */
static Expression *constant_node(Sema *sema, const CType *type, const ConstantValue *constant,
                                 Expression *source)
{
    switch (constant->kind) {
    case CONSTANT_INTEGER: return integer_node(sema, type, constant->integer, range_of(source));
    case CONSTANT_REAL: return real_node(sema, type, constant->real, range_of(source));
    case CONSTANT_ADDRESS:
        return source->kind == EXPRESSION_ADDRESS && source->depth == 1
                   ? source
                   : address_node(sema, type, constant, range_of(source));
    default: return source;
    }
}

void copy_stores(Stores *stores, Subobject place, const Initializer *source)
{
    for_each (item, &source->items) {
        Subobject part = {item->value->type, place.offset + item->offset, item->bit_field};
        /* A copy of a struct leaves out its flexible array. */
        if (place.type->kind == CTYPE_ARRAY || item_end(item) <= ctype_size(place.type))
            add_store(stores, part, item->value);
    }
}

/* Initializes `place` as `source` does its part at `offset`. False if that was stored as something
 * else, through another member of a union. */
static bool copy_part(Stores *stores, Subobject place, const Initializer *source, uint64_t offset)
{
    Subobject part = {.type = place.type, .offset = offset};
    ItemRange range;
    if (!find_items(source, part, &range))
        return false;
    for (uint32_t i = range.first; i < range.end; i++) {
        const InitializerItem *item = &source->items.items[i];
        if (!item_overlaps(item, part))
            continue;
        Subobject target = item_place(item);
        target.offset += place.offset - offset;
        if (item->offset >= offset && item_end(item) <= offset + ctype_size(part.type))
            add_store(stores, target, item->value);
        else if (item->value->kind == EXPRESSION_STRING && !item->value->string.size)
            erase_stores(stores, place);
        else
            return false;
    }
    return true;
}

/* The initializer of the compound literal or constant that `designator` is as a whole, or NULL. */
static const Initializer *whole_initializer(const Expression *designator)
{
    bool is_constant =
        designator->kind == EXPRESSION_COMPOUND_LITERAL ||
        (designator->kind == EXPRESSION_NAME && designator->type->qualifiers == QUALIFIER_CONST);
    return is_constant ? designator->declaration->initializer : NULL;
}

/* False unless the aggregate `value` is read from an object whose contents are known. */
static bool store_copy(Stores *stores, Subobject place, const Expression *value)
{
    bool truth;
    while (value->kind == EXPRESSION_CONDITIONAL && evaluate_condition(value->condition, &truth))
        value = truth ? value->left : value->right;
    const Expression *object = value->kind == EXPRESSION_LOAD ? value->operand : value;
    const Initializer *source = whole_initializer(object);
    if (source) {
        copy_stores(stores, place, source);
        return true;
    }
    uint64_t offset;
    source = ctype_is_record(object->type) ? find_constant_contents(object, &offset) : NULL;
    return source && copy_part(stores, place, source, offset);
}

/* For a vector or a complex number. */
static bool store_elements(Stores *stores, Subobject place, Expression *value)
{
    const CType *element = value->type->base;
    for (unsigned i = 0; i < value->type->length; i++) {
        ConstantValue constant;
        if (!evaluate_constant_element(value, i, &constant) || !is_number(&constant))
            return false;
        Subobject part = {.offset = place.offset + i * ctype_size(element)};
        add_item(stores, part, constant_node(stores->sema, element, &constant, value));
    }
    return true;
}

/* Breaks `value` down into constant scalars. False if it is no constant. */
static bool store_constant(Stores *stores, Subobject place, Expression *value)
{
    const CType *type = value->type;
    if (has_parts(type) && store_copy(stores, place, value))
        return true;
    if (type->kind == CTYPE_COMPLEX || type->kind == CTYPE_VECTOR)
        return store_elements(stores, place, value);
    ConstantValue constant;
    if (!evaluate_constant(value, &constant) || (place.bit_field && !is_number(&constant)))
        return false;
    add_item(stores, place, constant_node(stores->sema, type, &constant, value));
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

/* A mark is an EXPRESSION_ERROR with the type of its aggregate. `member` is NULL for an erasure. */
static void add_mark(Stores *stores, Subobject place, const Member *member)
{
    Expression mark = {.kind = EXPRESSION_ERROR, .type = place.type, .member = member};
    add_item(stores, place, arena_copy(&stores->sema->temporary, &mark, sizeof mark));
}

void erase_stores(Stores *stores, Subobject place)
{
    add_mark(stores, place, NULL);
}

void choose_member(Stores *stores, Subobject place, const Member *member)
{
    add_mark(stores, place, member);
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

/* Whether `mark` asks for an erasure. `chosen` has the latest member of each union, by its place.
 */
static bool asks_for_erasure(Sema *sema, Map *chosen, const InitializerItem *mark)
{
    const Member *member = mark->value->member;
    if (!member)
        return true;
    uint64_t key = hash_combine(hash_combine(0, mark->offset), mark->value->type->tag->index);
    MapValue *place = map_place(&sema->temporary, chosen, key);
    const Member *previous = place->pointer;
    place->pointer = (void *)member;
    return previous && previous != member;
}

static Expression *zeros(Sema *sema, uint64_t size)
{
    const CType *type = array_type(sema, basic_type(sema, CTYPE_CHAR), size);
    return new_expression(sema, EXPRESSION_STRING, type, (SourceRange){0});
}

void finish_stores(Stores *stores)
{
    Initializer *result = stores->result;
    Map chosen = {0};
    uint64_t last_offset = 0, written_end = 0;
    uint32_t kept = 0;
    result->is_in_order = true;
    for_each (item, &result->items) {
        if (item->value->kind == EXPRESSION_ERROR) {
            if (!asks_for_erasure(stores->sema, &chosen, item) || item->offset >= written_end)
                continue;
            item->value = zeros(stores->sema, ctype_size(item->value->type));
        }
        result->is_in_order &= item->offset >= last_offset && item_end(item) >= written_end;
        last_offset = item->offset;
        written_end = MAX(written_end, item_end(item));
        result->items.items[kept++] = *item;
    }
    result->items.count = kept;
}

/* The initialization of automatic objects: by stores, or by a copy of a constant template. */
#include "frontend/lower/initializer.h"

#include "frontend/lower/bit_field.h"
#include "frontend/lower/call.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/symbols.h"
#include "frontend/tree/constant.h"

enum {
    MOST_CONSTANT_STORES = 16, /* more than this are worth a template */
    MOST_BYTES_PER_ITEM = 32,  /* unless it would be nearly all zeros */
};

/* In a parallel construct, even the name of a static variable may stand for a private copy. */
static bool suits_template(const Lowering *lowering, const Expression *item)
{
    ConstantValue value;
    return item->type->kind == CTYPE_ARRAY ||
           (evaluate_constant(item, &value) &&
            (value.kind != CONSTANT_ADDRESS || !lowering->rebound.count));
}

static bool deserves_template(const Lowering *lowering, const Initializer *initializer)
{
    uint64_t count = initializer->items.count;
    if (count <= MOST_CONSTANT_STORES || initializer->size > count * MOST_BYTES_PER_ITEM)
        return false;
    for_each (item, &initializer->items)
        if (!suits_template(lowering, item->value))
            return false;
    return true;
}

static void copy_template(Lowering *lowering, LValue object, const Initializer *initializer)
{
    Symbol *symbol =
        create_unique_symbol(lowering->fn->module, "template", SYMBOL_DATA, LINKAGE_PRIVATE);
    symbol->flags |= SYMBOL_READ_ONLY;
    symbol->alignment = object.access.alignment;
    fill_data(lowering->unit, lowering, symbol, initializer);
    build_copy(&lowering->builder, object.address, symbol_address(lowering->fn, symbol),
               long_constant(lowering, symbol->size), symbol->alignment);
}

static bool sets_every_byte(const Initializer *initializer)
{
    uint64_t end = 0;
    for_each (item, &initializer->items) {
        if (item->bit_field || item->offset != end)
            return false;
        end += ctype_size(item->value->type);
    }
    return end == initializer->size;
}

static void clear(Lowering *lowering, LValue object, Value size)
{
    build_fill(&lowering->builder, object.address, integer_constant(lowering->fn, TYPE_I8, 0), size,
               object.access.alignment);
}

static void store_string(Lowering *lowering, LValue array, const Expression *string)
{
    uint64_t size = ctype_size(string->type), copied = MIN(size, string->string.size);
    if (copied) {
        Symbol *symbol = string_symbol(lowering->unit, string);
        build_copy(&lowering->builder, array.address, symbol_address(lowering->fn, symbol),
                   long_constant(lowering, copied), MIN(symbol->alignment, array.access.alignment));
    }
    if (copied < size)
        clear(lowering, lvalue_part(lowering, array, copied, string->type),
              long_constant(lowering, size - copied));
}

/* The part of `object` that `item` stores to. */
static LValue target_of(Lowering *lowering, LValue object, const InitializerItem *item)
{
    const CType *type = item->value->type;
    if (ctype_is_scalar(object.type) && ctype_size(type) == ctype_size(object.type))
        return object;
    object.is_punned = true; /* an item does not tell whether it lies in a union */
    LValue part = lvalue_part(lowering, object, item->offset, type);
    if (item->bit_field)
        part.bits = bit_field_in_object(item->bit_field, item->offset, ctype_size(object.type));
    return part;
}

static void store_item(Lowering *lowering, LValue object, const InitializerItem *item)
{
    const Expression *expression = item->value;
    if (expression->kind == EXPRESSION_STRING) {
        store_string(lowering, target_of(lowering, object, item), expression);
        return;
    }
    bool is_whole_record = ctype_is_record(expression->type) &&
                           ctype_size(expression->type) == ctype_size(object.type);
    /* After a goto has come back, the callee may know the object from the earlier pass. */
    RValue value =
        is_whole_record && expression->kind == EXPRESSION_CALL && !lowering->has_met_label
            ? lower_call(lowering, expression, object.address)
            : lower_value(lowering, expression);
    if (!is_whole_record || value.value != object.address)
        store_plainly(lowering, target_of(lowering, object, item), value);
}

void initialize_object(Lowering *lowering, LValue object, const Initializer *initializer)
{
    if (deserves_template(lowering, initializer)) {
        copy_template(lowering, object, initializer);
        return;
    }
    bool is_cleared = object.type->is_variable_length || !sets_every_byte(initializer);
    if (is_cleared)
        clear(lowering, object, lower_size(lowering, object.type));
    uint64_t written_end = 0;
    for_each (item, &initializer->items) {
        if (is_cleared && item->offset >= written_end && is_zero_item(item))
            continue;
        store_item(lowering, object, item);
        written_end = MAX(written_end, item_end(item));
    }
}

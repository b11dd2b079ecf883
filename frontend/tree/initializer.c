/* Finding what an initializer stores in a part of its object. */
#include "frontend/tree/initializer.h"

#include "frontend/tree/expression.h"

/* An initializer that is out of order is searched only this far, to keep evaluation cheap. */
enum { MAX_SEARCHED_ITEMS = 1000 };

static Uint128 first_bit(Subobject part)
{
    return 8 * (Uint128)part.offset + (part.bit_field ? part.bit_field->bit_offset : 0);
}

static Uint128 end_bit(Subobject part)
{
    return first_bit(part) +
           (part.bit_field ? part.bit_field->bit_width : 8 * (Uint128)ctype_size(part.type));
}

static uint64_t end_offset(Subobject part)
{
    const Member *field = part.bit_field;
    return part.offset +
           (field ? (field->bit_offset + field->bit_width + 7) / 8u : ctype_size(part.type));
}

Subobject item_place(const InitializerItem *item)
{
    return (Subobject){item->value->type, item->offset, item->bit_field};
}

uint64_t item_end(const InitializerItem *item)
{
    return end_offset(item_place(item));
}

bool is_zero_item(const InitializerItem *item)
{
    const Expression *value = item->value;
    if (value->kind == EXPRESSION_REAL)
        return value->real.kind == REAL_ZERO && !value->real.is_negative;
    return value->kind == EXPRESSION_INTEGER && value->integer == 0;
}

bool item_overlaps(const InitializerItem *item, Subobject part)
{
    Subobject place = item_place(item);
    return first_bit(place) < end_bit(part) && first_bit(part) < end_bit(place);
}

/* How many items start below `offset`, in an initializer that is in order. */
static uint32_t count_items_below(const Initializer *initializer, uint64_t offset)
{
    uint32_t low = 0, high = initializer->items.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (initializer->items.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool find_items(const Initializer *initializer, Subobject part, ItemRange *range)
{
    if (!initializer->is_in_order) {
        *range = (ItemRange){0, initializer->items.count};
        return range->end <= MAX_SEARCHED_ITEMS;
    }
    range->first = range->end = count_items_below(initializer, end_offset(part));
    while (range->first > 0 && item_end(&initializer->items.items[range->first - 1]) > part.offset)
        range->first--;
    return true;
}

/* Initializers, as flat lists of stores. */
#pragma once

#include "frontend/tree/type.h"

typedef struct Expression Expression;

typedef struct InitializerItem {
    uint64_t offset;         /* in bytes from the start of the object */
    const Member *bit_field; /* or NULL; `offset` already includes the member's */
    Expression *value;       /* converted to the type of what it initializes */
} InitializerItem;

/* Stores to be made in order into an object that is otherwise zero; a later one may overwrite
 * part of an earlier one. A value of array type is an EXPRESSION_STRING that fits its type and is
 * padded with zeros, so one of size zero only clears. With static storage, every other value is a
 * scalar that evaluate_constant accepts, never a complex number, vector or record. */
typedef struct Initializer {
    Vector(InitializerItem) items;
    uint64_t size;    /* of the object: more than that of its type if it fills a flexible array */
    bool is_in_order; /* neither the offsets nor the ends of its items ever decrease */
} Initializer;

/* A part of the object that is initialized. */
typedef struct Subobject {
    const CType *type;
    uint64_t offset;
    const Member *bit_field; /* or NULL */
} Subobject;

/* What `item` stores to. */
Subobject item_place(const InitializerItem *item);

/* The offset just after the last byte that `item` touches. */
uint64_t item_end(const InitializerItem *item);

/* Whether `item` plainly stores only zeros. */
bool is_zero_item(const InitializerItem *item);

/* Whether the two have a bit in common. */
bool item_overlaps(const InitializerItem *item, Subobject part);

typedef struct ItemRange {
    uint32_t first, end;
} ItemRange;

/* Finds a range that has all items that overlap `part`, and maybe others. False if the initializer
 * is too long and disordered to search. */
bool find_items(const Initializer *initializer, Subobject part, ItemRange *range);

/* The list of stores that an initializer comes to, while it is being built. */
#pragma once

#include "frontend/sema/sema.h"

typedef struct Stores {
    Sema *sema;
    Initializer *result;
    bool is_constant; /* each value must be, and is broken down into scalars */
} Stores;

/* Whether a list in braces initializes the type part by part. */
static inline bool has_parts(const CType *type)
{
    return type->kind >= CTYPE_VECTOR && type->kind <= CTYPE_UNION;
}

/* `value` has the type of `place`. */
void add_store(Stores *stores, Subobject place, Expression *value);

/* Initializes `place` as `source` does its object. */
void copy_stores(Stores *stores, Subobject place, const Initializer *source);

/* Makes the aggregate `place` zero again, if anything has been stored there. */
void erase_stores(Stores *stores, Subobject place);

/* The stores that follow go to `member` of the union `place`. They erase any other member. */
void choose_member(Stores *stores, Subobject place, const Member *member);

/* The stores from item `first` on are for the last of `count` elements, `stride` bytes apart.
 * Makes them for all, with any side effects only once. */
void repeat_stores(Stores *stores, uint32_t first, uint64_t count, uint64_t stride);

/* Turns erasures into stores of zeros, and notes whether the result is in order. */
void finish_stores(Stores *stores);

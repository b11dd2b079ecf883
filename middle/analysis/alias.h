/* Which accesses to memory can overlap, and what a call may read or write.
 *
 *     Aliases aliases = begin_alias_analysis(fn);
 *     Footprint loaded = footprint_of(&aliases, load);
 *     if (!may_overwrite(&aliases, instruction, &loaded))
 *         ...
 *
 * Each question takes bounded time, but for the first about an object's escape, which visits the
 * object's uses. The answers stay right while the pass changes the function. */
#pragma once

#include "middle/analysis/objects.h"

#define UNKNOWN_SIZE UINT64_MAX

/* The `size` bytes at base + index * scale + offset. An unknown size reaches any way upwards. */
typedef struct Footprint {
    Value object; /* see object_of */
    Value base, index;
    uint32_t alignment; /* that the access relies on, or zero */
    int64_t scale, offset;
    uint64_t size;
    uint32_t member;
    AliasClass alias_class;
} Footprint;

typedef enum Overlap {
    OVERLAP_NONE,
    OVERLAP_MAYBE,
    OVERLAP_EXACT, /* the same address and the same known size */
} Overlap;

/* Bytes that may hold anything. */
Footprint footprint_at(Aliases *aliases, Value address, uint64_t size);

/* What a load, store or atomic operation accesses, or what a copy or a fill writes. */
Footprint footprint_of(Aliases *aliases, Value access);

/* What a copy reads. */
Footprint source_footprint(Aliases *aliases, Value copy);

/* Moves constants from the index to the offset: a[i + 1] and a[i] start alike. A sign extension
 * is left out, as an index narrower than 64 bits stands for its extension. */
void simplify_index(const Function *fn, Footprint *footprint);

/* Whether the two differ only in their offsets, which can then be compared. */
static inline bool have_same_start(const Footprint *a, const Footprint *b)
{
    return a->base == b->base && a->index == b->index && a->scale == b->scale;
}

/* Whether all bytes of `inner` surely lie in `outer`. */
static inline bool covers_footprint(const Footprint *outer, const Footprint *inner)
{
    uint64_t offset = (uint64_t)inner->offset - outer->offset;
    return have_same_start(outer, inner) && outer->size != UNKNOWN_SIZE && offset <= outer->size &&
           inner->size <= outer->size - offset;
}

/* Takes a Value that both mention to be the same in both: one of the two must not depend on what a
 * loop has redefined between the accesses. */
Overlap overlap_of(Aliases *aliases, const Footprint *a, const Footprint *b);

/* Whether the two are apart by their objects or types, and so in any two iterations of a loop. */
bool are_always_apart(Aliases *aliases, const Footprint *a, const Footprint *b);

/* Whether any instruction may change, or read, some of the bytes. A lifetime mark changes its
 * slot. Volatility is the caller's to mind. */
bool may_overwrite(Aliases *aliases, Value instruction, const Footprint *footprint);
bool may_observe(Aliases *aliases, Value instruction, const Footprint *footprint);

/* Whether the bytes never change. */
bool is_constant_memory(const Function *fn, const Footprint *footprint);

/* Whether reading the bytes cannot trap, wherever in the function. */
bool is_dereferenceable(const Function *fn, const Footprint *footprint);

/* Whether control surely passes on from the instruction, traps aside. A call may exit or jump. */
bool always_continues(Aliases *aliases, Value instruction);

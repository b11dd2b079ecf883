/* What the two halves of loop-invariant code motion share. */
#pragma once

#include "middle/analysis/alias.h"
#include "middle/loop/form.h"

typedef struct AccessList {
    ValueList listed;
    bool has_unlisted; /* there were too many */
} AccessList;

/* The instructions of a loop, and of the loops inside it, that touch memory. */
typedef struct MemorySummary {
    AccessList writers, readers;
    bool may_stop; /* a call might not return */
    bool may_wait; /* for another thread, and so need not end */
} MemorySummary;

typedef struct CodeMotion {
    Function *fn;
    Loops *loops;
    Aliases aliases;
    MemorySummary *summaries; /* by loop */
    Vector(uint8_t) marks;    /* by value: Mark, for the current loop */
    const Loop *loop;
    uint32_t moved; /* instructions, out of the current loop */
} CodeMotion;

typedef enum Mark {
    MARK_INVARIANT = 1 << 0, /* it is still in the loop, but could be in the preheader */
    MARK_CERTAIN = 1 << 1,   /* it runs whenever the loop is entered */
} Mark;

static inline bool has_mark(const CodeMotion *motion, Value value, Mark mark)
{
    return value < motion->marks.count && motion->marks.items[value] & mark;
}

bool is_invariant(const CodeMotion *motion, Value value);

/* Moves an invariant to the preheader, with those of its operands that are still in the loop. */
void hoist(CodeMotion *motion, Value value);

/* Keeps in registers the memory that the current loop writes at invariant addresses.
 * Returns whether there was any. */
bool promote_memory(CodeMotion *motion);

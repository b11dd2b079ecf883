/* The comparisons that must have held for control to enter a loop, or to pass along an edge. */
#pragma once

#include "middle/analysis/loops.h"

/* `left opcode right`, of integers or pointers. */
typedef struct Condition {
    Opcode opcode; /* OP_DELETED if nothing is known */
    Value left, right;
} Condition;

enum { MAX_GUARDS = 8 };

typedef struct Guards {
    uint32_t count;
    Condition conditions[MAX_GUARDS];
} Guards;

static inline Condition commuted_condition(Condition condition)
{
    return (Condition){commuted_opcode(condition.opcode), condition.right, condition.left};
}

static inline bool is_less_comparison(Opcode opcode)
{
    return opcode == OP_SLT || opcode == OP_SLE || opcode == OP_ULT || opcode == OP_ULE;
}

static inline bool is_strict_comparison(Opcode opcode)
{
    return opcode == OP_SLT || opcode == OP_SGT || opcode == OP_ULT || opcode == OP_UGT;
}

/* What holds when `from` passes to its successor number `index`. */
Condition edge_condition(const Function *fn, const Block *from, uint32_t index);

/* The nearest few. The answer stays right while a pass changes other loops, if it still enters
 * what they have become through their preheaders. */
Guards find_guards(const Function *fn, const Loops *loops, const Loop *loop);

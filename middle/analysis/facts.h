/* What is known of values at one point of a walk of the dominator tree: the ranges of integers, and
 * the comparisons that the branches above have settled.
 *
 *     for each block in preorder:
 *         gather_facts(&facts, block);
 *         for each instruction: learn_result(&facts, value);
 *         pass_on_facts(&facts, block); */
#pragma once

#include "middle/analysis/dominators.h"
#include "middle/analysis/range.h"

/* One fact, with what it hides. It bounds `value`, or if that is NO_VALUE relates a pair. */
typedef struct Fact {
    Value value;
    uint32_t hidden; /* the value's previous fact, or the pair's previous excluded orders */
    union {
        Range range;
        uint64_t pair;
    };
} Fact;

/* The facts that hold in one subtree. */
typedef struct FactScope {
    uint32_t subtree_end, first_fact;
} FactScope;

typedef struct Facts {
    Function *fn;
    const Dominators *tree;
    Vector(Fact) stack;      /* from index 1 */
    Vector(uint32_t) latest; /* by value: its place in `stack`, or zero */
    Map excluded_orders;     /* by pair of values */
    Vector(FactScope) scopes;
    Vector(Range *) arriving;  /* by phi: what the edges that were left so far bring */
    bool *is_left, *is_header; /* by block index */
} Facts;

Facts begin_facts(Function *fn);

/* Moves to the start of the block, and bounds its phis. */
void gather_facts(Facts *facts, Block *block);

/* Tells the phis of the successors what this block gives them. */
void pass_on_facts(Facts *facts, Block *block);

/* Notes the range of an instruction that is no phi, from its operands. */
void learn_result(Facts *facts, Value value);

/* Whether any bounds have been noted for the value. */
static inline bool is_constrained(const Facts *facts, Value value)
{
    return value < facts->latest.count && facts->latest.items[value];
}

/* For a scalar integer of at most 64 bits. */
Range range_of(const Facts *facts, Value value);

/* The same, without what has been learned of its operand since. */
Range recorded_range(const Facts *facts, Value value);

/* What the integer comparison gives here. */
Truth decide_comparison(const Facts *facts, Opcode comparison, Value left, Value right);

/* The index of the successor that the block's terminator is bound to take, or -1. */
int decide_successor(const Facts *facts, const Block *block);

/* Looking ahead: learn what taking an edge implies, and then forget back to a mark. */

void assume_edge(Facts *facts, const Block *from, uint32_t index);
void assume_range(Facts *facts, Value value, Range range);

static inline uint32_t mark_facts(const Facts *facts)
{
    return facts->stack.count;
}

void forget_facts(Facts *facts, uint32_t mark);

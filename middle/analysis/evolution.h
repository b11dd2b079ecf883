/* Scalar evolution: integers and addresses as polynomials in the counters of loops.
 *
 * The analysis is relative to a region, one loop with those inside it. Only their counters appear;
 * the phis of the loops around it are atoms like any other invariant. The loops must have
 * preheaders, and their steps must be defined outside them. */
#pragma once

#include "middle/analysis/guards.h"
#include "middle/analysis/polynomial.h"

/* What a polynomial says about a value. */
typedef enum View {
    VIEW_WRAPPED,  /* they agree in as many low bits as the value has */
    VIEW_SIGNED,   /* it equals the value read as signed, with nothing wrapping */
    VIEW_UNSIGNED, /* the same, read as unsigned */
    VIEW_COUNT
} View;

/* How far to take apart the values that are defined before the region. */
typedef enum Reach {
    REACH_NEAR, /* constant offsets and extensions: the atoms are cheap to build code from */
    REACH_FAR,  /* all arithmetic: relations between the values show */
} Reach;

typedef struct Evolutions {
    Function *fn;
    Arena *arena;
    const Loops *loops;
    const Loop *region;
    Reach reach;
    Map polynomials;      /* by value and view */
    Map guards, counts;   /* by loop */
    unsigned depth;       /* of the recursion */
    unsigned open_counts; /* how many loops' trips are being counted */
} Evolutions;

/* A value that is start + step·counter, where neither part changes in the loop. */
typedef struct Recurrence {
    const Polynomial *start, *step;
} Recurrence;

/* Bounds that reach INTERVAL_LIMIT mean that there are none. */
typedef struct Interval {
    Int128 low, high;
} Interval;

#define INTERVAL_LIMIT ((Int128)1 << 110)

static inline Evolutions begin_evolutions(Function *fn, const Loops *loops, const Loop *region,
                                          Reach reach)
{
    return (Evolutions){fn, scratch_of(fn), loops, region, .reach = reach};
}

/* Whether values of the type have evolutions. */
static inline bool has_evolution(Type type)
{
    return (type >= TYPE_I8 && type <= TYPE_I64) || type == TYPE_POINTER;
}

static inline View view_of_comparison(Opcode opcode)
{
    return is_signed_comparison(opcode) ? VIEW_SIGNED : VIEW_UNSIGNED;
}

/* The polynomial of a value where it is defined: at worst the value itself, as an atom.
 * Null only if its type has no evolution. */
const Polynomial *evolution_of(Evolutions *evolutions, Value value, View view);

/* The same as seen from a block, for which the result of a loop that has ended is an atom. */
const Polynomial *evolution_at(Evolutions *evolutions, Value value, View view, const Block *block);

/* The address of a load or store, as seen from there. */
static inline const Polynomial *accessed_address(Evolutions *evolutions, Value access)
{
    const Function *fn = evolutions->fn;
    return evolution_at(evolutions, operand(fn, access, 0), VIEW_WRAPPED, block_of(fn, access));
}

/* Takes the value to be exactly `p`, which is not negative. The caller checks that at run time. */
void assume_evolution(Evolutions *evolutions, Value value, const Polynomial *p);

/* False for null. */
bool is_invariant_polynomial(const Evolutions *evolutions, const Polynomial *p, const Loop *loop);

/* Whether `p`, which may be null, has the form of a recurrence. The step may be zero. */
bool as_recurrence(Evolutions *evolutions, const Polynomial *p, const Loop *loop,
                   Recurrence *recurrence);

/* The same for a value, which may wrap around. */
static inline bool find_recurrence(Evolutions *evolutions, Value value, const Loop *loop,
                                   Recurrence *recurrence)
{
    return as_recurrence(evolutions, evolution_of(evolutions, value, VIEW_WRAPPED), loop,
                         recurrence);
}

/* Bounds on the number that a polynomial stands for. */
Interval interval_of(Evolutions *evolutions, const Polynomial *p);

const Guards *guards_of(Evolutions *evolutions, const Loop *loop);

/* Whether p >= 0 whenever the loop is entered, by the bounds of its atoms or by a guard. */
bool is_nonnegative_on_entry(Evolutions *evolutions, const Polynomial *p, const Loop *loop);

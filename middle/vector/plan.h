/* The vectorizer's findings about one loop, whose consecutive iterations will be the lanes.
 *
 * A value is uniform if it is the same in all lanes that compute it, and stays a scalar. Any other
 * is varying. Each stage adds to the plan, or notes an obstacle and returns false. */
#pragma once

#include "middle/analysis/range.h"
#include "middle/loop/hazards.h"
#include "middle/target.h"

enum { MAX_LANES = 64, MAX_INTERLEAVED = 4 };

/* How the addresses of an access lie across the lanes. */
typedef enum Spread {
    SPREAD_NONE,
    SPREAD_CONSECUTIVE,
    SPREAD_REVERSED,
    SPREAD_INTERLEAVED, /* every second, third or fourth element: whole vectors, shuffled */
    SPREAD_STRIDED,
    SPREAD_SCATTERED, /* computed in each lane */
} Spread;

typedef enum Role {
    ROLE_PLAIN,
    ROLE_INDUCTION, /* stepped in a vector of its own, rather than computed from its operands */
    ROLE_REDUCTION, /* holds what each lane has gathered or chosen */
    ROLE_ORDERED,   /* belongs to a CARRY_ORDERED sum */
    ROLE_PREVIOUS,  /* the phi of a CARRY_PREVIOUS */
} Role;

typedef struct ValuePlan {
    bool is_varying;
    bool is_needed; /* a varying value is not if it only leads to addresses and to the exit test */
    Role role;
    Recurrence recurrence; /* of an induction */
    Value follower;        /* the ROLE_PREVIOUS phi that gets this value */
    bool is_packed;        /* it belongs to a packed sum, and needs no vector of all the lanes */

    /* An integer's lanes may be narrower than its type, and stand for their extension. */
    Type lane;
    bool is_signed;
    Range range;
    Opcode opcode;      /* in those lanes */
    unsigned used_bits; /* its users read no more than this many low bits */

    /* For a load or store. */
    Spread spread;
    const Polynomial *address, *stride; /* null if scattered */
    bool reads_record;  /* an interleaved load may read all of the record that it is in... */
    unsigned member;    /* ...as this element */
    const Value *group; /* interleaved stores that are made as one, by rising address */
    Value last_of_group;
    bool ignores_mask; /* all lanes may safely touch their addresses */
} ValuePlan;

/* How a phi of the header that is no induction passes from one vector of iterations to the next. */
typedef enum Carrying {
    CARRY_PARTIALS, /* each lane has a partial result, and `combine` merges them at the end */
    CARRY_ORDERED,  /* a sum stays in a scalar, and is added to lane by lane */
    CARRY_FLAG,     /* each lane keeps the first value, or replaces it by one invariant */
    CARRY_CHOSEN,   /* each lane keeps what it chose last: see Choice */
    CARRY_PREVIOUS, /* each lane gets the result of the lane before it */
} Carrying;

/* Partial sums that take in several iterations each. */
typedef struct Packing {
    Opcode opcode;     /* OP_SUM_DIFFERENCES, OP_SUM_PRODUCTS, or OP_DELETED for none */
    Value left, right; /* the originals of its operands */
} Packing;

typedef struct Carried {
    Carrying kind;
    Value phi, result; /* before and after an iteration */
    Opcode combine;    /* OP_SELECT: a minimum or maximum of floats, chosen as `model` does */
    Value model;
    Packing packing;
    uint32_t choice; /* its number, for CARRY_CHOSEN */
} Carried;

/* Some variables take new values in each iteration where `test` is `outcome`. The test may compare
 * one of them, the key, with its new value, as in a search for a minimum and its place. */
typedef struct Choice {
    Value test;
    bool outcome;
    Value key; /* a phi, or NO_VALUE */
} Choice;

/* The operands of a select that gives a variable its new value if the test is `outcome`. */
static inline Value chosen_operand(const Function *fn, Value select, bool outcome)
{
    return operand(fn, select, outcome ? 1 : 2);
}

static inline Value kept_operand(const Function *fn, Value select, bool outcome)
{
    return chosen_operand(fn, select, !outcome);
}

/* Whether a binary operation has these two, in either order. */
static inline bool has_operands(const Function *fn, Value value, Value one, Value other)
{
    Value left = operand(fn, value, 0), right = operand(fn, value, 1);
    return (left == one && right == other) || (left == other && right == one);
}

/* For a select of the two floats that its condition compares. */
static inline bool is_minimum(const Function *fn, Value select)
{
    return operand(fn, operand(fn, select, 0), 0) == operand(fn, select, 1);
}

/* Hazards that mention `row`, a load of an inner loop, to be tested for each of its values. */
typedef struct RowHazards {
    Value row;
    Recurrence place;        /* of that load */
    const Polynomial *count; /* of its loop */
    Condition skips;         /* an invariant test around that loop, if there is one */
    Hazards hazards;
} RowHazards;

typedef struct Plan {
    Function *fn;
    Arena *arena;
    const Target *target;
    Loops *loops;
    const Loop *loop;
    bool is_promised;      /* the program says that the iterations are independent */
    Evolutions evolutions; /* for building code */
    Nest nest;
    const ExitCount *count;

    Map values;              /* a ValuePlan for each instruction of the loop */
    Map positions;           /* by block: its place in the loop's list */
    Map divergent;           /* by inner loop: whether its lanes may leave at different times */
    Vector(Carried) carried; /* in the order of the phis */
    Vector(Choice) choices;
    Hazards hazards;
    Vector(RowHazards) row_hazards;
    unsigned safe_lanes;        /* as many as the dependences allow */
    unsigned widest, narrowest; /* bytes in a lane: of any value, and of what is accessed */
    bool works_lane_by_lane;    /* some access or reduction does */

    const char *obstacle;
    Value obstacle_site; /* or NO_VALUE */
} Plan;

/* Null for a value from outside the loop. */
static inline ValuePlan *plan_of(const Plan *plan, Value value)
{
    return map_get(&plan->values, value).pointer;
}

static inline bool is_varying(const Plan *plan, Value value)
{
    const ValuePlan *known = plan_of(plan, value);
    return known && known->is_varying;
}

static inline bool is_header_phi(const Plan *plan, Value value)
{
    return opcode_of(plan->fn, value) == OP_PHI && block_of(plan->fn, value) == plan->loop->header;
}

static inline uint32_t position_of(const Plan *plan, const Block *block)
{
    return map_get(&plan->positions, block->index).number;
}

static inline bool is_divergent(const Plan *plan, const Loop *inner)
{
    return map_get(&plan->divergent, inner->index).number;
}

static inline bool has_divergent_loop(const Plan *plan)
{
    return plan->divergent.count;
}

/* Notes the obstacle for the remark, and returns false. */
static inline bool give_up(Plan *plan, Value site, const char *obstacle)
{
    plan->obstacle = obstacle;
    plan->obstacle_site = site;
    return false;
}

/* Runs all the stages. It may close the loops and reorder arithmetic, but changes nothing else. */
bool make_plan(Plan *plan, Aliases *aliases);

/* The stages in legality/. */

bool check_control_flow(Plan *plan);
bool check_header_phis(Plan *plan);
bool check_lane_dependences(Plan *plan);

/* Each of these completes `carried`, if its phi is of that kind. */
bool accept_chosen(Plan *plan, Carried *carried);
bool accept_previous(Plan *plan, Carried *carried);

/* Tells the plan's evolutions and `far` what its new hazards make sure of. */
void assume_unwrapped_subscripts(Plan *plan, Evolutions *far);

/* That an affine access is apart from one that goes through a table of rows. */
bool require_disjoint_rows(Plan *plan, const LoopAccess *affine, const LoopAccess *indirect);

/* The stages in plan/, each in the file of its name. */

void plan_varying(Plan *plan);
bool plan_spreads(Plan *plan);
void plan_store_groups(Plan *plan);
void plan_demand(Plan *plan);
void plan_widths(Plan *plan);
void plan_packing(Plan *plan);

/* Bounds on an integer, as far as plan_widths has come. */
Range range_in_lanes(const Plan *plan, Value value);

/* The gep whose index alone varies and that gives an access its address, or NO_VALUE. */
Value gather_gep(const Plan *plan, Value access);

/* That gep's index, without a last extension to 64 bits. */
Value gather_index(const Plan *plan, Value gep);

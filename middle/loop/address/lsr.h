/* What the parts of loop strength reduction share: lsr_uses.c finds the uses, lsr_formulae.c the
 * ways to compute them, lsr_solver.c the cheapest choice, and lsr.c rewrites the loop. */
#pragma once

#include "middle/analysis/trip_count.h"
#include "middle/loop/form.h"
#include "middle/target.h"

/* Costs are in sixteenths of an instruction in each iteration. */
enum {
    COST_INSTRUCTION = 16,
    COST_MULTIPLY = 28,
    COST_INDEXED = 1,  /* an index register in an address */
    COST_REGISTER = 2, /* one that is held throughout the loop */
    COST_SPILL = 14,   /* added for each register that the target does not have */
    COST_SETUP = 1,    /* an instruction before or after the loop */
    COST_IMPOSSIBLE = 1 << 20,
};

enum { MAX_FIXUPS = 200, MAX_CANDIDATES = 32 };

typedef enum UseKind {
    USE_ADDRESS, /* by loads and stores, at constant distances from each other */
    USE_VALUE,   /* by anything else in the loop */
    USE_LATE,    /* by the latch's comparison, after the counters have stepped */
    USE_AFTER,   /* by a phi behind an exit */
    USE_TEST,    /* the latch's test of a known count, which any counter can make */
} UseKind;

/* A value to replace: the address in one access, one operand, or a definition for all its users. */
typedef struct Fixup {
    Value user; /* NO_VALUE: every user that remains */
    uint32_t operand;
    Value value;
    int64_t offset; /* from the use's recurrence */
} Fixup;

/* A use as invariant + scale·counter + offset. */
typedef struct Formula {
    uint32_t cost;      /* COST_IMPOSSIBLE if the counter is of no use */
    uint32_t invariant; /* a register's number; zero for none */
    int64_t scale, offset;
    bool is_combined;    /* an address's two registers are added in advance, once in each block */
    bool steps_for_free; /* the access can advance the counter itself */
} Formula;

typedef struct InductionUse {
    UseKind kind;
    Type type; /* of the value, or of what is accessed */
    Recurrence recurrence;
    bool is_after_step;
    uint32_t weight; /* the cost of an instruction there */
    Vector(Fixup) fixups;
    Formula *formulae; /* by candidate */
} InductionUse;

/* A counter that the loop could keep. */
typedef struct Candidate {
    Recurrence recurrence;
    uint32_t cost;
    uint32_t step; /* a register's number, or zero for an immediate */
    Value phi, next;
} Candidate;

/* A register for an invariant. Equal ones are shared. */
typedef struct Invariant {
    const Polynomial *polynomial;
    uint32_t cost;
    uint32_t stamp; /* for counting each once */
    Value value;
} Invariant;

/* One bit for each candidate. */
typedef uint32_t CandidateSet;

typedef struct Reducer {
    Function *fn;
    Arena *arena;
    const Target *target;
    const Loop *loop;
    Evolutions evolutions;
    const ExitCount *test;   /* the count that USE_TEST is about, or null */
    const Polynomial *count; /* the same, or an atom for the instructions that compute it */

    Map recurrences;  /* by value, for those in `affine` */
    ValueList affine; /* the instructions that step with the loop: all will be replaced */
    uint32_t fixup_count;
    int free_registers;

    Vector(InductionUse) uses;
    Vector(Candidate) candidates;
    Vector(Invariant) invariants; /* the first is unused */
    uint32_t stamp;
} Reducer;

/* False if there are none, or too many. */
bool collect_uses(Reducer *reducer);

/* What the affine instructions cost as they stand. */
uint32_t present_cost(Reducer *reducer);

void generate_formulae(Reducer *reducer);

/* The cost of holding `count` registers. */
uint32_t register_cost(const Reducer *reducer, uint32_t count);

/* The cheapest set that a local search finds, with its cost. */
CandidateSet choose_candidates(Reducer *reducer, uint32_t *cost);

/* The member of `set` that serves the use best. */
uint32_t best_candidate(const Reducer *reducer, const InductionUse *use, CandidateSet set);

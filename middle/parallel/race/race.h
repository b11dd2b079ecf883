/* -Wrace: finding two iterations of a parallel loop that provably conflict through memory.
 *
 *     model.c      a throwaway copy of the function, in which each loop runs all its iterations
 *     memory.c     which memory the threads share, and what a lock may guard
 *     sample.c     the addresses that an access has in the first iterations
 *     race.c       asks the dependence analysis which accesses may meet, and their samples whether
 *                  they do
 *     reduction.c  accesses to a variable while the loop updates copies of it
 *
 * Scalars that are named directly are the front end's business: see frontend/parallel/sharing/. */
#pragma once

#include "middle/analysis/dependence.h"
#include "middle/parallel/markers.h"

/* ---- model.c ---- */

/* A `parallel for` or an OpenMP loop. */
typedef struct CheckedLoop {
    Value enter;
    Value team; /* the marker of the region whose threads run it; none if it is orphaned */
    Block *header;
} CheckedLoop;

typedef Vector(CheckedLoop) CheckedLoops;

bool has_checked_loop(Function *fn);

/* Copies `original` as the body of `symbol`, and simplifies it in the same way at every -O level.
 * The loops that it lists have preheaders. */
Function *make_model(const Function *original, Symbol *symbol, CheckedLoops *checked);

/* Whether `value` is computed in the region that `enter` begins. */
bool is_within_region(Function *fn, Value enter, Value value);

/* ---- memory.c ---- */

/* What a checked loop does to memory. */
typedef struct LoopMemory {
    Function *fn;
    const CheckedLoop *checked;
    const Loops *loops;
    const Loop *loop;
    Aliases aliases;
    ValueList writes;
    Map guarded; /* by instruction */
} LoopMemory;

LoopMemory survey_memory(Function *fn, const Loops *loops, const CheckedLoop *checked);

/* Whether a lock may be held at `instruction`. */
bool is_guarded(const LoopMemory *memory, Value instruction);

/* Whether `load` finds the same at an address in all iterations. Unlike LICM this needs no proof
 * that other pointers and calls leave it alone: changing it would be a race of its own. */
bool is_steady_load(LoopMemory *memory, Value load);

/* Whether `value` is the same whichever thread runs a given iteration. */
bool is_same_for_all_threads(const LoopMemory *memory, Value value);

/* ---- sample.c ---- */

/* The iterations that are tried: of the checked loop, and of each loop in it. */
enum { SAMPLED_ITERATIONS = 17, SAMPLED_INNER_ITERATIONS = 2 };

/* One execution of an access: a value for each counter around it, from the checked loop's. */
typedef struct Instance {
    const Loop *loops[MAX_NEST_DEPTH];
    int64_t counters[MAX_NEST_DEPTH];
    const Polynomial *large[MAX_NEST_DEPTH]; /* what its count is taken to be far above; or null */
    uint32_t depth;
    Value carried; /* a phi whose value is given, or none */
    const Polynomial *carried_value;
} Instance;

typedef struct Sample {
    Instance instance;
    const Polynomial *address; /* in the loop's invariants; null if it is not known */
    bool is_executed;          /* for sure, if the counts that are not constant are large enough */
} Sample;

/* An access in the first iterations of the checked loop, for one choice of the inner counters. */
typedef struct Track {
    Sample samples[SAMPLED_ITERATIONS];
} Track;

typedef Vector(Track) Tracks;

/* What a steady load finds at `address`. */
typedef struct Cell {
    const Polynomial *address;
    Type type;
} Cell;

typedef struct Sampler {
    LoopMemory *memory;
    Evolutions *evolutions;
    Map tracks;         /* by instruction */
    Vector(Cell) cells; /* they are atoms, numbered after the function's values */
    Value first_cell;
    int64_t budget; /* of steps; when it has run out, nothing more is known */
    unsigned depth; /* of the recursion */
} Sampler;

Sampler begin_sampling(LoopMemory *memory, Evolutions *evolutions);

/* None if the address is not known in any of the very first iterations. */
const Tracks *tracks_of(Sampler *sampler, const LoopAccess *access);

/* Continues a track of `access` to any iteration of the checked loop. */
Sample sample_at(Sampler *sampler, const LoopAccess *access, const Track *track, int64_t iteration);

/* ---- race.c ---- */

/* Adds a note for each call that `value` was inlined through. */
void note_calls(const Function *fn, Value value);

/* ---- reduction.c ---- */

/* Warns of the first access to the original of a reduction in a `parallel for`. */
void check_reductions(const LoopMemory *memory);

/* Builds the body of one vector loop from a plan. flatten.c and inner_loops.c follow the control
 * flow, operations.c builds the arithmetic, and accesses.c the loads and stores.
 *
 * An "original" is a value of the scalar loop. */
#pragma once

#include "middle/ir/builder.h"
#include "middle/vector/plan.h"

/* The lanes that run a block: those of `lanes`, if `uniform` holds. NO_VALUE stands for true. */
typedef struct Mask {
    Value uniform, lanes;
} Mask;

/* As shifts: an inner loop is taken to repeat 16 times, and a mask to be mixed every other time. */
enum { INNER_LOOP_WEIGHT = 4, BODY_WEIGHT = 1 };

typedef struct Emitter {
    Plan *plan;
    Function *fn;
    unsigned lanes;
    Builder builder;
    Builder setup; /* before the vector loop, for invariants */
    Mask mask;
    Value occupied; /* lanes of which at least one is known to be active here */

    Map carried;      /* by phi of the header: what the round before has left */
    Map results;      /* by original value: its vector, or its scalar if it is uniform */
    Map conversions;  /* by vector and type */
    Map counters;     /* by loop: the counter's value, for the first lane */
    Map masks;        /* by block, and by edge */
    Map exit_values;  /* by use: what a phi behind an inner loop receives */
    Map weights;      /* by new block: how often it runs, as a shift of its cost */
    unsigned weight;  /* of the present block */
    Value spare_slot; /* what inactive lanes access instead */
} Emitter;

static inline Value result_of(const Emitter *emitter, Value original)
{
    return map_get(&emitter->results, original).number;
}

static inline void set_result(Emitter *emitter, Value original, Value result)
{
    map_place(emitter->plan->arena, &emitter->results, original)->number = result;
}

/* The new counter of the original loop number `index`. */
static inline Value counter_for(const Emitter *emitter, uint32_t index)
{
    return map_get(&emitter->counters, index).number;
}

static inline Type lanes_of_type(const Emitter *emitter, Type lane)
{
    return vector_type(lane == TYPE_POINTER ? TYPE_I64 : lane, emitter->lanes);
}

/* A phi in a new header that only its entry leads to so far. */
static inline Value start_phi(Function *fn, Block *header, Value initial)
{
    Value phi = create_phi(fn, header, type_of(fn, initial));
    set_operand(fn, phi, 0, initial);
    return phi;
}

/* A phi in a block with two predecessors. */
static inline Value merge_two(Function *fn, Block *block, Value first, Value second)
{
    Value phi = start_phi(fn, block, first);
    set_operand(fn, phi, 1, second);
    return phi;
}

/* A uniform or invariant value. */
static inline Value scalar_of(const Emitter *emitter, Value original)
{
    return plan_of(emitter->plan, original) ? result_of(emitter, original) : original;
}

/* Any value as a vector: an integer extended or truncated to `lane`, a condition as a mask. */
Value vector_of(Emitter *emitter, Value original, Type lane);

/* The same in lanes as wide as its type, or for a condition as wide as it has them. */
Value natural_vector(Emitter *emitter, Value original);

/* One lane of any value, with the value's own type. */
Value lane_of(Emitter *emitter, Value original, unsigned lane);

Value splat(Emitter *emitter, Builder *builder, Value scalar);
Value constant_vector(Emitter *emitter, Type lane, int64_t constant);

/* `count` lanes of `low` and `high` joined, from number `first` on. */
Value slice_lanes(Builder *builder, Value low, Value high, unsigned first, unsigned count);

Value reverse_lanes(Builder *builder, Value vector);

/* Extends or truncates each lane. Within a block, the same conversion is built once. */
Value resize_lanes(Emitter *emitter, Value vector, Type lane, bool is_signed);

/* The mask with lanes of another width. */
Value resize_mask(Emitter *emitter, Value mask, Type lane);
Value blend(Emitter *emitter, Value mask, Value if_set, Value if_clear);

void emit_operation(Emitter *emitter, Value value);

/* NO_VALUE if there is no better way than lane by lane. */
Value emit_division(Emitter *emitter, Value original);

/* Gives the phis that follow `original` their vectors, now that it has its own. */
void emit_followers(Emitter *emitter, Value original);

/* NO_VALUE unless `original` is the addition of such a sum. */
Value emit_packed_sum(Emitter *emitter, Value original);

/* Returns whether any of the plan's hazards holds. `builder` may move on to a new block. */
Value emit_checks(const Plan *plan, Builder *builder, unsigned lanes);

void emit_access(Emitter *emitter, Value original);

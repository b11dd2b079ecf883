/* What a target can do with vectors, for the vector legalizer and for cost models.
 *
 * A vector type is legal if the target can load it. One that is shorter than a register lives in
 * its low lanes. For legal types, every target selects load, store, phi, splat, vector, extract and
 * bitcast. For a shift whose count is a splat, Target.operation_cost gets the lane type as `from`.
 */
#pragma once

#include "middle/target.h"

/* No target has a vector of more lanes. */
enum { MAX_LEGAL_LANES = 64 };

static inline bool is_lane_by_lane(Opcode opcode)
{
    return opcode >= OP_SELECT && opcode < OP_BITCAST;
}

/* A vector operation, as Target.operation_cost takes it. */
typedef struct VectorOperation {
    Opcode opcode;
    Type type, from;
} VectorOperation;

VectorOperation vector_operation_of(const Function *fn, Value value);

/* True for scalars. */
static inline bool is_legal_type(const Target *target, Type type)
{
    return !is_vector(type) || target->operation_cost(target, OP_LOAD, type, TYPE_POINTER);
}

/* The lanes of the widest legal parts that `type` can be cut into. One if they are scalars. */
unsigned legal_lanes(const Target *target, Type type);

/* How many lanes of a lane-by-lane operation the target does at once. One if it lacks it. */
unsigned native_lanes(const Target *target, VectorOperation operation);

/* Roughly how many simple instructions the operation is worth once it is legal. Never zero. */
unsigned vector_operation_cost(const Target *target, Opcode opcode, Type type, Type from);

/* Replaces the operations that the target lacks by other vector operations, where it can. */
void rewrite_vector_operations(Function *fn);

/* Replaces chains of inserts by operations on whole vectors. */
void merge_inserts(Function *fn);

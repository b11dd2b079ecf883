/* What a function takes and gives, before and after calling conventions are lowered.
 *
 * Before: a parameter is a scalar, a vector, or an aggregate passed by value. The argument for an
 * aggregate is its address; the callee's parameter is the address of its own copy. A function that
 * returns an aggregate has no results, and takes the destination as parameter 0. Nothing else that
 * the callee can reach may overlap that destination.
 *
 * After: each parameter and result has its place. An aggregate remains only where its bytes are
 * copied into the argument area; all others have become scalars.
 *
 * Signatures are immutable and live in the module's arena. */
#pragma once

#include "middle/ir/type.h"

/* One scalar or vector inside an aggregate. Those of a union overlap. */
typedef struct AggregateField {
    uint32_t offset;
    Type type;
    bool is_bit_field; /* then `type` is i8, and there is a field for each byte that it touches */
} AggregateField;

/* No ABI passes an aggregate larger than this in registers. */
enum { LARGEST_DESCRIBED_AGGREGATE = 64 };

/* As much of a struct, union or complex number as an ABI looks at. */
typedef struct Aggregate {
    uint64_t size;
    uint32_t alignment;
    uint32_t member_alignment; /* the alignment without the aggregate's own attribute */
    bool is_complex;
    bool has_gaps;        /* padding, a bit-field or an array without elements, at any depth */
    uint32_t field_count; /* zero above LARGEST_DESCRIBED_AGGREGATE bytes */
    const AggregateField *fields;
} Aggregate;

/* How an i8 or i16 is widened to 32 bits where the ABI wants that. */
typedef enum __attribute__((packed)) Extension { EXTEND_NONE, EXTEND_SIGN, EXTEND_ZERO } Extension;

typedef enum __attribute__((packed)) PlaceKind {
    PLACE_NONE,
    PLACE_REGISTER,
    PLACE_STACK
} PlaceKind;

/* General registers have their hardware numbers; vector registers follow from this one. */
enum { FIRST_VECTOR_REGISTER = 32 };

typedef struct ArgumentPlace {
    PlaceKind kind;
    uint32_t number; /* the register, or the byte offset in the argument area */
} ArgumentPlace;

typedef struct Parameter {
    Type type; /* a pointer for an aggregate */
    Extension extension;
    bool is_one_lane; /* a scalar that stands for a vector of one lane, and travels as that */
    bool is_unnamed;  /* a vector or aggregate that a call passes for the `...` of a prototype */
    ArgumentPlace place;
    const Aggregate *aggregate;
} Parameter;

/* The type by which a scalar or vector is classified. */
static inline Type passed_type(const Parameter *parameter)
{
    return parameter->is_one_lane ? vector_type(TYPE_I8, type_size(parameter->type))
                                  : parameter->type;
}

/* A call has its own signature, with a parameter for each argument that it passes. */
typedef struct Signature {
    const Parameter *parameters, *results;
    uint32_t parameter_count;
    uint32_t result_count; /* more than one only after lowering */
    bool is_variadic;      /* for a call: or the callee has no prototype */
    bool returns_aggregate;
    bool is_lowered;
    uint32_t stack_size;      /* after lowering: bytes of the argument area */
    uint32_t stack_alignment; /* after lowering: what its strictest argument needs */
} Signature;

/* Whether a call with one signature may be bound to a body with the other. */
bool signatures_match(const Signature *a, const Signature *b);

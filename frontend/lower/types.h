/* C types as the IR sees them. */
#pragma once

#include "frontend/lower/lowering.h"

/* The IR type of a scalar or vector, or void. Other types are handled by their address. */
Type lower_type(const CType *type);

/* The letter for a floating type in the names of libgcc, such as the `d` of __muldc3. */
char libgcc_letter(const CType *type);

/* Whether calls pass and return the type in memory: a struct, union or complex number. */
static inline bool is_aggregate(const CType *type)
{
    return ctype_is_record(type) || type->kind == CTYPE_COMPLEX;
}

Parameter lower_parameter(UnitLowering *unit, const CType *type);

/* What a function takes and gives, or what one call passes. */
typedef struct CallShape {
    const CType *result;
    const CType *const *types;
    uint32_t count;
    uint32_t unnamed_count; /* the last of `types`, which stand for a `...` */
    bool is_variadic;
} CallShape;

const Signature *make_signature(UnitLowering *unit, CallShape shape);

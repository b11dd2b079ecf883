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

/* The signature of a function that takes `count` arguments of `types`. Those after the first
 * `named_count` stand for a `...`. */
const Signature *make_signature(UnitLowering *unit, const CType *result, uint32_t count,
                                const CType *const *types, uint32_t named_count, bool is_variadic);

/* Making types from types. Nothing here reports an error: callers check what they ask for. */
#pragma once

#include "frontend/sema/sema.h"

/* No object may be larger, so that the difference of two pointers into it can be represented. */
#define MAX_OBJECT_SIZE ((uint64_t)INT64_MAX)

/* Fills in `sema->types`. */
void create_standard_types(Sema *sema);

/* A copy that may be changed until it is first used. */
CType *copy_type(Sema *sema, const CType *type);

/* `type` with `qualifiers` added; those of an array go to its elements. */
const CType *qualified_type(Sema *sema, const CType *type, unsigned qualifiers);
const CType *unqualified_type(Sema *sema, const CType *type);

const CType *pointer_type(Sema *sema, const CType *pointee);
const CType *array_type(Sema *sema, const CType *element, uint64_t length);
const CType *incomplete_array_type(Sema *sema, const CType *element);
const CType *variable_array_type(Sema *sema, const CType *element, Declaration *size_variable);
const CType *complex_type(Sema *sema, const CType *part);
const CType *c_vector_type(Sema *sema, const CType *element, uint64_t length);

/* With a prototype. `parameters` is copied. */
CType *function_type(Sema *sema, const CType *result, const CType *const *parameters,
                     uint32_t count, bool is_variadic);

/* `result f()`, as before C23. */
const CType *unprototyped_function_type(Sema *sema, const CType *result);

/* The standard integer type of `size` bytes, or NULL. */
const CType *integer_type_of_size(Sema *sema, uint64_t size, bool is_signed);

/* A new, incomplete struct, union or enum. */
Tag *create_tag(Sema *sema, CTypeKind kind, const Name *name, Location location);

/* What an array or function becomes as a value or a parameter; any other type itself. */
const CType *decayed_type(Sema *sema, const CType *type);

/* The integer promotions (C17 6.3.1.1p2). */
const CType *promoted_type(Sema *sema, const CType *type);

/* The default argument promotions (C17 6.5.2.2p6). */
const CType *promoted_argument_type(Sema *sema, const CType *type);

/* The usual arithmetic conversions (C17 6.3.1.8). */
const CType *common_arithmetic_type(Sema *sema, const CType *first, const CType *second);

/* Of two compatible types (C17 6.2.7p3). */
const CType *composite_type(Sema *sema, const CType *first, const CType *second);

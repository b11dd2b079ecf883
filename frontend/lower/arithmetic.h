/* C's operators and conversions, on values. Those for complex numbers are in complex.c. */
#pragma once

#include "frontend/lower/lowering.h"

RValue convert_value(Lowering *lowering, RValue value, const CType *from, const CType *to);

/* To an integer or a pointer. */
Value convert_pointer(Lowering *lowering, Value pointer, Type type);

/* Converts a number, or each lane of a vector, between two real types. */
Value convert_lanes(Lowering *lowering, Value value, const CType *from, const CType *to);

/* Whether a scalar differs from zero, as an i1. */
Value test_value(Lowering *lowering, RValue value);

/* On two values of `type`, as in EXPRESSION_ARITHMETIC. */
RValue apply_operator(Lowering *lowering, Operator operation, const CType *type, RValue left,
                      RValue right);

/* The same for a `type` that is not complex. */
Value apply_real_operator(Lowering *lowering, Operator operation, const CType *type, Value left,
                          Value right);

/* Gives an i1, or a mask for vectors. */
Value compare_values(Lowering *lowering, Operator operation, const CType *type, RValue left,
                     RValue right);
Value negate_value(Lowering *lowering, const CType *type, Value value);

/* Adds or subtracts `count` elements, an i64, for a pointer of `type`. */
Value offset_pointer(Lowering *lowering, Operator operation, const CType *type, Value pointer,
                     Value count);

/* An operand without an imaginary part is real. */
RValue apply_complex_operator(Lowering *lowering, Operator operation, const CType *type,
                              RValue left, RValue right);

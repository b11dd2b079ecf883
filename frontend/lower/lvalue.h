/* Objects in memory, and their loads and stores. */
#pragma once

#include "frontend/lower/lowering.h"

LValue lower_lvalue(Lowering *lowering, const Expression *designator);

/* The object of `type` that a pointer to that type points at. */
LValue lvalue_at(Lowering *lowering, Value address, const CType *type);

/* The object of `type` that lies `offset` bytes into `whole`. */
LValue lvalue_part(Lowering *lowering, LValue whole, uint64_t offset, const CType *type);

/* A new slot. `type` has a constant size. */
LValue create_temporary(Lowering *lowering, const CType *type);

/* Where `value` is in memory: in a new temporary, unless it is a struct or union. */
LValue materialize(Lowering *lowering, RValue value, const CType *type);

/* These respect volatile, _Atomic and bit-fields. A store returns what a load would now give. */
RValue load_lvalue(Lowering *lowering, LValue object);
RValue store_lvalue(Lowering *lowering, LValue object, RValue value);

/* The same, ignoring _Atomic. */
RValue load_plainly(Lowering *lowering, LValue object);
RValue store_plainly(Lowering *lowering, LValue object, RValue value);

/* The size of `type` as an i64, also if it is variable. */
Value lower_size(Lowering *lowering, const CType *type);

/* Atomic accesses to objects of any type, whether _Atomic or not. */
#pragma once

#include "frontend/lower/lowering.h"

RValue load_atomically(Lowering *lowering, LValue object, Ordering ordering);
void store_atomically(Lowering *lowering, LValue object, RValue value, Ordering ordering);
RValue exchange_atomically(Lowering *lowering, LValue object, RValue value, Ordering ordering);

/* Stores `desired` if the object holds `*expected`, which becomes what it held. Gives an i1. */
Value compare_and_exchange(Lowering *lowering, LValue object, RValue *expected, RValue desired,
                           Ordering ordering);

/* The same with the expected value in memory. After success another thread may own that, so only a
 * failure writes to it. */
Value compare_and_exchange_in_place(Lowering *lowering, LValue object, LValue expected,
                                    RValue desired, Ordering ordering);

/* A read-modify-write in a loop. Between the two calls, compute the new value from `old`. */
typedef struct AtomicUpdate {
    LValue object;
    RValue old;
    Value old_bits;
    Block *retry;
} AtomicUpdate;

AtomicUpdate begin_atomic_update(Lowering *lowering, LValue object);
void end_atomic_update(Lowering *lowering, const AtomicUpdate *update, RValue value,
                       Ordering ordering);

/* Adds to an integer or pointer of at most 64 bits, and returns the old value. `amount` is an
 * integer of the same size. */
Value add_atomically(Lowering *lowering, LValue object, Value amount, Ordering ordering);

/* Carries out an EXPRESSION_UPDATE on `object`, and gives the expression's value. */
RValue update_atomically(Lowering *lowering, const Expression *update, LValue object, RValue right,
                         Ordering ordering);

/* A relaxed fence binds only the compiler. */
void emit_fence(Lowering *lowering, Ordering ordering);

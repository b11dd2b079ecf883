/* Turns polynomials back into instructions. What it builds carries no flags and cannot trap. */
#pragma once

#include "middle/analysis/trip_count.h"
#include "middle/ir/builder.h"

/* `p` has no counters, and its atoms are available at the builder's position. */
Value expand_polynomial(Builder *builder, const Polynomial *p, Type type);

/* A value as an atom, or as a base. */
const Polynomial *value_polynomial(Function *fn, Value value);

/* The count as an i64. */
Value expand_count(Builder *builder, const ExitCount *count);

/* The count itself if it is plain, or else an atom for its expansion. */
const Polynomial *count_as_polynomial(Builder *builder, const ExitCount *count);

/* One more than the count, as an i64. */
Value expand_iterations(Builder *builder, const ExitCount *count);

/* The value of a recurrence after `count` steps. */
Value expand_recurrence(Builder *builder, Recurrence recurrence, const Polynomial *count,
                        Type type);

/* value + step, for an integer or an address. */
Value build_increment(Builder *builder, Value value, Value step);

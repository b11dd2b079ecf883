/* Conditions to test before a loop, under which a transformed version of it must not run. */
#pragma once

#include "middle/analysis/dependence.h"
#include "middle/ir/builder.h"

/* Holds if first > 0 and second + lanes·per_lane > 0, where `lanes` iterations run together. */
typedef struct Hazard {
    const Polynomial *first, *second;
    int64_t per_lane;
} Hazard;

typedef Vector(Hazard) Hazards;

/* Each of these returns false if there would be too many, or if the hazard is sure to hold. */

bool add_hazard(Arena *arena, Hazards *hazards, Hazard hazard);
bool require_nonnegative(Arena *arena, Hazards *hazards, const Polynomial *p);
bool require_assumptions(Arena *arena, Hazards *hazards, const Assumptions *assumptions);

/* That all which the one touches in the nest is apart from all that the other does. */
bool require_disjoint(Nest *nest, Hazards *hazards, const LoopAccess *first,
                      const LoopAccess *second);

/* Whether two affine accesses start a constant distance apart. */
bool start_together(const Nest *nest, const LoopAccess *first, const LoopAccess *second);

/* A test will hardly separate those, unless they differ in type, as two arrays of a struct may. */
bool is_worth_testing(const Nest *nest, const LoopAccess *first, const LoopAccess *second);

/* Whether any holds. */
Value test_hazards(Builder *builder, const Hazards *hazards, unsigned lanes);

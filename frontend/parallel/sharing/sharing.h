/* What the iterations of a loop do with the variables that they share: finding reductions, and the
 * writes that are none. */
#pragma once

#include "frontend/parallel/construct.h"

/* ---- update.c ---- */

/* A statement, or an expression whose value is unused, that adds to a reduction. */
typedef struct Update {
    ReductionKind kind;
    Expression *target;
    Expression *read;              /* a second designator of the target, or NULL */
    Expression *reread;            /* a third, as in `x = e > x ? e : x` */
    ExpressionList steps;          /* the operations that lead from the old value to the new */
    const CType *type;             /* in which it computes or compares */
    Expression *comparison, *call; /* a minimum or maximum has one of them */
    bool replaces_nan;             /* such a one takes any number for an old value that is NaN */
    const char *objection;         /* why it is not associative after all, or NULL */
} Update;

/* These return NULL if the code has no such form. */
Update *match_update(Arena *arena, Expression *expression);
Update *match_conditional_update(Arena *arena, Statement *statement);

/* Lets the operations of an update wrap, or be regrouped if they round. */
void mark_steps(const Update *update);

/* ---- appearance.c ---- */

/* One place where a loop's body names a shared variable, with the members and subscripts there. */
typedef struct Appearance {
    Declaration *variable;
    struct Appearance *first, *next; /* among those of the variable */
    Expression *designator;
    Expression *write;     /* the assignment to it, or NULL */
    const Update *update;  /* that it is the target of, or NULL */
    bool is_nested;        /* in another construct */
    bool is_guarded;       /* by `atomic`, `critical` or `ordered` */
    bool is_conditional;   /* some iterations may not come here */
    bool may_be_exclusive; /* perhaps only one does, or a lock is held */
} Appearance;

typedef Vector(Appearance) AppearanceList;
typedef Vector(const Appearance *) AppearanceGroup;

/* Of variables that the directive's loop does not declare or make private, in source order. */
AppearanceList find_appearances(Arena *arena, Directive *directive);

/* ---- usage.c ---- */

/* All that the body does with the scalars that one write reaches. */
typedef struct Usage {
    const Appearance *write; /* the first that is not guarded */
    AppearanceGroup group;
    const Appearance *conflict; /* the first that keeps them from being a reduction, or NULL */
} Usage;

typedef Vector(Usage) UsageList;

/* One for each write of a scalar or update of an element, unless it is atomic, guarded, or part of
 * an earlier one. */
UsageList find_usages(Arena *arena, Directive *directive);

/* ---- spelling.c ---- */

/* Rewrites the elements of arrays that `statement` reaches by pointer arithmetic as `a[i]`. */
void spell_with_subscripts(Sema *sema, Statement *statement);

/* Whether `subscript` may come of that. It can leave its row, as in `(&m[0][0])[k]`. */
bool is_respelled(const Expression *subscript);

/* ---- subscripts.c ---- */

/* What is known of the variables that a `parallel for` declares. */
typedef struct LoopFacts LoopFacts;

LoopFacts *find_loop_facts(Arena *arena, const Directive *directive);

/* Whether two iterations of the loop might choose the same element by some of the designators in
 * `group`, which have one path. */
bool can_collide(const LoopFacts *facts, const AppearanceGroup *group);

enum { MOST_SELECTIONS = 64 };

/* The selections at which the designators of `group` may differ, or change with the iteration: a
 * bit for each, from the last one on. */
uint64_t find_varying_subscripts(const LoopFacts *facts, const AppearanceGroup *group);

/* ---- inference.c ---- */

/* A scalar of a `parallel for`, or all those that one path reaches in an array. */
typedef struct InferredReduction {
    const Update *update; /* the first */
    AppearanceGroup appearances;
    uint64_t varying; /* see find_varying_subscripts; zero for one scalar */
} InferredReduction;

typedef Vector(InferredReduction) InferredReductions;

/* Also reports each write of a shared scalar that is no reduction. */
InferredReductions infer_reductions(Sema *sema, Directive *directive);

/* ---- missing_clauses.c ---- */

/* Warns of scalars that an OpenMP loop lacks a `private` or `reduction` clause for. Returns whether
 * it did. */
bool warn_of_shared_writes(Sema *sema, Directive *directive);

/* ---- simd.c ---- */

/* Marks the steps of the updates of the variables in the directive's `reduction` clauses. */
void allow_regrouping(Sema *sema, Directive *directive);

/* Whether a `simd` loop's iterations may run side by side, however many. */
bool promises_independence(Directive *directive);

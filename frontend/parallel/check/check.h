/* The rules that a construct must keep. The checks report what is wrong, and those that have a
 * result return false then. */
#pragma once

#include "frontend/parallel/construct.h"

/* Also marks what the directive cancels. */
bool check_nesting(Sema *sema, Directive *directive);

void check_exits(Sema *sema, Directive *directive);

/* Adds the clauses that `default(private)` and `default(firstprivate)` stand for, or reports the
 * variables that `default(none)` finds unlisted. */
void apply_default(Sema *sema, Directive *directive);

/* ---- loop_form.c ---- */

/* Why `statement` is no counted loop, with the place; or NULL, having filled in `form`. */
const char *match_loop(Statement *statement, LoopForm *form, Location *location);

/* Fills in the directive's `loops`. */
bool check_loop_nest(Sema *sema, Directive *directive);

/* ---- atomic_form.c ---- */

typedef struct AtomicForm {
    Expression *object;              /* x; NULL if the statement has none of the forms */
    Expression *change;              /* the assignment to x, or NULL */
    Expression *captured_on_failure; /* the v of `else v = x;`, or NULL */
    bool is_captured, is_conditional;
} AtomicForm;

AtomicForm match_atomic(const Directive *directive);
bool check_atomic(Sema *sema, const Directive *directive);

/* Whether the two designators are one `x`. That may have side effects if it is spelled once. */
bool is_atomic_object(const Expression *expression, const Expression *object);

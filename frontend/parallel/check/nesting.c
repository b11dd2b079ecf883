/* Which constructs may stand inside which. */
#include "frontend/parallel/check/check.h"

/* The constructs that the directive may not be closely nested in (OpenMP 5.1, 2.22). */
static unsigned forbidden_surroundings(const Directive *directive)
{
    unsigned everyone_must_come =
        CONSTRUCTS_SHARING_WORK | CONSTRUCTS_MAKING_TASKS | CONSTRUCT_PARALLEL_FOR;
    unsigned constructs = directive->constructs, forbidden = CONSTRUCT_ATOMIC;
    if (!(constructs & (CONSTRUCT_ATOMIC | CONSTRUCT_ORDERED)) && constructs != CONSTRUCT_SIMD)
        forbidden |= CONSTRUCT_SIMD;
    if (constructs & CONSTRUCT_PARALLEL)
        return forbidden;
    if (constructs & (CONSTRUCTS_SHARING_WORK | CONSTRUCT_BARRIER))
        forbidden |= everyone_must_come | CONSTRUCT_CRITICAL | CONSTRUCT_ORDERED |
                     CONSTRUCT_MASTER | CONSTRUCT_MASKED;
    if (constructs & (CONSTRUCT_MASTER | CONSTRUCT_MASKED))
        forbidden |= everyone_must_come;
    if (constructs & CONSTRUCT_ORDERED)
        forbidden |=
            CONSTRUCT_CRITICAL | CONSTRUCT_ORDERED | CONSTRUCT_TASK | CONSTRUCT_PARALLEL_FOR;
    return forbidden;
}

/* What the directive lacks around it, or NULL. */
static const char *missing_surrounding(Directive *directive)
{
    Directive *outer = directive->outer;
    if (directive->constructs == CONSTRUCT_SECTION)
        return outer && (outer->constructs & CONSTRUCT_SECTIONS) ? NULL : "'sections'";
    if (directive->constructs == CONSTRUCT_ORDERED && outer &&
        !find_clause(directive, CLAUSE_SIMD)) {
        outer = enclosing_directive(outer, CONSTRUCTS_WITH_LOOP | CONSTRUCT_PARALLEL);
        return !outer || find_clause(outer, CLAUSE_ORDERED) ? NULL
                                                            : "a loop with an 'ordered' clause";
    }
    if (directive->cancelled && !cancelled_directive(directive))
        return directive->cancelled == CONSTRUCT_TASKGROUP ? "a task"
                                                           : "the construct that it names";
    return NULL;
}

/* The enclosing directive that this one may not be in, or NULL. */
static Directive *find_forbidden(const Directive *directive)
{
    unsigned forbidden =
        directive->constructs & CONSTRUCTS_DECLARING ? 0 : forbidden_surroundings(directive);
    for (Directive *outer = directive->outer; outer; outer = outer->outer) {
        bool would_deadlock = (directive->constructs & outer->constructs & CONSTRUCT_CRITICAL) &&
                              outer->name == directive->name;
        if ((outer->constructs & forbidden) || would_deadlock)
            return outer;
        if (outer->constructs & CONSTRUCT_PARALLEL)
            forbidden = 0;
    }
    return NULL;
}

bool check_nesting(Sema *sema, Directive *directive)
{
    Location location = directive->location;
    const Directive *outer = find_forbidden(directive);
    const char *missing = missing_surrounding(directive);
    if (outer) {
        error_at(sema->context, location, "%s cannot be nested in %s%s",
                 directive_title(sema, directive), directive_title(sema, outer),
                 directive->constructs & outer->constructs & CONSTRUCT_CRITICAL
                     ? " of the same name"
                     : "");
        note_at(sema->context, outer->statement->location, "which begins here");
    } else if (missing) {
        error_at(sema->context, location, "%s must be directly inside %s",
                 directive_title(sema, directive), missing);
    } else if (directive->cancelled) {
        cancelled_directive(directive)->is_cancellable = true;
    }
    return !outer && !missing;
}

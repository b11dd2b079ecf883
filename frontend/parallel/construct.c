/* Questions about directives and the variables that they list. */
#include "frontend/parallel/construct.h"

const Clause *find_clause(const Directive *directive, ClauseKind kind)
{
    for_each (clause, &directive->clauses)
        if (clause->kind == kind)
            return clause;
    return NULL;
}

const Clause *find_listing(const Directive *directive, ClauseKind kind, const Declaration *variable)
{
    for_each (clause, &directive->clauses)
        if (clause->kind == kind && clause->variable == variable)
            return clause;
    return NULL;
}

bool privatizes(const Directive *directive, const Declaration *variable)
{
    for_each (clause, &directive->clauses)
        if (makes_private(clause->kind) && clause->variable == variable)
            return true;
    for_each (loop, &directive->loops)
        if (loop->variable == variable)
            return true;
    return false;
}

const char *directive_title(Sema *sema, const Directive *directive)
{
    if (directive->constructs == CONSTRUCT_PARALLEL_FOR)
        return "'parallel for'";
    return arena_format(&sema->temporary, "'#pragma omp %s'", directive->spelling);
}

Directive *cancelled_directive(const Directive *cancel)
{
    Directive *outer = cancel->outer;
    if (outer && outer->constructs == CONSTRUCT_SECTION)
        outer = outer->outer;
    if (!outer)
        return NULL;
    switch (cancel->cancelled) {
    case CONSTRUCT_PARALLEL: return outer->constructs == CONSTRUCT_PARALLEL ? outer : NULL;
    case CONSTRUCT_TASKGROUP: return outer->constructs & CONSTRUCTS_MAKING_TASKS ? outer : NULL;
    default: return outer->constructs & cancel->cancelled ? outer : NULL;
    }
}

bool is_in_scope(const Declaration *variable, const Scope *scope)
{
    const Scope *own = variable->scope;
    while (own && own != scope)
        own = own->parent;
    return own != NULL;
}

bool is_local_to(const Declaration *variable, const Scope *scope)
{
    return variable->storage == STORAGE_AUTOMATIC && is_in_scope(variable, scope);
}

Directive *enclosing_directive(Directive *directive, unsigned constructs)
{
    while (directive && !(directive->constructs & constructs))
        directive = directive->outer;
    return directive;
}

bool is_shared_by_team(Directive *directive, const Declaration *variable)
{
    if (variable->storage != STORAGE_AUTOMATIC)
        return !variable->is_thread_local;
    Directive *region = enclosing_directive(directive, CONSTRUCT_PARALLEL | CONSTRUCT_PARALLEL_FOR);
    return region && !is_local_to(variable, region->team_scope);
}

/* What a `simd` directive allows the vectorizer. */
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"

void allow_regrouping(Sema *sema, Directive *directive)
{
    AppearanceList appearances = find_appearances(sema->tree, directive);
    for_each (appearance, &appearances)
        if (appearance->update && find_listing(directive, CLAUSE_REDUCTION, appearance->variable))
            mark_steps(appearance->update);
}

typedef struct OrderSearch {
    Walker walker;
    bool has_order;
} OrderSearch;

static bool look_for_order(Walker *walker, Statement *statement)
{
    if (statement->kind == STATEMENT_DIRECTIVE &&
        statement->directive->constructs == CONSTRUCT_ORDERED)
        ((OrderSearch *)walker)->has_order = true;
    return true;
}

bool promises_independence(Directive *directive)
{
    if (!(directive->constructs & CONSTRUCT_SIMD) || find_clause(directive, CLAUSE_SAFELEN))
        return false;
    /* The promise is about shared memory. A private copy in memory serves many iterations. */
    for_each (clause, &directive->clauses)
        if ((clause->kind == CLAUSE_IF && (clause->choice & CONSTRUCT_SIMD)) ||
            (makes_private(clause->kind) &&
             (clause->length || clause->variable->type->is_variable_length ||
              (clause->kind == CLAUSE_REDUCTION && !ctype_is_scalar(clause->variable->type)))))
            return false;
    OrderSearch search = {{.visit_statement = look_for_order}, false};
    walk_statement(&search.walker, directive->statement->body);
    return !search.has_order;
}

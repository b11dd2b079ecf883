/* The `default` clause, for the variables that a construct uses and no other clause lists. */
#include "frontend/parallel/check/check.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"

void apply_default(Sema *sema, Directive *directive)
{
    const Clause *clause = find_clause(directive, CLAUSE_DEFAULT);
    if (!clause || clause->choice == DEFAULT_SHARED)
        return;
    Clause setting = *clause;
    Statement *statement = directive->statement;
    ExpressionList names = find_free_variables(sema->tree, statement->body, statement->scope);
    for_each (name, &names) {
        Declaration *variable = (*name)->declaration;
        bool is_inner_static = variable->storage == STORAGE_LOCAL_STATIC &&
                               !variable->is_implicit && is_in_scope(variable, statement->scope);
        if (!variable->name || variable->is_implicit || variable->is_thread_local ||
            is_inner_static || privatizes(directive, variable) ||
            find_listing(directive, CLAUSE_SHARED, variable))
            continue;
        if (setting.choice != DEFAULT_NONE) {
            ClauseKind kind =
                setting.choice == DEFAULT_PRIVATE ? CLAUSE_PRIVATE : CLAUSE_FIRSTPRIVATE;
            vector_push(
                sema->tree, &directive->clauses,
                (Clause){.kind = kind, .location = (*name)->location, .variable = variable});
        } else if (!(variable->type->qualifiers & QUALIFIER_CONST)) {
            reject(sema, *name, "'%s' must be listed as shared or private", variable->name->text);
            note_at(sema->context, setting.location, "because of this 'default(none)'");
        }
    }
}

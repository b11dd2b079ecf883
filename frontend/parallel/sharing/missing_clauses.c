/* -Wrace for the scalars of an OpenMP loop that lacks a `private` or a `reduction` clause. Races
 * through other memory are found in the IR, by middle/parallel/race/. */
#include "frontend/parallel/designator.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/sema/expression/node.h"

static bool is_constant_clause(const Directive *directive, ClauseKind kind, unsigned value)
{
    const Clause *clause = directive ? find_clause(directive, kind) : NULL;
    return clause && clause->value->kind == EXPRESSION_INTEGER && clause->value->integer == value;
}

/* A flag that is set now and then is a race too, but not one that we can prove to happen. */
static const Appearance *find_certain_write(const Usage *usage)
{
    for_each (member, &usage->group) {
        const Appearance *write = *member;
        bool reads_too = write->update || usage->group.count > 1;
        if (write->write && !write->is_guarded && !write->may_be_exclusive &&
            (!write->is_conditional || reads_too))
            return write;
    }
    return NULL;
}

static void suggest_clause(Sema *sema, const Directive *directive, const Usage *usage,
                           const char *name)
{
    static const char *const operators[] = {
        [REDUCTION_SUM] = "+",       [REDUCTION_PRODUCT] = "*", [REDUCTION_AND] = "&",
        [REDUCTION_OR] = "|",        [REDUCTION_XOR] = "^",     [REDUCTION_MINIMUM] = "min",
        [REDUCTION_MAXIMUM] = "max",
    };
    Location location = directive->statement->location;
    const Appearance *first = usage->group.items[0];
    if (first->designator->kind == EXPRESSION_NAME && !usage->conflict)
        note_at(sema->context, location, "add 'reduction(%s: %s)'",
                operators[usage->write->update->kind], name);
    else if (first->designator->kind == EXPRESSION_NAME && first->write &&
             first->write->kind == EXPRESSION_ASSIGN && !first->update)
        note_at(sema->context, location, "add '%s(%s)'",
                usage->group.count > 1 ? "private" : "lastprivate", name);
    else
        note_at(sema->context, location,
                "'%s' is shared by the threads of this loop; guard it with '#pragma omp critical'",
                name);
}

bool warn_of_shared_writes(Sema *sema, Directive *directive)
{
    const Directive *region = enclosing_directive(directive, CONSTRUCT_PARALLEL);
    if (!warning_is_enabled(sema->context, WARNING_RACE, directive->statement->location) ||
        is_constant_clause(region, CLAUSE_NUM_THREADS, 1) ||
        is_constant_clause(region, CLAUSE_IF, 0))
        return false;
    bool has_warned = false;
    UsageList usages = find_usages(sema->tree, directive);
    for_each (usage, &usages) {
        const Appearance *write = find_certain_write(usage);
        if (!write || count_subscripts(write->designator) ||
            privatizes(directive, write->variable) ||
            !is_shared_by_team(directive, write->variable))
            continue;
        const char *name = path_spelling(sema->tree, write->designator);
        highlight(sema->context, range_of(write->write));
        if (warning_at(sema->context, WARNING_RACE, write->write->location,
                       "the threads of this loop race to write '%s'", name))
            suggest_clause(sema, directive, usage, name);
        has_warned = true;
    }
    return has_warned;
}

/* The sharing rules of `parallel for`: a write of a shared scalar is a reduction, or an error. */
#include "frontend/parallel/designator.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/sema/expression/node.h"

static void explain_conflict(Sema *sema, const Usage *usage, const char *name)
{
    const Appearance *write = usage->write, *conflict = usage->conflict;
    const Update *update = conflict->update;
    Location location = conflict->designator->location;
    if (conflict == write && !update) {
        note_at(sema->context, write->variable->location,
                "it is declared outside the loop, so all iterations share it");
        return;
    }
    highlight(sema->context, range_of(conflict->designator));
    if (update && update->objection)
        note_at(sema->context, location, "this is no reduction: %s", update->objection);
    else if (!write->update)
        note_at(sema->context, location, "another iteration may %s it here at the same time",
                conflict->write ? "write" : "use");
    else if (conflict->is_guarded)
        note_at(sema->context, location, "'%s' is no reduction, because it is guarded here", name);
    else
        note_at(sema->context, location, "'%s' is no reduction, because %s here", name,
                update            ? "it gets another kind of update"
                : conflict->write ? "it is also assigned"
                                  : "its value is used");
}

static void report_shared_write(Sema *sema, const Directive *directive, const Usage *usage)
{
    const char *name = path_spelling(sema->tree, usage->write->designator);
    reject(sema, usage->write->write, "the iterations of 'parallel for' race to write '%s'", name);
    explain_conflict(sema, usage, name);
    note_at(sema->context, directive->statement->location,
            "declare '%s' inside the loop, only add to it as in '%s += ...', make it _Atomic, or "
            "write it under '#pragma omp critical'",
            usage->write->variable->name->text, name);
}

static bool has_known_extents(const Expression *designator)
{
    for (unsigned level = 0; designator; designator = enclosing_designator(designator))
        if (!ctype_is_complete(designator->type) || ++level > MOST_SELECTIONS)
            return false;
    return true;
}

InferredReductions infer_reductions(Sema *sema, Directive *directive)
{
    InferredReductions reductions = {0};
    const LoopFacts *facts = find_loop_facts(sema->tree, directive);
    UsageList usages = find_usages(sema->tree, directive);
    for_each (usage, &usages) {
        const Appearance *write = usage->write;
        bool is_array = count_subscripts(write->designator);
        if (usage->conflict && !is_array)
            report_shared_write(sema, directive, usage);
        else if (!usage->conflict && (!is_array || (has_known_extents(write->designator) &&
                                                    can_collide(facts, &usage->group))))
            vector_push(sema->tree, &reductions,
                        (InferredReduction){write->update, usage->group,
                                            find_varying_subscripts(facts, &usage->group)});
    }
    return reductions;
}

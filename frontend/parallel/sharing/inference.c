/* The sharing rules of `parallel for`: a write of a shared scalar is a reduction, or an error. */
#include "frontend/parallel/designator.h"
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/sema/expression/node.h"

/* What is wrong with the conflicting appearance of something that is updated. */
static const char *conflict_reason(const Appearance *conflict)
{
    if (conflict->is_guarded)
        return "it is guarded";
    if (conflict->update)
        return "it gets another kind of update";
    return conflict->write ? "it is also assigned" : "its value is used";
}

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
    else
        note_at(sema->context, location, "'%s' is no reduction, because %s here", name,
                conflict_reason(conflict));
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

/* The iterations may race on this array, which is allowed to pass as that cannot be proved. */
static void remark_missed_array(Sema *sema, const LoopFacts *facts, const Usage *usage)
{
    const Appearance *write = usage->write, *conflict = usage->conflict;
    if (!can_collide(facts, &(AppearanceGroup){&write, 1, 1}))
        return;
    const char *objection = conflict->update ? conflict->update->objection : NULL;
    remark_at(sema->context, REMARK_MISSED, "outline", conflict->designator->location,
              "iterations may update the same element of '%s', but it is no reduction: %s",
              write->variable->name->text, objection ? objection : conflict_reason(conflict));
}

static bool needs_copies(const LoopFacts *facts, const Usage *usage)
{
    const Expression *designator = usage->write->designator;
    return !count_subscripts(designator) ||
           (has_known_extents(designator) && can_collide(facts, &usage->group));
}

InferredReductions infer_reductions(Sema *sema, Directive *directive)
{
    InferredReductions reductions = {0};
    spell_with_subscripts(sema, directive->loops.items->statement->body);
    const LoopFacts *facts = find_loop_facts(sema->tree, directive);
    UsageList usages = find_usages(sema->tree, directive);
    for_each (usage, &usages) {
        if (usage->conflict && count_subscripts(usage->write->designator))
            remark_missed_array(sema, facts, usage);
        else if (usage->conflict)
            report_shared_write(sema, directive, usage);
        else if (needs_copies(facts, usage))
            vector_push(sema->tree, &reductions,
                        (InferredReduction){usage->write->update, usage->group,
                                            find_varying_subscripts(facts, &usage->group)});
    }
    return reductions;
}

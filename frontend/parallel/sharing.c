/* The sharing rules of `parallel for`, and the warnings that OpenMP loops get instead. */
#include "frontend/parallel/sharing.h"

#include "frontend/parallel/walk.h"
#include "frontend/sema/constant.h"
#include "frontend/sema/expression.h"

/* All that the body does with the scalars that one write reaches. */
typedef struct Usage {
    const Appearance *write; /* the first that is not guarded */
    AppearanceGroup group;
    const Appearance *conflict; /* the first that keeps them from being a reduction, or NULL */
} Usage;

typedef Vector(Usage) UsageList;

static bool agrees_with(const Appearance *appearance, const Appearance *write)
{
    const Update *update = appearance->update;
    return update && !update->objection && !appearance->is_guarded && write->update &&
           update->kind == write->update->kind &&
           have_same_path(appearance->designator, write->designator);
}

static Usage find_usage(Arena *arena, const Appearance *write)
{
    Usage usage = {.write = write};
    for (const Appearance *appearance = write->first; appearance; appearance = appearance->next) {
        if (!paths_overlap(appearance->designator, write->designator))
            continue;
        vector_push(arena, &usage.group, appearance);
        if (!agrees_with(appearance, write) && (!usage.conflict || usage.conflict == write))
            usage.conflict = appearance;
    }
    return usage;
}

static bool is_constant_subscript(const Expression *part, Uint128 *value)
{
    *value = 0;
    return part->kind == EXPRESSION_DEREFERENCE &&
           (!subscript_of(part) || evaluate_integer(subscript_of(part), value));
}

typedef enum Placement { PLACED_WITHIN, PLACED_APART, PLACED_ANYWHERE } Placement;

/* Where `other` lies, relative to the part of the array that the constant subscripts of `model`
 * choose. */
static Placement placement_of(const Expression *other, const Expression *model)
{
    if (!have_same_path(other, model))
        return PLACED_ANYWHERE;
    Placement placement = PLACED_WITHIN;
    for (; model; model = enclosing_designator(model), other = enclosing_designator(other)) {
        Uint128 chosen, own;
        if (!is_constant_subscript(model, &chosen))
            continue;
        if (!is_constant_subscript(other, &own))
            placement = PLACED_ANYWHERE;
        else if (own != chosen)
            return PLACED_APART;
    }
    return placement;
}

/* Constant subscripts tell elements apart as names do members, so `range[0]` may be a minimum and
 * `range[1]` a maximum. Returns `whole` unless the part that its write chooses is a reduction. */
static Usage narrow_usage(Arena *arena, Usage whole)
{
    Usage part = {.write = whole.write};
    for_each (member, &whole.group) {
        Placement placement = placement_of((*member)->designator, whole.write->designator);
        if (placement == PLACED_APART)
            continue;
        if (placement == PLACED_ANYWHERE || !agrees_with(*member, whole.write))
            return whole;
        vector_push(arena, &part.group, *member);
    }
    return part;
}

static UsageList find_usages(Arena *arena, Directive *directive)
{
    AppearanceList appearances = find_appearances(arena, directive);
    UsageList usages = {0};
    bool *is_covered = arena_array(arena, bool, appearances.count);
    for_each (appearance, &appearances) {
        if (!appearance->write || appearance->is_guarded ||
            is_covered[appearance - appearances.items] ||
            (appearance->designator->type->qualifiers & QUALIFIER_ATOMIC) ||
            !appearance->variable->name)
            continue;
        Usage usage = find_usage(arena, appearance);
        vector_push(arena, &usages, usage.conflict ? narrow_usage(arena, usage) : usage);
        for_each (member, &vector_last(&usages).group)
            is_covered[*member - appearances.items] |=
                !usage.conflict ||
                placement_of((*member)->designator, appearance->designator) != PLACED_APART;
    }
    return usages;
}

/* `total` or `statistics.total`, for a designator without subscripts. */
static const char *path_spelling(Arena *arena, const Expression *designator)
{
    if (designator->kind == EXPRESSION_NAME)
        return designator->declaration->name->text;
    const char *whole = path_spelling(arena, designator->operand);
    bool has_name = designator->kind == EXPRESSION_MEMBER && designator->member->name;
    return has_name ? arena_format(arena, "%s.%s", whole, designator->member->name->text) : whole;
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

void mark_steps(const Update *update)
{
    for_each (step, &update->steps)
        (*step)->is_reduction_step = true;
    if (update->comparison)
        update->comparison->is_reduction_step = true;
}

void allow_regrouping(Sema *sema, Directive *directive)
{
    AppearanceList appearances = find_appearances(sema->tree, directive);
    for_each (appearance, &appearances)
        if (appearance->update && find_listing(directive, CLAUSE_REDUCTION, appearance->variable))
            mark_steps(appearance->update);
}

/* ---- OpenMP ---- */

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
            (clause->kind <= CLAUSE_LINEAR &&
             (clause->length || clause->variable->type->is_variable_length ||
              (clause->kind == CLAUSE_REDUCTION && !ctype_is_scalar(clause->variable->type)))))
            return false;
    OrderSearch search = {{.visit_statement = look_for_order}, false};
    walk_statement(&search.walker, directive->statement->body);
    return !search.has_order;
}

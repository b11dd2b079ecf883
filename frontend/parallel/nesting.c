/* Which constructs may stand inside which, and the jumps that may not leave one. Sema itself
 * refuses the jumps that would enter one. */
#include "frontend/parallel/walk.h"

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

bool check_nesting(Sema *sema, Directive *directive, Location location)
{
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

/* ---- Jumps out of a construct ---- */

typedef struct JumpCheck {
    Walker walker;
    Sema *sema;
    Directive *directive;
    Map is_inside; /* by statement: the labels, and what `break` or `continue` may name */
    Vector(Statement *) jumps;
} JumpCheck;

static bool collect_jumps(Walker *walker, Statement *statement)
{
    JumpCheck *check = (JumpCheck *)walker;
    Arena *arena = &check->sema->temporary;
    switch (statement->kind) {
    case STATEMENT_GOTO:
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
    case STATEMENT_COMPUTED_GOTO:
    case STATEMENT_RETURN: vector_push(arena, &check->jumps, statement); return true;
    case STATEMENT_ASM:
        if (statement->assembly->labels.count)
            error_at(check->sema->context, statement->location, "'asm goto' in %s is not supported",
                     directive_title(check->sema, check->directive));
        return true;
    case STATEMENT_WHILE:
    case STATEMENT_DO:
    case STATEMENT_FOR:
    case STATEMENT_SWITCH:
    case STATEMENT_LABEL:
        if (statement->kind == STATEMENT_LABEL && statement->label->is_address_taken)
            error_at(check->sema->context, statement->location,
                     "the address of a label in %s cannot be taken",
                     directive_title(check->sema, check->directive));
        map_place(arena, &check->is_inside, pointer_key(statement))->number = true;
        return true;
    /* These have had their own check, which is stricter. */
    default:
        return statement->kind != STATEMENT_DIRECTIVE && statement->kind != STATEMENT_PARALLEL_FOR;
    }
}

/* The keyword of a jump that leaves the construct, or NULL. */
static const char *leaving_keyword(const JumpCheck *check, const Statement *jump)
{
    const Statement *target = jump->kind == STATEMENT_GOTO ? jump->label->statement : jump->target;
    bool stays = map_get(&check->is_inside, pointer_key(target)).number;
    switch (jump->kind) {
    case STATEMENT_GOTO: return stays ? NULL : "goto";
    case STATEMENT_CONTINUE: return stays ? NULL : "continue";
    case STATEMENT_BREAK:
        for_each (loop, &check->directive->loops)
            stays &= loop->statement != target;
        return stays ? NULL : "break";
    default: return "return";
    }
}

void check_exits(Sema *sema, Directive *directive)
{
    JumpCheck check = {{.visit_statement = collect_jumps}, .sema = sema, .directive = directive};
    walk_statement(&check.walker, directive->statement->body);
    for_each (place, &check.jumps) {
        const Statement *jump = *place;
        if (jump->kind == STATEMENT_COMPUTED_GOTO) {
            error_at(sema->context, jump->location, "a computed 'goto' in %s is not supported",
                     directive_title(sema, directive));
        } else if (leaving_keyword(&check, jump)) {
            error_at(sema->context, jump->location, "'%s' cannot leave %s",
                     leaving_keyword(&check, jump), directive_title(sema, directive));
            note_at(sema->context, directive->statement->location, "which begins here");
        }
    }
}

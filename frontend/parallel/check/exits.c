/* The jumps that may not leave a construct. Sema itself refuses those that would enter one. */
#include "frontend/parallel/check/check.h"
#include "frontend/parallel/walk.h"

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
    default: return !is_construct(statement);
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
